// Drawing dnup and picking its moves. Which moves are legal comes with the view.

import { dnupBack, dnupFace } from "./cards.js";
import { $, $$, fill, h } from "./dom.js";
import { rearrange } from "./motion.js";
import {
  eventsThisRound, hintButton, isLegal, isMyTurn, isSeated, labelOf, legalMoves, makeMove,
  moveButton, nameOf, otherSeats, ownHand, say, seatPanel, table,
} from "./shared.js";
import { _, ngettext } from "./words.js";

export const heading = ({ round }) => _("Round {round}, first to {target}", { round, target: table.rules.target_score });
export const rounds = { name: _("Round"), next: _("Next round"), over: (end) => _("Round {round} is over", end) };

let picked = new Set(); // Places in the hand.
let pickedFrom = "";

const pickedCards = () => table.view.hand.filter((card, index) => picked.has(index));
const play = () => (picked.size ? { type: "play", cards: pickedCards() } : null);
const add = (seat, zone) => (picked.size === 1 ? { type: "add", card: pickedCards()[0], seat, zone } : null);
const legalAdds = () => legalMoves().filter((move) => picked.size === 1 && move.card === pickedCards()[0]);
const valueOf = (card) => parseInt(card);
const handOf = (seat) => $(`#seat-${seat} .hand`);
const setAt = (seat, zone) => $(`#set-${seat}-${zone}`);
const hasZones = () => table.view.players === 2;
const letterOf = (zone) => "ab"[zone];

export function draw(onPick) {
  const { view } = table;
  if (pickedFrom !== String(view.hand)) picked.clear();
  pickedFrom = String(view.hand);
  const size = (seat) => (view.hand_sizes[seat] ? ngettext("{count} card", "{count} cards", view.hand_sizes[seat]) : _("out"));
  const ownCard = (card, index) => dnupFace(card, h("button", {
    id: `card-${index}`,
    onclick() {
      toggle(index);
      onPick();
    },
  }));
  fill($("#board"),
    h("div.others", {}, otherSeats().map((seat) => seatPanel(seat, size(seat), closedHand(seat), zones(seat)))),
    h("div.near", {},
      h("div.middle", {},
        isSeated() && zones(table.seat),
        h("div.discards", {}, h("div.pile", {}, view.discards.length > 0 && dnupBack()),
          h("small", {}, ngettext("{count} discard", "{count} discards", view.discards.length)))),
      isSeated() && seatPanel(table.seat, size(table.seat), ownHand(view.hand.map(ownCard)))));
}

function closedHand(seat) {
  const known = table.view.known[seat];
  const backs = Array.from({ length: table.view.hand_sizes[seat] - known.length }, () => dnupBack());
  return h("div.hand", {}, backs, known.map((card) => dnupFace(card)));
}

function zones(seat) {
  const isOwn = seat === table.view.seat;
  return h("div.zones", {}, (hasZones() ? [0, 1] : [0]).map((zone) => {
    const set = table.view.table.find((each) => each.seat === seat && each.zone === zone);
    return h("div.zone", {},
      hasZones() && h("small", {}, _("Zone {zone}", { zone: letterOf(zone) })),
      h("div.set", { id: `set-${seat}-${zone}`, "data-label": isOwn ? _("Your set") : "" }, set?.cards.map((card) => dnupFace(card))),
      isSeated() && !isOwn && h("div.actions", { id: `actions-${seat}-${zone}` }));
  }));
}

/** Light up what can be done with the cards picked. */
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
    moveButton("play", picked.size ? ngettext("Play {count} card", "Play {count} cards", picked.size) : _("Play"), play(),
      { primary: true, otherwise: _("Pick the cards to play first.") }),
    moveButton("rotate", _("Rotate"), { type: "rotate" }),
    hintButton());
}

function offerSet({ seat, zone }) {
  aim(setAt(seat, zone), add(seat, zone));
  fill($(`#actions-${seat}-${zone}`),
    moveButton(`add-${seat}-${zone}`, _("Add"), add(seat, zone), { primary: true, otherwise: _("Pick one card to add.") }),
    moveButton(`take-${seat}-${zone}`, _("Take"), { type: "take", seat, zone }));
}

function aim(set, move) {
  set.className = move && isLegal(move) ? "set target" : "set";
  set.onclick = move && (() => makeMove(move));
}

/** What to tell the player to move: an `opening` with nothing picked, else a `question` or a `doubt`. */
export function prompt() {
  const [zone, adds] = [letterOf(table.view.zone), legalAdds()];
  if (!picked.size) {
    return {
      opening: hasZones()
        ? _("Your turn in zone {zone}: pick cards, take a set or rotate.", { zone })
        : _("Your turn: pick cards, take a set or rotate."),
    };
  }
  if (isLegal(play())) {
    const move = hasZones() ? _("{move} in zone {zone}", { move: labelOf(play()), zone }) : labelOf(play());
    return { question: adds.length ? _("{move}, or add it to a lit set?", { move }) : _("{move}?", { move }) };
  }
  if (adds.length > 1) return { question: _("Add {card} to which lit set?", adds[0]) };
  if (adds.length) return { question: _("{move}?", { move: labelOf(adds[0]) }) };
  return { doubt: play(), isWrong: true };
}

export const waiting = (name) => hasZones() && _("{name} is to move in zone {zone}.", { name, zone: letterOf(table.view.zone) });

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

/** Do what the prompt asks. */
export const confirm = () => (legalAdds().length && !isLegal(play()) ? pressAdd() : $("#play").click());

/**
 * Make the one legal move on a set, or with a choice of sets go to the next one's button.
 * With none, try it on the first of the `likely` sets, so that the server says why not.
 */
function pressOnSet(moveOn, likely = []) {
  const others = table.view.table.filter(({ seat }) => seat !== table.seat);
  const legal = others.map(moveOn).filter(isLegal);
  if (legal.length <= 1) return makeMove(legal[0] ?? moveOn([...likely, ...others, ...table.view.table][0] ?? { seat: otherSeats()[0], zone: 0 }));
  const buttons = legal.map(({ type, seat, zone }) => $(`#${type}-${seat}-${zone}`));
  buttons[(buttons.indexOf(document.activeElement) + 1) % buttons.length].focus();
}

function pressAdd() {
  if (picked.size !== 1) return say(_("Pick one card to add."), "refusal");
  const fitting = table.view.table.filter(({ cards }) => valueOf(cards[0]) === valueOf(pickedCards()[0]));
  pressOnSet(({ seat, zone }) => add(seat, zone), fitting.sort((a, b) => (a.seat === table.seat) - (b.seat === table.seat)));
}

export const keys = {
  a: pressAdd,
  t: () => pressOnSet(({ seat, zone }) => ({ type: "take", seat, zone })),
  r: () => makeMove({ type: "rotate" }),
};

/** Pick a move's cards, and return the id of the button that makes it. */
export function suggest({ type, cards, card, seat, zone }) {
  picked.clear();
  for (const wanted of cards ?? (card ? [card] : [])) {
    picked.add(table.view.hand.findIndex((held, index) => held === wanted && !picked.has(index)));
  }
  return seat === undefined ? type : `${type}-${seat}-${zone}`;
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

/** How a view stood when its round ended. The server's is of the next deal, so ours is read off the board. */
export function ended() {
  const faces = (place) => [...place.children].flatMap((card) => card.dataset.card ?? []);
  const hands = table.seats.map((each, seat) => handOf(seat));
  return {
    hand: isSeated() ? faces(hands[table.seat]) : undefined,
    hand_sizes: hands.map((hand) => hand.children.length),
    known: hands.map(faces),
    table: $$(".set").map((set) => {
      const [seat, zone] = set.id.split("-").slice(1).map(Number);
      return { seat, zone, cards: faces(set) };
    }),
    discards: eventsThisRound().flatMap(({ type, cards }) => (type === "discarded" ? cards : [])),
  };
}

/** What a view gains when all `hands` are shown. */
export const opened = (hands) => ({ known: hands });

/** The columns of a round's result, each by seat, from that round's events. */
export function results(events) {
  const points = (seat) => events.find((event) => event.type === "went_out" && event.seat === seat)?.points;
  return [[_("This round"), table.seats.map((each, seat) => (points(seat) ? `+${points(seat)}` : ""))]];
}

export const lastWords = ({ text }) => text;

/** Say why a game that ended in a tie has this winner. */
export function tieBreak({ scores }, { winner }) {
  const isTied = scores.filter((score) => score === scores[winner]).length > 1;
  return isTied && _("The scores are tied, and {winner} wins by going out first.", { winner: nameOf(winner) });
}

export const help = ({ target_score: target, finish_round }) => ({
  aim: _("Get rid of your cards. The upper number of a card counts. On your turn, do one thing:"),
  steps: [
    [_("Play"), _("Lay down one or more cards of one number as a set. If a set of that size is on the table, yours must be higher, and the beaten set goes back to its player upside down.")],
    [_("Add"), _("Put a matching card on an opponent's set. It must then beat any set of its new size.")],
    [_("Take"), _("Take an opponent's set into your hand, upside down.")],
    [_("Rotate"), _("Turn your whole hand upside down.")],
  ],
  notes: [
    _("A set that lasts until your next turn is discarded. The first player out scores 2, and the second 1. Two players have two zones each, take two turns in a row, and end a round when one is out."),
    finish_round
      ? _("The round in which a score reaches {target} is played out, and the highest score then wins.", { target })
      : _("Whoever reaches a score of {target} wins at once.", { target }),
    _("The small cards face up in a hand are those that everyone saw go into it."),
  ],
  keys: [
    ["1–0", _("Pick all cards of a number")],
    ["A", _("Add the picked card to a set")],
    ["T", _("Take a set. With a choice of sets, A and T go from one to the next")],
    ["R", _("Rotate")],
  ],
});
