"""The ways to begin: a new game, one seat's view of a deal, or any position, which is checked."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from operator import sub
from types import MappingProxyType
from typing import Any, SupportsIndex

import attrs

from dnup._core import checks
from dnup._core.dealing import Dealer, Holdings, checked_seed, listed
from dnup._core.errors import InvalidTypeError, InvalidValueError
from dnup._core.words import spaced
from dnup._games.dnup import scoring
from dnup._games.dnup.board import Board, Place, Setup, Standing, opening_board, setup_for
from dnup._games.dnup.cards import Card
from dnup._games.dnup.options import DEFAULT_RULES, Rules, checked_players, checked_rules
from dnup._games.dnup.piles import Pile, flattened, group_of, pile_of
from dnup._games.dnup.state import State, View


def new_game(
    players: SupportsIndex,
    *,
    seed: SupportsIndex | None = None,
    deals: Iterable[Iterable[Iterable[Card]]] = (),
    rules: Rules = DEFAULT_RULES,
) -> State:
    """Deal a game of dnup for 2 to 5 players.

    >>> new_game(players=4, seed=1).hand_sizes
    (9, 9, 9, 9)

    :param seed: Fixes every round's deal, whatever the moves. ``None`` draws a secret seed.
        A small one can be found from a single hand, so a server should leave it ``None``.
    :param deals: The first rounds' deals, each a hand for every seat. The seed deals the rest.
    """
    setup = checked_setup(rules, players)
    hands, dealer = setup.first_deal(seed, checks.items(deals, "deals", "deals"))
    board = opening_board(setup, 1, (0,) * setup.players, setup.starter_of(hands))
    return State((board, hands, dealer))


def new_view(
    players: SupportsIndex,
    *,
    seat: SupportsIndex,
    hand: Iterable[Card],
    starter: SupportsIndex,
    scores: Iterable[SupportsIndex] | None = None,
    round: SupportsIndex = 1,
    rules: Rules = DEFAULT_RULES,
) -> View:
    """Return what a seat knows of a round that someone else has just dealt.

    Follow the game with :meth:`View.after`.

    >>> from dnup import parse_cards, parse_move
    >>> hand = parse_cards("7/1 5/2 9/2 3/7 8/4 6/4 2/10 1/8 5/7")
    >>> view = new_view(4, seat=2, hand=hand, starter=0).after(parse_move("play 3/4 3/6"))
    >>> view.to_move, view.hand_sizes
    (1, (7, 9, 9, 9))

    :param starter: Who was dealt the star.
    :param scores: By seat, the totals of the earlier rounds.
    :raises InvalidValueError: with the cause, if no such round can have been dealt.
    """
    setup = checked_setup(rules, players)
    seat = checks.integer(seat, "seat", 0, setup.players - 1)
    hidden, starter = setup.checked_hand(hand, seat, starter)
    totals = checked_scores(setup, scores, [setup.hand_size] * setup.players)
    board = opening_board(setup, checks.integer(round, "round", 1), totals, starter)
    check_unfinished(board)
    return View(board, seat, hidden)


def from_position(
    hands: Iterable[Iterable[Card]],
    *,
    table: Mapping[tuple[int, int], Iterable[Card]] = MappingProxyType({}),
    to_move: SupportsIndex = 0,
    zone: SupportsIndex = 0,
    scores: Iterable[SupportsIndex] | None = None,
    round: SupportsIndex = 1,
    known: Iterable[Iterable[Card]] | None = None,
    starter: SupportsIndex | None = None,
    seed: SupportsIndex | None = None,
    rules: Rules = DEFAULT_RULES,
) -> State:
    """Set up any position, whether or not play could have led there.

    The deck's other cards count as discarded.

    >>> from dnup import parse_cards
    >>> hands = [parse_cards("8/1 3/4"), parse_cards("2/5"), parse_cards("9/2")]
    >>> state = from_position(hands, table={(1, 0): parse_cards("7/3")})
    >>> [str(move) for move in state.legal_moves()]
    ['play 8/1', 'take 1', 'rotate']

    :param hands: A hand for each seat. An empty one is out.
    :param table: The sets, by ``(seat, zone)``. The zone being played has none.
    :param scores: By seat. If left out, they are 0, and 2 for a seat that is out.
    :param known: By seat, the cards of that hand that everyone has seen go into it.
    :param starter: Who was dealt the star.
    :raises InvalidValueError: with the cause, if the rules cannot go on from the position.
    """
    # Whatever the user passed in place of these types is refused by the checks.
    given: dict[str, Any] = {"scores": scores, "starter": starter, "table": table, "known": known}
    given |= {"to_move": to_move, "zone": zone}
    layout = Arrangement(rules=rules, round=checks.integer(round, "round", 1), **given)
    return position(layout, hands, seed)


@attrs.frozen(kw_only=True)
class Arrangement:
    """A position but for its hands: what ``from_position`` takes, and what it has no word for."""

    rules: Rules
    round: int
    scores: Sequence[int] | None
    to_move: int
    zone: int
    starter: int | None
    table: Mapping[tuple[int, int], Sequence[Card]] = attrs.field(factory=dict)
    known: Sequence[Sequence[Card]] | None = None
    winner: int | None = None
    awaits_deal: bool = False
    """Whether the round is over and the game is not, as only a followed view can be."""
    fresh: bool | None = None
    """Whether the round has had no move yet; ``None`` goes by the look of the position."""


def checked_setup(rules: Rules, players: SupportsIndex) -> Setup:
    return setup_for(checked_rules(rules), checked_players(players))


def position(
    layout: Arrangement, hands: Iterable[Iterable[Card]], seed: SupportsIndex | None = 0
) -> State:
    """Return a position, finished or not, if its parts agree with each other."""
    held = checks.hands(hands, Card)
    setup = checked_setup(layout.rules, len(held))
    sets = _checked_sets(setup, layout.table)
    placed = [card for cards in [*held, *sets.values()] for card in cards]
    setup.check_in_deck(placed, "the position")
    piles = tuple(map(pile_of, held))
    known = _checked_known(setup, layout.known, held)
    scores = checked_scores(setup, layout.scores, piles)
    starter, winner = _checked_starter(setup, layout.starter, piles, known), layout.winner
    has_ended = layout.awaits_deal or winner is not None
    place = _checked_place(setup, layout.to_move, layout.zone, "to_move")
    is_first_turn = starter is not None and place is setup.opening_place(starter)
    is_full = set(map(len, held)) == {setup.hand_size} and not any(known)
    is_fresh = is_first_turn and is_full and layout.fresh is not False
    if layout.fresh and not is_fresh:
        raise InvalidValueError(
            "the round cannot be fresh: that takes full hands, no known cards, and the starter "
            "to move"
        )
    groups = {index: group_of(pile_of(cards)) for index, cards in sets.items()}
    values = {group.size: group.value for group in groups.values()}
    board = Board(
        Standing(setup, layout.round, scores, starter, winner=winner, is_round_over=has_ended),
        place,
        [groups.get(index) for index in range(len(setup.places))],
        [values.get(size, 0) for size in range(setup.largest_set + 2)],
        [*known],
        [*map(len, held)],
        setup.pile - flattened(pile_of(placed)),
        is_fresh,
    )
    (_check_ended if has_ended else check_unfinished)(board)
    return State((board, tuple(map(sub, piles, known)), Dealer(checked_seed(seed))))


def _checked_place(setup: Setup, seat: object, zone: object, name: str) -> Place:
    seat = checks.integer(seat, name, 0, setup.players - 1)
    zone = checks.integer(zone, f"with {setup.players} players, a zone", 0, setup.zones - 1)
    return setup.seats[seat][zone]


def _checked_sets(
    setup: Setup, table: Mapping[tuple[int, int], Iterable[Card]]
) -> dict[int, tuple[Card, ...]]:
    if not isinstance(table, Mapping):
        raise InvalidTypeError(f"table must map (seat, zone) to cards, not {checks.quote(table)}")
    sets: dict[int, tuple[Card, ...]] = {}
    for key, given in table.items():
        if not isinstance(key, tuple) or len(key) != 2:
            raise InvalidTypeError(f"a key of table is (seat, zone), not {checks.quote(key)}")
        index = _checked_place(setup, *key, "a set's seat").index
        cards = checks.cards(given, Card, f"the set at {key}")
        if not cards:
            raise InvalidValueError(f"the set at {key} has no cards: leave its place out")
        if len({card.up for card in cards}) > 1:
            raise InvalidValueError(f"the set {spaced(cards)} has mixed active values")
        for other in sets.values():
            if len(other) == len(cards):
                raise InvalidValueError(
                    f"two sets of one size never share the table: {spaced(other)} "
                    f"and {spaced(cards)}"
                )
        sets[index] = cards
    return sets


def _checked_known(
    setup: Setup, known: Iterable[Iterable[Card]] | None, held: list[tuple[Card, ...]]
) -> tuple[Pile, ...]:
    if known is None:
        return (0,) * setup.players
    piles = []
    for seat, given in enumerate(checks.by_seat(known, setup.players, "known", "lists of cards")):
        cards = checks.cards(given, Card, f"known for seat {seat}")
        if lacking := Counter(cards) - Counter(held[seat]):
            raise InvalidValueError(
                f"known lists {listed(lacking)} for seat {seat}, which its hand lacks, that way up"
            )
        piles.append(pile_of(cards))
    return tuple(piles)


def checked_scores(
    setup: Setup, scores: Iterable[SupportsIndex] | None, hands: Sequence[int]
) -> tuple[int, ...]:
    """Return a user's scores. Left out, they are what the empty ``hands`` have just scored."""
    if scores is None:
        return tuple(0 if hand else scoring.FIRST_OUT_POINTS for hand in hands)
    given = checks.by_seat(scores, setup.players, "scores", "numbers")
    return tuple(checks.integer(score, "a score") for score in given)


def _checked_starter(
    setup: Setup, starter: SupportsIndex | None, hands: Holdings, known: tuple[Pile, ...]
) -> int | None:
    if starter is None:
        return None
    seat = checks.integer(starter, "starter", 0, setup.players - 1)
    holder = setup.star_holder(hands)
    # The star changes hands only by way of the table, in sight of all.
    if holder not in (None, seat, setup.star_holder(known)):
        raise InvalidValueError(
            f"seat {seat} cannot be the starter: seat {holder} holds the star, "
            f"{setup.rules.start_card}, and is not known to"
        )
    return seat


def check_unfinished(board: Board) -> None:
    """Refuse a position from which the rules cannot go on."""
    setup, scores = board.standing.setup, board.standing.scores
    mover, out = board.place, board.out()
    if mover.seat in out:
        raise InvalidValueError(f"seat {mover.seat} has no cards, so it is out and cannot move")
    if board.table[mover.index]:
        raise InvalidValueError(
            f"there is a set in the zone being played, ({mover.seat}, {mover.zone}): "
            "a turn starts with that set discarded"
        )
    if scoring.is_played_out(setup.players, out):
        seats = " and ".join(f"seat {seat}" for seat in out)
        raise InvalidValueError(f"with {seats} out, the round would be over")
    if (seat := _earlier_winner(setup.rules, scores, out)) is not None:
        raise InvalidValueError(
            f"seat {seat} has a score of {scores[seat]} and the target is "
            f"{setup.rules.target_score}, so the game would be over"
        )


def _check_ended(board: Board) -> None:
    standing, last, out = board.standing, board.place.seat, board.out()
    rules, scores = standing.setup.rules, standing.scores
    cannot = f"the {'round' if standing.winner is None else 'game'} cannot be over"
    if last not in out:
        raise InvalidValueError(f"{cannot}: seat {last}, which acted last, has cards")
    if scoring.is_played_out(len(scores), out[:-1]):
        raise InvalidValueError(f"the round would have ended before {len(out)} were out")
    others = [0 if seat == last else score for seat, score in enumerate(scores)]
    if (seat := _earlier_winner(rules, others, out[:-1])) is not None:
        raise InvalidValueError(f"seat {seat}, with {scores[seat]}, would have won earlier")
    if standing.winner is not None and max(scores) < rules.target_score:
        raise InvalidValueError(f"{cannot}: nobody has {rules.target_score} points")
    winner = scoring.game_winner(rules, scores, out)
    if winner is None and not scoring.is_played_out(len(scores), out):
        raise InvalidValueError(f"{cannot}: the round is not played out")
    if winner != standing.winner:
        claim = "nobody" if standing.winner is None else f"seat {standing.winner}"
        raise InvalidValueError(f"seat {winner} has won this position, not {claim}")


def _earlier_winner(rules: Rules, scores: Sequence[int], out: Sequence[int]) -> int | None:
    """Return a seat that has already won: in an earlier round, or as one of ``out``."""
    for seat, score in enumerate(scores):
        if seat not in out and score >= rules.target_score:
            return seat
    return scoring.game_winner(rules, scores, out) if out else None
