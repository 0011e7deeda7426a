"""The public API changes only on purpose."""

import pytest

from tests.api.surface import SNAPSHOT, surface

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
    assert sorted(kept - now) == [], "programs written against these must keep working"


def test_every_public_name_was_exported_on_purpose(now, kept):
    assert sorted(now - kept) == [], "to keep these for good, run python -m tests.api.surface"
