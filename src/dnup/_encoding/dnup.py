"""Version 0 of dnup's encoding. Trained policies depend on every index, so none may change."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, product

import numpy as np

from dnup._encoding.codec import Actions, Codec, from_seat, one_hots
from dnup._encoding.fields import Observation
from dnup._games.dnup import DNUP
from dnup._games.dnup.cards import VALUES, Card
from dnup._games.dnup.moves import Add, Move, Play, Rotate, Take
from dnup._games.dnup.options import Rules
from dnup._games.dnup.restore import counter, readout
from dnup._games.dnup.scoring import FIRST_OUT_POINTS
from dnup._games.dnup.state import View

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

    game = DNUP
    rules_type = Rules
    cards: tuple[Card, ...]

    def __init__(self, players: int, rules: Rules) -> None:
        super().__init__(players, rules)
        self.deck = deck = rules.deck_for(players)
        self.copies = Counter([*deck, *(card.rotated() for card in deck)])
        self.cards = tuple(sorted(self.copies))
        self.kinds = tuple(sorted(set(deck)))
        self.zones = zones = 2 if players == 2 else 1
        self.dealt = len(deck) // players
        self.plays = tuple(_plays(self.copies))
        self.score_range = 0, rules.target_score - 1 + FIRST_OUT_POINTS
        self.actions = [Actions(self._moves(seat, players)) for seat in range(players)]

        faces, places = len(self.cards), players * zones
        copies, longest = max(self.copies.values()), max(len(play.cards) for play in self.plays)
        self._longest, self._places = longest, one_hots(places)
        self._lay_out(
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
            rules.target_score,
        )
        self._units = np.ones(self.size, np.float32)
        for name, unit in ("to_beat", TEN), ("hand_sizes", self.dealt):
            self._units[self.fields[name].start : self.fields[name].stop] = unit
        face = {card: index for index, card in enumerate(self.cards)}
        self._hand = counter(
            faces + 2 * TEN,
            lambda card: (face[card], faces + card.up - 1, faces + TEN + card.down - 1),
        )
        self._known = counter(faces, lambda card: (face[card],))
        self._discards = counter(len(self.kinds), lambda card: (self.kinds.index(card),))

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

    def observe(self, view: View) -> Observation:
        hand, known, discards, table = readout(view)
        seat, zones, places = view.seat, self.zones, len(table)

        set_values, set_downs = bytearray(places * TEN), bytearray(places * TEN)
        set_sizes, to_beat = bytearray(places), bytearray(self._longest)
        for place, group in enumerate(table, -seat * zones):
            if group:
                row = place % places * TEN - 1
                set_values[row + group.value] = 1
                set_sizes[place] = group.size
                to_beat[group.size - 1] = group.value
                for card in group.cards:
                    set_downs[row + card.down] += 1

        sizes, seats = bytes(from_seat(view.hand_sizes, seat)), self._seat_of[seat]
        observation = self._assembled(from_seat(view.scores, seat), (
            self._hand(hand), set_values, set_downs, set_sizes, to_beat,
            *map(self._known, from_seat(known, seat)), self._discards(discards),
            sizes, sizes.translate(_IS_ZERO), self._no_scores,
            self._places[(view.to_move - seat) * zones + view.zone],
            seats[view.starter], seats[view.winner],
        ))  # fmt: skip
        observation /= self._units
        return observation
