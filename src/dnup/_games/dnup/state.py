"""States and views: the board with the secret cards that each may hold, and the way of a move.

A hand is stored in two parts. The board has the cards that every seat *knows* to be in it, and a
state has the *hidden* rest. Cards come to a hand only in sight of all, so a move changes no hidden
cards but the mover's own.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from operator import add
from random import Random
from typing import SupportsIndex, TypeAlias, final

import attrs

from dnup._core import checks
from dnup._core.dealing import Dealer, Holdings
from dnup._core.errors import passes, refusal
from dnup._core.language import Translator
from dnup._core.positions import AnySight, AnyState, blank, set_position
from dnup._core.values import Immutable, digest
from dnup._core.words import columns, spaced, tagged
from dnup._games.dnup import legality, turn, unseen
from dnup._games.dnup.board import Board, opening_board
from dnup._games.dnup.cards import VALUES, Card
from dnup._games.dnup.moves import ZONE_LETTERS, Move
from dnup._games.dnup.options import Rules
from dnup._games.dnup.piles import Pile, cards_in
from dnup._games.dnup.reports import Event, Reason
from dnup._games.dnup.scoring import heading, ranking

Position: TypeAlias = tuple[Board, Holdings, Dealer]
"""The board, each seat's hidden cards, and the deals to come."""


def make_move(position: Position, move: Move, log: turn.Log) -> Position:
    """Make a move if it is legal, and go on until someone has to choose."""
    before, hidden, dealer = position
    own = hidden[before.place.seat]
    kept = legality.check(before, own, move)
    board = turn.after(before, move, log)
    standing = board.standing
    if standing.is_round_over and standing.winner is None:
        return deal_next(board, dealer, log)
    if kept == own:
        return board, hidden, dealer
    hands = [*hidden]
    hands[before.place.seat] = kept
    return board, tuple(hands), dealer


def deal_next(ended: Board, dealer: Dealer, log: turn.Log) -> Position:
    """Deal the round after one that has ended."""
    setup = ended.standing.setup
    hands, dealer = dealer.deal(ended.standing.round + 1, setup)
    return turn.next_round(ended, setup.starter_of(hands), log), hands, dealer


def follow(board: Board, seat: int, own: Pile, move: Move, log: turn.Log) -> tuple[Board, Pile]:
    """Return the board and a seat's hidden cards after any seat's move, if it can have happened."""
    if seat == board.place.seat or board.standing.is_round_over:
        own = legality.check(board, own, move)
    else:
        legality.check(board, unseen.revealed(board, seat, own, move), move)
    return turn.after(board, move, log), own


@attrs.frozen(kw_only=True)
class TableSet(Immutable):
    """Cards of one active value, lying in front of ``seat``."""

    seat: int
    zone: int
    cards: tuple[Card, ...]

    @property
    def value(self) -> int:
        """The cards' active value."""
        return self.cards[0].up

    @property
    def size(self) -> int:
        """The number of cards."""
        return len(self.cards)


class InSight(AnySight[Board]):
    """The attributes that states and both kinds of view share."""

    __slots__ = ()

    @property
    def rules(self) -> Rules:
        """The game's options."""
        return self._board.standing.setup.rules

    @property
    def to_move(self) -> int:
        """The seat to act, or with the round or game over the seat that acted last."""
        return self._board.place.seat

    @property
    def zone(self) -> int:
        """The zone being played: 0, or with two players 0 or 1. Its old set is already gone."""
        return self._board.place.zone

    @property
    def table(self) -> tuple[TableSet, ...]:
        """The sets on the table, ordered by seat and zone."""
        board = self._board
        return tuple(
            TableSet(seat=place.seat, zone=place.zone, cards=group.cards)
            for place in board.standing.setup.places
            if (group := board.table[place.index])
        )

    @property
    def discards(self) -> tuple[Card, ...]:
        """This round's discards, sorted, each with its lower value up."""
        return cards_in(self._board.discards)

    @property
    def known(self) -> tuple[tuple[Card, ...], ...]:
        """By seat, the cards that all saw go into that hand and not leave, as they now lie."""
        return tuple([cards_in(pile) if pile else () for pile in self._board.known])

    @property
    def starter(self) -> int | None:
        """Who was dealt the star and started this round; ``None`` if a position did not say."""
        return self._board.standing.starter

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """The number of cards in each hand. A seat with none is out for the round."""
        return tuple(self._board.sizes)

    def _ranking(self, last: int | None = None) -> tuple[int, ...]:
        return ranking(self.scores, self.winner, last)

    def _task(self, tr: Translator) -> str:
        mover = tr.seat(self.to_move)
        if self.players == 2:
            return tr("{seat} to move in zone {zone}", seat=mover, zone=ZONE_LETTERS[self.zone])
        return tr("{seat} to move", seat=mover)

    def _as_text(self, tr: Translator) -> str:
        has_zones, open_hands = self.players == 2, self._open_hands()
        rows = [["", tr("seat"), tr("score"), tr("table"), tr("hand")]]
        for seat, size in enumerate(self.hand_sizes):
            sets = [
                (f"{ZONE_LETTERS[lying.zone]}: " if has_zones else "") + spaced(lying.cards)
                for lying in self.table
                if lying.seat == seat
            ]
            shown = open_hands.get(seat, cards_in(self._board.known[seat]))
            hand = spaced([*shown, *"?" * (size - len(shown))]) or tr("(out)")
            rows.append([*self._row(tr, seat, self.to_move), ", ".join(sets) or "-", hand])
        discards = [tr("discards: {cards}", cards=spaced(self.discards))] if self.discards else []
        return "\n".join([heading(tr, self.round, self._status(tr)), *columns(rows), *discards])

    def _summary(self, **own: object) -> str:
        """Write the one line of a ``repr``, with the fields that are the class's ``own``."""
        fields = {
            "round": self.round,
            "to_move": self.to_move,
            "zone": self.zone,
            "scores": self.scores,
            **({"winner": self.winner} if self.is_over else {}),
            **({"awaits_deal": True} if self.awaits_deal else {}),
            **own,
            "table": {(lying.seat, lying.zone): spaced(lying.cards) for lying in self.table},
        }
        return tagged(f"dnup.{type(self).__name__}", fields)


@final
@attrs.frozen(repr=False, match_args=False)
class PublicView(InSight):
    """All that every seat may know of a game of dnup. Get one from :meth:`State.public_view`."""

    _board: Board

    def __repr__(self) -> str:
        return self._summary(hand_sizes=self.hand_sizes)


@final
@attrs.frozen(repr=False, match_args=False)
class View(InSight):
    """All that one seat with a perfect memory may know of a game of dnup (D23).

    It holds nothing else, not even privately. Get one from :meth:`State.view`, or follow a game
    that someone else deals from :func:`new_view`.
    """

    _board: Board
    _seat: int
    _hidden: Pile

    @property
    def seat(self) -> int:
        """Whose view this is."""
        return self._seat

    @property
    def hand(self) -> tuple[Card, ...]:
        """This seat's cards, sorted."""
        return cards_in(self._board.known[self._seat] + self._hidden)

    def public_view(self) -> PublicView:
        """Return the part of this view that every seat may know."""
        return PublicView(self._board)

    def legal_moves(self) -> Sequence[Move]:
        """Return the state's legal moves when this seat is to move, and otherwise none."""
        if self._seat != self.to_move:
            return ()
        return legality.legal_moves(self._board, (self._hidden,) * self.players)

    def is_legal(self, move: Move) -> bool:
        """Say whether this seat may make the move now. It never raises."""
        return passes(self.check, move)

    def check(self, move: Move) -> None:
        """Raise the error that ``apply`` would, or one for a wrong turn."""
        if self._seat != self.to_move and not self._board.standing.is_round_over:
            raise refusal(Reason.NOT_YOUR_TURN, seat=self._seat, to_move=self.to_move)
        legality.check(self._board, self._hidden, move)

    def after(self, move: Move) -> "View":
        """Return the view once the seat to move, whichever it is, has made a move.

        It equals ``state.apply(move).view(seat)``, but that a round which ends stays as it ended
        until :meth:`with_deal`.

        >>> import dnup
        >>> state = dnup.new_game(players=3, seed=1)
        >>> move = state.legal_moves()[0]
        >>> all(state.view(n).after(move) == state.apply(move).view(n) for n in range(3))
        True

        :raises IllegalMoveError: with the reason, if no state with this view allows the move.
        """
        board, hidden = follow(self._board, self._seat, self._hidden, move, None)
        return View(board, self._seat, hidden)

    def step(self, move: Move) -> "tuple[View, Sequence[Event]]":
        """Return what :meth:`after` does, and what happened, in order."""
        log: list[Event] = []
        board, hidden = follow(self._board, self._seat, self._hidden, move, log)
        return View(board, self._seat, hidden), tuple(log)

    def with_deal(self, *, hand: Iterable[Card], starter: SupportsIndex) -> "View":
        """Return the view of the next round, in which this seat was dealt ``hand``.

        :param starter: Who was dealt the star.
        :raises InvalidValueError: unless this view :attr:`awaits_deal` and such a deal can be.
        """
        self._check_deal_due()
        hidden, first = self._board.standing.setup.checked_hand(hand, self._seat, starter)
        return View(turn.next_round(self._board, first, None), self._seat, hidden)

    def odds(self, seat: SupportsIndex, value: SupportsIndex) -> Mapping[int, Fraction]:
        """Return the exact odds that a seat holds 0, 1, 2... cards showing a value, fewest first.

        Impossible counts are left out. These are the odds of :meth:`sample`: they allow for the
        known cards and the star, and infer nothing from the players' choices.

        >>> import dnup
        >>> hands = [dnup.parse_cards("7/1"), dnup.parse_cards("2/5 3/4")]
        >>> dnup.from_position(hands).view(0).odds(1, 5)
        {0: Fraction(1, 2), 1: Fraction(1, 2)}
        """
        seat = checks.integer(seat, "seat", 0, self.players - 1)
        value = checks.integer(value, "value", VALUES[0], VALUES[-1])
        if seat == self._seat:
            return {sum(card.up == value for card in self.hand): Fraction(1)}
        return unseen.odds_of(self._board, self._hidden, seat, value)

    def sample(self, rng: Random) -> "State":
        """Return a whole state with this very view, and fresh future deals.

        Known cards and the starter's star stay where they are, and the other hidden cards fall
        as a fair shuffle would have them. Nothing is inferred from the players' choices.
        For a view that :attr:`awaits_deal`, the state is the next round, dealt at random.

        >>> import dnup, random
        >>> view = dnup.new_game(players=4, seed=1).view(2)
        >>> view.sample(random.Random(0)).view(2) == view
        True
        """
        checks.instance(rng, Random, "rng")
        if self.awaits_deal:
            return State(deal_next(self._board, Dealer.fresh(rng), None))
        hidden = unseen.sample_hidden(self._board, self._seat, self._hidden, rng)
        return State((self._board, hidden, Dealer.fresh(rng)))

    def _open_hands(self) -> Mapping[int, tuple[Card, ...]]:
        return {self._seat: self.hand}

    def __repr__(self) -> str:
        return self._summary(seat=self._seat, hand=spaced(self.hand), hand_sizes=self.hand_sizes)


@final
@attrs.frozen(repr=False, match_args=False, weakref_slot=False)
class State(AnyState[Board], InSight):
    """A game of dnup with all its secrets, at a moment when someone has to choose.

    Get one from :func:`new_game` or :func:`from_position`. Nothing changes it.
    Give players and bots a :meth:`view`, never the state.
    """

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """Every hand, sorted, by seat."""
        return tuple(map(cards_in, self._piles()))

    @property
    def key(self) -> bytes:
        """The position without its future deals, as 16 bytes that are the same in any process."""
        board = self._board
        standing, setup = board.standing, board.standing.setup
        return digest(
            (setup.rules.target_score, setup.rules.finish_round, setup.pile, setup.star),
            (standing.round, standing.scores, standing.starter, standing.winner),
            (board.place.index, [group and group.pile for group in board.table]),
            (tuple(board.known), self._piles()),
        )

    def legal_moves(self) -> Sequence[Move]:
        """Return each distinct legal move once; there are none only when the game is over.

        Plays come first, by value, then size, then cards. Adds follow, by seat, zone and card,
        then Takes, by seat and zone, and last comes Rotate. This order never changes.
        """
        board, hidden, _ = self._position
        return legality.legal_moves(board, hidden)

    def is_legal(self, move: Move) -> bool:
        """Say whether :meth:`apply` would take the move. It never raises."""
        board, hidden, _ = self._position
        return passes(legality.check, board, hidden[board.place.seat], move)

    def apply(self, move: Move) -> "State":
        """Return the state after a move, with its returns, discards, scoring and any new deal.

        >>> import dnup
        >>> state = dnup.new_game(players=3, seed=1)
        >>> state.apply(dnup.Rotate()).to_move == (state.to_move + 1) % 3
        True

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
        """Return all that a seat may know, and nothing else."""
        board, hidden, _ = self._position
        seat = checks.integer(seat, "seat", 0, len(hidden) - 1)
        return View(board, seat, hidden[seat])

    def public_view(self) -> PublicView:
        """Return all that every seat may know, for a spectator."""
        return PublicView(self._board)

    def with_deal(self, hands: Iterable[Iterable[Card]]) -> "State":
        """Return this state with the round dealt anew as ``hands``, before its first move."""
        board, _, dealer = self._position
        setup, deal = board.standing.setup, self._new_deal(hands, board.is_fresh)
        board = opening_board(setup, self.round, self.scores, setup.starter_of(deal))
        return State((board, deal, dealer))

    def _piles(self) -> Holdings:
        board, hidden, _ = self._position
        return tuple(map(add, board.known, hidden))

    def _open_hands(self) -> Mapping[int, tuple[Card, ...]]:
        return dict(enumerate(self.hands))

    def __repr__(self) -> str:
        return self._summary(hands=[spaced(hand) for hand in self.hands])
