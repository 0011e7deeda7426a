"""What a bot is called, and a digest of all that it holds, which is the same in any process.

Journals keep these digests and the names of their parts, so a change to either needs a new version.
"""

import copyreg
import datetime
import dis
import inspect
import marshal
import os
import re
import shutil
import sys
import time
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from hashlib import blake2b, file_digest
from random import Random
from types import CodeType, FunctionType, MappingProxyType, MethodType, ModuleType
from typing import Any, TypeAlias

from dnup._core import checks
from dnup._core.values import Immutable, digest
from dnup.bots import ProcessBot, SearchBot

FILE = "the file "
"""How the name of a part begins that is a program's file."""
CODE = "code:"
"""How the digest of a part begins that holds bytecode, which each version of Python makes anew."""

_LONGEST_MADE_NAME = 60
_MEMBERS = re.compile(r"(?<={)(?:<[^<>{}]*>|[^<{}:])*(?=})")
"""The inside of a set. A colon marks a dict, except in an enum member's ``<Color.RED: 1>``."""
_ATOMS = {type(None), bool, int, float, complex, str, bytes}
_CLOCKS = [
    getattr(time, clock + unit)
    for clock in ("time", "monotonic", "perf_counter", "process_time")
    for unit in ("", "_ns")
] + [datetime.datetime]
_DEEPEST_PART, _WIDEST_PART = 12, 16


class _Unordered(list[tuple[object, object]]):
    """The keys and values of a dict or a set, whose order may differ from process to process."""


_Opened: TypeAlias = tuple[Any, dict[str, Any] | list[Any]]
"""What a value is, in atoms, and what it holds. What it holds by name can be a part of its own."""


class Survey:
    """A walk through a bot's state, its code and what that code uses. Libraries count by name."""

    def __init__(self, bot: object) -> None:
        self.parts: dict[str, str] = {}
        """A digest for each part, under a name such as ``bot.net.weights``."""
        self._dice: set[bytes] = set()
        self._files: set[str] = set()
        self._home = str(getattr(_code_of(bot), "__module__", "")).partition(".")[0]
        self._walk(bot)
        for path in self._files:
            with suppress(OSError), open(path, "rb") as file:
                self.parts[FILE + path] = file_digest(file, "sha256").hexdigest()[:16]
        self.luck = digest(*sorted(self._dice)).hex() if self._dice else ""
        """Stands for its own generators and clocks. Only with the same luck can games repeat."""

    def _walk(self, bot: object) -> None:
        hashes: defaultdict[str, blake2b] = defaultdict(partial(blake2b, digest_size=8))
        with_code: set[str] = set()
        seen: dict[tuple[str, int], tuple[Any, object]] = {}
        counts: defaultdict[str, int] = defaultdict(int)
        # A value at the greatest depth is merged, with all that it holds, into the part it is in.
        queue: deque[tuple[str, int, object]] = deque([("bot", 0, bot)])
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
            if isinstance(inside, dict) and not is_merged:
                # An attribute of ``None`` is as good as none, so a library may add one.
                named = ((name, held) for name, held in inside.items() if held is not None)
                queue += ((f"{part}.{name}", depth + 1, held) for name, held in named)
            else:
                label = label, len(inside)
                queue += ((part, _DEEPEST_PART, held) for held in self._in_order(inside))
            hashes[part].update(marshal.dumps(label, 2))
        for part, state in hashes.items():
            self.parts[part] = CODE * (part in with_code) + state.hexdigest()

    def _in_order(self, inside: dict[str, Any] | list[Any]) -> list[object]:
        if isinstance(inside, dict):
            return [held for name in sorted(inside) for held in (name, inside[name])]
        if isinstance(inside, _Unordered):
            pairs = sorted(inside, key=lambda pair: self._sketch(pair[0], 4))
            return [held for pair in pairs for held in pair]
        return inside

    def _sketch(self, value: object, depth: int) -> bytes:
        """Return enough of a key to sort it by."""
        if isinstance(value, type | FunctionType):
            return value.__qualname__.encode()
        label, inside = self._opened(value)
        held = (inside.values() if isinstance(inside, dict) else inside) if depth else ()
        sketches = [self._sketch(each, depth - 1) for each in held]
        return marshal.dumps(
            (label, sorted(sketches) if type(inside) is _Unordered else sketches), 2
        )

    def _opened(self, value: Any) -> _Opened:
        kind = type(value)
        if kind in _ATOMS or (kind in (tuple, list) and _ATOMS.issuperset(map(type, value))):
            return value, []
        try:
            return self._as_collection(value) or self._as_code(value) or self._as_object(value)
        except Exception:  # A lock, an open file and their like show nothing of themselves.
            return kind.__qualname__, []

    def _as_collection(self, value: Any) -> _Opened | None:
        """Open a collection. A small one has parts, so that a cache in it hides nothing else."""
        kind = type(value)
        if kind in (set, frozenset):
            return "set", _Unordered((member, None) for member in tuple(value))
        if kind in (dict, MappingProxyType):
            if len(value) <= _WIDEST_PART and all(type(key) is str for key in value):
                return sorted(value), dict(value)
            return "dict", _Unordered(value.items())
        if kind in (tuple, list):
            if len(value) <= _WIDEST_PART and any(map(callable, value)):
                return len(value), {str(index): held for index, held in enumerate(value)}
            return kind.__name__, list(value)
        return None

    def _as_code(self, value: Any) -> _Opened | None:
        if any(value is clock for clock in _CLOCKS):
            self._dice.add(os.urandom(16))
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
            own = self._is_own(value.__module__)
            return value.__qualname__, _members(value) | {
                "__bases__": value.__bases__
            } if own else {}
        is_function = isinstance(value, FunctionType)
        own = self._is_own(
            value.__globals__.get("__name__") if is_function else type(value).__module__
        )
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
        for at, step in enumerate(steps, 1):
            if step.opname not in ("LOAD_GLOBAL", "LOAD_NAME") or step.argval not in scope:
                continue
            name, value = step.argval, scope[step.argval]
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
            command = value._settings.command
            words = {*command, *re.split(r"[\s='\"]", " ".join(command))}
            self._files |= set(filter(os.path.isfile, {shutil.which(command[0]) or "", *words}))
            return repr(value), []
        if kind is SearchBot and value.seconds:
            self._dice.add(os.urandom(16))
        is_generator = isinstance(value, Random) or kind.__name__ in ("Generator", "RandomState")
        if is_generator and not self._is_own(kind.__module__):  # Python's, NumPy's or PyTorch's.
            self._dice.add(self._sketch(_state_of_generator(value), 4))
            return "generator", []
        if value is os.environ:
            return "environ", []
        if (torch := sys.modules.get("torch")) and isinstance(value, torch.Tensor):
            return str(value.dtype), [value.detach().cpu().double().numpy()]  # Its pickle varies.
        held: dict[str, Any] = {"__class__": kind}
        if plain := next(
            (k for k in (dict, set, frozenset, list, tuple) if isinstance(value, k)), None
        ):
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
    return held | (state if isinstance(state, dict) else {"state": state})


def _state_of_generator(generator: Any) -> object:
    if isinstance(generator, Random):
        return generator.getstate()
    if hasattr(generator, "bit_generator"):
        return generator.bit_generator.state
    return generator.get_state()


def _code_of(bot: object) -> Any:
    code = bot.func if isinstance(bot, partial) else bot
    return code if inspect.isroutine(code) else type(code)


def first_fingerprint(bot: object) -> str:
    """Return all that a journal of version 1 knows of a bot: its ``repr``, settings and source."""
    parts: list[object] = [name_of(bot)]
    with suppress(Exception):
        parts.append(_sets_sorted(re.sub(r" at 0x\w+", "", repr(bot))))
    with suppress(TypeError):
        if not isinstance(bot, ProcessBot):
            parts += [item for item in vars(bot).items() if isinstance(item[1], int | float | str)]
    with suppress(OSError, TypeError, AttributeError):
        if not _code_of(bot).__module__.startswith("dnup."):
            parts.append(inspect.getsource(_code_of(bot)))
    return digest(*parts).hex()[:8]


def name_of(bot: object) -> str:
    """Return a function's name, or else a short ``repr``, or else the name of the class."""
    if isinstance(bot, partial):
        settings = [*map(checks.quote, bot.args)]
        settings += [f"{key}={checks.quote(value)}" for key, value in bot.keywords.items()]
        plain = name_of(bot.func)
        full = f"{plain}({', '.join(settings)})"
    elif isinstance(name := getattr(bot, "__name__", None), str):
        return name[:_LONGEST_MADE_NAME]
    else:
        plain = type(bot).__name__
        try:
            full = repr(bot)
        except Exception:
            full = plain
    # An address would differ from run to run.
    is_readable = len(full) <= _LONGEST_MADE_NAME and " at 0x" not in full and "\n" not in full
    return _sets_sorted(full).removesuffix("()") if is_readable else plain[:_LONGEST_MADE_NAME]


def _sets_sorted(text: str) -> str:
    """Put the members of each set in a ``repr`` in order, which Python varies from run to run."""

    def ordered(found: re.Match[str]) -> str:
        return ", ".join(sorted(found[0].split(", "), key=lambda member: (len(member), member)))

    return _MEMBERS.sub(ordered, text)
