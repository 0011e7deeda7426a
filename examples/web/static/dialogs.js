// The two dialogs: the scores, and how to play.

import { $, fill, h } from "./dom.js";
import { eventsThisRound, nameOf, table } from "./shared.js";
import { _ } from "./words.js";

const closer = (label, attributes) => h("form", { method: "dialog" }, h("button.primary", attributes, label));

/** Show the standing, or how a `round` ended. By default that is the last, if nobody has scored since. */
export function showScores(game, { view, history }, { onward = _("Close"), round } = {}) {
  const ends = history.filter(({ type }) => type === "round_ended");
  const latest = String(ends.at(-1)?.scores) === String(view.scores) ? ends.at(-1) : undefined;
  const end = round === undefined ? latest : ends.find((each) => each.round === round);
  const events = eventsThisRound(history.slice(0, history.indexOf(end) + 1));
  const winner = end === latest ? view.winner : null;
  const { scores } = end ?? view;
  const columns = [...(end ? game.results(events) : []), [_("Total"), scores]];
  const standings = [...scores.keys()].sort((a, b) => (b === winner) - (a === winner) || scores[b] - scores[a]);
  const victory = () => (winner === table.seat ? _("You win!") : _("{name} wins", { name: nameOf(winner) }));
  const title = winner !== null ? victory() : end ? game.rounds.over(end) : _("Scores");
  const tab = (each) => h("button", {
    id: `round-${each?.round ?? "now"}`,
    "aria-current": each === end,
    onclick: () => showScores(game, { view, history }, { onward, round: each?.round }),
  }, each?.round ?? _("Now"));
  const tabs = [...new Set([...ends, latest])].map(tab);
  fill($("#result"),
    h("h2", { id: "result-title" }, title),
    end && h("p", {}, (winner !== null && game.tieBreak(end, view)) || game.lastWords(events.at(-2))),
    h("table", {},
      h("tr", {}, h("th", {}, _("Player")), columns.map(([name]) => h("th", {}, name))),
      standings.map((seat) => h("tr", {}, h("td", {}, nameOf(seat)), columns.map(([, column]) => h("td", {}, column[seat]))))),
    tabs.length > 1 && h("nav", {}, game.rounds.name, tabs),
    closer(onward, { id: "onward", autofocus: "" }));
  if (!$("#result").open) $("#result").showModal();
}

export function showHelp(game) {
  const { aim, steps, notes, keys } = game.help();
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
    h("h2", { id: "help-title", tabindex: -1, autofocus: "" }, _("How to play {game}", { game: game.title })),
    h("p", {}, aim), h("dl", {}, terms(steps, "b")), notes.map((note) => h("p", {}, note)),
    h("dl.keys", {}, terms(allKeys, "kbd")),
    closer(_("Close")));
  $("#help").showModal();
  $("#help").scrollTop = 0;
}
