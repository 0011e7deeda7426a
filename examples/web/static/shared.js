// What the page knows of the table, and the pieces that both games draw with it.

import { send } from "./connection.js";
import { $, fill, h } from "./dom.js";
import { _, ngettext } from "./words.js";

/** The fields of the latest message shown, and what the page adds to them. */
export const table = {
  history: [], // Every event shown so far.
  isBusy: true, // No move can be made: one is on its way or being shown, or the line is down.
  isOnline: false,
  sent: null, // The turn of a move that the server has not answered.
};

export const MILESTONES = ["went_out", "trick_won", "round_ended", "round_started", "game_ended", "ended_early"];

/** This visitor's link to another table of the series. */
export const addressOf = (id) => `/tables/${id}${location.hash}`;
export const nameOf = (seat) => table.seats[seat].name;
export const isSeated = () => table.view.seat !== undefined;
export const hasEnded = () => table.is_over || table.cut_short;
export const legalMoves = () => (table.isBusy || hasEnded() ? [] : (table.view.legal_moves ?? []));
export const isMyTurn = () => legalMoves().length > 0;
export const isSame = (a, b) => Object.keys(a).every((key) => String(a[key]) === String(b[key]));
export const indexOf = (move) => legalMoves().findIndex((legal) => isSame(legal, move));
export const isLegal = (move) => indexOf(move) >= 0;
export const labelOf = (move) => table.labels[indexOf(move)];

export function eventsThisRound(history = table.history) {
  return history.slice(history.findLastIndex(({ type }) => type === "round_started") + 1);
}

/** The other seats, in the order in which they play after this one. */
export function otherSeats() {
  const seats = [...table.seats.keys()];
  return isSeated() ? [...seats.slice(table.seat + 1), ...seats.slice(0, table.seat)] : seats;
}

/** Fill the line above the buttons. The `news` before it is cut short where there is no room. */
export function say(text, tone = "", news = "") {
  fill($("#status"), news && [h("span.news", {}, news), " "], h("span", {}, text));
  $("#status").className = tone;
}

/** Send a move, legal or not: the server judges it, and says why if it will not do. */
export function makeMove(move) {
  if (table.isBusy) return;
  Object.assign(table, { isBusy: true, sent: table.turn });
  say(_("Sending…"));
  send({ type: "move", turn: table.turn, move });
}

export function askForHint() {
  if (!isMyTurn()) return;
  say(_("Thinking…"));
  send({ type: "hint", turn: table.turn });
}

/** A button for a move, which is null while there is still something to pick. */
export function moveButton(id, label, move, { primary = false, otherwise = "" } = {}) {
  const legal = Boolean(move) && isLegal(move);
  const onclick = () => (move ? makeMove(move) : isMyTurn() && say(otherwise, "refusal"));
  return h(primary && legal ? "button.primary" : "button", { id, onclick, "aria-disabled": !legal }, label);
}

export const hintButton = () => h("button", { id: "hint", onclick: askForHint, "aria-disabled": !isMyTurn() }, _("Hint"));

/** One's own cards. On a phone they go into even rows, which are longer on a low screen. */
export function ownHand(cards) {
  const columns = (most) => Math.ceil(cards.length / Math.ceil(cards.length / most)) || 1;
  return h("div.hand", { "--short-row": columns(cards.length > 14 ? 10 : 7), "--long-row": columns(10) }, cards);
}

/** The ways to shorten a name: itself, one of its later words, its initials, or its end. */
function shortForms(name) {
  const words = name.split(/[\s-]+/);
  return [name, ...words.slice(1).reverse(), words.map(([initial]) => initial).join(""), `…${[...name].slice(-3).join("")}`];
}

/** A name, and for where it does not fit, a form whose first few letters are no other player's. */
export function nameTag(seat) {
  const start = (form) => [...form].slice(0, 4).join("").trim().toLowerCase();
  const taken = table.seats.flatMap(({ name }, other) => (other === seat ? [] : shortForms(name).map(start)));
  const name = nameOf(seat);
  const short = shortForms(name).find((form) => form && !taken.includes(start(form))) ?? `${seat + 1}. ${name}`;
  return h("bdi.name", { title: name, "data-short": short }, h("span", {}, name));
}

/** A seat's panel: its name, a `note` and its score, above the `contents`. */
export function seatPanel(seat, note, ...contents) {
  const { view } = table;
  const role = seat === table.seat ? _("you") : table.seats[seat].bot && _("bot");
  const panel = h("section.seat", { id: `seat-${seat}`, "aria-label": nameOf(seat) },
    h("div.plate", {},
      nameTag(seat), role && h("small.role", {}, role), h("span.note", {}, note),
      h("span.score", {}, view.scores[seat], h("small", {}, " ", ngettext("pt", "pts", view.scores[seat])))),
    contents);
  panel.classList.toggle("own", seat === view.seat);
  panel.classList.toggle("to-move", seat === (view.winner ?? view.to_move));
  return panel;
}
