// Drawing LUZ and picking its moves. Which moves are legal, and the odds, come with the view.

import { chanceOf, colorOf, luzBack, luzFace } from "./cards.js";
import { $, $$, counted, fill, h, percent } from "./dom.js";
import { pause, rearrange } from "./motion.js";
import {
  askWhyNot, eventsThisRound, hintButton, isLegal, isMyTurn, isSame, isSeated, legalMoves,
  moveButton, nameOf, otherSeats, ownHand, seatPanel, table,
} from "./shared.js";

export const title = "LUZ";
export const heading = () => `Round ${table.view.round}, ★ is trump`;

let picked = null; // A place in the hand.
let tricks = null;
let safety = false;
let pickedFrom = "";
let onPick;

const playOf = ({ color, position }) => ({ type: "play", color, position });
const isBetting = () => legalMoves()[0]?.type === "bet";
const written = (bet) => `${bet.tricks}${bet.safety ? "+" : ""}`;

function pick(change) {
  change();
  onPick();
}

export function draw(whenPicked) {
  const { view } = table;
  onPick = whenPicked;
  if (pickedFrom !== `${view.round} ${view.hand?.length}`) clear();
  pickedFrom = `${view.round} ${view.hand?.length}`;
  const openHand = (seat) => h("div.hand", {},
    view.others?.[seat].map((card) => luzFace(card)) ?? view.colors[seat].map((color) => luzBack(color)));
  fill($("#board"),
    h("div.others", {}, otherSeats().map((seat) => seatPanel(seat, tally(seat), openHand(seat)))),
    h("div.middle", {}, trick(), lastTrick(), h("div.betting", { hidden: "" })),
    isSeated() && seatPanel(table.seat, tally(table.seat), ownHand(view.hand.map(ownCard)), h("div.odds")));
}

function tally(seat) {
  const bet = table.view.bets[seat];
  return bet && h("span.tally", {}, "bet ", h("b", {}, written(bet)), ", won ", h("b", {}, table.view.tricks_won[seat]));
}

function trick() {
  const { leader, players, trick } = table.view;
  return h("div.trick", {}, table.seats.map((_, index) => {
    const seat = (leader + index) % players;
    return h("div.place", { id: `place-${seat}` },
      h("div.slot", {}, trick[index] && luzFace(trick[index])), h("small", {}, nameOf(seat)));
  }));
}

function lastTrick() {
  const last = eventsThisRound().findLast(({ type }) => type === "trick_won");
  return h("div.last", { "--players": table.view.players },
    last && [h("div", {}, last.cards.map((card) => luzFace(card))), h("small", {}, "Last trick")]);
}

function ownCard({ color, odds }, index) {
  return luzBack(color, odds, h("button", {
    id: `card-${index}`,
    onclick: () => pick(() => (picked = picked === index ? null : index)),
    onfocus: () => drawOdds(index),
    onpointerenter: () => drawOdds(index),
    onpointerleave: () => drawOdds(picked),
  }));
}

function drawOdds(index) {
  const odds = table.view.hand[index]?.odds.map((each) =>
    h("span", { "--share": chanceOf(each) }, h("b", {}, each.value), percent(chanceOf(each))));
  fill($(".odds"), odds ?? (table.view.hand.length > 0 && "Pick a card to see the odds of its value."));
}

/** Light up what can be done with the pick, and return what to tell the player. */
export function offer() {
  const { hand } = table.view;
  hand.forEach((card, index) => {
    $(`#card-${index}`).setAttribute("aria-pressed", index === picked);
    $(`#card-${index}`).setAttribute("aria-disabled", isMyTurn() && !isBetting() && !isLegal(playOf(card)));
  });
  drawOdds(picked);
  $(".betting").hidden = !isBetting();
  $(".trick").hidden = $(".last").hidden = isBetting();
  if (isBetting()) return offerBets();
  const play = picked === null ? null : playOf(hand[picked]);
  fill($("#controls"),
    moveButton("play", "Play", play, { primary: true, otherwise: "Pick a card first." }), hintButton());
  if (play && isMyTurn() && !isLegal(play)) askWhyNot(play);
  return play ? `Play ${inWords(play)}?` : "Your turn: pick a card.";
}

function offerBets() {
  const choice = (id, label, isChosen, change) =>
    h("button", { id, "aria-pressed": isChosen, onclick: () => pick(change) }, label);
  const counts = [...new Set(legalMoves().map((bet) => bet.tricks))];
  fill($(".betting"),
    h("p", {}, "How many tricks will you win?"),
    h("div.bets", {}, counts.map((count) => choice(`bet-${count}`, count, count === tricks, () => (tricks = count)))),
    choice("safety", `${safety ? "●" : "○"} Safety bead`, safety, () => (safety = !safety)));
  const bet = tricks === null ? null : { type: "bet", tricks, safety };
  fill($("#controls"),
    moveButton("play", bet ? `Bet ${written(bet)}` : "Bet", bet, { primary: true, otherwise: "Pick a number first." }),
    hintButton());
  if (!bet) return "Your turn: make your bet.";
  const prize = table.prizes[legalMoves().findIndex((legal) => isSame(legal, bet))];
  return `This pays ${prize} if you win exactly ${counted(tricks, "trick")}${safety ? ", or one more" : ""}.`;
}

function inWords({ color, position }) {
  const held = table.view.hand.filter((card) => card.color === color).length;
  if (held === 1) return `your only ${color}`;
  if (position === held - 1) return `your highest ${color}`;
  return `your ${["", "2nd ", "3rd "][position] ?? `${position + 1}th `}lowest ${color}`;
}

export function clear() {
  [picked, tricks, safety] = [null, null, false];
}

export function pickNumber(digit) {
  if (isBetting()) tricks = digit;
}

/** Pick a move, and return the id of the button that makes it and words for it. */
export function suggest(move) {
  if (move.type === "bet") {
    ({ tricks, safety } = move);
    return ["play", `bet ${tricks}${safety ? " with the safety bead" : ""}`];
  }
  picked = table.view.hand.findIndex((card) => isSame(playOf(card), move));
  return ["play", `play ${inWords(move)}`];
}

/** Move the cards of one event. The next view is drawn once all its events have been shown. */
export async function show({ type, seat, card, position }) {
  if (type === "played") {
    const element = $$(`#seat-${seat} .card[data-color=${colorOf(card)}]`)[position];
    await rearrange(() => $(`#place-${seat} .slot`).append(luzFace(card, element)));
  } else if (type === "trick_won") {
    $(`#place-${seat}`).classList.add("winner");
    await pause(1300);
    await rearrange(() => fill($(".last"), h("div", {}, $$(".trick .card")), h("small", {}, "Last trick")));
  }
}

/** The columns of a round's result, each by seat. */
export const results = ({ bets, tricks_won, points, scores }) => ({
  Bet: bets.map(written),
  Won: tricks_won,
  Points: points.map((each) => (each > 0 ? `+${each}` : each)),
  Total: scores,
});
