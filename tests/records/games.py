"""Records for the tests, and the games that the kept samples hold."""

import random
from pathlib import Path

import dnup
from dnup import luz

FOLDER = Path(__file__).parent / "samples"

NAMES = ["Zoë", 'Bo "B" [#2]', "Cy", "", "李"]


def played(start, moves=10_000, *, seed=0, names=None):
    """Return a record of random moves, in which dnup's players mostly shed."""
    record, rng = dnup.Record(start, names=names), random.Random(seed)
    while len(record.moves) < moves and not record.state.is_over:
        legal = record.state.legal_moves()
        shedding = [move for move in legal if isinstance(move, dnup.Play | dnup.Add)]
        # random() is the one method whose values Python promises to keep.
        choices = shedding if shedding and rng.random() < 0.85 else legal
        record = record.apply(choices[int(rng.random() * len(choices))])
    return record


def deals_of(game, players, *seeds):
    return [game.new_game(players, seed=seed).hands for seed in seeds]


def _dnup_position():
    rules = dnup.Rules(target_score=6, finish_round=True)
    start = dnup.new_game(2, seed=2**100, deals=deals_of(dnup, 2, 1, 2, 3, 4), rules=rules)
    return played(played(start, 43).state, 30, seed=1)


def _luz_position():
    start = luz.new_game(4, seed=2**100, deals=deals_of(luz, 4, 1, 2, 3, 4), first=2)
    return played(played(start, 54).state, 40, seed=1)


SAMPLES = {
    "dnup-game": lambda: played(dnup.new_game(3, seed=1), names=NAMES[:3]),
    "dnup-position": _dnup_position,
    "luz-game": lambda: played(luz.new_game(3, seed=1), names=NAMES[:3]),
    "luz-position": _luz_position,
}


def sheet_of(record):
    """Return the score sheet of a record's finished rounds."""
    start, out = record.start, []
    if isinstance(start, luz.State):
        sheet = luz.ScoreSheet(
            start.players, first=start.first, rules=start.rules, names=record.names
        )
    else:
        sheet = dnup.ScoreSheet(start.players, rules=start.rules, names=record.names)
    for event in (event for events in record.events() for event in events):
        if isinstance(event, dnup.WentOut):
            out.append(event.seat)
        elif isinstance(event, luz.RoundEnded):
            sheet = sheet.add_round(event.bets, event.tricks_won)
        elif isinstance(event, dnup.RoundEnded):
            sheet, out = sheet.add_round(*out), []
    return sheet


SEAT_SAMPLES = {
    name.replace("-", "-seat-"): lambda record=record: record().seen_by(1)
    for name, record in SAMPLES.items()
}
SHEET_SAMPLES = {
    f"{game}-sheet": lambda game=game: sheet_of(SAMPLES[f"{game}-game"]())
    for game in ("dnup", "luz")
}


HOUSE_RULES = luz.Rules(rounds=2, trump=None, penalty=3, hand_size=3, highest=4)
TAGS = {"title": "Club final", "date": "2026-12-30", "table": "#2", "who: what": " two\nlines "}


def _annotated():
    record = played(dnup.new_game(3, seed=1), 6, names=NAMES[:3]).with_tags(TAGS)
    better = played(record.start, 2, seed=5).moves
    record = record.annotate(0, "Played at Zoë's.\n\n3 people watched.")
    record = record.annotate(1, "too timid", variations=[better, [dnup.Rotate()]])
    return record.annotate(6, "end\n").end("resigned", seat=1)


def _house_game():
    return played(luz.new_game(3, seed=1, rules=HOUSE_RULES)).annotate(4, "Y2 was gone")


def _endgame():
    start = luz.from_position(
        [luz.parse_cards(hand) for hand in ("R1 Y5", "R4 G2", "B3 B7")],
        bets=[luz.Bet(3), luz.Bet(2, safety=True), luz.Bet(5)],
        tricks_won=[3, 2, 3],
        leader=1,
        played=luz.parse_cards("Y8 Y7"),
        seed=1,
    )
    return played(start, 2)


def typed_round(game):
    """Return a record that was typed with no seed, and that stops where its first round ends."""
    record = played(game.new_game(3, seed=1))
    while record.state.round > 1:
        record, last = record.undo(), record.moves[-1]
    hands = (" ".join(map(str, hand)) for hand in record.start.hands)
    return dnup.parse_record("\n".join(["players: 3", *hands, *map(str, [*record.moves, last])]))


NEW_SAMPLES = {
    "dnup-notes": _annotated,
    "dnup-awaits-deal": lambda: typed_round(dnup),
    "luz-rules": _house_game,
    "luz-rules-seen": lambda: _house_game().undo().end("timeout", seat=0).seen_by(1),
    "luz-rules-scores": lambda: sheet_of(_house_game()).with_tags(TAGS).annotate(2, "points 1 2 3"),
    "luz-endgame": lambda: _endgame().end("abandoned"),
}
"""One of each thing that version 2 has added."""
