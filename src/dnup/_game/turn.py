"""What a legal move does: the action, returns, going out, discards and the next deal."""

from dnup._core.dealing import Dealer
from dnup._core.events import GameEnded, RoundStarted
from dnup._game import events
from dnup._game.board import Board, Standing, opening_board
from dnup._game.deals import Hands
from dnup._game.events import Event
from dnup._game.moves import Add, Move, Play, Take
from dnup._game.piles import GROUPS, Group, rotated, without

FIRST_OUT_POINTS = 2
SECOND_OUT_POINTS = 1

Outcome = tuple[Board, Hands, Dealer[Hands]]


class Turn:
    """A working copy of a position, for the length of one move.

    If there is a ``log``, each step adds its event.
    """

    __slots__ = ("discards", "hands", "known", "log", "place", "places", "standing", "table")

    def __init__(self, board: Board, hands: Hands, log: list[Event] | None) -> None:
        standing, turn, table, known, self.discards, _ = board
        self.standing = standing
        self.places = places = standing.setup.places
        self.place = places[turn]
        self.table = [*table]
        self.known = [*known]
        self.hands = [*hands]
        self.log = log

    def make(self, move: Move, dealer: Dealer[Hands]) -> Outcome:
        """Make a legal move, and go on until someone has to choose."""
        if isinstance(move, Play):
            self.play(move)
        elif isinstance(move, Take):
            self.take(move)
        elif isinstance(move, Add):
            self.add(move)
        else:
            self.rotate()
        # Returns come first: beating your own set with your last card is not going out (D21).
        if not self.hands[self.place.seat] and self.go_out():
            return self.end_round(dealer)
        self.start_next_turn()
        return self.board(), tuple(self.hands), dealer

    def play(self, move: Play) -> None:
        """Lay a new set in the zone being played (D9)."""
        group, place = move._group, self.place
        assert group is not None
        if self.log is not None:
            self.log.append(events.Played(seat=place.seat, zone=place.zone, cards=group.cards))
        self.show(group)
        self.lay(group, place.index)

    def add(self, move: Add) -> None:
        """Grow an opponent's set by one card (D10)."""
        if self.log is not None:
            self.log.append(
                events.Added(seat=self.place.seat, card=move.card, owner=move.seat, zone=move.zone)
            )
        self.show(GROUPS[move._pile])
        index = move.seat * self.standing.setup.zones + move.zone
        self.lay(GROUPS[self.lift(index).pile + move._pile], index)

    def take(self, move: Take) -> None:
        """Take an opponent's set into the hand (D11)."""
        seat = self.place.seat
        group = self.lift(move.seat * self.standing.setup.zones + move.zone)
        if self.log is not None:
            self.log.append(
                events.Taken(seat=seat, owner=move.seat, zone=move.zone, cards=group.cards)
            )
        self.receive(group, seat)

    def rotate(self) -> None:
        """Turn the whole hand, and with it the cards that are known to be there (D12)."""
        seat = self.place.seat
        if self.log is not None:
            self.log.append(events.Rotated(seat=seat))
        self.hands[seat] = rotated(self.hands[seat])
        self.known[seat] = rotated(self.known[seat])

    def show(self, group: Group) -> None:
        """Take cards from the mover's hand. One equal to a known card counts as it (D23)."""
        seat = self.place.seat
        self.hands[seat] -= group.pile
        self.known[seat] = without(self.known[seat], group)

    def receive(self, group: Group, seat: int) -> None:
        """Put cards from the table into a hand: rotated (D4), and in sight of all (D23)."""
        self.hands[seat] += group.rotated
        self.known[seat] += group.rotated

    def lift(self, index: int) -> Group:
        """Take the set at a place off the table."""
        group = self.table[index]
        assert group is not None
        self.table[index] = None
        return group

    def lay(self, group: Group, index: int) -> None:
        """Put a set on the table, where it beats any set of its size (D7)."""
        table = self.table
        for place in self.places:
            rival = table[place.index]
            if rival and rival.size == group.size:
                self.send_back(place.index)
        table[index] = group

    def send_back(self, index: int) -> None:
        """Return a beaten set to its owner (D7), or discard it if they are out (D13)."""
        place = self.places[index]
        if not self.hands[place.seat] and place.seat != self.place.seat:
            self.discard(index, beaten=True)
            return
        group = self.lift(index)
        if self.log is not None:
            self.log.append(events.Returned(seat=place.seat, zone=place.zone, cards=group.cards))
        self.receive(group, place.seat)

    def discard(self, index: int, beaten: bool) -> None:
        """Put the set at a place out of play for the round."""
        group = self.lift(index)
        if self.log is not None:
            place = self.places[index]
            self.log.append(
                events.Discarded(seat=place.seat, zone=place.zone, cards=group.cards, beaten=beaten)
            )
        self.discards += group.flattened

    def start_next_turn(self) -> None:
        """Pass the turn on (D6, D18), discarding the set at each place that it reaches (D8).

        It reaches the place of a player who is out, too, but does not stop there (D13).
        """
        places, index = self.places, self.place.index
        while True:
            index = (index + 1) % len(places)
            if self.table[index]:
                self.discard(index, False)
            if self.hands[places[index].seat]:
                self.place = places[index]
                return

    def go_out(self) -> bool:
        """Score the mover's empty hand (D13, D14, D22), and say whether the round ends."""
        was, seat = self.standing, self.place.seat
        rules = was.setup.rules
        earlier = [other for other, hand in enumerate(self.hands) if not hand and other != seat]
        points = SECOND_OUT_POINTS if earlier else FIRST_OUT_POINTS
        if self.log is not None:
            self.log.append(events.WentOut(seat=seat, points=points))
        scores = list(was.scores)
        scores[seat] += points
        is_played_out = bool(earlier) or was.setup.players == 2
        winner = None
        # The target wins at once (D15), or under finish_round when the round is played out (D16).
        if max(scores) >= rules.target_score and (is_played_out or not rules.finish_round):
            winner = max([*earlier, seat], key=scores.__getitem__)
        self.standing = Standing(was.setup, was.round, tuple(scores), was.starter, winner)
        return is_played_out or winner is not None

    def end_round(self, dealer: Dealer[Hands]) -> Outcome:
        """Leave a won game as it ended, or else deal the next round."""
        standing = self.standing
        if self.log is not None:
            self.log.append(events.RoundEnded(round=standing.round, scores=standing.scores))
        if standing.winner is not None:
            if self.log is not None:
                self.log.append(GameEnded(winner=standing.winner, scores=standing.scores))
            return self.board(), tuple(self.hands), dealer
        setup, round = standing.setup, standing.round + 1
        hands, dealer = dealer.deal(round, setup.seeded_deal)
        board = opening_board(setup, round, standing.scores, hands)
        if self.log is not None:
            self.log.append(RoundStarted(round=round, starter=self.places[board.turn].seat))
        return board, hands, dealer

    def board(self) -> Board:
        """Return the board as it now stands."""
        table, known = tuple(self.table), tuple(self.known)
        return Board(self.standing, self.place.index, table, known, self.discards, False)
