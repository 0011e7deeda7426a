"""Version 0 of LUZ's encoding. Trained policies depend on every index, so none may change."""

from typing import Any

import numpy as np

from dnup.luz import Bet, Card, Move, Play, State, View, new_game, score_bet
from dnup.luz._cards import COLORS, DECKS, HAND_SIZE, HIGHEST_VALUE
from dnup.luz._scoring import ROUNDS
from dnup.rl._codec import Actions, Codec
from dnup.rl._fields import Observation

SCORE_UNIT = 100
BETS = HAND_SIZE + 1


class LuzCodec(Codec[View, Move]):
    """The fields for a number of players. Every seat has the same actions."""

    cards: tuple[Card, ...]

    def __init__(self, players: int) -> None:
        self.deck = self.cards = DECKS[players]
        self.dealt = HAND_SIZE
        self.values = values = HIGHEST_VALUE[players]
        moves: list[Move] = [Bet(n, safety) for n in range(BETS) for safety in (False, True)]
        moves += [Play(color, position) for color in COLORS for position in range(HAND_SIZE)]
        self.actions = [Actions(moves)] * players
        worst, best = (
            sum(score_bet(Bet(0), won, round) for round in range(1, ROUNDS + 1))
            for won in (HAND_SIZE, 0)
        )
        self.score_range = worst, best

        colors, longest = len(COLORS), min(values, HAND_SIZE)
        super().__init__(
            players,
            {
                "colors": ((colors,), 0, longest),
                "unseen": ((colors, values), 0, 1),
                "held_below": ((colors, values), 0, longest - 1),
                "others": ((players - 1, colors, values), 0, 1),
                "played": ((players, colors, values), 0, 1),
                "trick": ((colors, values), 0, 1),
                "led": ((colors,), 0, 1),
                "bets": ((players, BETS), 0, 1),
                "safety": ((players,), 0, 1),
                "tricks_won": ((players,), 0, HAND_SIZE),
                "scores": ((players,), worst / SCORE_UNIT, best / SCORE_UNIT),
                "round": ((ROUNDS,), 0, 1),
                "first": ((players,), 0, 1),
                "leader": ((players,), 0, 1),
                "turn": ((players,), 0, 1),
                "winner": ((players,), 0, 1),
            },
        )
        self._nothing_seen = np.zeros(self.size, np.float32)
        self._nothing_seen[self.fields["unseen"].start : self.fields["unseen"].stop] = 1
        self._before = [color * values - 1 for color in range(colors)]

    def new_game(self, seed: int) -> State:
        return new_game(self.players, seed=seed)

    def fits(self, view: object) -> bool:
        return isinstance(view, View) and view.players == self.players

    def observe(self, view: View) -> Observation:
        observation = self._nothing_seen.copy()
        cells: Any = observation.data  # Much quicker than the array for single entries.
        at, before, players, deck = self.starts, self._before, self.players, len(self.cards)
        seat, unseen = view.seat, at["unseen"]

        colors = at["colors"]
        for color in view.colors[seat]:
            cells[colors + color] += 1

        for other, hand in view.others.items():
            row = at["others"] + ((other - seat) % players - 1) * deck
            for card in hand:
                index = before[card.color] + card.value
                cells[row + index] = 1
                cells[unseen + index] = 0

        rows = [at["played"] + (other - seat) % players * deck for other in range(players)]
        held_below = at["held_below"]
        own: tuple[list[int], ...] = ([], [], [], [], [])
        for play in view.played:
            card = play.card
            index = before[card.color] + card.value
            cells[rows[play.seat] + index] = 1
            cells[unseen + index] = 0
            if play.seat == seat:
                cells[held_below + index] = play.position
                for earlier in own[card.color]:
                    if earlier > index:
                        cells[held_below + earlier] -= 1
                own[card.color].append(index)

        if trick := view.trick:
            cells[at["led"] + trick[0].color] = 1
            for card in trick:
                cells[at["trick"] + before[card.color] + card.value] = 1

        bets, tricks_won, scores = view.bets, view.tricks_won, view.scores
        for ahead in range(players):
            other = (seat + ahead) % players
            if (bet := bets[other]) is not None:
                cells[at["bets"] + ahead * BETS + bet.tricks] = 1
                cells[at["safety"] + ahead] = bet.safety
                cells[at["tricks_won"] + ahead] = tricks_won[other]
            cells[at["scores"] + ahead] = scores[other] / SCORE_UNIT

        cells[at["round"] + view.round - 1] = 1
        cells[at["first"] + (view.first - seat) % players] = 1
        cells[at["leader"] + (view.leader - seat) % players] = 1
        cells[at["turn"] + (view.to_move - seat) % players] = 1
        if (winner := view.winner) is not None:
            cells[at["winner"] + (winner - seat) % players] = 1
        return observation
