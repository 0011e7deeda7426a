"""Tags, notes, endings and deals that nobody made: in memory, in files, and as people type them."""

import json
import pickle
import random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import dnup
from dnup import luz
from tests.records.games import (
    FOLDER,
    HOUSE_RULES,
    NEW_SAMPLES,
    SAMPLES,
    SEAT_SAMPLES,
    SHEET_SAMPLES,
    deals_of,
    played,
    sheet_of,
    typed_round,
)
from tests.records.test_typed_games import DNUP, LUZ, LUZ_SEAT

both_games = pytest.mark.parametrize("game", [dnup, luz])
RECORD = played(dnup.new_game(3, seed=1), 4, names=["Ada", "Bo", "Cy"])


def whole(value):
    """Return a record or a sheet with all that ``==`` passes over."""
    return value, [*value.tags.items()], dict(value.notes), getattr(value, "awaits_deal", None)


def texts(value):
    return {number: note.text for number, note in value.notes.items()}


def check_saved(value, folder):
    for name in ("saved.txt", "saved.json"):
        save = dnup.save_sheet if hasattr(value, "points") else type(value).save
        save(value, folder / name)
        assert whole(dnup.load_any(folder / name)) == whole(value)


@pytest.fixture
def typed(tmp_path):
    def load(text):
        (tmp_path / "typed").write_text(text, encoding="utf-8")
        check_saved(value := dnup.load_any(tmp_path / "typed"), tmp_path)
        return value

    return load


# In memory


def test_tags_and_notes_take_no_part_in_equality_and_an_ending_does():
    noted = RECORD.with_tags({"event": "Club night"}).annotate(2, "timid")
    assert noted == RECORD and hash(noted) == hash(RECORD)
    assert (RECORD.tags, RECORD.notes) == ({}, {})
    assert RECORD.end("abandoned") != RECORD != RECORD.end("resigned", seat=0)


def test_notes_outlast_moves_and_go_with_their_own():
    noted = RECORD.annotate(4, "last").annotate(0, "game").with_tags({"a": "b"})
    assert texts(noted.apply(dnup.Rotate()).undo()) == {0: "game", 4: "last"}
    assert whole(noted.undo()) == whole(RECORD.undo().annotate(0, "game").with_tags({"a": "b"}))
    assert texts(noted.annotate(4, "new").annotate(0, "")) == {4: "new"}


def test_nothing_changes_a_records_tags():
    record = RECORD.with_tags(tags := {"a": "b"})
    tags["a"] = "c"
    with pytest.raises(TypeError):
        record.tags["a"] = "d"
    assert record.tags == {"a": "b"}


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: RECORD.annotate(5, "x"), "from 0 to 4"),
        (lambda: RECORD.annotate(1, 7), "a note must be a str"),
        (lambda: RECORD.annotate(1, "x" * 100_001), "at most 100,000 characters"),
        (lambda: RECORD.annotate(0, "", variations=[[dnup.Rotate()]]), "no variations"),
        (lambda: RECORD.annotate(1, "", variations=[dnup.Rotate()]), "sequence of moves"),
        (lambda: RECORD.annotate(1, "", variations=[[]]), "from 1 to 1,000"),
        (lambda: RECORD.annotate(1, "", variations=[[dnup.Rotate()]] * 101), "from 0 to 100"),
        (lambda: RECORD.annotate(1, "", variations=[[dnup.Rotate(), dnup.Take(0)]]), "no set"),
        (lambda: RECORD.with_tags({"round": 3}), "the tag 'round' must be a str"),
        (lambda: RECORD.with_tags([("a", "b")]), "a mapping"),
        (lambda: RECORD.with_tags(dict.fromkeys(map(str, range(1001)), "")), "1,000 tags"),
        (lambda: RECORD.end("resigned"), "needs the seat"),
        (lambda: RECORD.end("abandoned", seat=0), "has no seat"),
        (lambda: RECORD.end("resigned", seat=3), "from 0 to 2"),
        (lambda: RECORD.end("draw"), "'resigned', 'timeout' or 'abandoned'"),
        (lambda: RECORD.end("abandoned").end("abandoned"), "over already"),
        (lambda: SAMPLES["dnup-game"]().end("abandoned"), "over already"),
        (lambda: dnup.ScoreSheet(3).annotate(1, "x"), "must be 0"),
    ],
)
def test_a_bad_note_tag_or_ending_is_refused(call, error):
    with pytest.raises(dnup.InvalidValueError, match=error):
        call()


@both_games
def test_a_variation_starts_where_its_move_was_made(game):
    record = played(game.new_game(3, seed=1), 35)
    for number, state in enumerate([*record.states()][:-1], 1):
        moves = played(state, 3, seed=number).moves
        record = record.annotate(number, "", variations=[moves])
        assert record.notes[number] == dnup.Note("", (tuple(moves),))


def test_a_seats_variation_ends_with_its_own_blind_play(tmp_path):
    record = played(luz.new_game(3, seed=1), 9)
    line = played([*record.states()][3], 2, seed=3).moves
    check_saved(record.seen_by(2).annotate(4, "", variations=[line]), tmp_path)
    check_saved(record.seen_by(1).annotate(4, "", variations=[line]), tmp_path)
    with pytest.raises(dnup.InvalidValueError, match="past the seat's own unseen card"):
        record.seen_by(0).annotate(4, "", variations=[line])
    with pytest.raises(dnup.IllegalMoveError):
        record.seen_by(1).annotate(4, "", variations=[[line[0], luz.Bet(1)]])


@pytest.mark.parametrize(
    ("scores", "reason", "seat", "ranking", "winner"),
    [
        ([3, 2, 0], "resigned", 0, (3, 1, 2), 1),
        ([3, 2, 2], "timeout", 0, (3, 1, 1), None),
        ([3, 2, 0], "abandoned", None, (1, 2, 3), None),
        ([0, 0], "resigned", 1, (1, 2), 0),
    ],
)
def test_an_ending_ranks_the_seats(scores, reason, seat, ranking, winner, tmp_path):
    hands = dnup.new_game(len(scores), seed=1).hands
    record = dnup.Record(dnup.from_position(hands, scores=scores, seed=1))
    ended = record.end(reason, seat=seat)
    for each in (ended, ended.seen_by(1)):
        assert (each.is_over, each.ranking, each.winner) == (True, ranking, winner)
        assert each.ending == dnup.Ending(reason, seat)
        check_saved(each, tmp_path)
        for move in (each.apply, each.step):
            with pytest.raises(dnup.IllegalMoveError, match="the game is over") as caught:
                move(dnup.Rotate())
            assert caught.value.reason is dnup.Reason.GAME_OVER
    assert ended.undo() == record and not record.is_over


def test_a_whole_record_reads_a_move_as_a_file_has_it():
    record = dnup.parse_record(DNUP).undo()
    assert record.parse_move("Ada takes from Bo") == record.parse_move("take 1") == dnup.Take(1)
    assert dnup.parse_record(LUZ).undo().parse_move("Ada: play G7") == luz.Play(luz.Color.GREEN, 0)
    with pytest.raises(dnup.ParseError, match="seat 0's turn, not seat 2's"):
        record.parse_move("Cy takes from Bo")
    with pytest.raises(dnup.ParseError, match="shows G7, not G6"):
        dnup.parse_record(LUZ).undo().parse_move("play green[0] G6")


# In files


@pytest.mark.parametrize("suffix", [".txt", ".json"])
@pytest.mark.parametrize("name", NEW_SAMPLES)
def test_a_sample_of_version_2_loads_and_is_written_the_same(name, suffix, tmp_path):
    value, sample = NEW_SAMPLES[name](), FOLDER / "2" / (name + suffix)
    assert whole(dnup.load_any(sample)) == whole(value) == whole(pickle.loads(pickle.dumps(value)))
    check_saved(value, tmp_path)
    assert (tmp_path / f"saved{suffix}").read_bytes() == sample.read_bytes()


@pytest.mark.parametrize("name", [*SAMPLES, *SEAT_SAMPLES, *SHEET_SAMPLES])
def test_what_we_write_as_a_comment_is_no_note(name):
    value = dnup.load_any(FOLDER / f"{name}.txt")
    assert (value.tags, value.notes) == ({}, {})


OURS = ["end", "\nend\n", "format: 1", "Y2", "points 2 1 0", "fixed, and still to come", "1 rotate"]
OURS += ["#", "//", '"', "\\", ",,", ": ", "\n", "\r", "\x1b[1m", "title", "tag ", "note", "{", " "]
TEXTS = st.lists(st.sampled_from(OURS) | st.text(max_size=6), max_size=4).map("".join)
RULES = st.sampled_from([luz.Rules(), HOUSE_RULES, luz.Rules(1, luz.Color.RED, 0, 1, 12)])


@st.composite
def annotated(draw):
    seed = draw(st.integers(0, 99))
    start = (
        luz.new_game(3, seed=seed, rules=draw(RULES))
        if seed % 2
        else dnup.new_game(2 + seed % 4, seed=seed)
    )
    start = played(start, draw(st.sampled_from([0, 5]))).state
    record = played(start, draw(st.integers(0, 15)), seed=seed)
    states = [*record.states()]
    reason = draw(st.sampled_from([None, "resigned", "timeout", "abandoned"]))
    if reason and not record.is_over:
        record = record.end(reason, seat=None if reason == "abandoned" else seed % 2)
    value = record.seen_by(1) if (is_seen := draw(st.booleans())) else record
    for number in draw(st.sets(st.integers(0, len(record.moves)), max_size=3)):
        length = 1 if is_seen else 4
        lines = [played(states[number - 1], length, seed=n).moves for n in range(number % 3)]
        value = value.annotate(number, draw(TEXTS), variations=lines)
    return value.with_tags(draw(st.dictionaries(TEXTS, TEXTS, max_size=3)))


@pytest.mark.parametrize("examples", [20, pytest.param(300, marks=pytest.mark.full)])
def test_any_tags_notes_and_ending_come_back_whole(examples, tmp_path):
    @settings(max_examples=examples)
    @given(annotated())
    def run(value):
        parse = dnup.parse_record if isinstance(value, dnup.Record) else dnup.parse_seat
        assert whole(parse(str(value))) == whole(value)
        assert whole(parse(json.dumps(dnup.to_data(value)))) == whole(value)
        dnup.save_all([value, value], tmp_path / "two.txt")
        assert [*map(whole, dnup.load_all(tmp_path / "two.txt"))] == [whole(value)] * 2

    run()


@settings(max_examples=10)
@given(TEXTS, TEXTS)
@example("\ud83d\ude00\udce9\0\x1a\u2028", "\uff03 \u202e")
@example("x" * 200, "\U000e0001" * 1_000)
@example("title", "x" * 100_000)
def test_any_text_comes_back_from_a_sheet(tmp_path_factory, name, text):
    sheet = dnup.ScoreSheet(3).add_round(0, 1).with_tags({name: text})
    check_saved(sheet.annotate(0, name).annotate(1, text), tmp_path_factory.getbasetemp())


@both_games
def test_twins_give_a_seat_the_same_record(game):
    rng, differed = random.Random(0), 0
    for state in [*played(game.new_game(3, seed=3)).states()][:-1:15]:
        seat, files = rng.randrange(3), set()
        twin = state.view(seat).sample(rng)
        differed += twin.hands != state.hands
        for start in (state, twin):
            secret = str(start.hands)
            record = dnup.Record(start).with_tags({"hands": secret}).annotate(0, secret)
            seen = record.end("resigned", seat=0).seen_by(seat)
            files.add((str(seen), json.dumps(dnup.to_data(seen)), pickle.dumps(whole(seen)[1:])))
        assert len(files) == 1
    assert differed


# As people type them


def test_a_comment_is_the_note_of_the_move_that_it_follows(typed):
    text = DNUP.replace("and Cy", "and Cy  // as Always").replace(
        "4/2\n", "4/2 # Too Timid, Ada!\n"
    )
    text = text.replace("to Bo\n", "to Bo\n# Why?\n#\n## Ask Zoë.\n")
    assert texts(typed(f"# Club Night\n{text}// The End")) == {
        0: "Club Night\nas Always",
        1: "Too Timid, Ada!",
        3: "Why?\n\nAsk Zoë.",
        4: "The End",
    }


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        (LUZ + "play B2 B1 B3 # A trick", {9: "A trick"}),
        (LUZ + "play blue[0]  # B2", {}),
        (LUZ + "play blue[0]  # B7 was better", {7: "B7 was better"}),
        (f"format: 1\n{LUZ}play blue[0]  # B2 Too low", {7: "Too low"}),
        (f"format: 1\n{LUZ}play blue[0]  # B2  # Too low", {7: "Too low"}),
        (f"format: 1\n{LUZ}play blue[0]  # B2's low", {7: "B2's low"}),
        (LUZ_SEAT + "# Mine", {6: "Mine"}),
        ("players: 3\nseed: 1\nrotate # Set-up\nstart here\nrotate # Go", {0: "Set-up", 1: "Go"}),
        ("players: 3\nseed: 1\n#1 rotate # One\n#2 rotate\n# 3 to go", {1: "One", 2: "3 to go"}),
        ('players: "Tom #2", Bo # Us\nseed: 1\nTom #2 rotates \uff03 Hm', {0: "Us", 1: "Hm"}),
        ("players: A, B, C\n# Top\n1. A, B # points 2 1 0 # Close", {0: "Top", 1: "Close"}),
        ("Round,A,B,C,Notes\n1,2,1,\nTotal,2,1,0,Fun", {0: "Fun"}),
        ("# Top,,,\nplayers,A,B,C\n1, A, B # Close, Very", {0: "Top", 1: "Close, Very"}),
        ('Round,Date,A,B,C,Notes\n1,3 May,2,1,,"Close, Very"\n2,,,1,2,', {1: "3 May\nClose, Very"}),
    ],
    ids=lambda text: str(text)[-20:],
)
def test_a_comment_is_kept_wherever_it_stands(text, notes, typed):
    assert texts(typed(text)) == notes


@pytest.mark.parametrize(
    "name", ["dnup-seat-position.txt", "luz-position.txt", "luz-sheet.txt", "2/luz-endgame.txt"]
)
def test_every_line_may_have_a_comment(name, typed):
    lines = (FOLDER / name).read_text(encoding="utf-8").splitlines()
    value = typed("\n".join(f"{line}  # Word{number}" for number, line in enumerate(lines)))
    assert value == dnup.load_any(FOLDER / name)
    words = " ".join(texts(value).values()).split()
    assert words == [f"Word{number}" for number in range(len(lines))]


def test_a_comment_of_any_length_is_saved_again(typed):
    assert texts(typed(f"format: 1\n{DNUP}# {'x' * 200_000}")) == {4: "x" * 200_000}


def test_the_comment_on_a_deal_to_come_is_no_note(typed):
    text = str(dnup.Record(dnup.new_game(2, seed=1, deals=deals_of(dnup, 2, 1, 2))))
    assert typed(text).notes == {}
    assert texts(typed(text.replace("to come", "to come, Bo's idea"))) == {0: "Bo's idea"}


def test_a_comment_in_json_is_kept(typed):
    text = (FOLDER / "2" / "dnup-notes.json").read_text(encoding="utf-8")
    record = NEW_SAMPLES["dnup-notes"]()
    first, second = (f'"{move}",\n' for move in record.moves[:2])
    text = text.replace(first, f"{first} /* Yes */", 1).replace(second, f"{second} // No\n", 1)
    old = texts(record)
    assert texts(typed(f"# Top\n{text}")) == old | {
        0: old[0] + "\nTop",
        1: "too timid\nYes",
        2: "No",
    }


@pytest.mark.parametrize(
    ("top", "tags"),
    [
        ("Club Night #3\n2026-12-30", {"title": "Club Night #3", "date": "2026-12-30"}),
        (
            "Club Night\nat Bo's\n3 März 2026",
            {"title": "Club Night\nat Bo's", "date": "3 März 2026"},
        ),
        ("Date: 5/1\nPlace = Lyon\nEVENT: Cup", {"date": "5/1", "place": "Lyon", "event": "Cup"}),
        ("title: Game to 6, Bo starts", {"title": "Game to 6, Bo starts"}),
        ("tag Site: https://example.org/a#b", {"Site": "https://example.org/a#b"}),
        ("Club Night,,,\nevent,Cup,,", {"title": "Club Night", "event": "Cup"}),
        ("Rounds at Bo's\nTrump night", {"title": "Rounds at Bo's\nTrump night"}),
    ],
)
def test_a_title_or_a_date_becomes_a_tag(top, tags, typed):
    for text in (DNUP, "players: Ada, Bo, Cy\n1. Cy, Ada"):
        value = typed(f"{top}\n{text}")
        assert value.tags == tags and value == typed(text)


@pytest.mark.parametrize("name", ["Date", "Note", "Tag Team"])
def test_a_player_may_be_called_as_a_tag_is(name):
    record = dnup.parse_record(DNUP.replace("Ada", name))
    assert (record.moves, record.tags, record.notes) == (dnup.parse_record(DNUP).moves, {}, {})


def test_a_variation_is_typed_as_moves_are(typed):
    record = typed(DNUP + "Variation: Ada rotates, Bo plays 2/5  # Safer\nvariation: rotate #Or")
    lines = ((dnup.Rotate(), dnup.parse_move("play 2/5")), (dnup.Rotate(),))
    assert record.notes == {4: dnup.Note("Safer\nOr", lines)}


@pytest.mark.parametrize(
    ("line", "reason", "seat"),
    [
        ("Ada resigns", "resigned", 0),
        ("5. Cy resigned.", "resigned", 2),
        ("2: resign", "resigned", 2),
        ("resigns", "resigned", 1),
        ("Cy runs out of time", "timeout", 2),
        ("Ada - timeout", "timeout", 0),
        ("Game abandoned", "abandoned", None),
    ],
)
def test_an_ending_is_typed_in_words(line, reason, seat, typed):
    assert typed(DNUP + line) == dnup.parse_record(DNUP).end(reason, seat=seat)


@pytest.mark.parametrize(
    "name", ["Ada", "Bo", "Bet", "Names", "Game", "Deal", "Seat", "Known", "1"]
)
def test_an_ending_is_saved_whatever_the_name(name, tmp_path):
    record = dnup.Record(RECORD.start, names=[name, "Bo", "Cy"])
    for reason in ("resigned", "timeout"):
        check_saved(record.end(reason, seat=0), tmp_path)
    assert "\nCy resigns\n" in str(record.end("resigned", seat=2))


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (DNUP + "Ada resigns\nBo rotates", "line 11: no move can follow the ending on line 10"),
        (DNUP + "Ada resigns\nBo resigns", "line 11: a record has one ending at most"),
        (DNUP + "Di resigns", "line 10: 'di' is no seat's"),
        (DNUP + "Ada resings", "line 10: .* is 'resigns' meant"),
        (DNUP + "Ada resigns\nresult: Bo won", "line 11: the result says that seat 1 won"),
        (DNUP + "variation: play 9/1 9/2", "line 10: seat 0 has no"),
        (DNUP + "variation: Bo rotates", "line 10: it is seat 0's turn"),
        (LUZ + "variation: play green[0] G6", "line 13: .* shows G7, not G6"),
        (DNUP + "variation: be bold", "line 10: a variation lists moves"),
        ("variation: rotate\n" + DNUP, "line 1: a variation must follow the move"),
    ],
    ids=lambda text: text[-20:],
)
def test_a_bad_ending_or_variation_is_named_with_its_line(text, error):
    with pytest.raises(dnup.ParseError, match=error):
        dnup.parse_record(text)


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"tags": {"a": 1}}, "tags: the tag 'a' must be a str"),
        ({"notes": [{"number": 5, "text": "x"}]}, r"notes\[0\]: there is no number 5"),
        ({"notes": [{"number": 1, "text": "x"}] * 2}, r"notes\[1\]: an earlier note"),
        ({"notes": [{"number": 1, "text": "", "variations": [[]]}]}, "needs a move"),
        (
            {"notes": [{"number": 1, "text": "", "variations": [["take 1"]]}]},
            r"variations\[0\]\[0\]",
        ),
        ({"ending": {"reason": "resigned"}}, "ending: the field 'seat' is missing"),
        ({"ending": {"reason": "abandoned", "seat": 1}}, "ending: .* has no seat"),
    ],
    ids=str,
)
def test_a_bad_note_in_json_is_named_with_its_field(change, error):
    with pytest.raises(dnup.ParseError, match=error):
        dnup.from_data(dnup.to_data(RECORD) | {"version": 2} | change, dnup.Record)


# Deals that nobody made


@both_games
def test_no_invented_deal_reaches_a_file_or_a_seat(game, tmp_path):
    record = typed_round(game)
    assert record.awaits_deal and not record.undo().awaits_deal
    assert record.undo().apply(record.moves[-1]).awaits_deal
    for each in (record, record.end("abandoned"), record.annotate(1, "x")):
        check_saved(each, tmp_path)
        data = dnup.to_data(each)
        assert "deal 2" not in str(each) and "seed" not in str(each)
        assert data["deals"] == [] and "seed" not in data
        seen = each.seen_by(0)
        assert seen.view.awaits_deal and seen.view.round == 1 and "deal 2" not in str(seen)
        assert [*seen.events()] == [*each.events()]
    with pytest.raises(dnup.InvalidValueError, match="past the end of round 1"):
        line = [record.moves[-1], record.state.legal_moves()[0]]
        record.annotate(len(record.moves), "", variations=[line])


@both_games
def test_a_typed_game_that_was_saved_in_mid_round_still_waits(game):
    record = typed_round(game)
    for text in (str(record.undo()), json.dumps(dnup.to_data(record.undo()))):
        resumed = dnup.parse_record(text).apply(record.moves[-1])
        assert resumed.awaits_deal and str(resumed) == str(record)


@both_games
def test_a_move_or_a_deal_settles_it(game, tmp_path):
    record, hands = typed_round(game).annotate(1, "kept"), game.new_game(3, seed=9).hands
    moved = record.apply(record.state.legal_moves()[0])
    for settled in (record.with_deal(hands), record.with_deal(record.state.hands), moved):
        assert not settled.awaits_deal and settled.seen_by(0).view.round == 2
        assert "deal 2" in str(settled) and texts(settled) == {1: "kept"}
        check_saved(settled, tmp_path)
    assert not dnup.parse_record(f"seed: 1\n{record}").awaits_deal


@both_games
def test_a_typed_game_that_starts_later_or_is_dealt_anew_still_waits(game, tmp_path):
    record = typed_round(game)
    lines = [line for line in str(record).splitlines() if not line.startswith("result")]
    later = dnup.parse_record("\n".join([*lines[:-4], "start here", *lines[-4:]]))
    hands = (" ".join(map(str, hand)) for hand in game.new_game(3, seed=2).hands)
    anew = dnup.parse_record("\n".join(["players: 3", *hands])).with_deal(record.start.hands)
    for move in record.moves:
        anew = anew.apply(move)
    for each in (later, anew):
        assert each.awaits_deal and "deal 2" not in str(each)
        check_saved(each, tmp_path)


# LUZ's rules, and a position on one line


@pytest.mark.parametrize("count", [3, pytest.param(20, marks=pytest.mark.full)])
def test_house_rules_hold_in_every_form(count, tmp_path):
    rng = random.Random(0)
    for seed in range(count):
        size, trump = rng.randint(1, 4), rng.choice([None, *luz.Color])
        rules = luz.Rules(rng.randint(1, 5), trump, rng.randint(0, 9), size, rng.choice([None, 4]))
        record = played(luz.new_game(3 + seed % 3, seed=seed, rules=rules))
        middle = played(record.start, rng.randrange(len(record.moves))).state
        for value in (record, played(middle, 3), played(middle, 9).seen_by(1), sheet_of(record)):
            check_saved(value, tmp_path)
        for value in (middle, middle.view(0), middle.public_view()):
            data = dnup.to_data(value)
            assert data["version"] == 2 and dnup.from_data(data, type(value)) == value


def test_house_rules_are_typed_as_settings(typed):
    top = "players: A, B, C\nRounds 2\ntrump: None\npenalty = 3\nhand_size: 3\nhighest: 4\n"
    assert typed(top + "deal 1\nA: R1 R2 R3\nB: Y1 Y2 Y3\nC: G1 G2 G3").start.rules == HOUSE_RULES
    assert typed(top + "1. bets 1 1 1, tricks 3 0 0").scores == (-6, -3, -3)
    assert typed(f"Trump: Red\n{LUZ}").start.rules.trump is luz.Color.RED
    for line, error in [("trump: pink", "or none, not 'pink'"), ("highest: 2", "too few")]:
        with pytest.raises(dnup.ParseError, match=f"line 1: .*{error}"):
            typed(f"{line}\n{LUZ}")


@pytest.mark.parametrize("name", ["dnup-position", "luz-position", "luz-endgame"])
def test_a_record_may_start_from_a_line(name, typed):
    start = (SAMPLES | NEW_SAMPLES)[name]().start
    move, seat = start.legal_moves()[0], (start.to_move + 1) % start.players
    record = typed(f"position: {dnup.to_line(start)}\n{move} # First")
    assert (record.start.key, record.moves, texts(record)) == (start.key, (move,), {1: "First"})
    assert typed(f"position: {dnup.to_line(start.view(seat))}\n{move}") == record.seen_by(seat)
    with pytest.raises(dnup.ParseError, match="line 2: 'start round' has no place"):
        typed(f"position: {dnup.to_line(start)}\nstart round: 1")
