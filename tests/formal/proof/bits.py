"""Whole numbers as vectors of bits, for the helpers that mask and shift.

Each result is as wide as it can need to be, so none overflows, just as in Python.
"""

from tests.formal.proof import solver
from tests.formal.proof.terms import Term, Truth, require


def _width(number):
    return number.width if isinstance(number, Bits) else number.bit_length() + 1


def _fitted(number, width):
    """Return the formula of a number's lowest bits, in two's complement."""
    if not isinstance(number, Bits):
        return solver.constant(number % (1 << width), width)
    if width < number.width:
        return solver.formula("extract", width - 1, 0, number.formula)
    return solver.formula("sign_ext", width - number.width, number.formula)


def _apply(operator, width, *numbers):
    return Bits(solver.formula(operator, *(_fitted(number, width) for number in numbers)), width)


def _operator(name, carry=0):
    return lambda *pair: _apply(name, max(map(_width, pair)) + carry, *pair)


def _comparison(name):
    return lambda *pair: Truth(_operator(name)(*pair).formula)


class Bits(Term):
    __slots__ = ("width",)

    def __init__(self, formula, width):
        self.formula, self.width = formula, width

    @classmethod
    def named(cls, name, bits):
        """Return any number from 0 that has at most so many bits."""
        return cls(solver.formula("zero_ext", 1, solver.variable(name, bits)), bits + 1)

    __add__ = __radd__ = _operator("bvadd", carry=1)
    __sub__ = _operator("bvsub", carry=1)
    __or__ = _operator("bvor")
    __eq__, __lt__, __le__ = map(_comparison, ("eq", "bvslt", "bvsle"))
    __gt__, __ge__ = map(_comparison, ("bvsgt", "bvsge"))

    def __and__(self, other):
        is_mask = isinstance(other, int) and other >= 0
        width = _width(other) if is_mask else max(self.width, _width(other))
        return _apply("bvand", width, self, other)

    def __neg__(self):
        return _apply("bvneg", self.width + 1, self)

    def __mul__(self, other):
        return _apply("bvmul", self.width + _width(other), self, other)

    def __lshift__(self, places):
        return _apply("bvshl", self.width + places, self, places)

    def __rshift__(self, places):
        return _apply("bvashr", max(self.width, _width(places)), self, places)

    def __bool__(self):
        return bool(self != 0)

    def bit_count(self):
        require("bits are counted in no negative number", self >= 0)
        return total([self >> place & 1 for place in range(self.width)])

    def bit_length(self):
        require("bits are counted in no negative number", self >= 0)
        length = 0
        for place in range(self.width):
            length = choose((self >> place & 1) == 1, place + 1, length)
        return length


def total(numbers):
    """Add by halves, which keeps the sum narrow."""
    half = len(numbers) // 2
    return total(numbers[:half]) + total(numbers[half:]) if half else sum(numbers)


def choose(condition, then, otherwise):
    width = max(_width(then), _width(otherwise))
    ways = _fitted(then, width), _fitted(otherwise, width)
    return Bits(solver.formula("ite", condition.formula, *ways), width)


def smaller(one, other):
    """Return the ``min`` of two numbers, without splitting the path."""
    return choose(other < one, other, one)
