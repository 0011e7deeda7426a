"""Build formulas, and ask Z3 whether they can all hold.

A path is run many times over, so each formula is built once, through Z3's C interface.
"""

from functools import cache, lru_cache

import z3

EFFORT = 200_000_000
"""The work after which Z3 gives up on a question. Unlike a time, it is the same on any machine."""

_solver = z3.SimpleSolver()
# Of the settings tried, these are the quickest for small linear problems.
_solver.set("arith.solver", 2, "relevancy", 0)
_context = _solver.ctx.ref()
_asserted = []


class Unproved(Exception):
    """The proof cannot go on, though it has found nothing wrong with the engine."""


class Formula:
    """One of Z3's expressions, which is never freed. Equal formulas are one object."""

    __slots__ = ("ast", "has_bits")

    def __init__(self, ast, has_bits=False):
        z3.Z3_inc_ref(_context, ast)
        self.ast, self.has_bits = ast, has_bits


def _sort(sort):
    """Return the sort of ``bool``, of ``int``, or of vectors of so many bits."""
    return {bool: z3.BoolSort, int: z3.IntSort}.get(sort, lambda: z3.BitVecSort(sort))()


@cache
def variable(name, sort):
    return Formula((_kept := z3.Const(name, _sort(sort))).ast, isinstance(sort, int))


@cache
def constant(value, sort):
    return Formula((_kept := _sort(sort).cast(value)).ast)


@cache
def formula(operator, *operands):
    """Apply the operator that Z3 calls ``Z3_mk_<operator>``."""
    parts = [part.ast if isinstance(part, Formula) else part for part in operands]
    if operator in ("and", "or", "add", "sub", "mul"):
        parts = [len(parts), (z3.Ast * len(parts))(*parts)]
    has_bits = any(part.has_bits for part in operands if isinstance(part, Formula))
    return Formula(getattr(z3, f"Z3_mk_{operator}")(_context, *parts), has_bits)


def _solver_of(facts):
    """Return a solver that holds the facts. That of numbers keeps those that paths share."""
    if any(fact.has_bits for fact in facts):
        solver, kept = z3.Tactic("qfbv").solver(), 0
    else:
        solver, kept = _solver, 0
        while kept < min(len(facts), len(_asserted)) and facts[kept] is _asserted[kept]:
            kept += 1
        solver.pop(len(_asserted) - kept)
        _asserted[:] = facts
    if not kept:
        solver.reset()
        solver.set("rlimit", EFFORT)
    for fact in facts[kept:]:
        solver.push()
        z3.Z3_solver_assert(_context, solver.solver, fact.ast)
    return solver


def _check(solver):
    answer = z3.Z3_solver_check(_context, solver.solver)
    if answer == z3.Z3_L_UNDEF:
        raise Unproved(f"the solver answers 'unknown': {solver.reason_unknown()}")
    return answer == z3.Z3_L_TRUE


@lru_cache(100_000)
def possible(*facts):
    """Say whether the facts can all hold."""
    return _check(_solver_of(facts))


def example(*facts):
    """Return a function that gives a formula's value in one way for some possible facts to hold."""
    _check(solver := _solver_of(facts))
    model = solver.model()

    def value(formula):
        found = model.eval(z3.ExprRef(formula.ast), model_completion=True)
        return z3.is_true(found) if z3.is_bool(found) else found.as_long()

    return value
