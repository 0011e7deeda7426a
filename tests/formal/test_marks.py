"""Every rule has a test."""

import re

from tests.formal import marks


def test_every_rule_has_a_test_and_every_mark_names_a_rule():
    assert set(marks.marked_tests()) == set(marks.RULES)


def test_the_manual_names_the_rules_that_hold_a_ruling():
    named = re.search(r"Rulings are in (.*?)\.", marks.PAGE.read_text(encoding="utf-8"), re.DOTALL)
    rulings = [rule for rule, text in marks.RULES.items() if "**Ruling:**" in text]
    assert re.findall(r"[DL]\d+", named[1]) == rulings


def test_only_marks_on_tests_count(tmp_path):
    (tmp_path / "test_some.py").write_text(
        '@rule("D1", "D2")\ndef test_both(): ...\n'
        '@pytest.mark.rule("D2")\ndef test_one(): ...\n'
        '@rule("D3")\ndef helper(): ...\n'
        '# @rule("D4")\ndef test_none(): ...\n'
    )
    assert marks.marked_tests(tmp_path) == {"D1": ["test_both"], "D2": ["test_one", "test_both"]}
