"""Saved files, seeded games and the command's transcripts change only on purpose."""

import json

import pytest

from tests.frozen import outputs

FROZEN = json.loads(outputs.DIGESTS.read_text())


@pytest.mark.parametrize("name", outputs.PLAIN)
def test_an_output_is_unchanged(name):
    assert outputs.digest(outputs.output(name)) == FROZEN[name], outputs.__doc__


@pytest.mark.full
@pytest.mark.parametrize("name", outputs.COMPILED)
def test_an_output_of_the_kernel_is_unchanged(name):
    pytest.importorskip("numba")
    assert outputs.digest(outputs.output(name)) == FROZEN[name], outputs.__doc__
