"""``dnup vectors``: whole games for testing a port, picked for the rare situations in them."""

import json
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice
from random import Random
from typing import Any

import attrs

import dnup
from dnup import luz
from dnup._cli.arguments import NewSubcommand, UsageError, add_game, number, rules_in
from dnup._cli.games import GAMES
from dnup._cli.games.base import Step
from dnup._core.words import spaced

MOST_MOVES = 100_000
"""In the games that are searched for rare situations, and in any one game."""


def declare(new: NewSubcommand) -> None:
    command = new("vectors", _vectors, "print whole games for testing a port", "luz > luz.jsonl")
    add = command.add_argument
    add("--games", type=number(int, 1), default=20, metavar="N", help="how many (default: 20)")
    add("--seed", type=number(int, 0), default=0, metavar="N", help="for other games (default: 0)")
    add("--players", type=number(int, 1), metavar="N", help="only games of so many players")
    add_game(command, is_required=True)


def _vectors(options: Namespace) -> None:
    game, (begin, position, situations) = GAMES[options.game], _MAKERS[options.game]
    tables = []
    for players in [options.players] if options.players else game.engine.seats:
        try:
            tables.append((players, rules_in(game, options, players)))
        except UsageError as error:  # House rules may fit only some numbers of players.
            refusal = error
    if not tables:
        raise refusal

    def play(index: int) -> tuple[list[Step], Any, set[str]]:
        rng, steps = Random(f"{options.seed} {index}"), list[Step]()
        state, choose = begin(*tables[index % len(tables)], rng)
        covers = {f"{state.players} players"}
        while not state.is_over:
            if len(steps) == MOST_MOVES:
                raise UsageError(f"under these rules a game takes over {MOST_MOVES:,} moves")
            after, events = state.step(move := choose(state))
            steps.append(Step(state, move, events))
            covers.update(name for name, is_met in situations(steps[-1], after) if is_met)
            state = after
        return steps, state, covers

    pool, moves = list[set[str]](), 0
    while moves < MOST_MOVES:
        steps, _, covers = play(len(pool))
        pool.append(covers)
        moves += len(steps) + 20  # Dealing is work too, however short the game.
    for index in islice(_best_first(pool), options.games):
        data = {"game": options.game} | _data(position, *play(index))
        print(json.dumps(data, separators=(",", ":")))


def _best_first(pool: list[set[str]]) -> Iterator[int]:
    """Yield the numbers of a few games that cover all that the pool does, and then the rest."""
    left, picked = set[str]().union(*pool), []
    while left:
        picked.append(max(range(len(pool)), key=lambda index: len(pool[index] & left)))
        left -= pool[picked[-1]]
    yield from picked
    yield from (index for index in count() if index not in picked)


def _data(position: Any, steps: list[Step], end: Any, covers: set[str]) -> dict[str, object]:
    start = steps[0].before
    rules = attrs.asdict(start.rules, recurse=False, value_serializer=lambda _, __, it: _plain(it))
    deals = {step.before.round: step.before.hands for step in reversed(steps)}
    plies = [
        {"round": state.round, "to_move": state.to_move, "hands": [*map(spaced, state.hands)]}
        | position(state)
        | {"scores": state.scores, "legal": sorted(map(str, state.legal_moves()))}
        | {"move": str(move)}
        for state, move, _ in steps
    ]
    return {
        "players": start.players,
        **({"first": start.first} if hasattr(start, "first") else {}),
        **rules,
        "covers": sorted(covers),
        "deals": [[*map(spaced, deals[round])] for round in sorted(deals)],
        "scores": end.scores,
        "winner": end.winner,
        "plies": plies,
    }


def _plain(option: object) -> object:
    if option is None or type(option) in (int, bool):
        return option
    return spaced(option) if isinstance(option, tuple) else str(option)


def _begin_dnup(players: int, rules: dnup.Rules, rng: Random) -> tuple[Any, Callable[[Any], Any]]:
    state = dnup.new_game(players, seed=rng.getrandbits(64), rules=rules)
    return state, lambda state: rng.choice(state.legal_moves())


def _dnup_position(state: dnup.State) -> dict[str, object]:
    table = [[lying.seat, lying.zone, spaced(lying.cards)] for lying in state.table]
    return {"zone": state.zone, "known": [*map(spaced, state.known)], "table": table}


def _dnup_situations(step: Step, after: dnup.State) -> Iterator[tuple[str, object]]:
    state, move, events = step
    mover, sizes, verb = state.to_move, state.hand_sizes, type(move).__name__.lower()
    if isinstance(move, dnup.Add | dnup.Take):
        yield f"D13 {verb} on a finished player's set", not sizes[move.seat]
    if isinstance(move, dnup.Play | dnup.Add) and (known := state.known[mover]):
        for card in move.cards if isinstance(move, dnup.Play) else [move.card]:
            yield "D23 a known card's twin shown, the other way up", card.rotated() in known
            has_both = card in known and card in after.hands[mover] and sizes[mover] > len(known)
            yield "D23 one of two equal cards shown", has_both and known.count(card) == 1
    for event in events:
        if isinstance(event, dnup.Returned):
            is_own, shown = event.seat == mover, str(move).count("/")
            yield f"D20 own set beaten by {verb}" if is_own else f"D7 set beaten by {verb}", True
            yield "D21 last card sends own set back", is_own and shown == sizes[mover]
        elif isinstance(event, dnup.Discarded) and not sizes[event.seat]:
            yield f"D13 finished player's set {'beaten' if event.beaten else 'discarded'}", True
        elif isinstance(event, dnup.WentOut):
            yield f"D13 out by {verb}", True
            has_target = max(state.scores) >= state.rules.target_score
            yield "D16 played on after the target was reached", has_target
    if (winner := after.winner) is not None:
        yield "D15 won mid-round", state.players > 2 and all(sizes)
        yield "D15 won above the target", after.scores[winner] > state.rules.target_score
        yield "D15 won by going out second", winner == mover and not all(sizes)
        if winner != mover and after.scores[winner] == after.scores[mover]:
            yield f"D16 tie won by the {'lower' if winner < mover else 'higher'} seat", True


def _begin_luz(players: int, rules: luz.Rules, rng: Random) -> tuple[Any, Callable[[Any], Any]]:
    """Some seats miss their bets alike, since chance alone seldom gives a tie."""
    alike, plan = rng.sample(range(players), rng.choice([1, 2, 2, players])), list[luz.Move]()

    def choose(state: luz.State) -> luz.Move:
        if not plan:
            plan.extend(reversed(_luz_deal(state, alike, rng)))
        return plan.pop()

    first = rng.randrange(players)
    return luz.new_game(players, seed=rng.getrandbits(64), first=first, rules=rules), choose


def _luz_deal(state: luz.State, alike: Sequence[int], rng: Random) -> list[luz.Move]:
    """Return a deal's moves. Bets do not change the play, so they are chosen after it."""
    players, size, opener = state.players, state.rules.hand_size, state.to_move
    moves, is_last = [], state.round == state.rules.rounds
    for _ in range(players * size + players - 1):
        moves.append(rng.choice(state.legal_moves()))
        state = state.apply(moves[-1])
    moves += state.legal_moves()
    won = next(it.tricks_won for it in state.step(moves[-1])[1] if isinstance(it, luz.RoundEnded))
    misses = [(rng.choice([0, 0, 0, 1, -1, -1, -2, size]), rng.random() < 0.4) for _ in won]
    for seat in range(players):
        miss, bead = misses[alike[0] if seat in alike else seat]
        if len(alike) == players - 1 and seat not in alike:  # It leads under L6, and then falls.
            miss, bead = rng.choice([size, -size]) if is_last else 0, True
        moves[(seat - opener) % players] = luz.Bet(min(max(won[seat] + miss, 0), size), bead)
    return moves


def _luz_position(state: luz.State) -> dict[str, Any]:
    bets = [bet and str(bet) for bet in state.bets]
    data = {"bets": bets, "trick": spaced(state.trick), "tricks_won": state.tricks_won}
    if state.trick or not all(bets):
        return data
    view, odds = state.view(state.to_move), {}
    for card in view.hand:
        chances = view.odds(card.color, card.position)
        odds[f"{card.color}[{card.position}]"] = {value: str(p) for value, p in chances.items()}
    return {**data, "odds": odds}


def _luz_situations(step: Step, after: luz.State) -> Iterator[tuple[str, object]]:
    players, rules = after.players, after.rules
    for event in step.events:
        if isinstance(event, luz.TrickWon):
            is_trump = [card.color is rules.trump for card in event.cards]
            yield "L10 two trumps on another colour", sum(is_trump) > 1 and not is_trump[0]
        elif isinstance(event, luz.RoundEnded):
            for bet, won in zip(event.bets, event.tricks_won, strict=True):
                result = {-1: "one under", 0: "exact", 1: "one over", 2: "two over"}
                if outcome := result.get(won - bet.tricks):
                    yield f"L11 {outcome}, {'with' if bet.safety else 'without'} the bead", True
                yield "L5 highest bet with the bead", bet == luz.Bet(rules.hand_size, True)
                yield "L11 bet of 0 made", bet.tricks == won == 0
            if after.is_over:
                yield "L12 won below zero", max(event.scores) < 0
                results = [*zip(event.scores, event.points, strict=True)]
                yield from _ties("L13", results, after.first, rules, after.played[0].seat)
                by_total = _earliest_best(event.scores, after.first)
                yield "L13 tie settled by the last deal", by_total != after.winner
            elif players == 3 and after.round == rules.rounds:
                yield "L6 highest score bets first", after.to_move != after.first
                yield from _ties("L6", event.scores, after.first, rules, after.to_move)


def _ties(
    rule: str, results: Sequence[Any], holder: int, rules: luz.Rules, leader: int
) -> Iterator[tuple[str, bool]]:
    """Say from which wrong seats a port would count to another one among the best."""
    starts = {"seat 0": 0, "after the holder": holder + 1, "L6's leader": leader}
    for name, start in (starts | {"deal 1's holder": holder - rules.rounds + 1}).items():
        differs = _earliest_best(results, start) != _earliest_best(results, holder)
        yield f"{rule} tie not counted from {name}", differs


def _earliest_best(results: Sequence[Any], start: int) -> int:
    seats = [(start + turn) % len(results) for turn in range(len(results))]
    return max(seats, key=results.__getitem__)


_MAKERS: dict[str, tuple[Callable[..., Any], ...]] = {
    "dnup": (_begin_dnup, _dnup_position, _dnup_situations),
    "luz": (_begin_luz, _luz_position, _luz_situations),
}
"""What starts a game and chooses its moves, gives a ply's own fields, and names what a step met."""
