"""The ways to begin: a new game, one seat's view of a deal, or a position set up by hand."""

from collections.abc import Iterable, Mapping
from typing import SupportsIndex

from dnup._core import checks
from dnup._core.dealing import checked_seed
from dnup._core.errors import InvalidValueError
from dnup._core.words import counted
from dnup._games.luz import restore
from dnup._games.luz.board import Setup, opening_board, shape_of
from dnup._games.luz.cards import DEFAULT_RULES, Card, Color, Options, Rules, checked_players
from dnup._games.luz.moves import Bet
from dnup._games.luz.reports import Played
from dnup._games.luz.state import State, View


def new_game(
    players: SupportsIndex,
    *,
    seed: SupportsIndex | None = None,
    deals: Iterable[Iterable[Iterable[Card]]] = (),
    first: SupportsIndex = 0,
    rules: Rules = DEFAULT_RULES,
) -> State:
    """Deal a game of LUZ for 3 to 5 players.

    >>> new_game(players=4, seed=1, first=2).to_move
    2

    :param seed: Fixes every deal, whatever the moves. ``None`` draws a secret seed.
        A small one can be found from a single hand, so a server should leave it ``None``.
    :param deals: The first deals, each a hand for every seat. The seed makes the rest.
    :param first: Who holds the first-player card in deal 1.
    """
    players = checked_players(players)
    first = checks.integer(first, "first", 0, players - 1)
    setup, given = Setup(rules, players), checks.items(deals, "deals", "deals")
    if len(given) > setup.rules.rounds:
        raise InvalidValueError(f"a game has {counted(rules.rounds, 'deal')}, not {len(given)}")
    hands, dealer = setup.first_deal(seed, given)
    board = opening_board(setup, 1, (0,) * players, first, [*map(shape_of, hands)])
    return State((board, hands, dealer))


def new_view(
    players: SupportsIndex,
    *,
    seat: SupportsIndex,
    colors: Iterable[Color],
    others: Mapping[int, Iterable[Card]],
    first: SupportsIndex = 0,
    scores: Iterable[SupportsIndex] | None = None,
    round: SupportsIndex = 1,
    rules: Rules = DEFAULT_RULES,
) -> View:
    """Return what a seat knows of a deal that someone else has just made.

    Follow the game with :meth:`View.after`.

    >>> seen = new_game(players=3, seed=1).view(2)
    >>> new_view(3, seat=2, colors=seen.colors[2], others=seen.others) == seen
    True

    :param colors: The colours of the seat's own cards, in any order.
    :param others: Each other seat's cards, by its number.
    :param first: Who holds the first-player card in this deal.
    :param scores: By seat, the totals of the earlier deals.
    :raises InvalidValueError: with the cause, if no such deal can have been made.
    """
    setup = Setup(rules, checked_players(players))
    seat = checks.integer(seat, "seat", 0, setup.players - 1)
    hands, shapes = setup.checked_sight(seat, colors, others)
    board = restore.checked_opening(setup, round, _scores(scores, setup.players), first, shapes)
    return View(board, seat, hands)


def from_position(
    hands: Iterable[Iterable[Card]],
    *,
    bets: Iterable[Bet],
    tricks_won: Iterable[SupportsIndex],
    leader: SupportsIndex,
    trick: Iterable[Card] = (),
    played: Iterable[Card] = (),
    scores: Iterable[SupportsIndex] | None = None,
    round: SupportsIndex = 1,
    first: SupportsIndex | None = None,
    seed: SupportsIndex | None = None,
    rules: Rules = DEFAULT_RULES,
) -> State:
    """Set up the rest of a deal, with no history. The cards that it does not place are unseen.

    >>> from dnup.luz import parse_cards
    >>> hands = [parse_cards("R2"), parse_cards("R7 Y1"), parse_cards("G3 G4")]
    >>> state = from_position(
    ...     hands, bets=[Bet(3)] * 3, tricks_won=[3, 2, 3], leader=0, trick=parse_cards("R5")
    ... )
    >>> state.to_move, [str(move) for move in state.legal_moves()]
    (1, ['play red[0]'])

    :param hands: By seat, a card for each trick that it has yet to play to.
    :param leader: Who leads the current trick.
    :param trick: Its cards so far, from the leader's on. All saw the positions they came from.
    :param played: Any cards that all know to have gone in the earlier tricks.
    :param scores: By seat, the totals of the earlier deals.
    :param first: Who holds the first-player card in this deal. Left out, the leader.
    :param seed: Fixes the later deals.
    :raises InvalidValueError: with the cause, if the parts do not fit each other or the rules.
    """
    held = checks.hands(hands, Card)
    players = checked_players(len(held))
    leader = checks.integer(leader, "leader", 0, players - 1)
    cards = checks.cards(checks.items(trick, "trick", "cards"), Card, "trick")
    if len(cards) >= players:
        raise InvalidValueError(
            f"a full trick is gone at once, so trick has at most {players - 1} cards"
        )
    plays = []
    for turn, card in enumerate(cards):
        seat = (leader + turn) % players
        lower = sum(other.color is card.color and other < card for other in held[seat])
        plays.append(Played(seat=seat, card=card, position=lower))
    made = checks.by_seat(bets, players, "bets", "bets")
    won = checks.by_seat(tricks_won, players, "tricks_won", "numbers")
    layout = restore.Arrangement(
        options=Options(leader if first is None else checks.whole_number(first, "first"), rules),
        round=checks.whole_number(round, "round"),
        scores=_scores(scores, players),
        bets=[checks.instance(bet, Bet, "a bet") for bet in made],
        tricks_won=[checks.integer(count, "a seat's tricks") for count in won],
        leader=leader,
        played=plays,
        played_before=checks.cards(played, Card, "played"),
    )
    if not any(held):
        raise InvalidValueError("no seat has a card, so the deal would be over")
    return restore.position(layout, held, checked_seed(seed))


def _scores(scores: Iterable[SupportsIndex] | None, players: int) -> tuple[int, ...]:
    given = (0,) * players if scores is None else scores
    listed = checks.by_seat(given, players, "scores", "numbers")
    return tuple(checks.whole_number(score, "a score") for score in listed)
