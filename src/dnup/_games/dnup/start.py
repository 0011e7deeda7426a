"""The ways to a first state: a new game, or any position."""

from collections import Counter
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import SupportsIndex

import attrs

from dnup._core import checks
from dnup._core.dealing import Dealer, checked_seed, listed
from dnup._core.errors import InvalidTypeError, InvalidValueError
from dnup._core.words import spaced
from dnup._games.dnup.board import Board, Standing, opening_board
from dnup._games.dnup.cards import Card
from dnup._games.dnup.catalog import Place
from dnup._games.dnup.deals import Hands, Setup, setup_for
from dnup._games.dnup.options import DEFAULT_RULES, Rules, checked_players
from dnup._games.dnup.piles import GROUPS, Group, Pile, flattened, pile_of, size_of
from dnup._games.dnup.state import State
from dnup._games.dnup.turn import FIRST_OUT_POINTS

_Cards = tuple[Card, ...]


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
    fixed = [
        (round, setup.checked_deal(deal, f"deal {round}"))
        for round, deal in enumerate(checks.items(deals, "deals", "deals"), 1)
    ]
    dealer = Dealer.fixing(checked_seed(seed), fixed, setup.seeded_deal)
    hands, dealer = dealer.deal(1, setup.seeded_deal)
    return State(opening_board(setup, 1, (0,) * setup.players, hands), hands, dealer)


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
    board, piles = checked_position(
        hands, table, to_move, zone, scores, round, known, starter, rules
    )
    _check_unfinished(board, piles)
    return State(board, piles, Dealer(checked_seed(seed)))


def checked_setup(rules: Rules, players: SupportsIndex) -> Setup:
    """Return the setup for a user's rules and number of players."""
    return setup_for(checks.instance(rules, Rules, "rules"), checked_players(players))


def checked_position(
    hands: Iterable[Iterable[Card]],
    table: Mapping[tuple[int, int], Iterable[Card]],
    to_move: SupportsIndex,
    zone: SupportsIndex,
    scores: Iterable[SupportsIndex] | None,
    round: SupportsIndex,
    known: Iterable[Iterable[Card]] | None,
    starter: SupportsIndex | None,
    rules: Rules,
) -> tuple[Board, Hands]:
    """Return a position whose parts agree, without asking whether its game could go on."""
    held = [
        checks.cards(hand, Card, f"seat {seat}'s hand")
        for seat, hand in enumerate(checks.items(hands, "hands", "hands"))
    ]
    setup = checked_setup(rules, len(held))
    sets = _checked_sets(setup, table)
    setup.check_in_deck(
        [card for cards in [*held, *sets.values()] for card in cards], "the position"
    )
    piles = tuple(map(pile_of, held))
    groups = _groups_by_place(setup, sets)
    seen = _checked_known(setup, known, held)
    standing = Standing(
        setup=setup,
        round=checks.integer(round, "round", 1),
        scores=_checked_scores(setup, scores, piles),
        starter=_checked_starter(setup, starter, piles, seen),
    )
    place = _checked_place(setup, to_move, zone, "to_move")
    lying = [group for group in groups if group]
    discards = setup.pile - flattened(sum(piles) + sum(group.pile for group in lying))
    board = Board(standing, place, groups, seen, discards, False, sum(g.bars for g in lying))
    return attrs.evolve(board, is_fresh=looks_fresh(board, tuple(map(size_of, piles)))), piles


def looks_fresh(board: Board, sizes: tuple[int, ...]) -> bool:
    """Say whether a position with hands of these sizes could be a round just dealt."""
    setup, starter = board.standing.setup, board.standing.starter
    return (
        set(sizes) == {len(setup.deck) // setup.players}
        and not any(board.known)
        and starter is not None
        and board.place is setup.opening_place(starter)
    )


def _checked_place(setup: Setup, seat: object, zone: object, name: str) -> Place:
    seat = checks.integer(seat, name, 0, setup.players - 1)
    zone = checks.integer(zone, f"with {setup.players} players, a zone", 0, setup.zones - 1)
    return setup.seats[seat][zone]


def _checked_sets(
    setup: Setup, table: Mapping[tuple[int, int], Iterable[Card]]
) -> dict[int, _Cards]:
    if not isinstance(table, Mapping):
        raise InvalidTypeError(f"table must map (seat, zone) to cards, not {checks.quote(table)}")
    sets = {}
    for key, cards in table.items():
        if not isinstance(key, tuple) or len(key) != 2:
            raise InvalidTypeError(f"a key of table is (seat, zone), not {checks.quote(key)}")
        index = _checked_place(setup, *key, "a set's seat").index
        sets[index] = checks.cards(cards, Card, f"the set at {key}")
        if not sets[index]:
            raise InvalidValueError(f"the set at {key} has no cards: leave its place out")
    return sets


def _groups_by_place(setup: Setup, sets: dict[int, _Cards]) -> tuple[Group | None, ...]:
    groups: list[Group | None] = [None] * len(setup.places)
    by_size: dict[int, _Cards] = {}
    for index, cards in sets.items():
        if len({card.up for card in cards}) > 1:
            raise InvalidValueError(f"the set {spaced(cards)} has mixed active values")
        if len(cards) in by_size:
            raise InvalidValueError(
                f"two sets of one size never share the table: {spaced(by_size[len(cards)])} "
                f"and {spaced(cards)}"
            )
        by_size[len(cards)] = cards
        groups[index] = GROUPS[pile_of(cards)]
    return tuple(groups)


def _checked_known(
    setup: Setup, known: Iterable[Iterable[Card]] | None, held: list[_Cards]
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


def _checked_scores(
    setup: Setup, scores: Iterable[SupportsIndex] | None, hands: Hands
) -> tuple[int, ...]:
    if scores is None:
        return tuple(0 if hand else FIRST_OUT_POINTS for hand in hands)
    given = checks.by_seat(scores, setup.players, "scores", "numbers")
    return tuple(checks.integer(score, "a score") for score in given)


def _checked_starter(
    setup: Setup, starter: SupportsIndex | None, hands: Hands, known: tuple[Pile, ...]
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


def _check_unfinished(board: Board, hands: Hands) -> None:
    setup, mover = board.standing.setup, board.place
    if not hands[mover.seat]:
        raise InvalidValueError(f"seat {mover.seat} has no cards, so it is out and cannot move")
    if board.table[mover.index]:
        raise InvalidValueError(
            f"there is a set in the zone being played, ({mover.seat}, {mover.zone}): "
            "a turn starts with that set discarded"
        )
    if hands.count(0) >= min(2, setup.players - 1):
        out = " and ".join(f"seat {seat}" for seat, hand in enumerate(hands) if not hand)
        raise InvalidValueError(f"with {out} out, the round would be over")
    for seat, score in enumerate(board.standing.scores):
        is_finishing = setup.rules.finish_round and not hands[seat]
        if score >= setup.rules.target_score and not is_finishing:
            raise InvalidValueError(
                f"seat {seat} has a score of {score} and the target is "
                f"{setup.rules.target_score}, so the game would be over"
            )
