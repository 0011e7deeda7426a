"""The smaller tables' share of the proof, and that the proof can fail."""

import re

import pytest

import dnup
from dnup import luz
from tests.formal import faults

pytest.importorskip("z3")

from tests.formal.proof import games, parts, solver
from tests.formal.proof.bits import Bits
from tests.formal.proof.dnup import real as dnup_real
from tests.formal.proof.paths import Refuted
from tests.formal.proof.solver import Unproved
from tests.formal.proof.terms import Int, assume, prove, require, within

pytestmark = pytest.mark.full

X, Y = Int.named("x"), Int.named("y")


@pytest.mark.parametrize("part", ["dnup-2", "dnup-3", "dnup-helpers", "luz-3", "luz-helpers"])
def test_the_invariants_are_proved(part):
    is_proved, words, _ = parts.report(part)
    assert is_proved, words


def test_a_fault_that_needs_a_large_hand_is_refuted_with_a_position_and_a_move():
    words = faults.refutation("a hand of over 12 cards gets a set unrotated")
    assert words.startswith("a card turns only by Rotate or by coming from the table.")
    assert max(map(int, re.findall(r"(\d+) in hand", words))) > 12
    assert re.search(r"^move in \(\d, \d\): \w+", words, re.MULTILINE)


@pytest.mark.parametrize(
    ("kind", "option", "value"),
    [
        (dnup.Rules, "target_score", 0),
        (dnup.Rules, "deck", [dnup.Card(1, 5), *[dnup.Card(1, 2)] * 4]),
        (dnup.Rules, "deck", [dnup.Card(1, 5), *dnup_real.RING * 3]),
        (luz.Rules, "rounds", 0),
        (luz.Rules, "penalty", -1),
        (luz.Rules, "hand_size", 0),
        (luz.Rules, "hand_size", 11),
        (luz.Rules, "highest", 13),
    ],
)
def test_rules_just_beyond_those_that_are_proved_are_refused(kind, option, value):
    with pytest.raises(dnup.InvalidValueError):
        kind(**{option: value})


def test_every_way_is_taken_once():
    def attempt():
        return "low" if X < 1 else "never" if X < 0 else "abc"[X - 1]

    assert sorted(prove([within(-5, X, 3)], attempt, str)) == ["a", "b", "c", "low"]


def test_an_assertion_that_one_value_breaks_is_refuted():
    def attempt():
        assert X + X != 2_000_006, "twice x is not that"

    with pytest.raises(Refuted, match="1000003"):
        prove([], attempt, str, X)


def test_assumptions_that_cannot_hold_prove_nothing():
    with pytest.raises(Unproved, match="contradict"):
        prove([X < Y, Y < X], lambda: None, str)
    with pytest.raises(Unproved, match="promises what cannot be"):
        prove([X < Y], lambda: assume(Y < X), str)


def test_a_contract_does_not_excuse_its_caller():
    def attempt():
        require("x is positive", X > 0)
        assume(X > 0)

    with pytest.raises(Refuted, match="x is positive"):
        prove([], attempt, str, X)


def test_a_question_that_the_solver_gives_up_on_is_a_failure(monkeypatch):
    monkeypatch.setattr(solver, "EFFORT", 1)
    with pytest.raises(Unproved, match="unknown"):
        prove([7 * X + 11 * Y == 1_000, X > Y, Y > 0], lambda: None, str)


@pytest.mark.parametrize("number", [0, 1, 6, 255])
def test_bits_calculate_as_python_does(number):
    def results(n):
        signed = [-n, n - 300, n & -n, n & n - 1, (n - 300) >> 2, n | 256, (n - 7) & 12]
        return [*signed, n + n, n * 255, n << 9, n >> 700, n.bit_count(), n.bit_length()]

    bits = Bits.named("bits", 8)

    def attempt():
        return [bool(a == b) for a, b in zip(results(bits), results(number), strict=True)]

    assert prove([bits == number], attempt, str) == [[True] * len(results(number))]


def test_a_real_game_on_a_path_that_was_not_proved_is_a_failure():
    game = parts.modules("luz")
    unproved = {case: set() for case in game.induction.cases(3)}
    with pytest.raises(Unproved, match="the move takes a path that was proved"):
        games.check(game, 3, game.induction.prove_deal(3), unproved)
