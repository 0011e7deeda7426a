"""Refusals as data, and refusals, events and tables in each language."""

import inspect
import json
import pickle
import re

import jsonschema
import pytest

import dnup
from dnup import luz
from tests.dnup_game import test_following as following
from tests.dnup_game import test_illegal_moves as illegal
from tests.helpers import after, game_of, position, run_python
from tests.luz import test_bad_input as luz_illegal
from tests.luz import test_following as luz_following

NAMES = ["Ada", "Bo", "Cy", "Di", "Eli"]
SCHEMA = jsonschema.Draft202012Validator(dnup.json_schema())


def refused(attempt, move, **options):
    move = game_of(attempt.__self__).parse_move(move) if isinstance(move, str) else move
    try:
        attempt(move, **options)
    except dnup.IllegalMoveError as error:
        return error
    raise AssertionError(f"{move} was allowed")


ERRORS = [
    *(refused(state.apply, move) for state, move, *_ in [*illegal.CASES, *luz_illegal.CASES]),
    *(refused(view.after, move) for view, move, *_ in following.CASES),
    *(
        refused(view.after, f"play {play}", shown=card and luz.parse_cards(card)[0])
        for view, play, card, *_ in luz_following.CASES
    ),
    refused(illegal.FOUR.view(2).check, "rotate"),
    refused(luz_illegal.BETTING.view(2).check, "bet 1"),
]


def test_a_reason_documents_each_of_its_details():
    assert {error.reason for error in ERRORS} == {*dnup.Reason, *luz.Reason}
    sources = {kind: inspect.getsource(kind) for kind in (dnup.Reason, luz.Reason)}
    for error in ERRORS:
        source = sources[type(error.reason)]
        said = re.search(rf'\b{error.reason.name} = .*\n *"""((?s:.*?))"""', source)[1]
        assert set(re.findall(r"``([a-z_]+)``", said)) == set(error.details), error.reason


def test_a_refusal_keeps_its_details_in_a_pickle_and_as_json():
    for error in ERRORS:
        twin = pickle.loads(pickle.dumps(error))
        assert (twin.reason, twin.args, twin.details) == (error.reason, error.args, error.details)
        assert twin.describe(NAMES, language="de") == error.describe(NAMES, language="de")
        data = dnup.to_data(error)
        assert json.loads(json.dumps(data)) == data and set(data["details"]) == set(error.details)
        SCHEMA.validate(data)


def test_the_details_are_the_facts_of_the_message():
    error = refused(illegal.FOUR.apply, "add 5/1 to 2")
    facts = {"size": 2, "value": 6, "owner": 2, "zone": None}
    assert error.details == {"card": dnup.Card(5, 1), **facts}
    assert dnup.to_data(error) == {
        "type": "illegal_move",
        "reason": "wrong_value",
        "message": "5/1 shows 5, so it cannot join the two 6s in front of seat 2",
        "details": {"card": "5/1", **facts},
    }
    error = refused(luz_illegal.FOLLOWING.apply, "play red[0]")
    assert error.details["led"] is luz.Color.BLUE
    assert dnup.to_data(error)["details"] == {"seat": 1, "led": "blue"}
    with pytest.raises(TypeError):
        error.details["seat"] = 0


@pytest.mark.parametrize("language", dnup.LANGUAGES)
def test_every_refusal_is_a_sentence_in_each_language_and_person(language):
    for error in ERRORS:
        for you in None, 0, 1, 2:
            said = error.describe(NAMES, language=language, you=you)
            assert said.endswith(".") and not said[0].islower() and not set(said) & set("{|}*")
            assert you is None or NAMES[you] not in said
            assert (said == error.describe(NAMES, you=you)) == (language == "en")


def test_a_message_of_one_s_own_has_no_details_and_keeps_its_words():
    error = dnup.IllegalMoveError(dnup.Reason.NO_SET, "seat 1 has none, nor has seat 7")
    assert error.details == {} and SCHEMA.is_valid(dnup.to_data(error))
    assert error.describe(NAMES, language="fr") == "Seat 1 has none, nor has seat 7."


# fmt: off
SENTENCES = [
    (refused(illegal.FOUR.apply, "add 3/4 to 1"), 2,
     "That would make two 3s, and a pair must beat the two 6s in front of you.",
     "Cela ferait deux 3, et une paire doit battre les deux 6 devant vous.",
     "Das ergäbe zwei 3er, und ein Paar muss die zwei 6er vor dir überbieten."),
    (refused(illegal.TWO.apply, "play 3/4"), None,
     "A single must beat the 7 in front of Ada, in zone a.",
     "Une carte seule doit battre le 7 devant Ada en zone a.",
     "Eine einzelne Karte muss die 7 vor Ada in Bereich a überbieten."),
    (refused(illegal.FOUR.apply, "play 5/1 5/2 5/2"), 0,
     "You have only one 5/2.", "Vous n'avez qu'une carte 5/2.", "Du hast nur eine Karte 5/2."),
    (refused(position(["1/6 1/6", "8/1"]).apply, "play 1/6 1/6 1/6"), None,
     "Ada has only two 1/6.", "Ada n'a que deux cartes 1/6.", "Ada hat nur zwei Karten 1/6."),
    (refused(illegal.FOUR.view(2).check, "rotate"), 2,
     "It is Ada's turn, not yours.",
     "C'est Ada qui doit jouer, pas vous.",
     "Ada ist am Zug, nicht du."),
    (refused(luz_illegal.LEADING.apply, "play red[2]"), None,
     "Ada has 2 red cards, so the highest is red[1].",
     "Ada a 2 cartes rouges : la plus haute est donc rouge[1].",
     "Ada hat 2 rote Karten, die höchste ist also Rot[1]."),
    (luz.BetPlaced(seat=1, bet=luz.Bet(0)), None,
     "Bo bet 0 tricks.", "Bo a parié 0 pli.", "Bo hat 0 Stiche angesagt."),
    (luz.Played(seat=1, card=luz.Card(luz.Color.GREEN, 7), position=0), 1,
     "You played green 7.", "Vous avez joué le 7 vert.", "Du hast Grün 7 ausgespielt."),
    (dnup.Added(seat=5, card=dnup.Card(5, 1), owner=0, zone=0), 0,
     "Seat 5 added 5/1 to the set in front of you.",
     "La place 5 a ajouté 5/1 à votre série.",
     "Sitz 5 hat 5/1 zu deinem Set hinzugefügt."),
]
# fmt: on


@pytest.mark.parametrize(("told", "you", "en", "fr", "de"), SENTENCES)
def test_words_agree_with_number_gender_and_person(told, you, en, fr, de):
    said = [told.describe(NAMES, language=language, you=you) for language in ("en", "fr", "de")]
    assert said == [en, fr, de]


def test_a_name_stays_as_it_is_written():
    for name in "bo", "{seat}", "a|b *", "seat 1", "you":
        assert dnup.Rotated(seat=0).describe([name], language="de").startswith(f"{name} hat ")
        error = refused(illegal.FOUR.view(2).check, "rotate")
        assert error.describe([name]) == f"It is {name}'s turn, not seat 2's."
    assert refused(illegal.FOUR.apply, "play 3/4").describe(["a"]).startswith("A single")


def test_tables_and_score_sheets_are_translated():
    state = after(position(["9/1 2/4", "8/1", "7/1"]), "play 9/1")
    assert state.view(1).describe(NAMES, language="fr").splitlines()[:2] == [
        "dnup, manche 1 : Bo doit jouer",
        "   place  score  table  main",
    ]
    sheet = luz.ScoreSheet(3, names=["Ada", "", "Cy"]).add_round([luz.Bet(3)] * 3, [3, 3, 4])
    assert [" ".join(line.split()) for line in sheet.describe(language="fr").splitlines()[:2]] == [
        "LUZ, donne 2 : la place 1 doit parier",
        "donne Ada place 1 Cy",
    ]
    assert "-5 (Ansage 3, Stiche 4)" in sheet.describe(language="de")
    assert str(sheet).startswith("LUZ, round 2: seat 1 to bet")


@pytest.mark.parametrize(
    "told", [illegal.FOUR, ERRORS[0], dnup.Rotated(seat=0), dnup.ScoreSheet(2)]
)
def test_an_unknown_language_is_refused(told):
    for language in "es", "../fr", None:
        with pytest.raises(dnup.InvalidValueError, match="one of 'en', 'fr', 'de', not "):
            told.describe(language=language)


def test_you_is_a_seat_s_number():
    for you in "Ada", True:
        with pytest.raises(dnup.InvalidTypeError, match="you must be a seat's number"):
            dnup.Rotated(seat=0).describe(you=you)


def test_english_imports_nothing_for_translating():
    program = "import sys, dnup; str(dnup.new_game(2)); print({'gettext', 'json'} & {*sys.modules})"
    assert run_python("-c", program) == "set()\n"


def test_a_review_spells_out_what_a_terminal_would_obey_in_a_name():
    move = dnup.Rotate()
    facts = {"move": move, "best": move, "value": 0.5, "best_value": 0.5, "is_mistake": False}
    line = dnup.bots.Review(number=1, seat=0, **facts).describe(["A\x1b[2J"])
    assert line == "Move 1, A\\x1b[2J: rotate wins about 50% of games."


def test_an_early_end_is_told_in_a_sentence():
    endings = dnup.Ending("resigned", 1), dnup.Ending("timeout", 0), dnup.Ending("abandoned", None)
    assert [*map(str, endings)] == [
        "Seat 1 resigned.",
        "Seat 0 ran out of time.",
        "The game was abandoned.",
    ]
    assert endings[0].describe(NAMES, language="de", you=1) == "Du hast aufgegeben."


def test_a_review_names_a_better_move():
    moves = {"move": luz.Bet(1), "best": luz.Bet(2), "value": 0.25, "best_value": 0.5}
    review = dnup.bots.Review(number=1, seat=0, is_mistake=True, **moves)
    assert str(review).endswith("25% of games. Better: bet 2 wins about 50%.")
