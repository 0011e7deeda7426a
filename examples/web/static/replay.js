// A finished game, a move at a time, with every hand shown and the mistakes marked.

import { $, $$, fill, h } from "./dom.js";
import { entry } from "./log.js";
import { say, table } from "./shared.js";
import { _, decimal, ngettext, percent, roughly } from "./words.js";

/** The step that the address names. It is kept there, to outlast a reload or a change of language. */
export const keptStep = () => new URLSearchParams(location.search).get("step");
export const keepStep = (step) => history.replaceState(null, "", `${location.pathname}${step === null ? "" : `?step=${step}`}${location.hash}`);

/** A replay that draws with `game`, and calls `onLeave` when the visitor has seen enough. */
export function startReplay(game, { steps, reviews }, onLeave) {
  const last = steps.length - 1;
  const total = steps[last].turn;
  const stepOf = (review) => steps.findIndex(({ turn }) => turn === review.turn + 1);
  const mistakes = () => reviews.filter((review) => review.is_mistake).map(stepOf);
  const button = (id, label, onclick, title) => h("button", { id, onclick, title, "aria-label": title }, label);
  const slider = h("input", { id: "slider", type: "range", min: 0, max: last, "aria-label": _("Move"), oninput: () => go(slider.valueAsNumber) });
  const entries = steps.map(({ events }, step) => events.map((event) => Object.assign(entry(event), { onclick: () => go(step) })));
  let at = 0;

  function go(step) {
    at = slider.value = Math.max(0, Math.min(step, last));
    const { view, hands, events, note } = steps[at];
    table.view = { ...view, ...game.opened(hands, events), to_move: events[0]?.seat ?? view.to_move };
    table.history = steps.slice(0, at + 1).flatMap((each) => each.events);
    $("#round").textContent = game.heading(view);
    $("#note").textContent = note;
    $("#board").dataset.step = at;
    game.draw();
    for (const item of $$("#log .current")) item.classList.remove("current");
    entries[at][0]?.classList.add("current");
    $("#log").scrollTop = entries[at][0]?.offsetTop - $("#log").clientHeight / 2;
    tell();
    keepStep(at);
  }

  function verdict(review) {
    if (!review) return _("The bot has yet to judge this move.");
    if (!review.is_mistake) return _("No mistake found: {chance} to win.", { chance: roughly(review.chance) });
    const { view, hands } = steps[at - 1];
    const value = game.valueIn?.(hands[view.to_move], review.best);
    const move = value ? `${review.best_label} (${value})` : review.best_label;
    return review.points_lost
      ? _("A mistake, which loses points: about {points} in this round. Better: {move}.", { move, points: decimal(review.points_lost) })
      : _("A mistake: {chance} to win. Better, with {best}: {move}.", { move, chance: roughly(review.chance), best: roughly(review.best_chance) });
  }

  function tell() {
    const count = mistakes().length;
    $("#progress").textContent = reviews.length < total
      ? _("Analysing: {share}", { share: percent(reviews.length / total) })
      : ngettext("{count} mistake", "{count} mistakes", count);
    $("#mistake").setAttribute("aria-disabled", !count);
    const { turn, events } = steps[at];
    if (turn === (steps[at - 1]?.turn ?? 0)) return say(events[0]?.text ?? _("The cards before the first move."), "turn");
    const made = _("Move {number} of {total}: {event}", { number: turn, total, event: events[0].text });
    say(verdict(reviews[turn - 1]), reviews[turn - 1]?.is_mistake ? "refusal" : "", made);
  }

  function mark(review) {
    if (!review.is_mistake) return;
    entries[stepOf(review)][0].classList.add("mistake");
    $(".track").append(h("i", { "--at": stepOf(review) / last }));
  }

  const nextMistake = () => go(mistakes().find((step) => step > at) ?? mistakes()[0] ?? at);
  steps.forEach(({ note }, step) => note && entries[step].push(h("li.remark", { onclick: () => go(step) }, note)));
  fill($("#log"), entries);
  fill($("#controls"),
    h("div.scrubber", {}, h("div.track", {}, slider), h("small", { id: "progress" })),
    button("back", "‹", () => go(at - 1), _("Previous move")),
    button("forward", "›", () => go(at + 1), _("Next move")),
    button("mistake", _("Next mistake"), nextMistake),
    button("leave", "✕", onLeave, _("Leave the replay")));
  reviews.forEach(mark);
  go(parseInt(keptStep()) || 0);
  $("#forward").focus();

  return {
    keys: { ArrowLeft: () => go(at - 1), ArrowRight: () => go(at + 1), Home: () => go(0), End: () => go(last), Escape: onLeave },
    add(more) {
      for (const review of more.filter(({ turn }) => !reviews[turn])) mark((reviews[review.turn] = review));
      tell();
    },
  };
}
