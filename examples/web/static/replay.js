// A finished game, a move at a time, with every hand shown and the mistakes marked.

import { $, $$, fill, h } from "./dom.js";
import { entry } from "./log.js";
import { say, table } from "./shared.js";
import { _, ngettext, percent } from "./words.js";

/** A replay that draws with `game`, and calls `onLeave` when the visitor has seen enough. */
export function startReplay(game, { steps, reviews }, onLeave) {
  const last = steps.length - 1;
  const mistakes = () => reviews.filter((review) => review.is_mistake).map((review) => review.turn);
  const button = (id, label, onclick, title) => h("button", { id, onclick, title, "aria-label": title }, label);
  const slider = h("input", { id: "slider", type: "range", min: 0, max: last, "aria-label": _("Move"), oninput: () => go(slider.valueAsNumber) });
  const entries = steps.map(({ events }, turn) => events.map((event) => Object.assign(entry(event), { onclick: () => go(turn) })));
  let at = 0;

  function go(turn) {
    at = slider.value = Math.max(0, Math.min(turn, last));
    const { view, hands } = steps[at];
    table.view = { ...view, ...game.opened(hands) };
    table.history = steps.slice(0, at).flatMap(({ events }) => events);
    $("#round").textContent = game.heading(view);
    $("#board").dataset.step = at;
    game.draw();
    for (const item of $$("#log .current")) item.classList.remove("current");
    const item = entries[at][0] ?? entries[at - 1]?.at(-1);
    item?.classList.add("current");
    $("#log").scrollTop = item?.offsetTop - $("#log").clientHeight / 2;
    tell();
  }

  function verdict() {
    if (!reviews[at]) return _("The bot has yet to judge this move.");
    const { is_mistake, best, chance, best_chance } = reviews[at];
    const details = { move: game.inWords(best), chance: percent(chance), best: percent(best_chance) };
    return is_mistake
      ? _("A mistake: {chance} to win. Better, with {best}: {move}.", details)
      : _("No mistake found: about {chance} to win.", details);
  }

  function tell() {
    const count = mistakes().length;
    $("#progress").textContent = reviews.length < last
      ? _("Analysing: {share}", { share: percent(reviews.length / last) })
      : ngettext("{count} mistake", "{count} mistakes", count);
    $("#mistake").setAttribute("aria-disabled", !count);
    if (at === last) return say(table.history.at(-1)?.text ?? "", "turn");
    const made = _("Move {number} of {total}: {event}", { number: at + 1, total: last, event: steps[at].events[0].text });
    say(verdict(), reviews[at]?.is_mistake ? "refusal" : "", made);
  }

  function mark({ turn, is_mistake }) {
    if (!is_mistake) return;
    entries[turn][0].classList.add("mistake");
    $(".track").append(h("i", { "--at": turn / last }));
  }

  const nextMistake = () => go(mistakes().find((turn) => turn > at) ?? mistakes()[0] ?? at);
  fill($("#log"), entries);
  fill($("#controls"),
    h("div.scrubber", {}, h("div.track", {}, slider), h("small", { id: "progress" })),
    button("back", "‹", () => go(at - 1), _("Previous move")),
    button("forward", "›", () => go(at + 1), _("Next move")),
    button("mistake", _("Next mistake"), nextMistake),
    button("leave", "✕", onLeave, _("Leave the replay")));
  reviews.forEach(mark);
  go(0);
  $("#forward").focus();

  return {
    keys: { ArrowLeft: () => go(at - 1), ArrowRight: () => go(at + 1), Home: () => go(0), End: () => go(last), Escape: onLeave },
    add(more) {
      for (const review of more.filter(({ turn }) => !reviews[turn])) mark((reviews[review.turn] = review));
      tell();
    },
  };
}
