"""A journal refuses a bot that has changed in any way, and takes one that has not."""

import itertools
import os
import runpy
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from types import ModuleType

import pytest

import dnup
from dnup import arena
from dnup.arena import _workers
from dnup.bots import ProcessBot, SearchBot
from tests.arena.players import anything, program, tiny_game
from tests.helpers import ROOT, run_python

PRELUDE = """
import argparse, collections, dataclasses, enum, functools, logging, os, random, re, threading, time
import attrs

def play(view, *ignored):
    return view.legal_moves()[0]

class Holder:
    def __init__(self, held):
        self.held = held
    def __call__(self, view, rng):
        return play(view)
"""
NUMPY = "import pytest; np = pytest.importorskip('numpy')\n"


@pytest.fixture
def compare(tmp_path, monkeypatch):
    """Runs a bot against another with a journal. Source is run anew, as in a new process."""
    monkeypatch.chdir(tmp_path)

    def compare(bot, games=4, **options):
        bots = [anything, loaded(bot) if isinstance(bot, str) else bot]
        options = {"seed": 1, "names": ["other", "mine"], "journal": "j", **options}
        return arena.compare(tiny_game, bots, games=games, **options)

    return compare


def loaded(source):
    scope = {"__name__": "my_bots"}
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, scope["__name__"], ModuleType(scope["__name__"]))
        exec(PRELUDE + source, scope)
    return scope["bot"]


def refused(where):
    return pytest.raises(dnup.InvalidValueError, match=rf"the bot 'mine' .* has changed, .*{where}")


# None of these changes a move, so only what the bot holds can tell.
HELD = {
    "an array": NUMPY + "bot = Holder(np.zeros(5000)); bot.held[2500] = VALUE",
    "an array's shape": NUMPY + "bot = Holder(np.zeros(4).reshape(VALUE, -1))",
    "an array of objects": NUMPY + "bot = Holder(np.array([{'a'}, [VALUE]], object))",
    "a list": "bot = Holder([0, VALUE])",
    "a table": "bot = Holder({(n, 'a'): [n == 50 and VALUE] for n in range(99)})",
    "a set": "bot = Holder({frozenset({'a', VALUE}), Holder(3)})",
    "a deque": "bot = Holder(collections.deque([VALUE]))",
    "a pattern": "bot = Holder(re.compile('VALUE'))",
    "a card": "import dnup; bot = Holder(dnup.parse_cards('VALUE/5'))",
    "a record": "import dnup; bot = Holder(dnup.Record(dnup.new_game(2, seed=VALUE)))",
    "a view": "import dnup; bot = Holder(dnup.new_game(2, seed=VALUE).view(0))",
    "a chain": "bot = VALUE\nfor _ in range(40): bot = Holder(bot)",
    "a cycle": "bot = Holder(Holder(VALUE)); bot.held.back = {bot}",
    "a slot": "@attrs.define\nclass Net: size: int\nbot = Holder(Net(VALUE))",
    "a closure": "bot = (lambda depth: lambda view, rng: play(view, depth))(VALUE)",
    "a default": "def bot(view, rng, depth=VALUE): return play(view)",
    "a partial": "bot = functools.partial(lambda v, r, w: play(v), w=[0] * 99 + [VALUE])",
    "a method's owner": "bot = Holder([VALUE]).__call__",
    "a class's attribute": "Holder.depth = VALUE; bot = Holder(0)",
    "a constant": "DEPTH = VALUE\ndef bot(view, rng): return play(view, DEPTH)",
    "a helper's code": "def help(): return VALUE\ndef bot(view, rng): return play(view, help())",
    "a cached helper": "help = functools.cache(lambda: VALUE)\nbot = lambda v, r: play(v, help())",
    "a comprehension": "N = VALUE\ndef bot(view, rng): return play(view, [N for _ in 'a'])",
    "another module": "m = type(os)('m'); m.N = VALUE\ndef bot(view, rng): return play(view, m.N)",
    "an option": "a = argparse.Namespace(n=VALUE)\ndef bot(view, rng): return play(view, a.n)",
    "a cache's neighbour": """
STATE = {"depth": VALUE, "cache": {}}
def bot(view, rng):
    return STATE["cache"].setdefault(view, play(view))
""",
    "a table that play adds to": """
class Learned(Holder):
    def __call__(self, view, rng): return play(view, self.held[view])
bot = Learned(collections.defaultdict(float, start=VALUE))
""",
    "a global table that reading adds to": """
Q = collections.defaultdict(lambda: [0.0], {(1, 2): [VALUE]})
def bot(view, rng): return play(view, Q[view])
""",
    "the neighbour of a key that play adds": """
STATE = {"depth": VALUE}
def bot(view, rng): return play(view, STATE.update(last=view))
""",
    "a key with no value": "bot = Holder({'VALUE': None})",
    "what pickle leaves out": """
class Lean(Holder):
    def __deepcopy__(self, memo): return self
    def __getstate__(self): return {}
bot = Lean(VALUE)
""",
}


@pytest.mark.parametrize("kind", HELD)
def test_a_change_in_anything_that_a_bot_holds_is_refused(kind, compare, tmp_path):
    old, new = (HELD[kind].replace("VALUE", value) for value in "12")
    compare(old, games=2)
    before = (tmp_path / "j").read_bytes()
    with refused("in bot"):
        compare(new)
    assert (tmp_path / "j").read_bytes() == before
    assert compare(old).resumed == 2


@pytest.mark.torch
def test_a_change_in_a_tensor_is_refused(compare):
    torch = pytest.importorskip("torch")
    source = "import torch; torch.manual_seed({}); bot = Holder(torch.nn.Linear(3, 2))".format
    with torch.random.fork_rng():
        assert (compare(source(1)).resumed, compare(source(1)).resumed) == (0, 4)
        with refused("_parameters.bias"):
            compare(source(2))


@pytest.mark.parametrize(
    "choice",
    [
        "view.legal_moves()[int(os.environ['CHOICE'])]",
        "view.legal_moves()[int(pathlib.Path(os.getcwd(), 'CHOICE'.lower()).read_text())]",
        "time.time() and view.legal_moves()[int(os.environ['CHOICE'])]",
        "view.legal_moves()[int(os.environ['CHOICE'])] or random.choice([])",
        "play(view) if os.environ['CHOICE'] == '0' else 1 / 0",
        "play(view) if os.environ['CHOICE'] != '0' else 1 / 0",
    ],
)
def test_a_bot_that_only_plays_differently_is_refused(choice, compare, tmp_path, monkeypatch):
    def run(value):
        monkeypatch.setenv("CHOICE", value)
        (tmp_path / "choice").write_text(value)
        return compare(f"import pathlib; bot = lambda view, rng: {choice}", on_failure="forfeit")

    assert (run("0").resumed, run("0").resumed) == (0, 4)
    with refused("makes other moves"):
        run("-1")


@pytest.mark.parametrize(
    "source",
    [
        "bot = Holder('weights')",
        "bot = Holder(['no such file', 'weights'])",
        "def bot(view, rng): return play(view, [os.stat(name) for name in ('.', 'weights')])",
        "import pathlib; bot = Holder(pathlib.Path('weights').absolute())",
        "def bot(view, rng): return play(view, os.stat('weights'))",
    ],
)
def test_a_change_in_a_file_that_a_bot_names_is_refused(source, compare, tmp_path):
    (tmp_path / "weights").write_text("1")
    assert (compare(source).resumed, compare(source).resumed) == (0, 4)
    (tmp_path / "weights").write_text("2")
    with refused("in the file .*weights"):
        compare(source)


@pytest.mark.parametrize(
    "path",
    [
        "os.path.join('own', 'data', 'w3.json')",
        "pathlib.Path(__file__).parent / 'data' / 'w3.json'",
        "pathlib.Path(__file__).parents[1] / 'own/data' / f'w{1 + 2}.json'",
        "os.path.join('own', 'data', f'w{v.players}.json')",
    ],
)
def test_a_change_in_a_file_that_a_bot_names_in_pieces_is_refused(path, compare, tmp_path):
    (data := tmp_path / "own" / "data").mkdir(parents=True)
    (script := data.with_name("bot.py")).touch()
    source = f"import pathlib; __file__ = {str(script)!r}; bot = lambda v, r: play(v, {path})"
    (data / "w3.json").write_text("1")
    others = [data / "w33.json", data / "wins.json"]
    for other in others:
        other.touch()
    compare(source)
    for other in others:
        other.unlink()
    assert compare(source).resumed == 4
    (data / "w3.json").write_text("2")
    with refused("in the file .*w3.json"):
        compare(source)


@pytest.mark.parametrize("statement", ["import helper", "from helper import N", "import a.b.c"])
def test_a_change_in_a_module_that_it_imports_late_is_refused(statement, compare, tmp_path):
    source = f"def bot(view, rng):\n if not view.legal_moves(): {statement}\n return play(view)"
    (tmp_path / "a" / "b").mkdir(parents=True)
    (tmp_path / "a" / "b" / "c.py").write_text("from ..d import N")
    (tmp_path / "a" / "d.py").write_text("from helper import *")
    (tmp_path / "helper.py").write_text("import a.d; N = 1")
    (tmp_path / "a" / "__main__.py").write_text("GAMES = 4")
    assert compare(source).resumed == 0
    (tmp_path / "a" / "__main__.py").write_text("GAMES = 40")
    assert compare(source).resumed == 4
    (tmp_path / "helper.py").write_text("import a.d; N = 2")
    with refused(f"import {statement.split()[1]}"):
        compare(source)


@pytest.mark.parametrize("during_the_run", [False, True])
def test_an_edit_to_the_start_of_a_global_that_play_changes_is_refused(during_the_run, tmp_path):
    def write(start):
        path.write_text(f"N = {start}\n{code}")

    def run(games):
        bots = [runpy.run_path(path)["bot"], anything]
        return arena.outcomes(tiny_game, bots, games=games, names=["mine", "b"], journal=journal)

    path, journal = tmp_path / "mine.py", tmp_path / "j"
    code = "def bot(view, rng):\n global N; N += 1\n return view.legal_moves()[0]"
    write(0)
    assert len([*run(2)]) == 2
    for _ in run(3):
        if during_the_run:
            write(5)
    write(5)
    with refused("N as written"):
        next(run(4))


def test_dice_that_a_bot_never_rolls_hide_no_change(compare, monkeypatch):
    source = """
class Idle(Holder):
    def __call__(self, view, rng): return view.legal_moves()[int(os.environ["CHOICE"])]
bot = Idle(random.Random())
"""
    monkeypatch.setenv("CHOICE", "0")
    assert (compare(source).resumed, compare(source).resumed) == (0, 4)
    monkeypatch.setenv("CHOICE", "-1")
    with refused("makes other moves"):
        compare(source)


@pytest.mark.parametrize("error", ["KeyError", "TimeoutError"])
def test_a_mended_crash_is_a_change_and_a_quicker_machine_is_not(error, compare, monkeypatch):
    source = f"""
def bot(view, rng):
    if rng.random() < 0.1 and not os.environ.get("MENDED"): raise {error}
    return play(view)
"""
    run = partial(compare, source, games=40, on_failure="forfeit")
    assert 1 < run().failures[1] < 20 and run().resumed == 40
    monkeypatch.setenv("MENDED", "1")
    if error == "TimeoutError":
        assert run().resumed == 40
    else:
        with refused("no longer fails"):
            run()


def test_a_bot_with_a_rare_whim_resumes(compare):
    bot = loaded("""
ASKED = []
def bot(view, rng):
    if len(view.legal_moves()) > 1: ASKED.append(0)
    return view.legal_moves()[-(len(ASKED) % 300 == 1)]
""")
    assert (compare(bot).resumed, compare(bot).resumed) == (0, 4)


def test_a_rival_that_never_repeats_itself_hides_no_change(tmp_path, monkeypatch):
    rival = loaded("bot = lambda view, rng: random.choice(view.legal_moves())")
    mine = loaded("bot = lambda view, rng: view.legal_moves()[int(os.environ['CHOICE'])]")
    bots, options = {"rival": rival, "mine": mine}, {"games": 8, "journal": tmp_path / "j"}
    monkeypatch.setenv("CHOICE", "0")
    arena.tournament(tiny_game, bots, players=2, **options)
    monkeypatch.setenv("CHOICE", "-1")
    with refused("makes other moves"):
        arena.tournament(tiny_game, bots, players=2, **options)


SAME = {
    "a global cache": "C = {}\ndef bot(view, rng): return C.setdefault(view, play(view))",
    "a cache of functools": "cached = functools.cache(play)\nbot = lambda view, rng: cached(view)",
    "a closure's log": "bot = (lambda log: lambda v, r: log.append(v) or play(v))([])",
    "a count": "N = 0\ndef bot(view, rng):\n global N; N += 1\n return play(view)",
    "a late model": "M = None\ndef bot(v, r):\n global M; M = M or Holder([1])\n return play(v)",
    "a shared cache": """
class Shared(Holder):
    def __deepcopy__(self, memo): return self
    def __call__(self, view, rng): return self.held.setdefault(view, play(view))
bot = Shared({})
""",
    "a clock": "bot = lambda v, r: v.legal_moves()[time.perf_counter_ns() // 99 % 2 - 1]",
    "the module random": "bot = lambda view, rng: random.choice(view.legal_moves())",
    "new dice each move": "bot = lambda view, rng: random.Random().choice(view.legal_moves())",
    "dice of its own": """
class Lucky(Holder):
    def __call__(self, view, rng): return self.held.choice(view.legal_moves())
bot = Lucky(random.Random())
""",
    "NumPy's dice": NUMPY
    + """
class Lucky(Holder):
    def __call__(self, view, rng): return view.legal_moves()[self.held.integers(2) - 1]
bot = Lucky(np.random.default_rng())
""",
    "a log file": "def bot(v, r):\n with open('log', 'a') as f: f.write('.'); return play(v)",
    "a lock and a logger": """
LOCK, LOG = threading.Lock(), logging.getLogger("mine")
def bot(view, rng): return play(view, LOCK, LOG, os.environ)
""",
    "an option that it does not read": """
args = argparse.Namespace(depth=1, games=random.random())
def bot(view, rng): return play(view, args.depth)
""",
}


@pytest.mark.parametrize("kind", SAME)
def test_an_unchanged_bot_resumes_whether_it_has_played_or_is_new(kind, compare):
    bot = loaded(SAME[kind])
    compare(bot, journal=None, seed=2)
    with ThreadPoolExecutor(1) as thread:
        compare(bot, games=8, executor=thread)
    assert compare(bot, games=10).resumed == 8
    assert compare(SAME[kind], games=12).resumed == 10
    assert compare(bot, games=12).resumed == 12


@pytest.mark.full
def test_a_search_with_a_budget_in_seconds_resumes(compare):
    compare(SearchBot(seconds=0.002))
    assert compare(SearchBot(seconds=0.002), games=6).resumed == 4
    with refused("seconds"):
        compare(SearchBot(seconds=0.003))


ELSEWHERE = """
from dnup import arena
from tests.arena.players import tiny_game
Mood = enum.Enum("Mood", "calm bold")
@attrs.frozen
class Key: name: str
@dataclasses.dataclass(frozen=True)
class Pair: names: frozenset
WORDS = {"play", "add", "take", "rotate"}
held = [WORDS, {w: 1 for w in WORDS}, {Key(w): Mood.calm for w in WORDS}, object(), lambda: 0]
held += [{Pair(frozenset({a, b})) for a in WORDS for b in WORDS}, collections.Counter(WORDS)]
bots = [Holder(held), lambda view, rng: play(view, "a" in {"a", "b", "c"})]
print(arena.compare(tiny_game, bots, games=2, journal=os.environ["JOURNAL"]).resumed)
"""


def test_a_bot_is_the_same_in_another_process(tmp_path, monkeypatch):
    monkeypatch.setenv("JOURNAL", str(tmp_path / "j"))
    for hash_seed, resumed in ("1", "0\n"), ("2", "2\n"):
        monkeypatch.setenv("PYTHONHASHSEED", hash_seed)
        assert run_python("-c", PRELUDE + ELSEWHERE, cwd=ROOT) == resumed


def seated(command):
    return ProcessBot(command, seconds=60, start_seconds=60, reuse=True)


@pytest.mark.skipif(os.name != "posix", reason="runs programs")
class TestPrograms:
    @pytest.mark.parametrize(
        ("word", "file"),
        [("", "bot.py"), ("w", "w"), ("--weights=w", "w"), ("load 'w'", "w"), ("m:bot", "m.py")],
    )
    def test_a_change_in_a_file_that_the_command_names_is_refused(
        self, word, file, compare, tmp_path
    ):
        (tmp_path / "w").write_text("1")
        (tmp_path / "m.py").touch()
        bot = seated([*program(tmp_path), word])
        compare(bot, games=1)
        with open(file, "a") as changed:
            changed.write("# Changed.")
        with refused(f"in the file .*{file}"):
            compare(bot)

    def test_a_change_in_a_module_that_it_imports_is_refused(self, compare, tmp_path):
        (tmp_path / "helper.py").write_text("N = 1")
        bot = seated(program(tmp_path, at_exit="import helper"))
        compare(bot, games=1)
        (tmp_path / "helper.py").write_text("N = 2")
        with refused("in the file .*helper.py"):
            compare(bot)

    @pytest.mark.parametrize("journal", [None, "j"])
    def test_a_run_stops_where_the_program_is_edited(self, journal, tmp_path, monkeypatch):
        def new_game(seed):
            if (number := next(dealt)) in (2, 6):  # At first it is only saved again.
                path.write_text(source + "# Edited." * (number == 6))
                os.utime(path, (number, number))
            return tiny_game(2, seed=seed)

        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(_workers, "BATCH_SECONDS", 0)
        dealt, bots = itertools.count(), [anything, seated(program(tmp_path))]
        source = (path := tmp_path / "bot.py").read_text()
        compare = partial(arena.compare, new_game, bots, games=16, seed=1, journal=journal)
        with pytest.raises(arena.ArenaError, match=r"bot.py' was changed during") as caught:
            compare()
        assert 6 < (kept := caught.value.partial.games) < 16
        path.write_text(source)
        assert compare().resumed == (kept if journal else 0)

    def test_a_change_in_a_file_that_it_does_not_name_shows_in_play(self, compare, tmp_path):
        bot = seated(program(tmp_path, "moves[int(open('choice').read())]"))
        (tmp_path / "choice").write_text("0")
        compare(bot)
        (tmp_path / "choice").write_text("-1")
        with refused("makes other moves"):
            compare(bot)

    def test_one_that_writes_a_log_and_draws_its_own_numbers_resumes(self, compare, tmp_path):
        choice = "print(1, file=open('log', 'a')) or __import__('random').choice(moves)"
        (tmp_path / "log").touch()
        bot = seated([*program(tmp_path, choice), "log"])
        assert [compare(bot, games).resumed for games in (8, 9)] == [0, 8]
