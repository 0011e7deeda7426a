"""The command in French and German, and how it chooses a language."""

import re
from functools import cache

import pytest

import dnup
from dnup._cli import play
from dnup._cli.narrator import Narrator
from dnup._cli.words import command_words, tr
from dnup.bots import SearchBot
from tests import catalogs
from tests.cli.test_analyze import save_blunder
from tests.cli.test_follow import HAND, LUZ_DEAL

TABLE = "--names Ada Bo Cy"
FOLLOW = f"{TABLE} --seat Bo --playouts 2"
PROMPT = "help|table|odds|hint|position|fix|undo|save zz/zz|save .|save \0"
SESSIONS = {
    "play --players 3 --seed 4": "undo|help|rules|moves|hint|position|zz|99|7/7|1/11|take 9|take zz"
    "|add 1/5|play 9/9|play 1/5 3/4|save zz/zz|3|undo|1|save|resign",
    "play --players 2 --people Ann Ben --seed 1": "rules|1|1|take 0b|1|1",
    "play luz --players 3 --seed 1 --hand-size 2 --rounds 2": "help|rules|zz|11|y[0]|y7|hint|1"
    "|hint|play zz[0]|r[9]|99|bet 1|undo|1|1|1|1|1|1",
    f"follow {FOLLOW}": f"{PROMPT}|zz|25|77|{HAND.replace('25', '910')}|{HAND}|bo|zz|a|{PROMPT}|a|t"
    "|seat 1 rotates|29|zz|a|a58|a 58 58|58|81 25|81 84|fix 84 75"
    "|fix 84 83|undo|fix 99 11|fix 25 15|t|zz|cy|a|u",
    f"follow luz {FOLLOW}": f"zz|a|r4 4|r9|zz1|r4|r13|{'|'.join(LUZ_DEAL[1:3])}|zz|r|yyyyyyyyyy"
    f"|{LUZ_DEAL[3]}|y2|11|zz|1 2 11|3|4|y3|play zz|play y[9]|play y[0] y9|y99|plays y3|y2|p7"
    f"|play p[2]|plays p6|p6|zz|9|2|r4|y3|fix y2 y1|fix y3 y8|fix r4 p6|{PROMPT}",
    f"score {TABLE}": f"{PROMPT}|zz|c|c|a|a a|c a|c|fix 9|fix 1|a b|u|fix 2|a b|c|zz",
    f"score luz {TABLE} --rounds 1": "fix 1|bo|1 2|1 2 11|1 zz 2|1 2 3|1 1 1|11 0 0|3 3 4|zz|fix 1",
    "analyze game.txt --save": "",
    "replay game.txt": "",
    "analyze --position": "",
}
LINE = "dnup round=1 turn=1 star=0 scores=0,0,0 | 7/1 [4/3] (3/6) | 2/5 | 9/2"
NAMES = {"ada", "al", "ann", "ben", "bo", "cy", "heuristic", "zz", "dnup", "luz"}
NOTATION = {
    "add",
    "bet",
    "play",
    "rotate",
    "take",
    "to",
    "red",
    "yellow",
    "green",
    "blue",
    "purple",
}


def words_in(text):
    return set(re.findall(r"[^\W\d_]{2,}", text.lower()))


@cache
def vocabulary(language):
    texts = (text for m in catalogs.read(language) if m.id for text in catalogs.forms(m.string))
    return words_in(re.sub(r"\{\w+", " ", " ".join(texts))) - NOTATION


def foreign(ran, language):
    """Return the words shown that are in no translation, but for examples, names and echoes."""
    own = re.sub(r"(?m)(?<=\S)> .*|^ *(dnup|luz) (view=|\w+ --resume|analyze ).*", "", ran.out)
    text = " ".join(own.split())
    for quoted in "take 1b", "dnup analyze":
        text = text.replace(quoted, "")
    text = re.sub(r"(?<!\w)'[^']*'|\S+\.txt|\(E[A-Z]+\)|rry\w*", "", text)
    text = text.replace("niedrigste", " niedrigste")  # German joins it to an ordinal.
    return words_in(text) - vocabulary(language) - NAMES


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    tr.language = "en"


@pytest.mark.parametrize("language", ["fr", pytest.param("de", marks=pytest.mark.full)])
@pytest.mark.parametrize("command", SESSIONS)
def test_a_session_with_slips_has_no_english(run, monkeypatch, command, language):
    monkeypatch.setattr(play, "_HINTER", SearchBot(playouts=2))
    save_blunder(["7/1 7/3", "2/5", "4/6 8/1"])
    record = dnup.load("game.txt").annotate(1, "zz", variations=[[dnup.parse_move("play 7/1")]])
    record.with_tags({"title": "zz", "event": "zz"}).save("game.txt")
    words = [*command.split(), *[LINE] * command.endswith("--position"), "--language", language]
    ran = run(words, SESSIONS[command].split("|"))
    assert (ran.code, ran.err) == (0, "") and len(ran.out) > 200
    assert foreign(ran, language) == set()


@pytest.mark.parametrize(
    ("method", "english"),
    [("cause", lambda _, error: str(error)), ("move", lambda _, move: str(move))],
)
def test_an_english_refusal_or_move_would_be_found(run, monkeypatch, method, english):
    monkeypatch.setattr(Narrator, method, english)
    assert foreign(run("play --players 3 --seed 4 --language fr", ["zz"]), "fr")


@pytest.mark.full
@pytest.mark.parametrize(("game", "language"), [("dnup", "de"), ("luz", "fr")])
def test_a_whole_game_and_its_replay_have_no_english(run, game, language):
    played = run(
        f"play {game} --players 3 --seed 1 --save g.txt --language {language}", ["1"] * 500
    )
    for ran in played, run(f"replay g.txt --language {language}"):
        assert foreign(ran, language) == set()
    assert dnup.load("g.txt").is_over


@pytest.mark.full
def test_the_wait_for_the_kernel_is_announced_in_the_players_language(run, caplog):
    from dnup._kernel.compiler import _say_once_that_it_compiles

    run("play --seed 1 --language de", [_say_once_that_it_compiles.__wrapped__])
    assert caplog.messages and words_in(*caplog.messages) <= vocabulary("de")


def test_a_refused_entry_names_the_player(run):
    ran = run(f"score luz {TABLE} --language fr", ["Bo", "11 2 1"])
    assert re.search(r"refusée : [^>]*Bo[^>]*11", ran.words)


@pytest.mark.parametrize(
    ("language", "typed"),
    [("fr", "aide|REGLES|annuler|quitter"), ("de", "hilfe|regeln|zurück|beenden")],
)
def test_commands_and_the_menus_moves_are_typed_in_the_players_words(run, language, typed):
    label = dnup.Rotate().describe(language=language)
    command = f"play --players 3 --seed 4 --language {language} --save"
    own = run(f"{command} a.txt", ["3", label, *typed.split("|"), "1"])
    english = run(f"{command} b.txt", ["3", "rotate", "help", "rules", "undo", "quit", "1"])
    assert dnup.load("a.txt") == dnup.load("b.txt") and len(dnup.load("a.txt").moves) == 3
    assert own.out.count("\n") == english.out.count("\n")
    assert len({*command_words().values()}) == len(command_words())


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        ("fr", ["rouge 1 jaune 2", "2 vert, 1 bleu", "2 vert"]),
        ("de", ["rot 1 y2", "Grün 2 b1", "grün2"]),
    ],
)
def test_colours_are_typed_in_the_players_words(run, language, typed):
    *hands, card = typed
    table = f"luz --players 3 --hand-size 2 --language {language}"
    run(f"follow {table} --no-advice", ["2", *hands, "pp", "0 0 0", card])
    view = dnup.load_seat("luz-seat.txt").view
    assert [*map(str, [*view.others[1], *view.others[2], *view.trick])] == ["R1", "Y2", "B1", "G2"]
    own = re.search(r"\w+\[0\]", run(f"play {table} --seed 1").out)[0]
    run(f"play {table} --seed 1 --save g.txt", ["0", own])
    assert len(dnup.load("g.txt").moves) > 3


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
