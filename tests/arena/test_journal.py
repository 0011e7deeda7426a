"""A run with a journal goes on from wherever it was stopped, to the same result."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

import dnup
from dnup import arena
from dnup.bots import HeuristicBot, RandomBot
from tests.arena.players import TINY_DECK, anything, broken, fails_now_and_then, first, tiny_game
from tests.helpers import ROOT, run_python

BOTS = {"a": first, "b": anything, "c": fails_now_and_then}
CALLS = {
    "compare": partial(arena.compare, tiny_game, [*BOTS.values()], games=20),
    "duel": partial(arena.duel, tiny_game, HeuristicBot(), anything, players=2, margin=0.3),
    "tournament": partial(arena.tournament, tiny_game, BOTS, players=2, games=20),
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "journal.jsonl"


@pytest.mark.parametrize("kind", CALLS)
def test_a_journal_cut_anywhere_goes_on_to_the_same_result(kind, path):
    call = partial(CALLS[kind], seed=1, on_failure="forfeit")
    whole = call()
    assert call(journal=path) == whole
    data = path.read_bytes()
    ends = [index for index, byte in enumerate(data) if byte == ord("\n")]
    assert len(ends) == whole.games + 1
    for size in 0, 5, 40, ends[0], ends[0] + 1, ends[3] - 9, ends[4], ends[5] + 1, ends[-1]:
        path.write_bytes(data[:size])
        assert call(journal=path) == whole
        with ThreadPoolExecutor(2) as threads:  # What the repair left is whole too.
            assert call(journal=path, executor=threads) == whole
        assert path.read_bytes().count(b"\n") == len(ends)


def test_kept_games_are_not_played_again_and_a_drawn_seed_is_kept(path):
    asked = []

    def counted(view, rng):
        asked.append(view)
        if len(asked) == 30:
            raise KeyboardInterrupt
        return first(view, rng)

    compare = partial(arena.compare, tiny_game, [counted, anything], games=100)
    stopped, finished = compare(journal=path), compare(journal=path)
    moves = len(asked)
    assert stopped.stopped_early and compare(journal=path) == finished and len(asked) == moves
    assert finished == compare(seed=stopped.seed)


class Tuned:
    __call__ = staticmethod(first)

    def __init__(self, depth):
        self.depth = depth


@pytest.mark.parametrize(
    ("change", "word"),
    [
        ({"seed": 2}, "seed"),
        ({"games": 5}, "games"),
        ({"max_moves": 9}, "max_moves"),
        ({"on_failure": "forfeit"}, "on_failure"),
        ({"share_deals": False}, "share_deals"),
        ({"names": ["b", "a"]}, "names"),
        ({"bots": [anything, Tuned(1)]}, "the bot 'a'"),
        ({"bots": [first, Tuned(2)]}, "the bot 'b'"),
        ({"new_game": partial(dnup.new_game, rules=dnup.Rules(deck=TINY_DECK))}, "new_game"),
    ],
)
def test_a_different_call_is_refused_and_the_file_is_left_alone(change, word, path):
    call = {"new_game": tiny_game, "bots": [first, Tuned(1)], "games": 4, "seed": 1}
    call |= {"names": ["a", "b"], "journal": path}
    arena.compare(**call)
    before = path.read_bytes()
    with pytest.raises(dnup.InvalidValueError, match=f"different call: {word}"):
        arena.compare(**call | change)
    assert path.read_bytes() == before


def test_a_call_that_finished_no_game_can_be_corrected(path):
    compare = partial(arena.compare, tiny_game, games=4, seed=1, journal=path)
    with pytest.raises(arena.BotError):
        compare([broken, broken])
    assert compare([first, first]) == compare([first, first]) == compare([first] * 2, journal=None)


class Shown:
    __call__ = staticmethod(first)

    def __init__(self, *parts):
        self.parts = parts

    def __repr__(self):
        return f"Shown({{{', '.join(self.parts)}}})"


@pytest.mark.parametrize("members", [["'a'", "'b'"], ["<Color.RED: 1>", "<Color.BLUE: 2>"]])
def test_the_order_in_which_python_writes_a_set_makes_no_other_bot(members, path):
    def compare(*parts):
        return arena.compare(tiny_game, [Shown(*parts), first], games=2, journal=path)

    assert compare(*members) == compare(*reversed(members))
    with pytest.raises(dnup.InvalidValueError, match="different call"):
        compare(members[0])


def test_a_duel_cannot_change_its_test_midway(path):
    CALLS["duel"](journal=path)
    with pytest.raises(dnup.InvalidValueError, match="different call: alpha"):
        CALLS["duel"](journal=path, alpha=0.2)


@pytest.mark.parametrize("text", [b"my notes", b"my notes\n", b"\xff\n", b'{"type": "record"}\n'])
def test_another_file_is_never_written_over(text, path):
    path.write_bytes(text)
    with pytest.raises(dnup.InvalidValueError, match="is not a journal"):
        CALLS["duel"](journal=path, seed=1)
    assert path.read_bytes() == text


@pytest.mark.parametrize(
    "damage", [lambda line: line.replace(b"[", b"[1", 1), lambda line: b"", lambda line: b"[]\n"]
)
def test_damage_is_found_and_named(damage, path):
    CALLS["duel"](journal=path, seed=1)
    lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join([*lines[:2], damage(lines[2]), *lines[3:]]))
    with pytest.raises(dnup.InvalidValueError, match="damaged at line 3"):
        CALLS["duel"](journal=path, seed=1)


SECOND_RUN = """
import sys
from dnup import arena
from tests.arena.players import first, tiny_game
try:
    next(arena.outcomes(tiny_game, [first] * 2, games=9, journal=sys.argv[1]))
except ValueError as error:
    print(error)
"""


def test_two_runs_cannot_share_a_journal(path):
    pytest.importorskip("fcntl")
    stream = arena.outcomes(tiny_game, [first] * 2, games=9, journal=path)
    next(stream)
    assert "in use by another run" in run_python("-c", SECOND_RUN, path, cwd=ROOT)
    stream.close()


def test_two_runs_in_one_process_cannot_either(path):
    run = partial(arena.outcomes, tiny_game, [first] * 2, games=9, seed=1, journal=path)
    stream = run()
    next(stream)
    with pytest.raises(dnup.InvalidValueError, match="in use by another run"):
        next(run())
    assert len([*stream]) == 8 and [*run()] == [*run(journal=None)]


def test_a_journal_of_version_1_opens(path):
    shutil.copy(Path(__file__).with_name("journal-1.jsonl"), path)
    compare = partial(arena.compare, dnup.new_game, [RandomBot()] * 2, games=3, max_moves=500)
    assert compare(journal=path) == compare(seed=1)
