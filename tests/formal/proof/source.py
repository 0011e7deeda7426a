"""Load an engine's source so that it runs on symbols, and record the lines that a call runs.

The source is read as it stands, and only the operator ``is`` is redirected, since Python lets no
object answer it. Contracts take the place of the helpers that they are named after.
"""

import ast
import builtins
import sys
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType, SimpleNamespace

from dnup import IllegalMoveError
from tests.formal.proof.solver import Unproved
from tests.formal.proof.terms import Term, not_

MODULES = ("piles", "board", "scoring", "legality", "turn", "state", "start")
"""Those that hold rules. The rest, such as the moves and their words, are imported as usual."""

MOST_LINES = 2_000
"""More than any move runs, unless it is in a loop that never ends."""


def same(one, other):
    """Answer ``one is other``. A stand-in that may be what it is compared with has ``is_``."""
    for this, that in (one, other), (other, one):
        if hasattr(type(this), "is_"):
            return this.is_(that)
    if one is not None and other is not None and any(isinstance(x, Term) for x in (one, other)):
        raise Unproved("the engine asks for the identity of a number or a truth")
    return one is other


class _RedirectIs(ast.NodeTransformer):
    def visit_Compare(self, node):
        self.generic_visit(node)
        if not any(isinstance(op, ast.Is | ast.IsNot) for op in node.ops):
            return node
        (op,), (right,) = node.ops, node.comparators
        name = ast.Name("_is" if isinstance(op, ast.Is) else "_is_not", ast.Load())
        return ast.copy_location(ast.Call(name, [node.left, right], []), node)


def refuse(reason, *_, **__):
    raise IllegalMoveError(reason, "refused")


REFUSALS = {"refusal": refuse, "positions": SimpleNamespace(round_over=refuse, no_move=refuse)}
"""These only word an error that is raised at once."""


def undealt(ended, dealer, log):
    """Stop a move before the next round is dealt, which is proved by itself."""
    return ended, None, dealer


class Engine:
    """A second copy of a game's modules. Its attributes are the names that they define.

    :param methods: The names of any further contracts, which a stand-in has as its methods.
    """

    def __init__(self, game, methods=(), **contracts):
        self._package, self._modules = f"dnup._games.{game}", {}
        self._contracts = {*methods, *contracts}
        for name in MODULES:
            if find_spec(f"{self._package}.{name}"):
                self._load(name)
        self._files = {module.__file__ for module in self._modules.values()}
        self._replace(contracts)

    def _replace(self, helpers):
        for name, helper in helpers.items():
            users = [module for module in self._modules.values() if hasattr(module, name)]
            if not users and not hasattr(builtins, name):
                raise Unproved(f"{self._package} no longer has {name}")
            if len({id(getattr(module, name)) for module in users}) > 1:
                raise Unproved(f"{self._package} has two things called {name}")
            for module in users or self._modules.values():
                setattr(module, name, helper)

    @contextmanager
    def using(self, **contracts):
        """Put in further contracts for a while."""
        real = {name: getattr(self, name) for name in contracts}
        self._replace(contracts)
        try:
            yield
        finally:
            self._replace(real)

    def __getattr__(self, name):
        for module in self._modules.values():
            if hasattr(module, name):
                return getattr(module, name)
        raise Unproved(f"{self._package} no longer has {name}")

    def _load(self, name):
        if name not in self._modules:
            module = self._modules[name] = ModuleType(f"{self._package}.{name}")
            module.__file__ = file = find_spec(module.__name__).origin
            module.__builtins__ = vars(builtins) | {"__import__": self._import}
            module._is, module._is_not = same, lambda one, other: not_(same(one, other))
            tree = _RedirectIs().visit(ast.parse(Path(file).read_text(encoding="utf-8")))
            exec(compile(ast.fix_missing_locations(tree), file, "exec", optimize=0), vars(module))
        return self._modules[name]

    def _import(self, name, globals=None, locals=None, fromlist=(), level=0):
        package, _, last = name.rpartition(".")
        if package == self._package and last in MODULES:
            return self._load(last)
        real = __import__(name, globals, locals, fromlist, level)
        if name != self._package:
            return real
        copies = {item: self._load(item) for item in fromlist if item in MODULES}
        return SimpleNamespace(**vars(real) | copies)

    def run(self, function, *arguments, **keywords):
        """Call a function of this engine or of the real one.

        Return its result or its refusal, and a digest of the lines that it ran outside the helpers
        that have contracts.
        """
        lines, entry = [], sys._getframe()

        def on_line(frame, event, _):
            if event == "line":
                lines.append((frame.f_code.co_filename, frame.f_lineno))
                assert len(lines) < MOST_LINES, "every loop ends"
            return on_line

        def on_call(frame, *_):
            code, caller = frame.f_code, frame.f_back
            if code.co_filename in self._files and (
                caller is entry
                or (caller.f_trace is on_line and code.co_name not in self._contracts)
            ):
                return on_line
            return None

        other_tracer = sys.gettrace()
        sys.settrace(on_call)
        try:
            result = function(*arguments, **keywords)
        except IllegalMoveError as error:
            result = error
        finally:
            sys.settrace(other_tracer)
        return result, hash(tuple(lines))


class Unread:
    """A value that the engine may pass on, but not look at. Its ``notes`` are for the proof."""

    def __init__(self, **notes):
        vars(self).update(notes)

    def _fail(self, *_):
        raise Unproved("the engine looks at a value that the proof leaves open")

    __bool__ = __eq__ = is_ = _fail


def built(kind, **fields):
    """Return an instance of one of the engine's classes, whose fields may be symbols."""
    instance = object.__new__(kind)
    for name, value in fields.items():
        object.__setattr__(instance, name, value)
    return instance
