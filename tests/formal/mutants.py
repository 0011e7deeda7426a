"""The mutants that mutmut makes of the engines, as ``[tool.mutmut]`` in pyproject.toml says.

mutmut's own runner leaves out properties and constants, and mutates a function only after the
import has built its tables. Much of the rules is there. So only its mutations are used here, and
``trials`` runs each as a whole module, imported afresh.
"""

import ast
import re
from typing import NamedTuple

from tests.helpers import ROOT

PACKAGE = ROOT / "src" / "dnup"
WORDS = re.compile(r"\S+ (parse_move|read_place|_read_card|InSight._table|InSight._summary):")
"""The functions that read notation or print tables. They hold no rule, and are left as they are."""


class Mutant(NamedTuple):
    """A module with one change."""

    name: str
    """The file, the function and the changed code: no line number, so that it lasts."""
    path: str
    source: str
    lines: range
    """Where the changed statement is."""


def every_mutant():
    from mutmut.configuration import config

    for path in sorted(PACKAGE.rglob("*.py")):
        if config().should_mutate(path.relative_to(ROOT)):
            yield from (it for it in mutants_of(path) if not WORDS.match(it.name))


def mutants_of(path):
    from mutmut.mutation.file_mutation import create_mutations

    source = path.read_text(encoding="utf-8")
    # mutmut skips decorated functions, so it is shown the source with those decorators hidden.
    bare = re.sub(r"^( *)@(?=.*\n(?: *@.*\n)* *def )", r"\1#", source, flags=re.MULTILINE)
    module, mutations, *_ = create_mutations(str(path), bare)
    statements = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.stmt)]
    lines = source.splitlines(keepends=True)
    for mutation in mutations:
        span = mutation.source_span
        head = (
            "".join(lines[: span.start_line - 1]) + lines[span.start_line - 1][: span.start_column]
        )
        tail = lines[span.end_line - 1][span.end_column :] + "".join(lines[span.end_line :])
        changed = head + module.code_for_node(mutation.mutated_node).strip() + tail
        if _compiles(changed):
            yield _mutant(path, statements, source, changed, span.start_line, span.end_line)


def _compiles(source):
    try:
        compile(source, "mutant", "exec")
    except SyntaxError:
        return False
    return True


def _mutant(path, statements, source, changed, first, last):
    around = [node for node in statements if node.lineno <= first <= node.end_lineno]
    scopes = [node.name for node in around if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    old, new = ([line.strip() for line in text.splitlines()] for text in (source, changed))
    old, new = old[first - 1 : last], new[first - 1 : len(new) - (len(old) - last)]
    gone = [line for line in old if line not in new]
    code = " ".join(line for line in new if line not in old) or f"without {' '.join(gone)}"
    where = " ".join([path.relative_to(PACKAGE).as_posix(), ".".join(scopes)]).strip()
    return Mutant(f"{where}: {code}", str(path), changed, range(around[-1].lineno, last + 1))
