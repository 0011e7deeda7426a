"""Which tests are marked with which rules. Run this module to list them."""

import ast
import re
from collections import defaultdict

from tests.helpers import ROOT

PAGE = ROOT / "docs" / "verification.md"
DEFINITION = re.compile(r"^([DL]\d+)\n: (.*?)(?=^\S|\Z)", re.MULTILINE | re.DOTALL)
RULES = {
    rule: text
    for game in ("dnup", "luz")
    for rule, text in DEFINITION.findall(PAGE.with_stem(f"rules-{game}").read_text("utf-8"))
}
"""The manual's text of each rule, by id."""


def marked_tests(folder=ROOT / "tests"):
    """Return for each rule the names of its tests, those that test fewest other rules first."""
    found = defaultdict(list)
    for path in sorted(folder.rglob("test_*.py")):
        text = path.read_text(encoding="utf-8")
        for test in ast.parse(text).body if "rule(" in text else ():
            if isinstance(test, ast.FunctionDef) and test.name.startswith("test_"):
                rules = set(_marks_of(test))
                for rule in rules:
                    found[rule].append((len(rules), test.name))
    return {
        rule: [name for _, name in sorted(tests, key=lambda test: test[0])]
        for rule, tests in found.items()
    }


def _marks_of(test):
    for decorator in test.decorator_list:
        for call in ast.walk(decorator):
            if isinstance(call, ast.Call) and ast.unparse(call.func).split(".")[-1] == "rule":
                yield from map(ast.literal_eval, call.args)


if __name__ == "__main__":
    tests = marked_tests()
    for rule in RULES:
        print(rule, *tests.get(rule, []), sep="\n    ")
