"""Every example in the manual, the README and the docstrings runs, and prints what it shows.

A page that needs a heavy extra says so on a line of its own: ``% needs: numba gymnasium``.
"""

import doctest
import importlib
import re

import pytest

from tests.helpers import ROOT

FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
HEAVY_PACKAGES = ("dnup._encoding", "dnup._kernel", "dnup.rl")


def needs(page):
    found = re.search(r"^% needs: (.*)$", page.read_text(encoding="utf-8"), re.MULTILINE)
    return found[1].split() if found else []


def pages():
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]:
        if ">>>" in page.read_text(encoding="utf-8"):
            marks = [pytest.mark.full] if needs(page) else []
            yield pytest.param(page, id=str(page.relative_to(ROOT)), marks=marks)


def modules():
    for path in sorted((ROOT / "src").rglob("*.py")):
        if ">>>" in path.read_text(encoding="utf-8"):
            name = ".".join(path.relative_to(ROOT / "src").with_suffix("").parts)
            marks = [pytest.mark.full] if name.startswith(HEAVY_PACKAGES) else []
            yield pytest.param(name.removesuffix(".__init__"), marks=marks)


@pytest.mark.parametrize("page", list(pages()))
def test_a_page_prints_what_it_shows(page, tmp_path, monkeypatch):
    for package in needs(page):
        pytest.importorskip(package)
    monkeypatch.chdir(tmp_path)
    # A closing fence ends an example's output, as a blank line does.
    text = re.sub(r"^ *```.*$", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE)
    test = doctest.DocTestParser().get_doctest(text, {"__name__": "__main__"}, page.name, page, 0)
    result = doctest.DocTestRunner(optionflags=FLAGS).run(test)
    assert result.attempted and not result.failed


@pytest.mark.parametrize("name", list(modules()))
def test_a_module_s_docstrings_print_what_they_show(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = doctest.testmod(importlib.import_module(name), optionflags=FLAGS)
    assert result.attempted and not result.failed


def test_no_page_has_python_that_is_not_run():
    for page in (ROOT / "docs").rglob("*.md"):
        assert "```python" not in page.read_text(encoding="utf-8"), page
