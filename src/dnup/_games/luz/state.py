"""States and views: the board with the secret cards that each may hold, and the way of a move."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import starmap
from random import Random
from typing import SupportsIndex, TypeAlias, final

import attrs

from dnup._core import checks
from dnup._core.dealing import Dealer, Holdings
from dnup._core.errors import InvalidValueError, passes, refusal
from dnup._core.language import Translator
from dnup._core.positions import AnySight, AnyState, blank, set_position
from dnup._core.values import digest
from dnup._core.words import columns, spaced, tagged
from dnup._games.luz import legality, turn, unseen
from dnup._games.luz.board import (
    CARDS,
    Board,
    Shape,
    card_at,
    cards_in,
    counts_of,
    hand_of,
    held_in,
    opening_board,
    shape_of,
)
from dnup._games.luz.cards import COLORS, DEFAULT_RULES, Card, Color, Rules, checked_color, named
from dnup._games.luz.legality import check, plays_from
from dnup._games.luz.moves import Bet, Move, Play, bare
from dnup._games.luz.reports import Event, Played, Reason
from dnup._games.luz.scoring import heading, opening_seat, points_of, ranking, to_bet, winning_index
from dnup._games.luz.unseen import Gap, gaps_in, odds_at, sample_suit

Position: TypeAlias = tuple[Board, Holdings, Dealer]
"""The board, each seat's cards, and the deals to come."""


def make_move(position: Position, move: Move, log: turn.Log) -> Position:
    """Make a move if it is legal, and go on until someone has to choose."""
    before, hands, dealer = position
    check(before, move)
    if type(move) is not Play:
        return turn.after_bet(before, move, log), hands, dealer
    seat, at = before.to_move, move.position
    card = card_at(hands[seat], move.color, at)
    board = turn.after_play(before, CARDS[card], at, log)
    standing = board.standing
    if standing.is_round_over and standing.winner is None:
        return deal_next(board, dealer, log)
    kept = [*hands]
    kept[seat] -= 1 << card
    return board, tuple(kept), dealer


def deal_next(ended: Board, dealer: Dealer, log: turn.Log) -> Position:
    """Deal the round after one that has ended."""
    hands, dealer = dealer.deal(ended.standing.round + 1, ended.standing.setup)
    return turn.next_round(ended, [shape_of(hand) for hand in hands], log), hands, dealer


def follow(
    board: Board, seat: int, others: Holdings, move: Move, shown: Card | None, log: turn.Log
) -> tuple[Board, Holdings]:
    """Return the board and the hands that a seat sees after any move, if it can have happened."""
    check(board, move)
    if shown is not None:
        checks.instance(shown, Card, "shown")
    if type(move) is not Play:
        if shown is not None:
            raise InvalidValueError(f"a bet shows no card, so leave out shown={shown}")
        return turn.after_bet(board, move, log), others
    mover, actual = board.to_move, None
    if mover != seat:
        card, kept = card_at(others[mover], move.color, move.position), [*others]
        kept[mover] -= 1 << card
        actual, others = CARDS[card], tuple(kept)
    if (shown := shown or actual) is None:
        raise refusal(Reason.CARD_NOT_SHOWN, seat=seat)
    if shown.color is not move.color or (actual and actual.value != shown.value):
        claim = {"color": move.color, "position": move.position, "shown": shown}
        raise refusal(Reason.WRONG_CARD, seat=mover, **claim, actual=actual)
    if mover == seat:
        unseen.check_own_card(board, others, move, shown)
    return turn.after_play(board, shown, move.position, log), others


# A few thousand plays and shapes exist in all, so these caches stay small.
@cache
def _played(seat: int, color: Color, value: int, position: int) -> Played:
    return Played(seat=seat, card=Card(color, value), position=position)


@cache
def _colors(shape: Shape) -> tuple[Color, ...]:
    return tuple(color for color in COLORS for _ in range(held_in(shape, color)))


def backs(colors: Iterable[Color]) -> str:
    """Write cards whose values are hidden."""
    return spaced(f"{color.name[0]}?" for color in colors)


class InSight(AnySight[Board]):
    """The attributes that states and both kinds of view share."""

    __slots__ = ()

    @property
    def rules(self) -> Rules:
        """The game's options."""
        return self._board.standing.setup.rules

    @property
    def first(self) -> int:
        """Who holds the first-player card in this deal."""
        return self._board.standing.first

    @property
    def to_move(self) -> int:
        """The seat to act, or with the round or game over the seat that acted last."""
        return self._board.to_move

    @property
    def bets(self) -> tuple[Bet | None, ...]:
        """This deal's bets by seat, each ``None`` until it is made."""
        return self._board.bets

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """This deal's tricks, by seat."""
        return self._board.tricks_won

    @property
    def leader(self) -> int:
        """Who leads the current trick, or will lead the first. In the end, who won the last."""
        standing, rules = self._board.standing, self.rules
        if not all(self.bets):
            return opening_seat(rules, standing.round, standing.first, standing.scores)
        if standing.is_round_over:
            last = self.played[-self.players :]
            return last[winning_index([play.card for play in last], rules.trump)].seat
        return (self.to_move - len(self.trick)) % self.players

    @property
    def trick(self) -> tuple[Card, ...]:
        """The current trick's cards so far, from the leader's on. A full trick is gone at once."""
        return self._board.trick

    @property
    def played(self) -> tuple[Played, ...]:
        """This deal's plays in order, the current trick's among them."""
        return tuple(starmap(_played, self._board.played))

    @property
    def played_before(self) -> tuple[Card, ...]:
        """The cards that :func:`from_position` was told had been played, sorted. Usually none."""
        return cards_in(gone) if (gone := self._board.standing.gone) else ()

    @property
    def colors(self) -> tuple[tuple[Color, ...], ...]:
        """By seat, the colours of its cards, in order."""
        return tuple(map(_colors, self._board.shapes))

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """The number of cards in each hand."""
        return tuple([sum(counts_of(shape)) for shape in self._board.shapes])

    def _ranking(self, last: int | None = None) -> tuple[int, ...]:
        points = points_of(self.rules, self.round, self.bets, self.tricks_won)
        return ranking(self.first, self.scores, points if self.is_over else (), last)

    def _task(self, tr: Translator) -> str:
        if all(self.bets):
            return tr("{seat} to play", seat=tr.seat(self.to_move))
        return to_bet(tr, self.to_move)

    def _as_text(self, tr: Translator) -> str:
        open_hands = self._open_hands()
        trick = {(self.leader + n) % self.players: card for n, card in enumerate(self.trick)}
        rows = [["", tr("seat"), tr("score"), tr("bet"), tr("won"), tr("trick"), tr("hand")]]
        for seat, bet in enumerate(self._bare_bets()):
            hand = spaced(open_hands[seat]) if seat in open_hands else backs(self.colors[seat])
            cells = [bet, str(self.tricks_won[seat]), str(trick.get(seat, "-")), hand or "-"]
            rows.append(self._row(tr, seat, self.to_move) + cells)
        lines = [heading(tr, self.round, self._status(tr)), *columns(rows)]
        if (trump := self.rules.trump) is not DEFAULT_RULES.trump:
            lines.append(tr("trump: {color}", color=named(tr, trump)) if trump else tr("no trump"))
        if self.played_before:
            lines.append(tr("played before: {cards}", cards=spaced(self.played_before)))
        return "\n".join(lines)

    def _summary(self, **own: object) -> str:
        """Write the one line of a ``repr``, with the fields that are the class's ``own``."""
        fields = {
            "round": self.round,
            "to_move": self.to_move,
            "scores": self.scores,
            **({"winner": self.winner} if self.is_over else {}),
            "bets": spaced(self._bare_bets()),
            "tricks_won": self.tricks_won,
            "trick": spaced(self.trick),
            **({"awaits_deal": True} if self.awaits_deal else {}),
            **own,
            **({} if self.rules == DEFAULT_RULES else {"rules": self.rules}),
        }
        return tagged(f"luz.{type(self).__name__}", fields)

    def _bare_bets(self) -> list[str]:
        return [bare(bet) if bet else "-" for bet in self.bets]


@final
@attrs.frozen(repr=False, match_args=False)
class PublicView(InSight):
    """All that every seat may know of a game of LUZ. Get one from :meth:`State.public_view`.

    Each value in a hand is a secret from its holder, so this has none of them.
    """

    _board: Board

    def __repr__(self) -> str:
        return self._summary(colors=[backs(colors) for colors in self.colors])


@final
@attrs.frozen(repr=False, match_args=False)
class View(InSight):
    """All that one seat with a perfect memory may know of a game of LUZ (L14).

    It holds none of that seat's own values, not even privately. Get one from :meth:`State.view`,
    or follow a game that someone else deals from :func:`new_view`.
    """

    _board: Board
    _seat: int
    _others: Holdings
    """By seat, with no cards for this one."""

    @property
    def seat(self) -> int:
        """Whose view this is."""
        return self._seat

    @property
    def hand(self) -> tuple[Play, ...]:
        """This seat's cards in order, each as the move that would play it: it names no value."""
        return plays_from(self._board.shapes[self._seat])

    @property
    def others(self) -> Mapping[int, tuple[Card, ...]]:
        """Each other seat's cards, sorted."""
        return {
            seat: cards_in(hand) for seat, hand in enumerate(self._others) if seat != self._seat
        }

    def public_view(self) -> PublicView:
        """Return the part of this view that every seat may know."""
        return PublicView(self._board)

    def legal_moves(self) -> Sequence[Move]:
        """Return the state's legal moves when this seat is to move, and otherwise none."""
        if self._seat != self.to_move:
            return ()
        return legality.legal_moves(self._board)

    def is_legal(self, move: Move) -> bool:
        """Say whether this seat may make the move now. It never raises."""
        return passes(self.check, move)

    def check(self, move: Move) -> None:
        """Raise the error that ``apply`` would, or one for a wrong turn."""
        if self._seat != self.to_move and not self._board.standing.is_round_over:
            raise refusal(Reason.NOT_YOUR_TURN, seat=self._seat, to_move=self.to_move)
        legality.check(self._board, move)

    def after(self, move: Move, *, shown: Card | None = None) -> "View":
        """Return the view once the seat to move, whichever it is, has made a move.

        It equals ``state.apply(move).view(seat)``, but that a round which ends stays as it ended
        until :meth:`with_deal`.

        >>> from dnup import luz
        >>> luz.new_game(players=3, seed=1).view(2).after(luz.Bet(3)).bets
        (Bet(tricks=3, safety=False), None, None)

        :param shown: The card that a play turned out to be. This seat's own plays need it, and
            for another seat's it is checked.
        :raises IllegalMoveError: with the reason, if no state with this view allows the move.
        """
        board, others = follow(self._board, self._seat, self._others, move, shown, None)
        return View(board, self._seat, others)

    def step(self, move: Move, *, shown: Card | None = None) -> "tuple[View, Sequence[Event]]":
        """Return what :meth:`after` does, and what happened, in order."""
        log: list[Event] = []
        board, others = follow(self._board, self._seat, self._others, move, shown, log)
        return View(board, self._seat, others), tuple(log)

    def with_deal(self, *, colors: Iterable[Color], others: Mapping[int, Iterable[Card]]) -> "View":
        """Return the view of the next deal, given as to :func:`new_view`.

        :raises InvalidValueError: unless this view :attr:`awaits_deal` and such a deal can be.
        """
        self._check_deal_due()
        hands, shapes = self._board.standing.setup.checked_sight(self._seat, colors, others)
        return View(turn.next_round(self._board, shapes, None), self._seat, hands)

    def odds(self, color: Color, position: SupportsIndex) -> Mapping[int, Fraction]:
        """Return the exact odds of each value that an own card can have, lowest first (L15).

        They follow from the order within the colour and the positions of the cards played.

        >>> from dnup import luz
        >>> view = luz.new_game(players=3, seed=1).view(0)
        >>> sum(view.odds(view.colors[0][0], 0).values())
        Fraction(1, 1)
        """
        held = held_in(self._board.shapes[self._seat], checked_color(color))
        if not held:
            raise InvalidValueError(f"seat {self._seat} has no {color} card")
        position = checks.integer(position, f"the position of a {color} card", 0, held - 1)
        return odds_at(self._gaps(color), position)

    def sample(self, rng: Random) -> "State":
        """Return a whole state with this very view, and fresh future deals.

        Every own hand that fits is exactly as likely. Nothing is inferred from others' choices.
        For a view that :attr:`awaits_deal`, the state is the next deal, made at random.
        """
        checks.instance(rng, Random, "rng")
        if self.awaits_deal:
            return State(deal_next(self._board, Dealer.fresh(rng), None))
        hands = list(self._others)
        hands[self._seat] = sum(hand_of(sample_suit(self._gaps(c), rng)) for c in COLORS)
        return State((self._board, tuple(hands), Dealer.fresh(rng)))

    def _gaps(self, color: Color) -> list[Gap]:
        return gaps_in(color, self._seat, self._board, self._others)

    def _open_hands(self) -> Mapping[int, tuple[Card, ...]]:
        return self.others

    def __repr__(self) -> str:
        return self._summary(
            seat=self._seat,
            hand=backs(self.colors[self._seat]),
            others={seat: spaced(cards) for seat, cards in self.others.items()},
        )


@final
@attrs.frozen(repr=False, match_args=False, weakref_slot=False)
class State(AnyState[Board], InSight):
    """A game of LUZ with all its secrets, at a moment when someone has to choose.

    Get one from :func:`new_game`. Nothing changes it.
    Give players and bots a :meth:`view`, never the state.
    """

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """Every hand, sorted, by seat."""
        return tuple(map(cards_in, self._position[1]))

    @property
    def key(self) -> bytes:
        """The position without its future deals, as 16 bytes that are the same in any process."""
        board, standing = self._board, self._board.standing
        return digest(
            (standing.round, standing.first, standing.scores, standing.winner),
            (board.to_move, spaced(board.bets), board.tricks_won, [*map(spaced, self.hands)]),
            # Who played which cards counts, and the order of past tricks does not.
            sorted((seat, int(color), value) for seat, color, value, _ in board.played),
            spaced(board.trick),
            *map(str, self.played_before),
            # Only the house rules count, so that a new option changes no key.
            *attrs.asdict(self.rules, filter=lambda option, to: to != option.default).items(),
        )

    def legal_moves(self) -> Sequence[Move]:
        """Return each legal move once; there are none only when the game is over.

        Bets come by tricks, each without and then with the bead. Plays come by colour, then
        position. This order never changes.
        """
        return legality.legal_moves(self._position[0])

    def is_legal(self, move: Move) -> bool:
        """Say whether :meth:`apply` would take the move. It never raises."""
        return passes(legality.check, self._board, move)

    def apply(self, move: Move) -> "State":
        """Return the state after a move, with any trick won, deal scored and new deal made.

        >>> from dnup import luz
        >>> luz.new_game(players=3, seed=1).apply(luz.Bet(2)).bets
        (Bet(tricks=2, safety=False), None, None)

        :raises IllegalMoveError: with the reason, if the rules forbid the move.
        """
        state = blank(State)
        set_position(state, make_move(self._position, move, None))
        return state

    def step(self, move: Move) -> "tuple[State, Sequence[Event]]":
        """Return what :meth:`apply` does, and what happened, in order, for every seat to see."""
        log: list[Event] = []
        return State(make_move(self._position, move, log)), tuple(log)

    def view(self, seat: SupportsIndex) -> View:
        """Return all that a seat may know: every hand's values but its own."""
        board, hands, _ = self._position
        seat = checks.integer(seat, "seat", 0, len(hands) - 1)
        return View(board, seat, (*hands[:seat], 0, *hands[seat + 1 :]))

    def public_view(self) -> PublicView:
        """Return all that every seat may know, for a spectator: colours, and no hand's values."""
        return PublicView(self._board)

    def with_deal(self, hands: Iterable[Iterable[Card]]) -> "State":
        """Return this state with the round dealt anew as ``hands``, before its first bet."""
        board, _, dealer = self._position
        setup, deal = board.standing.setup, self._new_deal(hands, not any(self.bets))
        board = opening_board(setup, self.round, self.scores, self.first, [*map(shape_of, deal)])
        return State((board, deal, dealer))

    def _open_hands(self) -> Mapping[int, tuple[Card, ...]]:
        return dict(enumerate(self.hands))

    def __repr__(self) -> str:
        return self._summary(hands=[spaced(hand) for hand in self.hands])
