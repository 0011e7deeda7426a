// Drawing dnup and picking its moves. Which moves are legal comes with the view.

import { dnupBack, dnupFace } from "./cards.js";
import { $, $$, counted, fill, h } from "./dom.js";
import { rearrange } from "./motion.js";
import {
  askWhyNot, eventsThisRound, hintButton, isLegal, isMyTurn, isSeated, legalMoves, makeMove,
  moveButton, nameOf, otherSeats, ownHand, seatPanel, table,
} from "./shared.js";

export const title = "dnup";
export const heading = () => `Round ${table.view.round}, first to ${table.view.rules.target_score}`;

let picked = new Set(); // Places in the hand.
let pickedFrom = "";

const pickedCards = () => table.view.hand.filter((_, index) => picked.has(index));
const play = () => (picked.size ? { type: "play", cards: pickedCards() } : null);
const add = (seat, zone) => (picked.size === 1 ? { type: "add", card: pickedCards()[0], seat, zone } : null);
const valueOf = (card) => parseInt(card);
const handOf = (seat) => $(`#seat-${seat} .hand`);
const setAt = (seat, zone) => $(`#set-${seat}-${zone}`);

export function draw(onPick) {
  const { view } = table;
  if (pickedFrom !== String(view.hand)) picked.clear();
  pickedFrom = String(view.hand);
  const size = (seat) => h("small", {}, view.hand_sizes[seat] ? counted(view.hand_sizes[seat], "card") : "out");
  const ownCard = (card, index) => dnupFace(card, h("button", {
    id: `card-${index}`,
    onclick() {
      toggle(index);
      onPick();
    },
  }));
  fill($("#board"),
    h("div.others", {}, otherSeats().map((seat) => seatPanel(seat, size(seat), closedHand(seat), zones(seat)))),
    h("div.middle", {},
      isSeated() && zones(table.seat),
      h("div.discards", {}, h("div.pile", {}, view.discards.length > 0 && dnupBack()),
        h("small", {}, counted(view.discards.length, "discard")))),
    isSeated() && seatPanel(table.seat, size(table.seat), ownHand(view.hand.map(ownCard))));
}

function closedHand(seat) {
  const known = table.view.known[seat];
  const backs = Array.from({ length: table.view.hand_sizes[seat] - known.length }, () => dnupBack());
  return h("div.hand", {}, backs, known.map((card) => dnupFace(card)));
}

function zones(seat) {
  const labels = table.view.players === 2 ? ["Zone a", "Zone b"] : [seat === table.seat ? "Your set" : ""];
  return h("div.zones", {}, labels.map((label, zone) => {
    const set = table.view.table.find((each) => each.seat === seat && each.zone === zone);
    return h("div.zone", {},
      h("div.set", { id: `set-${seat}-${zone}`, "data-label": label }, set?.cards.map((card) => dnupFace(card))),
      isSeated() && seat !== table.seat && h("div.actions", { id: `actions-${seat}-${zone}` }));
  }));
}

/** Light up what can be done with the cards picked, and return what to tell the player. */
export function offer() {
  const usable = new Set(legalMoves().flatMap((move) => move.cards ?? move.card ?? []));
  for (const card of $$(".own .card")) {
    card.setAttribute("aria-pressed", picked.has(Number(card.id.slice("card-".length))));
    card.setAttribute("aria-disabled", isMyTurn() && !usable.has(card.dataset.card));
  }
  for (const set of $$(".set")) aim(set, null);
  for (const actions of $$(".actions")) fill(actions);
  if (isMyTurn()) {
    aim(setAt(table.seat, table.view.zone), play());
    setAt(table.seat, table.view.zone).classList.add("next");
    table.view.table.filter(({ seat }) => seat !== table.seat).forEach(offerSet);
  }
  fill($("#controls"),
    moveButton("play", picked.size ? `Play ${counted(picked.size, "card")}` : "Play", play(),
      { primary: true, otherwise: "Pick the cards to play first." }),
    moveButton("rotate", "Rotate", { type: "rotate" }),
    hintButton());
  if (!picked.size) return "Your turn: pick cards, take a set or rotate.";
  const [canPlay, canAdd] = [isLegal(play()), $(".others .target")];
  if (isMyTurn() && !canPlay && !canAdd) askWhyNot(play());
  const cards = pickedCards().join(" ");
  if (canPlay) return canAdd ? `Play ${cards}, or add it to a lit set?` : `Play ${cards}?`;
  return canAdd ? `Add ${cards} to a lit set?` : "";
}

function offerSet({ seat, zone }) {
  aim(setAt(seat, zone), add(seat, zone));
  fill($(`#actions-${seat}-${zone}`),
    moveButton(`add-${seat}-${zone}`, "Add", add(seat, zone), { primary: true, otherwise: "Pick one card to add." }),
    moveButton(`take-${seat}-${zone}`, "Take", { type: "take", seat, zone }));
}

function aim(set, move) {
  set.className = move && isLegal(move) ? "set target" : "set";
  set.onclick = move && (() => makeMove(move));
}

function toggle(index) {
  const { hand } = table.view;
  if (pickedCards().some((card) => valueOf(card) !== valueOf(hand[index]))) picked.clear();
  if (!picked.delete(index)) picked.add(index);
}

export const clear = () => picked.clear();

export function pickNumber(digit) {
  const { hand } = table.view;
  picked = new Set([...hand.keys()].filter((index) => valueOf(hand[index]) === (digit || 10)));
}

/** Pick a move's cards, and return the id of the button that makes it and words for it. */
export function suggest({ type, cards, card, seat, zone }) {
  picked.clear();
  for (const wanted of cards ?? (card ? [card] : [])) {
    picked.add(table.view.hand.findIndex((held, index) => held === wanted && !picked.has(index)));
  }
  if (type === "play") return ["play", `play ${cards.join(" ")}`];
  if (type === "rotate") return ["rotate", "rotate"];
  return [`${type}-${seat}-${zone}`, `${card ? `add ${card} to` : "take"} ${nameOf(seat)}'s set`];
}

/** Move the cards of one event. The next view is drawn once all its events have been shown. */
export async function show(event) {
  const { type, seat, zone, owner = seat } = event;
  if (type === "played" || type === "added") {
    await rearrange(() => (event.cards ?? [event.card]).forEach((card) => lay(card, seat, setAt(owner, zone))));
  } else if (type === "returned" || type === "taken") {
    await turnInto(handOf(seat), [...setAt(owner, zone).children]);
  } else if (type === "rotated") {
    await turnInto(handOf(seat), [...handOf(seat).children]);
  } else if (type === "discarded") {
    await rearrange(() => $(".pile").append(...setAt(seat, zone).children));
  }
}

function lay(card, seat, set) {
  const held = [...handOf(seat).children];
  const copies = held.filter((each) => each.dataset.card === card);
  const element = copies.find((each) => each.matches("[aria-pressed=true]"))
    ?? copies[0] ?? held.findLast((each) => !each.dataset.card);
  set.append(dnupFace(card, element));
}

function turnInto(hand, turning) {
  const rank = ({ dataset: { card = "0/0" } }) => valueOf(card) * 100 + Number(card.split("/")[1]);
  return rearrange(() => {
    for (const element of turning.filter((each) => each.dataset.card)) {
      dnupFace(element.dataset.card.split("/").reverse().join("/"), element);
    }
    hand.append(...[...new Set([...hand.children, ...turning])].sort((a, b) => rank(a) - rank(b)));
  }, { turning });
}

/** The columns of a round's result, each by seat. */
export function results({ scores }) {
  const outs = eventsThisRound().filter(({ type }) => type === "went_out");
  const points = (seat) => outs.find((out) => out.seat === seat)?.points;
  return { "This round": scores.map((_, seat) => (points(seat) ? `+${points(seat)}` : "")), Total: scores };
}
