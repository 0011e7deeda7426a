"""What is claimed of dnup, written from the rules page. The numbers may be symbols or plain."""

import attrs

from tests.formal.proof.terms import all_of, any_of, at, equal, if_, implies, least, not_, within


@attrs.frozen(eq=False)
class Cards:
    """A heap of cards, as far as the claims look at it."""

    low: int = 0
    """The copies of the followed card that have their lower value up."""
    high: int = 0
    """Those with their higher value up."""
    size: int = 0
    """All its cards, of any kind."""

    def __add__(self, other):
        return Cards(self.low + other.low, self.high + other.high, self.size + other.size)

    def __sub__(self, other):
        return Cards(self.low - other.low, self.high - other.high, self.size - other.size)

    @property
    def others(self):
        return self.size - self.low - self.high

    def turned(self):
        return Cards(self.high, self.low, self.size)

    def only_if(self, condition):
        return Cards(*(if_(condition, count) for count in (self.low, self.high, self.size)))

    def equals(self, other):
        return all_of(self.low == other.low, self.high == other.high, self.size == other.size)

    def has(self, part):
        return all_of(self.low >= part.low, self.high >= part.high, self.others >= part.others)


NO_CARDS = Cards()


@attrs.frozen(eq=False)
class Set:
    """Cards of one value. An empty place has none, and then any value."""

    cards: Cards
    value: int


@attrs.frozen(eq=False)
class Game:
    """The rules and the deck, with the card that is followed."""

    players: int
    target: int
    finish_round: bool
    hand_size: int
    largest_set: int
    """The most cards of the deck that bear one value."""
    lower: int
    higher: int
    copies: int

    @property
    def places(self):
        """Each seat and zone, in turn order (D6, D18)."""
        zones = range(2 if self.players == 2 else 1)
        return [(seat, zone) for seat in range(self.players) for zone in zones]

    def is_allowed(self):
        """Say what ``Rules`` sees to. The proof needs no limit on the size of the deck."""
        card = all_of(self.lower >= 1, self.lower < self.higher, self.higher <= 10)
        deck = all_of(within(0, self.copies, 3), self.copies <= self.players * self.hand_size)
        return all_of(card, deck, self.target >= 1, self.hand_size >= 1, self.largest_set >= 1)

    def is_set(self, lying):
        """Say whether a set's copies of the followed card show its value."""
        return all_of(
            within(1, lying.value, 10),
            implies(lying.cards.low > 0, lying.value == self.lower),
            implies(lying.cards.high > 0, lying.value == self.higher),
        )


@attrs.frozen(eq=False)
class Position:
    round: int
    scores: list[int]
    is_over: bool
    """Whether the round is."""
    winner: int | None
    place: int
    sizes: list[int]
    known: list[Cards]
    hidden: list[Cards] | None
    """The rest of each hand, or ``None`` if the engine has dropped them to deal again."""
    table: list[Set]
    discards: Cards

    @property
    def hands(self):
        return [known + hidden for known, hidden in zip(self.known, self.hidden, strict=True)]

    def value_at(self, size):
        """Return the value of the table's set of a size, or 0."""
        return sum(if_(all_of(size > 0, s.cards.size == size), s.value) for s in self.table)


@attrs.frozen(eq=False)
class Move:
    kind: str
    shown: Set = Set(NO_CARDS, 1)
    seat: int = 0
    zone: int = 0


def of_cards(game, position):
    """Return the invariants about cards, each with its words."""
    sets = [lying.cards for lying in position.table]
    heaps = [*position.known, *position.hidden, *sets, position.discards]
    total = sum(heaps, NO_CARDS)
    return {
        "known cards are in their hand, and no count is negative": all_of(
            *(heap.has(NO_CARDS) for heap in heaps)
        ),
        "cards are conserved": all_of(
            total.low + total.high == game.copies, total.size == game.players * game.hand_size
        ),
        "the hand sizes are right": all_of(
            *(hand.size == size for hand, size in zip(position.hands, position.sizes, strict=True))
        ),
        "discards have their lower value up": position.discards.high == 0,
        "a set shows one value": all_of(*map(game.is_set, position.table)),
        "no set is larger than the deck allows": all_of(
            *(s.size <= game.largest_set for s in sets)
        ),
        "no two sets share a size": all_of(
            *(implies(a.size == b.size, a.size == 0) for n, a in enumerate(sets) for b in sets[:n])
        ),
    }


def goes_on(game, scores, out):
    """Say whether neither the round nor the game has ended, given by seat who is out."""
    is_short = (
        any_of(score < game.target, all_of(is_out, game.finish_round))
        for score, is_out in zip(scores, out, strict=True)
    )
    return all_of(sum(if_(is_out, 1) for is_out in out) <= int(game.players > 2), *is_short)


def of_play(game, position):
    """Return the invariants of a round that goes on."""
    out = [size == 0 for size in position.sizes]
    return {
        "the mover has cards": not_(out[game.places[position.place][0]]),
        "the place being played is empty": position.table[position.place].cards.size == 0,
        "no end of the round or the game goes unnoticed": goes_on(game, position.scores, out),
    }


def invariants(game, position):
    return of_cards(game, position) | of_play(game, position)


def is_deal(game, hands):
    """Say whether some hands are the whole deck, dealt evenly (D2)."""
    return all_of(
        *(all_of(hand.has(NO_CARDS), hand.size == game.hand_size) for hand in hands),
        sum(hand.low + hand.high for hand in hands) == game.copies,
    )


def of_deal(game, dealt, round, scores, star_holder):
    """Return what holds of a round just dealt."""
    seat, zone = game.places[dealt.place]
    return invariants(game, dealt) | {
        "a round begins with the scores so far": all_of(
            equal([dealt.round, *dealt.scores], [round, *scores]),
            not_(dealt.is_over),
            dealt.winner is None,
        ),
        "the whole deck is dealt evenly, and no card is known": is_deal(game, dealt.hidden),
        "the star's holder begins, in its last zone (D6, D19)": all_of(
            seat == star_holder, zone == int(game.players == 2)
        ),
    }


class Scoring:
    """Going out pays (D13, D14, D22), and may win the game (D15, D16). ``out`` is from before."""

    def __init__(self, game, scores, out, mover, goes_out=True):
        self.mover, self.scores, is_second = mover, [*scores], any_of(*out)
        self.scores[mover] += if_(goes_out, if_(is_second, 1, 2))
        is_played_out = all_of(goes_out, any_of(is_second, game.players == 2))
        is_reached = any_of(*(score >= game.target for score in self.scores))
        self.is_won = all_of(is_reached, any_of(is_played_out, not_(game.finish_round)))
        self.is_over = any_of(is_played_out, self.is_won)

    def is_winner(self, winner):
        best, went_first = at(self.scores, winner), winner != self.mover
        is_behind = (
            any_of(score < best, seat == winner, all_of(score == best, went_first))
            for seat, score in enumerate(self.scores)
        )
        return all_of(within(0, winner, len(self.scores) - 1), *is_behind)

    def of_result(self, scores, winner, is_over):
        return {
            "scores rise as the rules say": equal(scores, self.scores),
            "the round ends when the rules say": self.is_over == is_over,
            "the game ends when the rules say": self.is_won == (winner is not None),
            "the highest score wins, or of two the first out": winner is None
            or self.is_winner(winner),
        }


class Outcome:
    """What the rules make of a move: whether the table allows it, and all that follows."""

    def __init__(self, game, before, move):
        self.game, self.before, self.move = game, before, move
        self.mover = game.places[before.place][0]
        self.hands, self.table = before.hands, [*before.table]
        self.received = [NO_CARDS] * game.players
        self.is_allowed = not_(before.is_over)
        if move.kind == "rotate":
            self.hands[self.mover] = self.hands[self.mover].turned()
        elif move.kind == "take":
            self._receive(self.mover, self._lift(self._aim()).cards)
        elif move.kind == "play":
            self._lay(move.shown, [index == before.place for index in range(len(self.table))])
        else:
            target = self._lift(aimed := self._aim())
            self._demand(target.value == move.shown.value)
            self._lay(Set(target.cards + move.shown.cards, move.shown.value), aimed)
        out, goes_out = [size == 0 for size in before.sizes], self.hands[self.mover].size == 0
        self.scoring = Scoring(game, before.scores, out, self.mover, goes_out)

    def _demand(self, *conditions):
        self.is_allowed = all_of(self.is_allowed, *conditions)

    def _aim(self):
        """Say of each place whether it is the target, which is an opponent's set (D10, D11)."""
        aimed = [
            all_of(self.move.seat == seat, self.move.zone == zone, seat != self.mover)
            for seat, zone in self.game.places
        ]
        self._demand(sum(map(if_, aimed, [lying.cards.size for lying in self.table])) > 0)
        return aimed

    def _lift(self, chosen):
        """Take the set at one chosen place, if any, off the table."""
        cards, value = NO_CARDS, 0
        for index, lying in enumerate(self.table):
            cards += lying.cards.only_if(chosen[index])
            value += if_(chosen[index], lying.value)
            self.table[index] = Set(lying.cards.only_if(not_(chosen[index])), lying.value)
        return Set(cards, value)

    def _receive(self, seat, cards):
        """Cards from the table come to a hand rotated (D4)."""
        self.hands[seat] += cards.turned()
        self.received[seat] += cards.turned()

    def _lay(self, made, chosen):
        """A set must beat one of its size, which goes back unless its owner is out (D7, D13)."""
        self._demand(self.move.shown.cards.size > 0)
        self.hands[self.mover] -= self.move.shown.cards
        beaten = [lying.cards.size == made.cards.size for lying in self.table]
        for (seat, _), lying, is_beaten in zip(self.game.places, self.table, beaten, strict=True):
            self._demand(implies(is_beaten, made.value > lying.value))
            self._receive(seat, lying.cards.only_if(all_of(is_beaten, self.before.sizes[seat] > 0)))
        self._lift(beaten)
        self.table = [
            Set(lying.cards + made.cards.only_if(here), if_(here, made.value, lying.value))
            for lying, here in zip(self.table, chosen, strict=True)
        ]

    def of_refusal(self, is_for_cards):
        """Return what holds of a refusal. Only the followed card can be seen to be in a hand."""
        shown = self.move.shown.cards
        is_held = all_of(
            shown.size > 0, shown.others == 0, self.before.hands[self.mover].has(shown)
        )
        return {"a legal move is not refused": not_(is_held if is_for_cards else self.is_allowed)}

    def of_result(self, after):
        """Return what holds of the position that the engine makes."""
        claims = {
            "the move is legal, and only a higher set beats another": self.is_allowed,
            "the mover has the cards shown": self.before.hands[self.mover].has(
                self.move.shown.cards
            ),
            **self._of_hands(after),
            **self._of_scores(after),
            **self._of_table(after),
        }
        if after.hidden is not None:
            claims |= of_cards(self.game, after)
        return claims if after.is_over else claims | of_play(self.game, after)

    def _of_hands(self, after):
        known, shown = [*self.before.known], self.move.shown.cards
        own = known[self.mover].turned() if self.move.kind == "rotate" else known[self.mover]
        known[self.mover] = own - Cards(least(own.low, shown.low), least(own.high, shown.high))
        known = [cards + more for cards, more in zip(known, self.received, strict=True)]
        seats = range(self.game.players)
        return {
            "who is out stays out": all_of(
                *(implies(self.before.sizes[n] == 0, after.sizes[n] == 0) for n in seats)
            ),
            "a hand loses the cards shown, and gains those taken or beaten": all_of(
                *(after.sizes[n] == self.hands[n].size for n in seats)
            ),
            "a card turns only by Rotate or by coming from the table": after.hidden is None
            or all_of(*map(Cards.equals, after.hands, self.hands)),
            "the known cards are those seen to go into a hand and not to leave (D23)": all_of(
                *(after.known[n].low == known[n].low for n in seats),
                *(after.known[n].high == known[n].high for n in seats),
            ),
        }

    def _of_scores(self, after):
        is_due = after.is_over and after.winner is None
        return self.scoring.of_result(after.scores, after.winner, after.is_over) | {
            "the next round is dealt when it is due": all_of(
                (after.hidden is None) == is_due,
                implies(is_due, *(score < self.game.target for score in after.scores)),
                after.round == self.before.round,
            )
        }

    def _of_table(self, after):
        places, index = self.game.places, self.before.place
        reached = [] if after.is_over else [(index + 1) % len(places)]
        while reached and reached[-1] != after.place:
            reached.append((reached[-1] + 1) % len(places))
        left = [Set(NO_CARDS, 1) if n in reached else lying for n, lying in enumerate(self.table)]
        return {
            "the turn passes to the next place whose seat has cards": all_of(
                *(self.hands[places[skipped][0]].size == 0 for skipped in reached[:-1]),
                not after.is_over or after.place == index,
            ),
            "a set stays until it is taken, beaten or reached by the turn (D8, D13)": all_of(
                *(
                    one.cards.equals(other.cards)
                    for one, other in zip(after.table, left, strict=True)
                ),
                *(
                    implies(one.cards.size > 0, one.value == other.value)
                    for one, other in zip(after.table, left, strict=True)
                ),
            ),
        }


def written(game, position, move):
    """Write a position and a move, with ``?`` for a card that is not followed."""
    lines = [f"{heading(game)}, and the round is {'over' if position.is_over else 'under way'}"]
    for seat, hand in enumerate(position.hands):
        lines.append(
            f"seat {seat}: score {position.scores[seat]}, {hand.size} in hand: "
            f"{_cards(game, hand)}, known: {_cards(game, position.known[seat])}"
        )
    for place, lying in zip(game.places, position.table, strict=True):
        if lying.cards.size:
            lines.append(f"set at {place}: {_cards(game, lying.cards)} of value {lying.value}")
    shown = f" {_cards(game, move.shown.cards)} of value {move.shown.value}"
    aim = f" at {move.seat, move.zone}"
    words = {"play": shown, "add": shown + aim, "take": aim, "rotate": ""}[move.kind]
    lines.append(f"discards: {_cards(game, position.discards)}")
    return "\n".join([*lines, f"move in {game.places[position.place]}: {move.kind}{words}"])


def written_deal(game, hands, scores, star_holder):
    dealt = " | ".join(_cards(game, hand) for hand in hands)
    return f"{heading(game)}\ndeal: {dealt}\nstar: seat {star_holder}, earlier scores: {scores}"


def heading(game):
    rules = f"target_score={game.target}, finish_round={game.finish_round}"
    return f"dnup with {rules} and {game.players * game.hand_size} cards"


def _cards(game, heap):
    low, high = f"{game.lower}/{game.higher}", f"{game.higher}/{game.lower}"
    others = ["?"] * heap.others if heap.others < 30 else [f"and {heap.others} others"]
    return " ".join([low] * heap.low + [high] * heap.high + others) or "-"
