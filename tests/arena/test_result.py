"""A result as a table, a notebook cell, JSON and CSV."""

import csv
import io
import json
import pickle
from xml.etree import ElementTree

import attrs
import pytest

from dnup import arena

RESULT = arena.Result(
    names=("mine", "RandomBot"),
    games=200,
    planned=200,
    seed=2**80,
    wins=(180, 17),
    intervals=((0.85, 0.935), (0.052, 0.135)),
    mean_scores=(1.875, -0.001),
    seconds_per_move=(0.0123, 0.0000042),
)

AWKWARD = ['<b a="1">&amp;', "Zoë, 名", "\x1b[2J\x7f\x9b", "a\rb\nc\td", "x" * 200, "名" * 200, "'"]


def named(name):
    return attrs.evolve(RESULT, names=(name, "other"))


def test_the_table():
    assert str(RESULT).splitlines() == [
        "bot        win rate    95% interval  mean score  time a move",
        "mine          90.0%  85.0% to 93.5%        1.88      12.3 ms",
        "RandomBot      8.5%   5.2% to 13.5%        0.00       4.2 us",
        "",
        "200 games, 3 cut short. An even match is 50.0%.",
        "Seed 1208925819614629174706176.",
    ]


@pytest.mark.parametrize("name", AWKWARD)
def test_the_table_is_printable_ascii_in_80_columns_whatever_the_names(name):
    lines = str(attrs.evolve(named(name), seed=2**1000, seconds_per_move=(1e5, 0))).split("\n")
    assert all(len(line) <= 80 and line.isascii() and line.isprintable() for line in lines)
    assert len({len(line) for line in lines[:3]}) == 1 and lines[3] == ""


def test_long_names_keep_the_end_where_they_differ():
    table = str(attrs.evolve(RESULT, names=("x" * 60 + "(n=1)", "x" * 60 + "(n=2)")))
    assert "(n=1)" in table and "(n=2)" in table


@pytest.mark.parametrize("name", AWKWARD[:2])
def test_names_stay_text_in_a_notebook(name):
    page = ElementTree.fromstring(named(name)._repr_html_())
    cells = [cell.text for cell in page.find("table/tbody/tr")]
    assert cells == [name, "90.0%", "85.0% to 93.5%", "1.88", "12.3 ms"]


def test_json_has_every_figure_and_no_number_too_big_for_javascript():
    data = json.loads(RESULT.to_json())
    assert data.pop("bots")[0] == {
        "name": "mine",
        "wins": 180,
        "win_rate": 0.9,
        "low": 0.85,
        "high": 0.935,
        "mean_score": 1.875,
        "seconds_per_move": 0.0123,
    }
    assert data == {"games": 200, "planned": 200, "cut_short": 3, "seed": str(2**80)}


def test_csv_has_a_row_for_each_bot():
    assert RESULT.to_csv().splitlines() == [
        "name,wins,win_rate,low,high,mean_score,seconds_per_move,games,planned,cut_short",
        "mine,180,0.9,0.85,0.935,1.875,0.0123,200,200,3",
        "RandomBot,17,0.085,0.052,0.135,-0.001,4.2e-06,200,200,3",
    ]


def csv_name(result):
    return next(csv.DictReader(io.StringIO(result.to_csv(), newline="")))["name"]


@pytest.mark.parametrize("name", [*AWKWARD, "a\rb"])
def test_names_survive_json_and_csv(name):
    assert json.loads(named(name).to_json())["bots"][0]["name"] == name
    assert csv_name(named(name)) == name


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@A1", " =1", "\tx"])
def test_a_name_is_never_a_spreadsheet_s_formula(name):
    assert csv_name(named(name)) == f"'{name}"


def test_a_result_is_a_value_whose_times_do_not_count():
    slower = attrs.evolve(RESULT, seconds_per_move=(9.0, 9.0))
    assert slower == RESULT == pickle.loads(pickle.dumps(RESULT)) and hash(slower) == hash(RESULT)
    assert attrs.evolve(RESULT, wins=(17, 180)) != RESULT
    assert "win_rates=(0.9, 0.085)" in repr(RESULT)
