"""What is claimed of LUZ, written from the rules page. The numbers may be symbols or plain."""

import attrs

from dnup import luz
from tests.formal.proof.terms import all_of, any_of, at, equal, if_, implies, not_, within

COLORS = range(5)
NO_TRUMP = -1
MOST_TRICKS = 10


@attrs.frozen(eq=False)
class Card:
    color: int
    value: int

    def is_card(self):
        return all_of(within(0, self.color, 4), within(1, self.value, 12))

    def equals(self, other):
        return all_of(self.color == other.color, self.value == other.value)

    def __str__(self):
        return str(luz.Card(luz.Color(self.color), self.value))


@attrs.frozen(eq=False)
class Bet:
    tricks: int
    safety: bool


@attrs.frozen(eq=False)
class Play:
    color: int
    position: int


@attrs.frozen(eq=False)
class Hand:
    counts: list[int]
    """By colour."""
    has: int
    """1 if it has the followed card, or else 0."""
    below: int
    """The cards of that card's colour that are lower."""


@attrs.frozen(eq=False)
class Game:
    """The rules, with the card that is followed."""

    players: int
    rounds: int
    trump: int
    penalty: int
    hand_size: int
    card: Card
    dealt: int
    """1 if this deal gave the card to anyone, or else 0."""

    def is_allowed(self):
        """Say what ``Rules`` sees to. Moves do not depend on the highest value."""
        sizes = all_of(self.rounds >= 1, within(1, self.hand_size, MOST_TRICKS), self.penalty >= 0)
        card = all_of(self.card.is_card(), within(0, self.dealt, 1))
        return all_of(sizes, card, within(NO_TRUMP, self.trump, 4))

    def is_hand(self, hand):
        """Say what is so of any cards at all."""
        room = at(hand.counts, self.card.color) - hand.has
        counts = (count >= 0 for count in hand.counts)
        return all_of(*counts, within(0, hand.has, 1), within(0, hand.below, room))

    def is_at(self, hand, play):
        """Say whether a play names the followed card (L8)."""
        return all_of(hand.has == 1, play.color == self.card.color, play.position == hand.below)


@attrs.frozen(eq=False)
class Position:
    round: int
    first: int
    scores: list[int]
    is_over: bool
    """Whether the deal is."""
    winner: int | None
    to_move: int
    bets: list[Bet | None]
    tricks_won: list[int]
    trick: list[Card]
    played: int
    """How often the followed card has been played in this deal."""
    shapes: list[list[int]]
    hands: list[Hand] | None
    """``None`` if the engine has dropped them to deal again."""

    @property
    def moves_left(self):
        return self.bets.count(None) + sum(map(sum, self.shapes))


def wins(trick, trump, index):
    """Say whether a trick's card is its highest trump, or else the highest of the lead (L10)."""
    best = trick[index]
    has_trump = any_of(*(card.color == trump for card in trick))
    is_highest = (implies(card.color == best.color, card.value <= best.value) for card in trick)
    return all_of(best.color == if_(has_trump, trump, trick[0].color), *is_highest)


def points(penalty, bet, won, round):
    """Return what a bet pays (L11, L12). The product is spelt out, to keep the formula linear."""
    is_made = any_of(won == bet.tricks, all_of(bet.safety, won == bet.tricks + 1))
    cost = at([off * penalty for off in range(MOST_TRICKS + 1)], abs(won - bet.tricks))
    return if_(is_made, if_(bet.safety, 5 * round, 10 * round), -cost)


def is_best(seat, first, *ranks):
    """Say whether a seat is ahead by each list in turn, and then by turn order from ``first``."""

    def beats(one, other):
        is_ahead = (one - first) % len(ranks[0]) <= (other - first) % len(ranks[0])
        for rank in reversed(ranks):
            is_ahead = any_of(rank[one] > rank[other], all_of(rank[one] == rank[other], is_ahead))
        return is_ahead

    seats = range(len(ranks[0]))
    return any_of(*(all_of(seat == one, *(beats(one, n) for n in seats)) for one in seats))


def of_cards(game, position):
    """Return the invariants about cards, each with its words."""
    return {
        "cards are conserved": all_of(
            sum(hand.has for hand in position.hands) + position.played == game.dealt,
            position.played >= 0,
            *(hand.has >= 0 for hand in position.hands),
        ),
        "the colours that all see are those of the hands": all_of(
            *map(equal, position.shapes, [hand.counts for hand in position.hands])
        ),
    }


def of_play(game, position):
    """Return the invariants of a deal that goes on."""
    players, mover, tricks = game.players, position.to_move, sum(position.tricks_won)
    made = [bet for bet in position.bets if bet]
    since = [(mover - 1 - seat) % players for seat in range(players)]
    return {
        "the deal is one of the game's": all_of(
            within(1, position.round, game.rounds),
            within(0, position.first, players - 1),
            within(0, mover, players - 1),
        ),
        "everyone bets in turn before the first card": all_of(
            *(
                (turns < len(made)) == bool(bet)
                for turns, bet in zip(since, position.bets, strict=True)
            ),
            *(within(0, bet.tricks, game.hand_size) for bet in made),
            implies(len(made) < players, tricks == 0, not position.trick),
        ),
        "the trick is not yet full": all_of(
            len(position.trick) < players, *(card.is_card() for card in position.trick)
        ),
        "the tricks won add up to those played": all_of(
            *(won >= 0 for won in position.tricks_won),
            tricks < game.hand_size,
            *(
                sum(shape) == game.hand_size - tricks - if_(turns < len(position.trick), 1)
                for shape, turns in zip(position.shapes, since, strict=True)
            ),
        ),
    }


def invariants(game, position):
    return of_cards(game, position) | of_play(game, position)


def is_deal(game, hands):
    """Say whether each seat has a full hand, and no two the same card (L2)."""
    return all_of(
        *(all_of(game.is_hand(hand), sum(hand.counts) == game.hand_size) for hand in hands),
        sum(hand.has for hand in hands) == game.dealt,
    )


def of_deal(game, dealt, round, first, scores):
    """Return what holds of a deal just made."""
    by_score = all_of(game.players == 3, round == game.rounds)
    return invariants(game, dealt) | {
        "a deal begins with the scores so far and no bets": all_of(
            equal([dealt.round, *dealt.scores], [round, *scores]),
            not (dealt.is_over or any(dealt.bets)),
            dealt.winner is None,
        ),
        "the first-player card moves up a seat (L4)": dealt.first == first,
        "the first player bets first, but for L6": all_of(
            implies(by_score, is_best(dealt.to_move, first, scores)),
            implies(not_(by_score), dealt.to_move == first),
        ),
    }


def is_legal(game, before, move):
    """Say whether the rules allow a move (L5, L8, L9)."""
    has_bet, counts = bool(before.bets[before.to_move]), before.hands[before.to_move].counts
    if isinstance(move, Bet):
        return all_of(not_(before.is_over), not has_bet, move.tricks <= game.hand_size)
    led = before.trick[0].color if before.trick else move.color
    follows = any_of(move.color == led, at(counts, led) == 0)
    return all_of(not_(before.is_over), has_bet, move.position < at(counts, move.color), follows)


def of_refusal(game, before, move):
    moves = [Bet(0, False), *(Play(color, 0) for color in COLORS)]
    return {
        "a legal move is not refused": not_(is_legal(game, before, move)),
        "some move is legal": any_of(before.is_over, *(is_legal(game, before, m) for m in moves)),
    }


def of_result(game, before, move, card, after):
    """Return what holds of the position that the engine makes. A play has shown ``card``."""
    is_last = all_of(after.is_over, before.round == game.rounds)
    claims = {
        "the move is legal, and the colour led is followed": is_legal(game, before, move),
        **_of_hands(game, before, move, card, after),
        **_of_turn(game, before, move, card, after),
        "each move brings the deal's end nearer, and the last ends it": all_of(
            after.moves_left == before.moves_left - 1,
            (after.moves_left == 0) == after.is_over,
            equal([after.round, after.first], [before.round, before.first]),
        ),
        "the game ends with its last deal": is_last == (after.winner is not None),
        "the next deal is made when it is due": (after.hands is None)
        == (after.is_over and after.winner is None),
    }
    if after.hands is not None:
        claims |= of_cards(game, after)
    if after.is_over:
        return claims | _of_scores(game, before, after)
    return claims | of_play(game, after) | {"scores stay": equal(after.scores, before.scores)}


def _of_hands(game, before, move, card, after):
    seat, shapes, has = before.to_move, [*before.shapes], [hand.has for hand in before.hands]
    is_named, is_gone = True, 0
    if isinstance(move, Play):
        is_followed = game.is_at(before.hands[seat], move)
        is_named = all_of(card.color == move.color, card.equals(game.card) == is_followed)
        is_gone = if_(is_followed, 1)
        shapes[seat] = [shapes[seat][color] - if_(move.color == color, 1) for color in COLORS]
    has[seat] -= is_gone
    return {
        "the card named is played, and no other leaves a hand": all_of(
            is_named,
            after.played == before.played + is_gone,
            *map(equal, after.shapes, shapes),
            after.hands is None or equal([hand.has for hand in after.hands], has),
        )
    }


def _of_turn(game, before, move, card, after):
    players, seat, bets, trick = game.players, before.to_move, [*before.bets], [*before.trick]
    if isinstance(move, Bet):
        bets[seat] = move
    else:
        trick.append(card)
    claims = {"the bets are those made": equal(_numbers(after.bets), _numbers(bets))}
    if len(trick) < players:
        return claims | {
            "the turn passes on, and the trick stays": all_of(
                equal(
                    [after.to_move, *after.tricks_won], [(seat + 1) % players, *before.tricks_won]
                ),
                equal(_numbers(after.trick), _numbers(trick)),
            )
        }
    ways = []
    for index in range(players):
        winner, won = (seat + 1 + index) % players, [*before.tricks_won]
        won[winner] += 1
        leads = after.to_move == (seat if after.is_over else winner)
        ways.append(all_of(wins(trick, game.trump, index), equal(after.tricks_won, won), leads))
    return claims | {
        "the right card wins, and its seat leads": all_of(any_of(*ways), not after.trick)
    }


def _of_scores(game, before, after):
    results = zip(before.bets, after.tricks_won, strict=True)
    paid = [points(game.penalty, bet, won, before.round) for bet, won in results]
    totals = [score + more for score, more in zip(before.scores, paid, strict=True)]
    return {
        "the tricks won add up to the hand size": sum(after.tricks_won) == game.hand_size,
        "scores follow the bets": equal(after.scores, totals),
        "the highest total wins, with ties by L13": after.winner is None
        or is_best(after.winner, before.first, after.scores, paid),
    }


def _numbers(items):
    return [n for item in items for n in (attrs.astuple(item) if item else [-1])]


def written(game, position, move):
    """Write a position and a move, with ``?`` for the value of a card that is not followed."""
    lines = [f"{_heading(game)}: deal {position.round}, first {position.first}"]
    for seat, hand in enumerate(position.hands):
        bet = _move(position.bets[seat]) if position.bets[seat] else "no bet"
        lines.append(
            f"seat {seat}: score {position.scores[seat]}, {bet}, "
            f"won {position.tricks_won[seat]}, hand: {_cards(game, hand)}"
        )
    lines.append(
        "the deal is over" if position.is_over else f"trick: {' '.join(map(str, position.trick))}"
    )
    return "\n".join([*lines, f"move by seat {position.to_move}: {_move(move)}"])


def _move(move):
    if isinstance(move, Bet):
        return luz.Bet(move.tricks, move.safety)
    return luz.Play(luz.Color(move.color), move.position)


def written_deal(game, was):
    dealt = " | ".join(_cards(game, hand) for hand in was.hands)
    earlier = f"deal {was.round}, first {was.first}, scores {was.scores}"
    return f"{_heading(game)}\ndeal: {dealt}\nthe deal before, if any: {earlier}"


def _heading(game):
    trump = None if game.trump == NO_TRUMP else luz.Color(game.trump)
    sizes = f"rounds={game.rounds}, penalty={game.penalty}, hand_size={game.hand_size}"
    return f"LUZ with trump={trump}, {sizes}"


def _cards(game, hand):
    return " ".join(
        str(game.card) if game.is_at(hand, Play(color, position)) else f"{color.name[0]}?"
        for color in luz.Color
        for position in range(hand.counts[color])
    )
