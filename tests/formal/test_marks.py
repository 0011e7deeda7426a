"""Every rule has a test, and the manual says which."""

from tests.formal import marks


def test_every_rule_has_a_test_and_every_mark_names_a_rule():
    assert set(marks.marked_tests()) == set(marks.RULES)


def test_the_manual_s_table_is_up_to_date():
    written = marks.TABLE.search(marks.PAGE.read_text(encoding="utf-8"))[0]
    assert written == marks.table(), "run: python -m tests.formal.marks"


def test_only_marks_on_tests_count(tmp_path):
    (tmp_path / "test_some.py").write_text(
        '@rule("D1", "D2")\ndef test_both(): ...\n'
        '@pytest.mark.rule("D2")\ndef test_one(): ...\n'
        '@rule("D3")\ndef helper(): ...\n'
        '# @rule("D4")\ndef test_none(): ...\n'
    )
    assert marks.marked_tests(tmp_path) == {"D1": ["test_both"], "D2": ["test_one", "test_both"]}
