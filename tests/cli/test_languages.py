"""The command's play in French and German, and how it chooses a language."""

import re

import pytest

from dnup._cli.words import tr

ENGLISH = re.compile(r"\b(the|you|your|round|seat|trick|won|played|with|and|move)\b", re.IGNORECASE)


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    tr.language = "en"


@pytest.mark.parametrize("moves", [2, pytest.param(500, marks=pytest.mark.full)])
@pytest.mark.parametrize(
    ("game", "language", "words"),
    [("dnup", "de", ["Du hast", "Endstand"]), ("luz", "fr", ["Vous avez", "Scores finaux"])],
)
def test_a_game_and_its_replay_have_no_english(run, game, language, words, moves):
    answers = ["undo", "help", "rules", "xyz", "take 9", "bet 11", *["1"] * moves]
    played = run(f"play {game} --players 3 --seed 1 --save g.txt --language {language}", answers)
    for ran in played, run(f"replay g.txt --language {language}"):
        assert ran.code == 0 and words[0] in ran.words and (words[1] in ran.words) == (moves > 2)
        assert ENGLISH.findall(ran.out) == []


def test_a_saved_game_is_the_same_in_every_language(run, folder):
    for language in "en", "fr":
        run(f"play --seed 1 --save {language}.txt --language {language}", ["rotate", "1", "quit"])
    assert (folder / "fr.txt").read_text() == (folder / "en.txt").read_text()
    assert "you" in (folder / "fr.txt").read_text()


@pytest.mark.parametrize(
    ("language", "refusal"),
    [
        ("en", "You have no 10/9."),
        ("fr", "Vous n'avez pas de carte 10/9."),
        ("de", "Du hast keine"),
    ],
)
def test_you_are_refused_in_the_second_person(run, language, refusal):
    assert refusal in run(f"play --seed 1 --language {language}", ["play 10/9"]).words


@pytest.mark.parametrize(
    ("variables", "option", "terminal", "prompt"),
    [
        ({"LANG": "fr_CA.UTF-8"}, "", True, "À vous>"),
        ({"LANG": "fr_CA.UTF-8"}, "", False, "Your move>"),
        ({"LANG": "fr_CA.UTF-8"}, "--language DE", True, "Dein Zug>"),
        ({"LANG": "fr_FR", "LC_ALL": "de_AT@euro"}, "", True, "Dein Zug>"),
        ({"LANG": "fr_FR", "LC_MESSAGES": "es_ES"}, "", True, "Your move>"),
        ({"LANG": "es_ES", "LANGUAGE": "es:de:fr"}, "", True, "Dein Zug>"),
        ({"LC_ALL": "C", "LANGUAGE": "de"}, "", True, "Your move>"),
    ],
)
def test_the_locale_counts_only_at_a_terminal(
    run, monkeypatch, variables, option, terminal, prompt
):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert prompt in run(f"play --seed 1 --delay 0 {option}", terminal=terminal).out


@pytest.mark.parametrize("answer", ["jouer", "play"])
def test_the_demo_takes_a_choice_in_either_language(run, answer):
    assert "À vous>" in run("demo dnup --delay 0 --language fr", [answer], terminal=True).out
