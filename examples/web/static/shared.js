// What the page knows of the table, and the pieces that both games draw with it.

import { send } from "./connection.js";
import { $, h } from "./dom.js";

/** The fields of the latest message shown, with every event shown so far in `history`. */
export const table = { history: [], isBusy: true, checking: null };

export const nameOf = (seat) => table.seats[seat].name;
export const isSeated = () => table.seat !== null;
export const legalMoves = () => (table.isBusy || table.cut_short ? [] : (table.view.legal_moves ?? []));
export const isMyTurn = () => legalMoves().length > 0;
export const isSame = (a, b) => Object.keys(a).every((key) => String(a[key]) === String(b[key]));
export const isLegal = (move) => legalMoves().some((legal) => isSame(legal, move));

export const eventsThisRound = () =>
  table.history.slice(table.history.findLastIndex(({ type }) => type === "round_started") + 1);

/** The other seats, in the order in which they play after this one. */
export function otherSeats() {
  const seats = [...table.seats.keys()];
  return isSeated() ? [...seats.slice(table.seat + 1), ...seats.slice(0, table.seat)] : seats;
}

export function say(text, tone = "") {
  $("#status").textContent = text;
  $("#status").className = tone;
}

/** Send a move, legal or not: the server judges it, and says why if it will not do. */
export function makeMove(move) {
  if (table.isBusy) return;
  table.isBusy = true;
  table.checking = null;
  send({ type: "move", turn: table.turn, move });
}

/** Ask why a move is illegal, without making it. */
export function askWhyNot(move) {
  table.checking = move;
  send({ type: "check", turn: table.turn, move });
}

export function askForHint() {
  if (!isMyTurn()) return;
  say("Thinking…");
  send({ type: "hint", turn: table.turn });
}

/** A button for a move, which is null while there is still something to pick. */
export function moveButton(id, label, move, { primary = false, otherwise = "" } = {}) {
  const legal = Boolean(move) && isLegal(move);
  const onclick = () => (move ? makeMove(move) : isMyTurn() && say(otherwise, "refusal"));
  return h(primary && legal ? "button.primary" : "button", { id, onclick, "aria-disabled": !legal }, label);
}

export const hintButton = () => h("button", { id: "hint", onclick: askForHint, "aria-disabled": !isMyTurn() }, "Hint");

/** One's own cards. On a phone they go into even rows of at most seven. */
export const ownHand = (cards) =>
  h("div.hand", { "--columns": Math.ceil(cards.length / Math.ceil(cards.length / 7)) || 1 }, cards);

/** A seat's panel: its name, a `note` and its score, above the `contents`. */
export function seatPanel(seat, note, ...contents) {
  const { view } = table;
  const role = seat === table.seat ? "you" : table.seats[seat].bot && "bot";
  const panel = h("section.seat", { id: `seat-${seat}`, "aria-label": nameOf(seat) },
    h("div.plate", {},
      h("bdi", {}, nameOf(seat)), role && h("small", {}, role), note,
      h("span.score", {}, view.scores[seat], h("small", {}, view.scores[seat] === 1 ? " pt" : " pts"))),
    contents);
  panel.classList.toggle("own", seat === table.seat);
  panel.classList.toggle("to-move", seat === (view.winner ?? view.to_move));
  return panel;
}
