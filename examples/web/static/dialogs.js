// The dialogs: the scores, how to play, and whether to resign.

import { send } from "./connection.js";
import { $, fill, h } from "./dom.js";
import { eventsThisRound, nameOf, nameTag, table } from "./shared.js";
import { _ } from "./words.js";

const closer = (label, attributes) => h("form", { method: "dialog" }, h("button.primary", attributes, label));

/** Show the standing, or how a `round` ended. By default that is the last, if nothing has counted since. */
export function showScores(game, standing, { onward = _("Close"), round } = {}) {
  const { view, history, ranking, winner } = standing;
  const ending = history.find(({ type }) => type === "ended_early");
  const ends = history.filter(({ type }) => type === "round_ended");
  const latest = !ending && String(ends.at(-1)?.scores) === String(view.scores) ? ends.at(-1) : undefined;
  const end = round === undefined ? latest : ends.find((each) => each.round === round);
  const events = eventsThisRound(history.slice(0, history.indexOf(end) + 1));
  const isFinal = end === latest && standing.is_over;
  const { scores } = end ?? view;
  const columns = [...(end ? game.results(events) : []), [_("Total"), scores]];
  const seats = [...scores.keys()].sort((a, b) => (isFinal ? ranking[a] - ranking[b] : scores[b] - scores[a]));
  const row = (seat) => h("tr", {},
    isFinal && h("td.rank", {}, ranking[seat]), h("th.who", { scope: "row" }, nameTag(seat)), columns.map(([, column]) => h("td", {}, column[seat])));
  const tab = (each) => h("button", {
    id: `round-${each?.round ?? "now"}`,
    "aria-current": each === end,
    onclick: () => showScores(game, standing, { onward, round: each?.round }),
  }, each?.round ?? _("Now"));
  const tabs = [...new Set([...ends, latest])].map(tab);
  fill($("#result"),
    h("h2", { id: "result-title" }, isFinal ? victory(winner) : end ? game.rounds.over(end) : _("Scores")),
    end ? h("p", {}, (isFinal && game.tieBreak(end, view)) || game.lastWords(events.at(-2))) : ending && h("p", {}, ending.text),
    h("table", {},
      h("thead", {}, h("tr", {},
        isFinal && h("th.rank", { "aria-label": _("Place") }, "#"), h("th.who", {}, _("Player")), columns.map(([name]) => h("th", {}, name)))),
      h("tbody", {}, seats.map(row))),
    tabs.length > 1 && h("nav", {}, game.rounds.name, tabs),
    closer(onward, { id: "onward", autofocus: "" }));
  if (!$("#result").open) $("#result").showModal();
}

function victory(winner) {
  if (winner === null) return _("No single winner");
  return winner === table.seat ? _("You win!") : _("{name} wins", { name: nameOf(winner) });
}

export function askToResign() {
  fill($("#question"),
    h("h2", { id: "question-title" }, _("Resign this game?")),
    h("p", {}, _("It ends for everyone. You come last, and the others are ranked by their scores.")),
    h("form", { method: "dialog" },
      h("button.asks", { id: "give-up", onclick: () => send({ type: "resign" }) }, _("Resign")),
      h("button.primary", { autofocus: "" }, _("Play on"))));
  scrollTo(0, 0); // On a phone, the button is below the table.
  $("#question").showModal();
}

export function showHelp(game) {
  const { aim, steps, notes, keys } = game.help(table.rules);
  const allKeys = [
    ["← →", _("Move along your hand, or through a replay")],
    [_("Space"), _("Pick a card")],
    ...keys,
    [_("Enter"), _("Make the move that the prompt asks about")],
    [_("Esc"), _("Clear the pick")],
    ["H", _("Get a hint")],
  ];
  const terms = (pairs, tag) => pairs.map(([term, meaning]) => [h("dt", {}, h(tag, {}, term)), h("dd", {}, meaning)]);
  fill($("#help"),
    // The focus starts here, or the dialog would scroll down to its button.
    h("h2", { id: "help-title", tabindex: -1, autofocus: "" }, _("How to play {game}", { game: table.title })),
    h("p", {}, aim), h("dl", {}, terms(steps, "b")), notes.map((note) => h("p", {}, note)),
    h("dl.keys", {}, terms(allKeys, "kbd")),
    closer(_("Close")));
  $("#help").showModal();
  $("#help").scrollTop = 0;
}
