// Drawing LUZ and picking its moves. Which moves are legal, and the odds, come with the view.

import { COLOR_NAMES, SYMBOLS, chanceOf, colorOf, luzBack, luzFace } from "./cards.js";
import { $, $$, fill, h } from "./dom.js";
import { pause, rearrange } from "./motion.js";
import {
  eventsThisRound, hintButton, indexOf, isLegal, isMyTurn, isSame, isSeated, labelOf, legalMoves,
  moveButton, nameOf, nameTag, otherSeats, ownHand, seatPanel, table,
} from "./shared.js";
import { _, listed, ngettext, percent, pgettext } from "./words.js";

export function heading({ round }) {
  const details = { round, rounds: table.rules.rounds, symbol: SYMBOLS[table.rules.trump] };
  return details.symbol ? _("Round {round} of {rounds}, {symbol} is trump", details) : _("Round {round} of {rounds}, no trump", details);
}
export const rounds = {
  name: pgettext("LUZ", "Round"),
  next: pgettext("LUZ", "Next round"),
  over: (end) => pgettext("LUZ", "Round {round} is over", end),
};

let picked = null; // A place in the hand.
let tricks = null;
let safety = false;
let pickedFrom = "";
let onPick;

const playOf = ({ color, position }) => ({ type: "play", color, position });
const play = () => (picked === null ? null : playOf(table.view.hand[picked]));
const bet = () => (tricks === null ? null : { type: "bet", tricks, safety });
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
    h("div.near", {},
      h("div.middle", {}, trick(), lastTrick(), h("div.betting", { hidden: "" })),
      isSeated() && seatPanel(table.seat, tally(table.seat), ownHand(view.hand.map(ownCard)), h("div.odds"))));
}

function tally(seat) {
  const { bets, first, tricks_won } = table.view;
  const label = _("Holds the first-player card");
  return [
    seat === first && h("span.first", { role: "img", title: label, "aria-label": label }, "1"),
    bets[seat] && h("span.tally", {}, _("bet {bet}, won {won}", { bet: written(bets[seat]), won: tricks_won[seat] })),
  ];
}

function trick() {
  const { leader, players, trick, taker } = table.view;
  return h("div.trick", {}, table.seats.map((each, index) => {
    const seat = (leader + index) % players;
    return h(seat === taker ? "div.place.winner" : "div.place", { id: `place-${seat}` },
      h("div.slot", {}, trick[index] && luzFace(trick[index])), h("small", {}, nameTag(seat)));
  }));
}

/** The last trick and its winner. The `cards` may be those that lie on the table. */
function lastTrick(cards) {
  const last = eventsThisRound().findLast(({ type }) => type === "trick_won");
  const { players } = table.view;
  if (!last) return h("div.last", { "--players": players });
  cards ??= last.cards.map((card) => luzFace(card));
  cards[(last.seat - last.leader + players) % players].classList.add("won");
  return h("div.last", { "--players": players, title: last.text },
    h("small", {}, _("Last trick")), h("div", {}, cards), h("small.winner", {}, nameTag(last.seat)));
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
  const { hand } = table.view;
  const card = hand[index];
  if (!card) return fill($(".odds"), hand.length > 0 && h("small", {}, _("Pick a card to see the odds of its value.")));
  const details = { color: COLOR_NAMES[card.color], place: card.position + 1, held: hand.filter(({ color }) => color === card.color).length };
  fill($(".odds"), h("small", {}, _("Odds for {color} card {place} of {held}", details)), h("div", {},
    card.odds.map((each) => h("span", { "--share": chanceOf(each) }, h("b", {}, each.value), percent(chanceOf(each))))));
}

/** Light up what can be done with the pick. */
export function offer() {
  table.view.hand.forEach((card, index) => {
    $(`#card-${index}`).setAttribute("aria-pressed", index === picked);
    $(`#card-${index}`).setAttribute("aria-disabled", isMyTurn() && !isBetting() && !isLegal(playOf(card)));
  });
  drawOdds(picked);
  $(".betting").hidden = !isBetting();
  $(".trick").hidden = $(".last").hidden = isBetting();
  if (isBetting()) return offerBets();
  fill($("#controls"), moveButton("play", _("Play"), play(), { primary: true, otherwise: _("Pick a card first.") }), hintButton());
}

function offerBets() {
  const choice = (id, label, isChosen, change) =>
    h("button", { id, "aria-pressed": isChosen, onclick: () => pick(change) }, label);
  const counts = [...new Set(legalMoves().map((each) => each.tricks))];
  fill($(".betting"),
    h("div.bets", { role: "group", "aria-label": _("Tricks") },
      counts.map((count) => choice(`bet-${count}`, count, count === tricks, () => (tricks = count)))),
    choice("safety", _("Safety bead"), safety, () => (safety = !safety)));
  fill($("#controls"),
    moveButton("play", bet() ? _("Bet {bet}", { bet: written(bet()) }) : _("Place bet"), bet(),
      { primary: true, otherwise: _("Pick a number first.") }),
    hintButton());
}

/** What to tell the player to move: an `opening` with nothing picked, else a `question` or a `doubt`. */
export function prompt() {
  if (!isBetting()) {
    if (!play()) return { opening: _("Your turn: pick a card.") };
    // Picking a card is also how its odds are read, so one that cannot be played is nothing wrong.
    return isLegal(play()) ? { question: _("{move}?", { move: labelOf(play()) }) } : { doubt: play() };
  }
  if (!bet()) return { opening: _("Your turn: how many tricks will you win?") };
  const prize = table.prizes[indexOf(bet())];
  return {
    question: safety
      ? ngettext("This pays {prize} if you win {count} trick, or one more.", "This pays {prize} if you win {count} tricks, or one more.", tricks, { prize })
      : ngettext("This pays {prize} if you win exactly {count} trick.", "This pays {prize} if you win exactly {count} tricks.", tricks, { prize }),
  };
}

export const waiting = () => null;

/** The value that a move's label leaves out, for a replay, where the `hand` is no secret. */
export const valueIn = (hand, { color, position }) => hand.filter((card) => colorOf(card) === color)[position]?.slice(1);

export function clear() {
  [picked, tricks, safety] = [null, null, false];
}

/** A digit goes on from the number picked where that makes a bet, as 1 and 0 do. */
export function pickNumber(digit) {
  tricks = [tricks * 10 + digit, digit].find((count) => isLegal({ type: "bet", tricks: count, safety })) ?? tricks;
}

/** Do what the prompt asks. */
export const confirm = () => $("#play").click();

export const keys = { "+": () => isBetting() && $("#safety").click() };

/** Pick a move, and return the id of the button that makes it. */
export function suggest(move) {
  if (move.type === "bet") ({ tricks, safety } = move);
  else picked = table.view.hand.findIndex((card) => isSame(playOf(card), move));
  return "play";
}

/** Move the cards of one event. The next view is drawn once all its events have been shown. */
export async function show({ type, seat, card, position }) {
  if (type === "played") {
    const element = $$(`#seat-${seat} .card[data-color=${colorOf(card)}]`)[position];
    await rearrange(() => $(`#place-${seat} .slot`).append(luzFace(card, element)));
  } else if (type === "trick_won") {
    $(`#place-${seat}`).classList.add("winner");
    await pause(1300);
    await rearrange(() => $(".last").replaceWith(lastTrick($$(".trick .card"))));
  }
}

/** How a view stood when its round ended. The server's is of the next deal. */
export function ended({ tricks_won }) {
  const none = table.seats.map(() => []);
  return { tricks_won, trick: [], hand: [], colors: none, others: none };
}

/** What a view gains when all `hands` are shown. A trick that the `events` ended stays on the table. */
export function opened(hands, events) {
  const won = events.find(({ type }) => type === "trick_won");
  return { others: hands, ...(won && { trick: won.cards, leader: won.leader, taker: won.seat }) };
}

/** The columns of a round's result, each by seat, from that round's events. */
export function results(events) {
  const { bets, tricks_won, points } = events.at(-1);
  return [[_("Bet"), bets.map(written)], [_("Won"), tricks_won], [_("Points"), points.map((each) => (each > 0 ? `+${each}` : each))]];
}

export const lastWords = ({ text }) => _("Last trick: {event}", { event: text });

/** Say why a game that ended in a tie has this winner. */
export function tieBreak({ scores, points }, { winner, first }) {
  const tied = [...scores.keys()].filter((seat) => scores[seat] === scores[winner]);
  if (tied.length === 1) return null;
  const details = { tied: listed(tied.map(nameOf)), winner: nameOf(winner), first: nameOf(first) };
  if (tied.every((seat) => seat === winner || points[seat] < points[winner])) {
    return _("{tied} are tied. {winner} wins with the best score in the last round.", details);
  }
  return winner === first
    ? _("{tied} are tied, and the last round does not settle it. {winner} wins by holding the first-player card.", details)
    : _("{tied} are tied, and the last round does not settle it. {winner} wins by playing soonest after {first}, who holds the first-player card.", details);
}

export const help = ({ rounds, trump, penalty, hand_size }) => ({
  aim: _("You see every hand but your own. Yours is sorted from low to high within each colour, and each back shows the values that it can have, with a bar for the odds of each."),
  steps: [
    [_("Tricks"), trump
      ? _("A trick is one card from each player. The highest {color} wins it, or else the highest card of the colour led. Its winner leads the next.", { color: COLOR_NAMES[trump] })
      : _("A trick is one card from each player. There is no trump, so the highest card of the colour led wins it. Its winner leads the next.")],
    [_("Bet"), _("First bet on the exact number of tricks that you will win. With the safety bead, one more is fine too, for half the prize.")],
    [_("Play"), _("Follow the colour led if you can. If you cannot, any card will do.")],
  ],
  notes: [
    _("Each colour runs from 1 to {highest}, and a hand has {hand_size} of these cards.", { highest: table.deck_size / Object.keys(SYMBOLS).length, hand_size }),
    _("A bet made pays 10 times the round's number. A miss costs {penalty} for each trick that you are off. The highest total after round {rounds} wins.", { penalty, rounds }),
    _("The small 1 is the first-player card, which moves on each round. A tie goes to the best score in the last round, and then to whoever is first in turn from that card."),
  ],
  keys: [["0–9", _("Pick a bet: 1 and then 0 is ten")], ["+", _("Safety bead")]],
});
