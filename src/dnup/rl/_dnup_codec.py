"""Version 0 of dnup's encoding. Trained policies depend on every index, so none may change."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, product
from typing import Any

import numpy as np

from dnup import Add, Card, Move, Play, Rotate, Rules, State, Take, View, new_game
from dnup._game.cards import VALUES
from dnup._game.turn import FIRST_OUT_POINTS
from dnup.rl._codec import Actions, Codec
from dnup.rl._fields import Observation

TEN = len(VALUES)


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
        observation = np.zeros(self.size, np.float32)
        cells: Any = observation.data  # Much quicker than the array for single entries.
        at, face, players, zones = self.starts, self._face, self.players, self.zones
        seat = view.seat

        hand, ups, downs = at["hand"], at["hand_ups"] - 1, at["hand_downs"] - 1
        for card in view.hand:
            up, down = card.up, card.down
            cells[hand + face[up][down]] += 1
            cells[ups + up] += 1
            cells[downs + down] += 1

        for group in view.table:
            cards = group.cards
            place, value = (group.seat - seat) % players * zones + group.zone, cards[0].up
            cells[at["set_values"] + place * TEN + value - 1] = 1
            cells[at["set_sizes"] + place] = len(cards)
            cells[at["to_beat"] + len(cards) - 1] = value / TEN
            downs = at["set_downs"] + place * TEN - 1
            for card in cards:
                cells[downs + card.down] += 1

        discards, kind = at["discards"], self._kind
        for card in view.discards:
            cells[discards + kind[card.up][card.down]] += 1

        known, sizes, scores = view.known, view.hand_sizes, view.scores
        for ahead in range(players):
            other = (seat + ahead) % players
            row = at["known"] + ahead * len(self.cards)
            for card in known[other]:
                cells[row + face[card.up][card.down]] += 1
            if sizes[other]:
                cells[at["hand_sizes"] + ahead] = sizes[other] / self.dealt
            else:
                cells[at["out"] + ahead] = 1
            if scores[other]:
                cells[at["scores"] + ahead] = scores[other] / self.rules.target_score

        cells[at["turn"] + (view.to_move - seat) % players * zones + view.zone] = 1
        if (starter := view.starter) is not None:
            cells[at["starter"] + (starter - seat) % players] = 1
        if (winner := view.winner) is not None:
            cells[at["winner"] + (winner - seat) % players] = 1
        return observation
