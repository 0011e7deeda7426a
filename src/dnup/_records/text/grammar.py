"""The kinds of line that the text form has, in the words of all the games together."""

import re
from functools import lru_cache

from dnup._core.game import Game
from dnup._games.registry import GAMES
from dnup._records.text import habits
from dnup._records.text.games import form_for

_SETTINGS = ("format", "game", "players", "seed", "result", "start round", "start scores")
_ALIASES = {"version": "format", "format version": "format"}

_VALUE = "(?: ?[:=] ?| |$)(.*)"
NAME = re.compile(r"name[\s_-]*([0-9]{1,9})(?:\s*+[:=\uff1a]|\s)(.*)", re.IGNORECASE)
NAMES = re.compile(r"(?:names|(players))(?:\s*+[:=,;\uff1a]|\s)(.*)", re.IGNORECASE)
HEADING = re.compile(r"(deal|round|position)(?: ?:? ?([0-9]{1,16})(?![0-9]| ?/))?(?: ?: ?| |$)(.*)")
SEEN_BY = re.compile(r"(?:seen[ _-]?by(?: ?[:=] ?| )|(?:my )?seat ?[:=] ?+(?!\S*[0-9][ /]))(.+)")
SCORE_SHEET = re.compile("score[ _-]?sheet:?")
ROW = re.compile(
    r"(?:(?:deal|round) ?([0-9]{1,9})[ :.,;)-]++|([0-9]{1,9})[ :.,;)]++(?!players))(.+)"
)
_FIRST_ROW = re.compile("1[:.)] .+")
PLAYER_COUNT = re.compile("([0-9]+) players")
_LABEL = r"([^:=]{1,200}?) ?[:=] ?"
_NUMBERING = r"(?:[0-9]{1,9}[.)] ?|[-*] )?"
# Who moves is said before a colon, or else not at all, or else by the words before the verb.
_MOVER = rf"(?:{_LABEL}||([^:=]{{1,200}}?) (?:- )?)"
HAND = re.compile(rf"(?:{_LABEL}|((?:seat |hand )[0-9]{{1,9}}) )?(.*)")


class Grammar:
    """The words of all the games together, in a whole record or in any other text."""

    def __init__(self, *games: Game, is_whole: bool) -> None:
        self.forms = [*map(form_for, games)]
        self.most_players = max(game.seats[-1] for game in games)
        settings = [*_SETTINGS, *(key for form in self.forms for key in form.settings(is_whole))]
        verbs = [word for game in games for word in game.moves]
        self.words = [*settings, *verbs, "name", "deal", "position", "seen by"]
        self.cards = {form.game.title: form.example for form in self.forms if form.example}

        keys = {key: key for key in settings} | _ALIASES
        keys |= {alias: key for form in self.forms for alias, key in form.aliases.items()}
        self.canonical = {typed.replace(" ", ""): key for typed, key in keys.items()}
        key = "|".join(sorted(keys, key=len, reverse=True)).replace(" ", "[ _-]?")
        self.setting = re.compile(f"({key}){_VALUE}")
        placed = "|".join(word for form in self.forms for word in form.placed_settings)
        self.placed = re.compile(f"({placed}) ?([0-9]{{1,9}}) ?([ab]?){_VALUE}")

        verb, verb_end = "|".join(dict.fromkeys(verbs)), "s?(?![a-z]| ?:)"
        self.move = re.compile(f"{_NUMBERING}{_MOVER}({verb}){verb_end}(.*)")
        self.next_move = re.compile(f";|,(?=(?:[^,;]{{0,200}}[: ])?(?:{verb}){verb_end})")

    def move_in(self, text: str) -> re.Match[str] | None:
        """Match a move, with or without the number or bullet that lists it."""
        counter = habits.COUNTER.match(text)
        return self.move.fullmatch(text) or (counter and self.move.fullmatch(text, counter.end()))

    def is_title(self, text: str) -> bool:
        """Say whether a line says nothing that the format knows, and looks like no attempt to."""
        if setting := self.setting.fullmatch(text):
            is_known = setting[1] != "game" or setting[2] in GAMES
        else:
            patterns = (HEADING, SEEN_BY, SCORE_SHEET, PLAYER_COUNT, _FIRST_ROW)
            is_known = (
                text in (*GAMES, "end", "moves")
                or any(pattern.fullmatch(text) for pattern in patterns)
                or any(form.is_hand(text) for form in self.forms)
            )
        return not (is_known or self.move_in(text)) and habits.is_title(text, self.words)


grammar_of = lru_cache(maxsize=2)(Grammar)
