"""Version 0 of dnup's encoding. Trained policies depend on every index, so none may change."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, product

from dnup import Add, Card, Move, Play, Rotate, Rules, State, Take, View, new_game
from dnup._game.cards import VALUES
from dnup._game.turn import FIRST_OUT_POINTS
from dnup.rl._codec import Actions, Codec, from_seat, one_hots
from dnup.rl._fields import Observation

TEN = len(VALUES)
_IS_ZERO = bytes(size == 0 for size in range(256))


def _plays(copies: Counter[Card]) -> Iterator[Play]:
    """Yield every Play that a deck allows, by value, then size, then cards."""
    for value in VALUES:
        runs = [
            [(card,) * count for count in range(copies[card] + 1)]
            for card in sorted(copies)
            if card.up == value
        ]
        groups = [tuple(chain.from_iterable(choice)) for choice in product(*runs)]
        groups.sort(key=lambda group: (len(group), [card.down for card in group]))
        yield from (Play(group) for group in groups if group)


class DnupCodec(Codec[View, Move]):
    """The fields and actions that follow from a deck."""

    cards: tuple[Card, ...]

    def __init__(self, players: int, rules: Rules) -> None:
        self.rules = rules
        self.deck = deck = rules.deck_for(players)
        self.copies = Counter([*deck, *(card.rotated() for card in deck)])
        self.cards = tuple(sorted(self.copies))
        self.kinds = tuple(sorted(set(deck)))
        self.zones = zones = 2 if players == 2 else 1
        self.dealt = len(deck) // players
        self.plays = tuple(_plays(self.copies))
        self.score_range = 0, rules.target_score - 1 + FIRST_OUT_POINTS
        self.actions = [Actions(self._moves(seat, players)) for seat in range(players)]
        self._face = self._indexed(self.cards)
        self._kind = self._indexed(self.kinds)

        faces, places = len(self.cards), players * zones
        copies, longest = max(self.copies.values()), max(len(play.cards) for play in self.plays)
        self._longest, self._places = longest, one_hots(places)
        super().__init__(
            players,
            {
                "hand": ((faces,), 0, copies),
                "hand_ups": ((TEN,), 0, longest),
                "hand_downs": ((TEN,), 0, longest),
                "set_values": ((places, TEN), 0, 1),
                "set_downs": ((places, TEN), 0, copies),
                "set_sizes": ((places,), 0, longest),
                "to_beat": ((longest,), 0, 1),
                "known": ((players, faces), 0, copies),
                "discards": ((len(self.kinds),), 0, copies),
                "hand_sizes": ((players,), 0, players),
                "out": ((players,), 0, 1),
                "scores": ((players,), 0, self.score_range[1] / rules.target_score),
                "turn": ((places,), 0, 1),
                "starter": ((players,), 0, 1),
                "winner": ((players,), 0, 1),
            },
            {"to_beat": TEN, "hand_sizes": self.dealt, "scores": rules.target_score},
        )

    def _moves(self, seat: int, players: int) -> Iterator[Move]:
        targets = [
            ((seat + ahead) % players, zone)
            for ahead in range(1, players)
            for zone in range(self.zones)
        ]
        yield from self.plays
        yield from (Add(card, *target) for target in targets for card in self.cards)
        yield from (Take(*target) for target in targets)
        yield Rotate()

    @staticmethod
    def _indexed(cards: tuple[Card, ...]) -> list[list[int]]:
        """Return the index of each card, by its two values."""
        table = [[0] * (TEN + 1) for _ in range(TEN + 1)]
        for index, card in enumerate(cards):
            table[card.up][card.down] = index
        return table

    def new_game(self, seed: int) -> State:
        return new_game(self.players, seed=seed, rules=self.rules)

    def fits(self, view: object) -> bool:
        return isinstance(view, View) and view.players == self.players and view.rules == self.rules

    def observe(self, view: View) -> Observation:
        seat, players, zones, face = view.seat, self.players, self.zones, self._face
        faces, places = len(self.cards), players * zones

        hand, ups, downs = bytearray(faces), bytearray(TEN), bytearray(TEN)
        for card in view.hand:
            hand[face[card.up][card.down]] += 1
            ups[card.up - 1] += 1
            downs[card.down - 1] += 1

        set_values, set_downs = bytearray(places * TEN), bytearray(places * TEN)
        set_sizes, to_beat = bytearray(places), bytearray(self._longest)
        for group in view.table:
            place, cards = (group.seat - seat) % players * zones + group.zone, group.cards
            row = place * TEN - 1
            set_values[row + cards[0].up] = 1
            set_sizes[place] = len(cards)
            to_beat[len(cards) - 1] = cards[0].up
            for card in cards:
                set_downs[row + card.down] += 1

        known, row = bytearray(players * faces), 0
        for cards in from_seat(view.known, seat):
            for card in cards:
                known[row + face[card.up][card.down]] += 1
            row += faces

        discards, kind = bytearray(len(self.kinds)), self._kind
        for card in view.discards:
            discards[kind[card.up][card.down]] += 1

        sizes, seats = bytes(from_seat(view.hand_sizes, seat)), self._seat_of[seat]
        turn = self._places[(view.to_move - seat) * zones + view.zone]
        return self._assembled(from_seat(view.scores, seat), (
            hand, ups, downs, set_values, set_downs, set_sizes, to_beat, known, discards,
            sizes, sizes.translate(_IS_ZERO), self._no_scores,
            turn, seats[view.starter], seats[view.winner],
        ))  # fmt: skip
