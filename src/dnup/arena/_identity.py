"""Telling whether a bot is the one that played a journal's games, by what it holds and does.

Journals keep the digests and the names of a bot's parts, so a change to either needs a new version.
"""

import ast
import copyreg
import dis
import inspect
import marshal
import os
import pickle
import re
import shutil
import sys
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from functools import lru_cache, partial
from hashlib import blake2b, file_digest
from itertools import chain, islice, product
from pathlib import Path, PurePath
from random import Random
from types import CodeType, FunctionType, MappingProxyType, MethodType, ModuleType
from typing import Any, TypeAlias
from warnings import catch_warnings

import attrs

from dnup import GameState
from dnup._core.values import Immutable, digest
from dnup.arena._errors import ArenaError, BotError
from dnup.arena._referee import Lineup, host_alone, name_of, play_game, sets_sorted
from dnup.arena._results import Outcome
from dnup.arena._schedule import Schedule
from dnup.bots import Host, ProcessBot, SearchBot, SeatError

_FILE = "the file "
"""How the name of a part begins that is a file."""
_WRITTEN = " as written"
"""How the name of a part ends that is read from the source, which play never changes."""
_CODE = "code:"
"""How the digest of a part begins that holds bytecode, which each version of Python makes anew."""

_LATE = re.compile(r"Timeout| within \S+ s")
"""What the reason for a forfeit on time says. A journal keeps only its words."""

_SCRIPT = re.compile(r"\.(?:py|[cm]?[jt]s|jar|sh|rb|lua|php|pl)$")

_ATOMS = {type(None), bool, int, float, complex, str, bytes}
_COLLECTIONS = dict, set, frozenset, list, tuple
_DEEPEST_PART, _WIDEST_PART = 12, 16
_MOST_REPLAYS, _REPLAY_SECONDS = 8, 5.0
_MOST_REPEATS, _REPEAT_SECONDS = 400, 15.0

_Replay: TypeAlias = Callable[[], object]
"""Plays a journalled game again, and returns how it differed, which is false if it did not."""
_Opened: TypeAlias = tuple[Any, dict[str, Any] | list[Any]]
"""What a value is, in atoms, and what it holds. What it holds by name can be a part of its own."""


class _Survey:
    """A walk through a bot's state, its code, what that code uses, and the files that these name.

    Libraries count by name. It is the same in any process.
    """

    def __init__(self, bot: object, files: bool = True) -> None:
        self.parts: dict[str, str] = {}
        """A digest for each part, under a name such as ``bot.net.weights``."""
        self._words: set[str] = set()
        self._numbers = set("012345")  # A view may give these, as its seat or its players.
        self._programs: set[str] = set()
        self._home = str(getattr(code_of(bot), "__module__", "")).partition(".")[0]
        self._walk(bot)
        for path in _files_named(self._words, self._numbers) | self._programs if files else ():
            if content := digest_of(path):
                self.parts[_FILE + path] = content

    def _walk(self, bot: object) -> None:
        hashes: defaultdict[str, blake2b] = defaultdict(partial(blake2b, digest_size=8))
        with_code: set[str] = set()
        seen: dict[tuple[str, int], tuple[Any, object]] = {}
        counts: defaultdict[str, int] = defaultdict(int)
        # A value at the greatest depth is merged, with all that it holds, into the part it is in.
        queue: deque[tuple[str, int, Any]] = deque([("bot", 0, bot)])
        while queue:
            part, depth, value = queue.popleft()
            is_merged = depth >= _DEEPEST_PART
            key = part if is_merged else "", id(value)
            counts[part] += 1
            label, inside = (seen[key][0], []) if key in seen else self._opened(value)
            if inside and not isinstance(value, tuple | frozenset | Immutable):
                # Holding the value keeps its id from being used again.
                seen[key] = ("again", counts[part] if is_merged else part), value
            if isinstance(value, CodeType):
                with_code.add(part)
            for each in value if type(value) in (list, tuple) and not inside else [value]:
                if isinstance(each, str | PurePath):
                    self._words.add(str(each))
            if type(value) is int and abs(value) < 10**9:
                self._numbers.add(str(value))
            if isinstance(inside, dict) and not is_merged:
                # An attribute of ``None`` is as good as none, so a library may add one.
                named = ((name, held) for name, held in inside.items() if held is not None)
                queue += ((f"{part}.{name}", depth + 1, held) for name, held in named)
            else:
                label = label, len(inside)
                queue += ((part, _DEEPEST_PART, held) for held in _in_order(inside))
            hashes[part].update(marshal.dumps(label, 2))
        for part, state in hashes.items():
            self.parts[part] = _CODE * (part in with_code) + state.hexdigest()

    def _sketch(self, value: object, depth: int) -> bytes:
        """Return enough of a key to sort it by: a set's own order varies with the process."""
        if isinstance(value, type | FunctionType):
            return value.__qualname__.encode()
        if not depth:
            return b""
        label, inside = self._opened(value, depth - 1)
        sketches = [self._sketch(held, depth - 1) for held in _in_order(inside)]
        return marshal.dumps((label, sketches), 2)

    def _opened(self, value: Any, depth: int = 5) -> _Opened:
        kind = type(value)
        if kind in _ATOMS or (kind in (tuple, list) and _ATOMS.issuperset(map(type, value))):
            return value, []
        try:
            opened = self._as_collection(value, depth)
            return opened or self._as_code(value) or self._as_object(value)
        except Exception:  # A lock, an open file and their like show nothing of themselves.
            return kind.__qualname__, []

    def _as_collection(self, value: Any, depth: int) -> _Opened | None:
        """Open a collection. A small one has parts, so that a cache in it hides nothing else."""
        kind = type(value)
        if kind in (set, frozenset):
            return "set", sorted(value, key=lambda member: self._sketch(member, depth))
        if kind in (dict, MappingProxyType):
            if len(value) <= _WIDEST_PART and all(type(key) is str for key in value):
                # The keys stay out of the label, so that one that play adds hides no other.
                items = sorted(value.items())
                return "names", {key: b"None" if held is None else held for key, held in items}
            items = sorted(value.items(), key=lambda item: self._sketch(item[0], depth))
            return "dict", [*chain(*items)]
        if kind in (tuple, list):
            if len(value) <= _WIDEST_PART and any(map(callable, value)):
                return len(value), {str(index): held for index, held in enumerate(value)}
            return kind.__name__, list(value)
        return None

    def _as_code(self, value: Any) -> _Opened | None:
        if isinstance(value, CodeType):
            return (value.co_code, value.co_names, value.co_varnames), list(value.co_consts)
        if isinstance(value, partial):
            return "partial", {"func": value.func, "args": value.args, "keywords": value.keywords}
        if isinstance(value, MethodType):
            return "method", {"__func__": value.__func__, "__self__": value.__self__}
        if isinstance(value, property):
            return "property", {"fget": value.fget}
        if isinstance(value, ModuleType):
            return "module", _members(value) if self._is_own(value.__name__) else {}
        if isinstance(value, type):
            members = {**_members(value), "__bases__": value.__bases__}
            return value.__qualname__, members if self._is_own(value.__module__) else {}
        is_function = isinstance(value, FunctionType)
        module = value.__globals__.get("__name__") if is_function else type(value).__module__
        own = self._is_own(module)
        if not own and hasattr(value, "__wrapped__"):  # Such as by ``cache`` or ``njit``.
            return "wrapper", {"__wrapped__": value.__wrapped__}
        if not is_function:
            return None
        held = {}
        for name, cell in zip(value.__code__.co_freevars, value.__closure__ or (), strict=True):
            with suppress(ValueError):  # The cell is empty.
                held[name] = cell.cell_contents
        if not own:
            return value.__name__, held
        held |= {"__code__": value.__code__, **vars(value), **(value.__kwdefaults__ or {})}
        held |= {f"__defaults__[{n}]": each for n, each in enumerate(value.__defaults__ or ())}
        return "function", held | dict(self._globals(value.__code__, value.__globals__))

    def _globals(self, code: CodeType, scope: dict[str, Any]) -> Iterator[tuple[str, object]]:
        """Yield the globals that code reads. Of ``args.depth`` that is the depth, and no more."""
        steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
        module, file = "", str(scope.get("__file__") or "")
        _, literals = _gist(_python_in(file))
        for at, step in enumerate(steps, 1):
            if step.opname in ("IMPORT_NAME", "IMPORT_FROM"):
                # What it imports only when it runs counts by its source, since importing runs code.
                module = step.argval if step.opname == "IMPORT_NAME" else module
                name = module if step.opname == "IMPORT_NAME" else f"{module}.{step.argval}"
                if paths := _with_imports(_sources(name, file)):
                    yield f"import {name}{_WRITTEN}", sorted(Path(it).read_bytes() for it in paths)
            if step.opname not in ("LOAD_GLOBAL", "LOAD_NAME") or step.argval not in scope:
                continue
            name, value = step.argval, scope[step.argval]
            # Play may change a global, and so hide an edit to the value that it starts with.
            yield name + _WRITTEN, literals.get(name)
            while steps[at].opname in ("LOAD_ATTR", "LOAD_METHOD") and not isinstance(value, type):
                attribute, at = steps[at].argval, at + 1
                if isinstance(value, ModuleType):
                    is_own, value = self._is_own(value.__name__), getattr(value, attribute, None)
                    if not (is_own or callable(value) or isinstance(value, ModuleType)):
                        value = None  # ``sys.argv`` and its like are the process's.
                elif attribute in getattr(value, "__dict__", ()):
                    value = vars(value)[attribute]
                else:
                    break
                name += f".{attribute}"
            yield name, value
        for constant in code.co_consts:
            if isinstance(constant, CodeType):
                yield from self._globals(constant, scope)

    def _as_object(self, value: Any) -> _Opened:
        kind = type(value)
        if kind is ProcessBot:  # The rest of it is the state of one game.
            self._words |= _words_of(value)
            self._programs |= code_files(value)
            return repr(value), []
        if value is os.environ or (_is_generator(value) and not self._is_own(kind.__module__)):
            return kind.__name__, []
        if (torch := sys.modules.get("torch")) and isinstance(value, torch.Tensor):
            return str(value.dtype), [value.detach().cpu().double().numpy()]  # Its pickle varies.
        held: dict[str, Any] = {"__class__": kind}
        if isinstance(value, defaultdict):  # Merely reading it adds blanks.
            held["contents"] = {key: it for key, it in value.items() if not _is_blank(it)}
        elif plain := next((each for each in _COLLECTIONS if isinstance(value, each)), None):
            held["contents"] = plain(value)
        else:
            with suppress(Exception):
                held |= _pickled(value)
        if self._is_own(kind.__module__):  # It may keep from its pickle what matters here.
            state: Any = object.__getstate__(value)
            for attributes in state if isinstance(state, tuple) else [state]:
                held |= attributes or {}
        return "object", held

    def _is_own(self, module: object) -> bool:
        """Say whether a module is the user's: in the bot's own package, or not installed."""
        package = str(module).partition(".")[0]
        if package == "dnup" or package in sys.stdlib_module_names:
            return False
        file = str(getattr(sys.modules.get(package), "__file__", ""))
        return package == self._home or not re.search(r"\b(site|dist)-packages\b", file)


@attrs.define
class _Known:
    """What a journal knows of one bot."""

    parts: dict[str, str]
    luck: str
    python: str = sys.implementation.cache_tag
    scratch: list[str] = attrs.Factory(list)
    """The parts that play itself changes, such as caches and logs. They make no other bot."""

    def changes(self, before: Mapping[str, str], after: Mapping[str, str]) -> list[str]:
        """Name the parts that differ, but for those that are scratch or lie inside it."""
        inside = tuple(f"{part}." for part in self.scratch)
        changed = (part for part in {**before, **after} if before.get(part) != after.get(part))
        return [part for part in changed if not f"{part}.".startswith(inside)]

    def doubts(self, now: _Survey) -> list[str]:
        """Name the parts that make a bot another."""
        parts = self.changes(self.parts, now.parts)
        if self.python != sys.implementation.cache_tag:
            parts = [part for part in parts if _CODE not in self.parts.get(part, "")]
        # A file that came later is an output.
        return [part for part in parts if part in self.parts or not part.startswith(_FILE)]


class Recognizer:
    """Holds the bots of a run against what a journal has noted of them, if it has."""

    def __init__(self, lineup: Lineup, schedule: Schedule, noted: list[dict[str, Any]]) -> None:
        self._lineup, self._schedule = lineup, schedule
        self._surveys = [_Survey(bot) for bot in lineup.bots]
        self._luck = [_luck(bot) for bot in lineup.bots]
        new = [_Known(now.parts, luck) for now, luck in zip(self._surveys, self._luck, strict=True)]
        self._known = [_Known(**known) for known in deepcopy(noted)] or new

    def known(self, files: bool) -> list[dict[str, Any]]:
        """Return what to note. All that has changed during the run is scratch, files if asked."""
        for bot, known, before in zip(self._lineup.bots, self._known, self._surveys, strict=True):
            changes = known.changes(before.parts, _Survey(bot, files).parts)
            played = (part for part in changes if not part.endswith(_WRITTEN))
            known.scratch += [part for part in played if files or not part.startswith(_FILE)]
        return [attrs.asdict(known) for known in self._known]

    def change(
        self, games: Sequence[tuple[Outcome, list[int] | None]], every: Iterable[Outcome]
    ) -> str | None:
        """Say which bot has changed and how, given the first games with their moves, and all."""
        labels = [f"the bot {name!r} (bots[{n}])" for n, name in enumerate(self._lineup.names)]
        for bot, (known, now) in enumerate(zip(self._known, self._surveys, strict=True)):
            if known.doubts(now):
                self._try_out(bot)
            if doubts := known.doubts(now):
                return f"{labels[bot]} has changed, in {doubts[0]}"
        for bot in range(len(labels)):
            own = [(game, line) for game, line in games if line and bot in game.seating]
            # A forfeit may have been bad luck, so here it is tried only if there is nothing else.
            sound = [
                (game, line) for game, line in own if not game.failures[game.seating.index(bot)]
            ]
            replays = [partial(self._alone, bot, game, line) for game, line in sound or own]
            if _differ_steadily(replays):
                return f"{labels[bot]} has changed, and makes other moves"
        if any(self._luck):  # A whole game shows nothing if any bot has dice of its own.
            return None
        # Version 1 kept no moves, so its games are played again whole.
        whole = [game for game, line in games if line is None]
        whole = [game for game in whole if not any(game.failures)] or whole
        replays = [partial(self._together, game) for game in whole]
        if _differ_steadily(replays):
            return f"{' or '.join(labels)} has changed, and makes other moves"
        # Mending a crash changes only the games that it cost. One alone may have been a mishap.
        crashed = (it for it in every if any(why and not _LATE.search(why) for why in it.failures))
        replays = [partial(self._together, game) for game in islice(crashed, _MOST_REPLAYS)]
        if len(replays) > 1 and _differ_steadily(replays):
            return f"{' or '.join(labels)} has changed, and no longer fails where it did"
        return None

    def _try_out(self, bot: int) -> None:
        """Lead a bot through a game that no cache has seen, and take what changes for scratch.

        What changes only in the game's copy is no scratch, since every game starts from it.
        """
        rng = Random(repr(sorted(self._surveys[bot].parts.items())))
        start = self._schedule.fixture(0, rng.getrandbits(64), ()).start
        host = host_alone(self._lineup.bots[bot], start.to_move, start.players, 0)
        _departures(host, start, rng.randbytes(200))
        self.known(files=True)

    def _alone(self, bot: int, game: Outcome, line: list[int]) -> object:
        fixture = self._schedule.fixture(game.number, game.deal, game.seating)
        seat = game.seating.index(bot)
        host = host_alone(self._lineup.bots[bot], seat, len(game.seating), fixture.seed)
        found = _departures(host, fixture.start, line)
        luck = self._luck[bot]
        if luck != self._known[bot].luck and luck != _luck(host._bots[seat]):
            return None  # It has drawn other numbers than it did then, which shows nothing.
        has_failed = any(not choice for _, choice in found)
        return not has_failed if game.failures[seat] else found

    def _together(self, game: Outcome) -> object:
        fixture = self._schedule.fixture(game.number, game.deal, game.seating)
        try:
            again = play_game(self._lineup, fixture)
        except BotError as error:
            return str(error)
        ending = again.scores, again.moves
        return None if ending == (game.scores, game.moves) else ending


def _departures(host: Host, start: GameState[Any], line: Iterable[int]) -> list[tuple[int, str]]:
    """Lead a host's bot through a given game, and return when and how it would have left it.

    :param line: Each move, as its index among the legal moves.
    :return: The number of each move that it chose otherwise, with its choice, or with no text
        where it failed.
    """
    found, state, number = [], start, 0
    try:
        with host:
            for number, index in enumerate(line):
                if not (legal := state.legal_moves()):
                    break
                move, seat = legal[index % len(legal)], state.to_move
                if seat in host.seats and (choice := host.choose(state.view(seat))) != move:
                    found.append((number, str(choice)))
                state, events = state.step(move)
                host.tell(events)
    except SeatError as failure:
        if failure._blame != "bot":
            raise ArenaError(f"cannot play a game again: {failure}") from failure.__cause__
        found.append((number, ""))
    return found


def _differ_steadily(replays: Sequence[_Replay]) -> bool:
    """Say whether games differ from the journal's, and in the same way each time.

    A bot that does not repeat itself, as with a budget in seconds, shows nothing by differing.
    """
    found, deadline = [], time.monotonic() + _REPLAY_SECONDS
    for replay in replays[:_MOST_REPLAYS]:
        found.append(replay())
        if time.monotonic() > deadline:
            break
    if not (differing := sum(map(bool, found))):
        return False
    # A rare whim explains one game far more easily than two. With so many repeats, it passes for
    # a change once in a thousand times at worst.
    deadline = time.monotonic() + _REPEAT_SECONDS
    for repeat in range(3 + _MOST_REPEATS // differing**3):
        if any(replay() != first for replay, first in zip(replays, found, strict=False)):
            return False
        if repeat and time.monotonic() > deadline:
            break
    return True


def _in_order(inside: dict[str, Any] | list[Any]) -> list[Any]:
    return [*chain(*sorted(inside.items()))] if isinstance(inside, dict) else inside


def code_files(program: ProcessBot) -> set[str]:
    """Return the files of a program's own code, as far as its command and its imports tell."""
    command = program._settings.command
    modules = re.findall(r"(?<= -m )[\w.]+|[\w.]+(?=:\w)", " ".join(command))
    scripts = filter(_SCRIPT.search, _words_of(program))
    sources = (path for module in modules for path in _sources(f"{module}.__main__", ""))
    return _with_imports([shutil.which(command[0]) or "", *scripts, *sources])


def _words_of(program: ProcessBot) -> set[str]:
    command = program._settings.command
    return {*command, *re.split(r"[\s='\"]", " ".join(command))}


def _files_named(words: set[str], numbers: set[str]) -> set[str]:
    """Return the files that some words name, whole or in pieces like ``HERE / f"w{n}.txt"``."""
    found, pieces = set(filter(os.path.exists, words)), words | numbers
    folders = {os.curdir, *filter(os.path.isdir, found)}
    folders.update(str(above) for path in found for above in Path(path).parents)
    for folder in (queue := [*folders]):
        with suppress(OSError):
            for name in filter(partial(_is_made_of, pieces), os.listdir(folder)):
                path = os.path.normpath(os.path.join(folder, name))
                if path not in found:
                    found.add(path)
                    queue.append(path)
    # A script changes with its number of games, and its bots count by their code.
    return {path for path in found if os.path.isfile(path) and not path.endswith(".py")}


def _is_made_of(pieces: set[str], name: str) -> bool:
    ends = [0]
    for found in re.finditer(r"\d+|.", name, re.DOTALL):  # A number is never split.
        if any(name[start : found.end()] in pieces for start in ends):
            ends.append(found.end())
    return ends[-1] == len(name)


def _sources(module: str, importer: str) -> Iterator[str]:
    """Yield where the source of a module and of its packages may be: beside a file, or here."""
    names = module.split(".")
    for folder, count in product([os.path.dirname(importer), ""], range(1, len(names) + 1)):
        stem = os.path.join(folder, *names[:count])
        yield from (f"{stem}.py", os.path.join(stem, "__init__.py"))


def _with_imports(paths: Iterable[str]) -> set[str]:
    """Return those files that exist, and the user's modules that they import at any depth."""
    tried, queue = set(), set(paths)
    while queue:
        tried |= queue
        for path in filter(os.path.isfile, [*queue]):
            for module, level in _gist(_python_in(path))[0]:
                importer = os.path.join(path, *[os.pardir] * (level - 1))
                queue.update(_sources(module, os.path.normpath(importer)))
        queue -= tried
    return set(filter(os.path.isfile, tried))


def _python_in(path: str) -> bytes:
    with suppress(OSError):
        return Path(path).read_bytes() if path.endswith(".py") else b""
    return b""


@lru_cache(maxsize=512)
def _gist(source: bytes) -> tuple[list[tuple[str, int]], dict[str, str]]:
    """Return what a module imports, each with its leading dots, and its globals' plain values."""
    imports, literals, tree = [], {}, ast.parse("")
    with suppress(SyntaxError, ValueError), catch_warnings(action="ignore"):
        tree = ast.parse(source)
    for node in ast.walk(tree):
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            module = f"{getattr(node, 'module', None) or ''}.{alias.name}".lstrip(".")
            imports.append((module, getattr(node, "level", 0)))
    for node in tree.body:
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            with suppress(ValueError, TypeError):
                ast.literal_eval(node.value)
                literals[ast.unparse(target)] = ast.unparse(node.value)
    return imports, literals


def digest_of(path: str) -> str | None:
    """Return a digest of a file, if it can be read."""
    with suppress(OSError), open(path, "rb") as file:
        return file_digest(file, "sha256").hexdigest()[:16]
    return None


def _is_blank(value: Any) -> bool:
    """Say whether a value is a zero, or holds nothing else."""
    if isinstance(value, _COLLECTIONS):
        return all(map(_is_blank, value.values() if isinstance(value, dict) else value))
    return not value.any() if type(value).__name__ == "ndarray" else value in (0, "")


def _members(owner: type | ModuleType) -> dict[str, Any]:
    """Return what was written in a class or a module, and not what Python or attrs added."""
    return {
        name: held
        for name, held in vars(owner).items()
        if not name.startswith("__")
        or (name == "__call__" and callable(held))
        or (isinstance(held, FunctionType) and not held.__code__.co_filename.startswith("<attrs"))
    }


def _pickled(value: object) -> dict[str, Any]:
    """Return what ``pickle`` would save of an object."""
    reducer = copyreg.dispatch_table.get(type(value))
    reduced: Any = reducer(value) if reducer else value.__reduce_ex__(4)
    if isinstance(reduced, str):
        return {"__name__": reduced}
    _, arguments, state, items, pairs, *_ = tuple(reduced) + (None,) * 3
    held = {"arguments": arguments, "items": items and list(items), "pairs": pairs and dict(pairs)}
    has_names = isinstance(state, dict) and all(type(name) is str for name in state)
    return held | (state if has_names else {"state": state})


def _is_generator(value: object) -> bool:
    """Say whether a value draws random numbers, for Python, NumPy or PyTorch."""
    return isinstance(value, Random) or type(value).__name__ in ("Generator", "RandomState")


def _luck(bot: object) -> str:
    """Return a digest of the generators that each game gets a copy of, if there are any.

    With other luck a bot steadily makes other moves, though it is the same. So may a timed search.
    """
    copies: dict[int, Any] = {}
    deepcopy(bot, copies)
    if any(isinstance(copy, SearchBot) and copy.seconds for copy in copies.values()):
        return os.urandom(16).hex()
    states = []
    for generator in filter(_is_generator, copies.values()):
        with suppress(Exception):
            states.append(pickle.dumps(generator, 4))
    return digest(*sorted(states)).hex() if states else ""


def code_of(bot: object) -> Any:
    """Return a bot's function, or else its class."""
    code = bot.func if isinstance(bot, partial) else bot
    return code if inspect.isroutine(code) else type(code)


def first_fingerprint(bot: object) -> str:
    """Return all that a journal of version 1 knows of a bot: its ``repr``, settings and source."""
    parts: list[object] = [name_of(bot)]
    with suppress(Exception):
        parts.append(sets_sorted(re.sub(r" at 0x\w+", "", repr(bot))))
    with suppress(TypeError):
        if not isinstance(bot, ProcessBot):
            parts += [item for item in vars(bot).items() if isinstance(item[1], int | float | str)]
    with suppress(OSError, TypeError, AttributeError):
        if not code_of(bot).__module__.startswith("dnup."):
            parts.append(inspect.getsource(code_of(bot)))
    return digest(*parts).hex()[:8]
