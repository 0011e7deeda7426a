"""The public API changes only on purpose."""

import pytest

from tests.api.surface import SNAPSHOT, extends, older, surface

pytestmark = pytest.mark.full


@pytest.fixture(scope="module")
def now():
    for package in ("gymnasium", "pettingzoo", "pyspiel"):
        pytest.importorskip(package)
    return set(surface())


@pytest.fixture
def kept():
    return set(SNAPSHOT.read_text(encoding="utf-8").splitlines())


def test_no_public_name_or_signature_has_gone_or_changed(now, kept):
    extended = {old for line in now for old in older(line, kept)}
    assert sorted(kept - now - extended) == [], "programs written against these must keep working"


def test_every_public_name_was_exported_on_purpose(now, kept):
    assert sorted(now - kept) == [], "to keep these for good, run python -m tests.api.surface"


@pytest.mark.parametrize(
    ("old", "new", "is_kept"),
    [
        ("f(a: int) -> int", "f(a: int, *, b: tuple[int, int] = (1, 2)) -> int", True),
        ("f() -> int", "f(*, b: int = 1) -> int", True),
        ("f(*, a: int = 1) -> int", "f(*, b: int = 2, a: int = 1) -> int", True),
        ("f(a: int) -> int", "f(a: int, *, b: int) -> int", False),
        ("f(a: int) -> int", "f(a: int, b: int = 1) -> int", False),
        ("f(a: int = 1) -> int", "f(*, a: int = 1) -> int", False),
        ("f(*, a: int = 1) -> int", "f(*, a: int = 2) -> int", False),
        ("f(*, a: int = 1) -> int", "f(*, b: int = 1) -> int", False),
        ("f(a: int) -> int", "f(a: int, *, b: int = 1) -> str", False),
        ("f(a: Literal[x, y]) -> int", "f(a: Literal[x, y, z]) -> int", True),
        ("f(a: Literal[x, y]) -> int", "f(a: Literal[x, z]) -> int", False),
        ("f() -> int | None", "f() -> int | Any | None", True),
        ("f() -> int | None", "f() -> int | str | None", False),
    ],
)
def test_a_signature_may_gain_only_choices_and_optional_keywords(old, new, is_kept):
    assert extends(new, old) == is_kept
