"""The built package works away from the source tree."""

import os
import sysconfig
import zipfile

import pytest

from tests.helpers import ROOT, run_python


@pytest.mark.full
def test_a_wheel_built_from_the_source_archive_has_its_data_and_plays(tmp_path):
    pytest.importorskip("build")
    run_python("-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    assert (tmp_path / "site" / "dnup" / "py.typed").exists()
    program = (
        "import dnup, dnup.arena, dnup.bots\n"
        "record = dnup.arena.play(dnup.new_game(4, seed=1), [dnup.bots.RandomBot()] * 4, seed=1)\n"
        "assert 'manche' in record.state.describe(language='fr')\n"
        "print(record.state.is_over, bool(dnup.json_schema()), dnup.__file__)"
    )
    # -S leaves out the editable install, so that only the wheel can supply dnup.
    path = os.pathsep.join([str(tmp_path / "site"), sysconfig.get_path("purelib")])
    output = run_python("-S", "-c", program, cwd=tmp_path, env={**os.environ, "PYTHONPATH": path})
    assert output.startswith(f"True True {tmp_path / 'site'}")
