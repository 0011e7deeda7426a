"""A run with a journal goes on from wherever it was stopped, to the same result."""

import json
import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

import dnup
from dnup import arena, luz
from dnup.bots import HeuristicBot, ProcessBot, RandomBot, SearchBot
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
    assert len(ends) == whole.games + 2
    for size in (
        0,
        5,
        40,
        ends[0],
        ends[0] + 1,
        ends[1] + 1,
        ends[3] - 9,
        ends[4],
        ends[5] + 1,
        ends[-1],
    ):
        path.write_bytes(data[:size])
        assert call(journal=path) == whole
        with ThreadPoolExecutor(2) as threads:  # What the repair left is whole too.
            assert call(journal=path, executor=threads) == whole
        assert path.read_bytes().count(b"\n") == len(ends)


@pytest.mark.parametrize("kind", CALLS)
@pytest.mark.parametrize("lengths", [(6, 12), (3, 4, 11), (12, 5, 13)])
def test_a_run_can_be_made_longer_or_shorter(kind, lengths, path):
    options = {"margin": 0.01} if kind == "duel" else {}
    kept = 0
    for games in lengths:
        options["max_games" if kind == "duel" else "games"] = games
        call = partial(CALLS[kind], seed=1, on_failure="forfeit", **options)
        found = call(journal=path)
        assert found == call() and (found.games, found.resumed) == (games, min(kept, games))
        assert (f"{found.resumed} games came from the journal." in str(found)) == bool(kept)
        assert json.loads(found.to_json()).get("resumed", 0) == found.resumed
        kept = max(kept, games)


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
    assert stopped.stopped_early and compare(journal=path) == finished
    assert len(asked) - moves < moves / 4  # Only the first few are played again, as a check.
    assert (stopped.resumed, finished.resumed) == (0, stopped.games)
    assert finished == compare(seed=stopped.seed)


class Tuned:
    __call__ = staticmethod(first)

    def __init__(self, depth):
        self.depth = depth


@pytest.mark.parametrize(
    ("change", "word"),
    [
        ({"seed": 2}, "seed"),
        ({"max_moves": 9}, "max_moves"),
        ({"on_failure": "forfeit"}, "on_failure"),
        ({"share_deals": False}, "share_deals"),
        ({"names": ["b", "a"]}, "names"),
        ({"bots": [anything, Tuned(1)]}, "the bot 'a'"),
        ({"bots": [first, Tuned(2)]}, "the bot 'b'"),
        (
            {"new_game": partial(dnup.new_game, rules=dnup.Rules(deck=TINY_DECK))},
            "new_game's rules",
        ),
        ({"new_game": lambda seed: tiny_game(2, seed=seed + 1)}, "new_game has"),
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


@pytest.mark.parametrize(
    "change", [{"rounds": 2}, {"trump": None}, {"penalty": 4}, {"hand_size": 3}, {"highest": 7}]
)
def test_each_house_rule_of_luz_is_played_and_belongs_to_the_call(change, path):
    def games(**options):
        rules = luz.Rules(**{"rounds": 1, "hand_size": 2, **options})
        deal = partial(luz.new_game, rules=rules)
        return [*arena.outcomes(deal, [first] * 3, games=2, seed=1, journal=path)]

    assert games() == games() and games()[0].moves == (3, 3, 3)
    with pytest.raises(dnup.InvalidValueError, match="different call: new_game's rules"):
        games(**change)


def test_a_call_that_finished_no_game_can_be_corrected(path):
    compare = partial(arena.compare, tiny_game, games=4, seed=1, journal=path)
    with pytest.raises(arena.BotError):
        compare([broken, broken])
    assert compare([first, first]) == compare([first, first]) == compare([first] * 2, journal=None)


class Shown:
    __call__ = staticmethod(first)

    def __init__(self, *parts):
        self.parts = dict.fromkeys(parts)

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


def test_two_journals_that_were_joined_are_refused_and_left_whole(path):
    CALLS["tournament"](journal=path, on_failure="forfeit")
    path.write_bytes(joined := path.read_bytes() * 2)
    with pytest.raises(dnup.InvalidValueError, match="damaged at line 23"):
        CALLS["tournament"](journal=path, on_failure="forfeit")
    assert path.read_bytes() == joined


RUN = partial(arena.outcomes, tiny_game, [first] * 2, games=9, seed=1)
TRY_THE_LOCK = """
import fcntl, sys
try:
    fcntl.flock(open(sys.argv[1]), fcntl.LOCK_EX | fcntl.LOCK_NB)
except BlockingIOError:
    print("locked")
"""


def assert_in_use(path):
    with pytest.raises(dnup.InvalidValueError, match="in use by another run"):
        next(RUN(journal=path))


def test_two_runs_in_one_process_cannot_share_a_journal_by_any_name(path, tmp_path):
    stream = RUN(journal=path)
    next(stream)
    os.link(path, tmp_path / "other")
    assert_in_use(path)
    assert_in_use(tmp_path / "other")
    assert len([*stream]) == 8 and [*RUN(journal=path)] == [*RUN()]


def test_the_lock_holds_whatever_else_the_process_does_with_the_file(path, tmp_path):
    pytest.importorskip("fcntl")
    stream = RUN(journal=path)
    next(stream)
    path.read_bytes()
    shutil.copy(path, tmp_path / "backup")
    path.open("ab").close()
    assert_in_use(path)
    with pytest.raises(dnup.InvalidValueError, match="in use by another run"):
        arena.compare(tiny_game, [first] * 2, games=9, journal=path)  # This reads its seed.
    assert run_python("-c", TRY_THE_LOCK, path) == "locked\n"
    stream.close()
    assert run_python("-c", TRY_THE_LOCK, path) == ""


KILLED_RUN = """
import os, subprocess, sys
from tests.arena.test_journal import RUN
stream = RUN(journal=sys.argv[1])
next(stream)
subprocess.Popen(["cat"], close_fds=False)
if not os.fork():
    print("forked", flush=True)
sys.stdin.read()
os._exit(0)
"""


@pytest.mark.full
@pytest.mark.skipif(os.name != "posix", reason="forks")
def test_the_lock_does_not_outlive_a_killed_run_in_a_fork_or_a_program(path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", KILLED_RUN, path], cwd=ROOT, **pipes) as run:
        assert run.stdout.readline() == b"forked\n"
        assert_in_use(path)
        run.kill()
        run.wait()
        assert [*RUN(journal=path)] == [*RUN()]


def test_a_run_stops_if_something_else_writes_to_its_journal(path):
    stream = RUN(journal=path)
    next(stream)
    with path.open("ab") as file:
        file.write(b"more")
    with pytest.raises(arena.ArenaError, match="something else has written"):
        next(stream)


@pytest.mark.parametrize("kind", CALLS)
@pytest.mark.parametrize("workers", [0, 2])
def test_a_full_disk_gives_the_file_s_name_and_the_finished_games(kind, workers, path):
    resource = pytest.importorskip("resource")
    call = partial(CALLS[kind], seed=1, on_failure="forfeit", journal=path)
    whole, data = call(), path.read_bytes()
    path.unlink()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    assert signal.getsignal(signal.SIGXFSZ) == signal.SIG_IGN
    with ThreadPoolExecutor(2) as threads, pytest.raises(arena.ArenaError) as caught:
        try:
            resource.setrlimit(resource.RLIMIT_FSIZE, (len(data) - 600, limits[1]))
            call(executor=threads if workers else None)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert str(caught.value) == f"cannot write the journal {str(path)!r}: File too large"
    again = call()
    assert again == whole and 0 < again.resumed < caught.value.partial.games


def test_a_journal_that_cannot_be_made_is_named(tmp_path):
    with pytest.raises(arena.ArenaError, match=r"cannot write the journal .*j': No such file"):
        CALLS["duel"](journal=tmp_path / "missing" / "j")


def sample(name, path):
    shutil.copy(Path(__file__).with_name(f"journal-{name}.jsonl"), path)
    return path


@pytest.mark.parametrize("version", [1, 2])
def test_a_saved_journal_of_each_version_opens(version, path):
    compare = partial(arena.compare, dnup.new_game, [RandomBot()] * 2, games=3, max_moves=500)
    before = sample(version, path).read_bytes()
    found = compare(journal=path)
    assert found == compare(seed=1) and found.resumed == 3 and path.read_bytes() == before


def test_a_journal_of_version_1_knows_the_built_in_bots_and_can_be_made_longer(path):
    bots = {"a": HeuristicBot(), "b": RandomBot(), "c": first, "d": Tuned(1)}
    call = partial(arena.tournament, luz.new_game, bots, players=3)
    sample("1-tournament", path)
    for games, resumed in (5, 4), (6, 5):
        found = call(games=games, journal=path)
        assert found == call(games=games, seed=1) and found.resumed == resumed
    bots["d"].weights = [1, 2]  # Version 1 would not have seen this.
    with pytest.raises(dnup.InvalidValueError, match=r"the bot 'd'.*in bot\.weights"):
        call(games=6, journal=path)


def test_a_journal_of_version_1_knows_a_program_and_a_budget_in_seconds(path):
    bots = [ProcessBot(["no-such-bot"], seconds=2), SearchBot(seconds=0.01)]
    found = arena.compare(tiny_game, bots, games=2, max_moves=0, journal=sample("1-timed", path))
    assert found.resumed == 2


def test_a_journal_of_version_1_is_played_again_too(path, monkeypatch):
    monkeypatch.setattr(RandomBot, "__call__", staticmethod(anything_but_the_first))
    with pytest.raises(dnup.InvalidValueError, match=r"'RandomBot' .* makes other moves"):
        arena.compare(
            dnup.new_game, [RandomBot()] * 2, games=3, max_moves=500, journal=sample(1, path)
        )


def anything_but_the_first(view, rng):
    return rng.choice(view.legal_moves()[1:] or view.legal_moves())
