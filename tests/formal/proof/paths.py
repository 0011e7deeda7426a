"""Run a piece of code again and again, until it has taken every way that its symbols allow."""

import traceback

from tests.formal.proof import solver
from tests.formal.proof.solver import Unproved, constant, formula


class Refuted(AssertionError):
    """A claim can fail. The message is the claim, and then an example."""


class Path:
    """One run. Where both ways are open it follows ``turns``, and beyond them says yes."""

    current = None

    def __init__(self, facts, turns):
        self.facts = [*facts]
        self.turns = [*turns]
        self.turns_taken = 0
        self.decided = {}
        self.owed = []
        """The claims made on the way, each with its words."""
        self.unknowns = 0

    def decide(self, condition):
        if condition not in self.decided:
            way, opposite = solver.possible(*self.facts, condition), formula("not", condition)
            if way and solver.possible(*self.facts, opposite):
                if self.turns_taken == len(self.turns):
                    self.turns.append(True)
                way = self.turns[self.turns_taken]
                self.turns_taken += 1
                self.facts.append(condition if way else opposite)
            self.decided[condition] = way
        return self.decided[condition]

    def assume(self, promise):
        """Add what a contract promises, which it does only if all claims so far hold."""
        self.facts.append(formula("implies", self.all_owed(), promise))
        if not solver.possible(*self.facts):
            raise Unproved("a contract promises what cannot be")

    def all_owed(self):
        return formula("and", constant(True, bool), *(claim for _, claim in self.owed))


def explore(assumed, attempt, describe):
    """Prove all that ``attempt`` requires, on every path. Return what it returned on each.

    :param describe: Writes an example, given a function that finds the values of terms.
    """
    if not solver.possible(assumed):
        raise Unproved("the assumptions contradict each other")
    results, turns = [], []
    while True:
        path = Path.current = Path([assumed], turns)
        try:
            results.append(attempt())
        except AssertionError as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            words = str(error) or f"the assertion in {place.name} holds"
            path.owed.append((words, constant(False, bool)))
        finally:
            Path.current = None
        broken = [*path.facts, formula("not", path.all_owed())]
        if solver.possible(*broken):
            value = solver.example(*broken)
            words = next(words for words, claim in path.owed if not value(claim))
            raise Refuted(f"{words}.\n{describe(value)}")
        turns = path.turns
        while turns and not turns[-1]:
            turns.pop()
        if not turns:
            return results
        turns[-1] = False
