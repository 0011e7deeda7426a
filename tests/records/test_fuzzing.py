"""Whatever is read gives one of our errors, or a sound value that can be saved again."""

import copy
import json
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dnup
from dnup import luz
from tests.records.games import FOLDER, SAMPLES, SHEET_SAMPLES, played
from tests.records.test_text import LUZ, TYPED
from tests.records.test_typed_games import DNUP_SEAT, LUZ_SEAT

FILES = sorted([*FOLDER.glob("*-position.*"), *FOLDER.glob("*-sheet.*")])
TABLES = [
    'sep=;\nRound;Ada;"Bo";Cy\n1;2;1;\n2;;1;2\nTotal;2;2;2',
    "Deal,Ada,,Bo,,Cy,\n,bet,won,bet,won,bet,won\n1,3,3,2+,3,5,4",
]
TEXTS = [*TABLES, TYPED, LUZ, DNUP_SEAT, LUZ_SEAT, *(path.read_text("utf-8") for path in FILES)]
TOKENS = [re.findall(r"\w+|\s+|.", text) for text in TEXTS]
WORDS = sorted({token for tokens in TOKENS for token in tokens} | {*"-#|;\\\0²٣", "9" * 30, ""})


def _values():
    yield from (sheet() for sheet in SHEET_SAMPLES.values())
    for name in ("dnup-position", "luz-position"):
        start = SAMPLES[name]().start
        record, ended = played(start, 3), played(start)
        yield from [record, *record.moves, *ended.undo().state.step(ended.moves[-1])[1]]
        yield record.seen_by(1)
        for state in (start, ended.state):
            yield from [state, state.view(state.to_move), state.public_view()]


def _paths(data):
    members = data.items() if isinstance(data, dict) else enumerate(data)
    for key, member in members:
        yield (key,)
        if isinstance(member, dict | list):
            yield from ((key, *path) for path in _paths(member))


DATA = [(type(value), dnup.to_data(value)) for value in _values()]
PATHS = [[*_paths(data)] for _, data in DATA]
ANY_DATA = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 11) | st.integers() | st.floats()
    | st.sampled_from(["5/1", "2/10", "Y1", "R12", "red", "rotate", "", "bet", "view", "luz"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(WORDS), inner),
    max_leaves=4,
)  # fmt: skip
DEPTHS = pytest.mark.parametrize("examples", [100, pytest.param(400, marks=pytest.mark.full)])


def check_sound(value):
    assert dnup.from_data(json.loads(json.dumps(dnup.to_data(value))), type(value)) == value
    assert str(value)
    if isinstance(value, dnup.Record):
        assert dnup.parse_record(str(value)) == value
    if isinstance(value, dnup.SeatRecord):
        assert dnup.parse_seat(str(value)) == value
    if isinstance(value, dnup.State | luz.State):
        record = played(value, 10)
        assert dnup.parse_record(str(record)) == record


def check_read(read, *arguments):
    value = None
    with suppress(dnup.ParseError):
        value = read(*arguments)
    if value is not None:
        check_sound(value)


@DEPTHS
def test_a_damaged_text(examples, tmp_path):
    @settings(max_examples=examples)
    @given(st.sampled_from(TOKENS), st.data())
    def run(original, data):
        tokens = [*original]
        for _ in range(data.draw(st.integers(1, 3))):
            start = data.draw(st.integers(0, len(tokens)))
            stop = start + data.draw(st.sampled_from([0, 1, 1, 1, 8]))
            tokens[start:stop] = [data.draw(st.sampled_from(WORDS) | st.text(max_size=3))]
        (path := tmp_path / "damaged").write_text("".join(tokens), encoding="utf-8")
        for load in (dnup.load, dnup.load_seat, dnup.load_sheet, dnup.load_any):
            check_read(load, path)

    run()


@DEPTHS
def test_damaged_data(examples):
    @settings(max_examples=examples)
    @given(st.integers(0, len(DATA) - 1), st.data())
    def run(index, data):
        kind, original = DATA[index]
        part = changed = copy.deepcopy(original)
        *steps, last = data.draw(st.sampled_from(PATHS[index]))
        for step in steps:
            part = part[step]
        if data.draw(st.integers(0, 4)) == 0:
            del part[last]
        else:
            part[last] = data.draw(ANY_DATA)
        check_read(dnup.from_data, changed, kind)

    run()


@given(st.binary() | st.lists(st.sampled_from(WORDS)).map(lambda words: " ".join(words).encode()))
def test_any_bytes(tmp_path_factory, content):
    (path := tmp_path_factory.getbasetemp() / "fuzzed").write_bytes(content)
    check_read(dnup.load, path)
