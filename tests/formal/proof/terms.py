"""Numbers and truths that are not known. Asking whether one is true splits the path.

The functions take plain values too, so that one statement of the rules serves both the proof and
real games. A term refuses all that it cannot do just as the plain value would.
"""

import operator

import attrs

from tests.formal.proof import paths, solver
from tests.formal.proof.paths import Path
from tests.formal.proof.solver import Unproved


class Term:
    __slots__ = ("formula",)
    sort = None

    def __init__(self, formula):
        self.formula = formula

    @classmethod
    def named(cls, name):
        return cls(solver.variable(name, cls.sort))

    @classmethod
    def unknown(cls):
        """Return a variable that this path has not used."""
        Path.current.unknowns += 1
        return cls.named(f"unknown {Path.current.unknowns}")

    @classmethod
    def of(cls, name, *operands):
        return cls(solver.formula(name, *map(formula_of, operands)))

    def __eq__(self, other):
        return Truth.of("eq", self, other)

    def __ne__(self, other):
        return not_(self == other)


def formula_of(value):
    if isinstance(value, Term):
        return value.formula
    if isinstance(value, bool):
        return solver.constant(value, bool)
    if isinstance(value, int):
        return solver.constant(int(value), int)
    raise Unproved(f"{value!r} is neither a number nor a truth")


class Truth(Term):
    __slots__ = ()
    sort = bool

    def __bool__(self):
        return Path.current.decide(self.formula)


def _operator(kind, name, *, swapped=False):
    def method(self, other):
        operands = (other, self) if swapped else (self, other)
        return (kind or Int).of(name, *operands)

    return method


class Int(Term):
    """A whole number of any size."""

    __slots__ = ()
    sort = int
    __add__ = __radd__ = _operator(None, "add")
    __sub__, __rsub__ = _operator(None, "sub"), _operator(None, "sub", swapped=True)
    __lt__, __le__ = _operator(Truth, "lt"), _operator(Truth, "le")
    __gt__, __ge__ = _operator(Truth, "gt"), _operator(Truth, "ge")
    __mul__ = _operator(None, "mul")

    def __rmul__(self, other):
        if isinstance(other, list):
            (item,) = other
            return Row(self, lambda index: item)
        return self * other

    def __mod__(self, divisor):
        require("a divisor is above 0", divisor > 0)
        return Int.of("mod", self, divisor)

    def __neg__(self):
        return 0 - self

    def __abs__(self):
        return if_(self < 0, -self, self)

    def __bool__(self):
        return bool(self != 0)

    def __index__(self):
        """Split the path by this number's value, where Python needs a plain one."""
        for number in range(100):
            if self == number:
                return number
        raise AssertionError("an index is from 0 to 99")


class Row:
    """A list of numbers whose length is not known."""

    def __init__(self, length, item_at):
        self.length, self.item_at = length, item_at

    def copy(self):
        return Row(self.length, self.item_at)

    def __getitem__(self, index):
        require("an index is within its list", within(0, index, self.length - 1))
        return self.item_at(index)

    def __setitem__(self, index, item):
        require("an index is within its list", within(0, index, self.length - 1))
        item_at = self.item_at
        self.item_at = lambda asked: if_(asked == index, item, item_at(asked))

    __iter__ = __bool__ = __eq__ = None


def not_(truth):
    return Truth.of("not", truth) if isinstance(truth, Term) else not truth


def all_of(*truths):
    if any(truth is False for truth in truths):
        return False
    unknown = [truth for truth in truths if truth is not True]
    return Truth.of("and", *unknown) if unknown else True


def any_of(*truths):
    if any(truth is True for truth in truths):
        return True
    unknown = [truth for truth in truths if truth is not False]
    return Truth.of("or", *unknown) if unknown else False


def implies(condition, *truths):
    return any_of(not_(condition), all_of(*truths))


def if_(condition, then, otherwise=0):
    """Choose between two numbers without splitting the path."""
    if isinstance(condition, Term):
        return Int.of("ite", condition, then, otherwise)
    return then if condition else otherwise


def within(low, number, high):
    return all_of(low <= number, number <= high)


def equal(ones, others):
    return len(ones) == len(others) and all_of(*map(operator.eq, ones, others))


def least(one, other):
    return if_(one < other, one, other)


def at(items, index):
    """Return the number at an index, without splitting the path."""
    return sum(if_(index == place, item) for place, item in enumerate(items))


def require(words, *truths):
    """Claim something of this path."""
    if (claim := all_of(*truths)) is not True:
        Path.current.owed.append((words, formula_of(claim)))


def require_all(claims):
    for words, claim in claims.items():
        require(words, claim)


def assume(*truths):
    """Promise something of a contract's result."""
    Path.current.assume(formula_of(all_of(*truths)))


def prove(assumed, attempt, describe, *shown):
    """Prove what ``attempt`` requires. A refutation calls ``describe`` with ``shown``'s values."""

    def describe_example(value):
        return describe(*_plain(shown, value))

    return paths.explore(formula_of(all_of(*assumed)), attempt, describe_example)


def _plain(thing, value):
    if isinstance(thing, Term):
        return value(thing.formula)
    if isinstance(thing, list | tuple):
        return [_plain(item, value) for item in thing]
    if attrs.has(type(thing)):
        return type(thing)(*_plain(attrs.astuple(thing, recurse=False), value))
    return thing
