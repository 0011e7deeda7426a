"""Games of bots, and the keys that a person at their table would type."""

from functools import cache
from random import Random

import dnup
from dnup import luz
from dnup.bots import HeuristicBot

NAMES = ["Ada", "Bo", "Cy", "Di", "Eli"]


@cache
def played(game, players, seed=1):
    record = dnup.Record(game.new_game(players, seed=seed), names=NAMES[:players])
    rng = Random(seed)
    while not record.state.is_over:
        record = record.apply(HeuristicBot()(record.state.view(record.state.to_move), rng))
    return record


def keys(record, seat):
    """Return the shortest answers that follow a whole game from a seat."""
    is_luz = isinstance(record.start, luz.State)
    deal, move = (_luz_deal, _luz_move) if is_luz else (_dnup_deal, _dnup_move)
    typed, round = [str(record.start.first)] if is_luz else [], 0
    for state, made in zip(record.states(), record.moves, strict=False):
        if state.round > round:
            typed += deal(state, seat)
        typed += move(state, seat, made)
        round = state.round
    return typed


def _short(cards):
    return " ".join(f"{card.up}{card.down}" for card in cards)


def _dnup_deal(state, seat):
    is_asked = state.starter != seat and state.players > 2
    return [_short(state.hands[seat]), *[NAMES[state.starter][0].lower()] * is_asked]


def _dnup_move(state, seat, move):
    sets = [lying for lying in state.table if lying.seat != state.to_move]
    match move:
        case dnup.Play(cards):
            return [_short(cards)]
        case dnup.Add(card):
            key, sets = f"a{_short([card])}", [lying for lying in sets if lying.value == card.up]
        case dnup.Take():
            key = "t"
        case _:
            return ["r"]
    place = "ab"[move.zone] if state.players == 2 else NAMES[move.seat].lower()
    return [key, place] if len(sets) > 1 else [key]


def _luz_deal(state, seat):
    typed = []
    for n in range(1, state.players):
        hand = state.hands[(seat + n) % state.players]
        letters = [card.color.name[0].lower() for card in hand]
        words = zip(["", *letters], letters, hand, strict=False)
        typed.append(" ".join(f"{new * (new != old)}{card.value}" for old, new, card in words))
    return [*typed, "".join(color.name[0].lower() for color in state.colors[seat])]


def _luz_move(state, seat, move):
    if isinstance(move, luz.Bet):
        return [str(move).removeprefix("bet ")]
    card, view = state.step(move)[1][0].card, state.view(seat)
    own = [play for play in view.legal_moves() if play.color is card.color]
    fits = sum(card.value in view.odds(play.color, play.position) for play in own)
    return [str(card).lower(), *[str(move.position)] * (fits > 1)]
