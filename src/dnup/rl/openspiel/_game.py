"""OpenSpiel's game, state and observer: the parameters, and what ends a game and what it pays."""

from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Any, ClassVar, NoReturn, SupportsIndex

import attrs
import numpy as np
import pyspiel

from dnup import Card, luz, parse_cards
from dnup._core import checks
from dnup._core.errors import InvalidValueError
from dnup._core.game import GameName
from dnup._core.words import spaced
from dnup._encoding.encoding import CODECS, Encoding, codec_of, one_of
from dnup.rl._episodes import MAX_MOVES, Task
from dnup.rl.openspiel._transcript import DEALERS, Transcript

_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
_COMMON = {"players": 4, "one_round": False, "reward": "win", "max_moves": MAX_MOVES}
_NONE = "none"
_COLORS = {str(color): color for color in luz.Color}


def _parameters(rules: Any) -> dict[str, int | str]:
    """Return each option as OpenSpiel can hold it: a flag, a number or text, always of one type."""
    written: dict[str, int | str] = {}
    for field in attrs.fields(type(rules)):
        value = getattr(rules, field.name)
        if field.type in (bool, int, int | None):
            written[field.name] = 0 if value is None else value
        else:
            text = spaced(value) if isinstance(value, tuple) else str(value)
            written[field.name] = _NONE if value is None else text
    return written


def _option(field: "attrs.Attribute[Any]", given: Any) -> object:
    """Return what a parameter means, for the rules to check."""
    if field.type in (bool, int):
        return given
    if field.type == int | None:
        return given or None
    if field.type == luz.Color | None:
        return _COLORS.get(one_of(given.lower(), field.name, *_COLORS, _NONE))
    cards = None if given.lower() == _NONE else parse_cards(given)
    return cards[0] if field.type is Card and cards and len(cards) == 1 else cards


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """One of the games, with its parameters."""

    NAME: ClassVar[GameName]

    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        kind = CODECS[self.NAME].rules_type
        given = {**_COMMON, **_parameters(kind()), **(params or {})}
        rules = kind(**{each.name: _option(each, given[each.name]) for each in attrs.fields(kind)})
        encoding = Encoding(self.NAME, given["players"], rules=rules)
        task = Task(encoding, given["reward"], given["max_moves"])
        one_round = checks.flag(given["one_round"], "one_round")
        dealer = DEALERS[self.NAME](encoding)
        is_zero_sum = task.reward == "win"
        info = pyspiel.GameInfo(
            num_distinct_actions=encoding.action_count,
            max_chance_outcomes=len(encoding.cards),
            num_players=encoding.players,
            min_utility=task.range[0],
            max_utility=task.range[1],
            utility_sum=0.0 if is_zero_sum else None,
            max_game_length=min(task.max_moves, dealer.longest(one_round)),
        )
        # A deck is written anew, since a comma in it would break the game's own string.
        super().__init__(self.game_type(is_zero_sum), info, given | _parameters(rules))
        self._task, self._one_round = task, one_round
        self._opening = Transcript(dealer, codec_of(encoding).new_game(0))

    @classmethod
    def game_type(cls, is_zero_sum: bool = True) -> Any:
        """Return what OpenSpiel's algorithms ask about a game."""
        kind, game = pyspiel.GameType, CODECS[cls.NAME].game
        return kind(
            short_name=f"python_{game.name}",
            long_name=f"Python {game.title}",
            dynamics=kind.Dynamics.SEQUENTIAL,
            chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC,
            information=kind.Information.IMPERFECT_INFORMATION,
            utility=kind.Utility.ZERO_SUM if is_zero_sum else kind.Utility.GENERAL_SUM,
            reward_model=kind.RewardModel.TERMINAL,
            max_num_players=max(game.seats),
            min_num_players=min(game.seats),
            provides_information_state_string=True,
            provides_information_state_tensor=False,
            provides_observation_string=True,
            provides_observation_tensor=True,
            parameter_specification={**_COMMON, **_parameters(CODECS[cls.NAME].rules_type())},
        )

    @property
    def encoding(self) -> Encoding:
        """What the observation tensor and the actions mean."""
        return self._task.encoding

    def new_initial_state(self) -> "SpielState":
        """Return a state before the first card is dealt."""
        return SpielState(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "Observer":
        """Return an observer for one seat or for a spectator, with or without perfect recall."""
        if isinstance(iig_obs_type, Mapping):  # Given no type, OpenSpiel passes the rest first.
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise InvalidValueError(f"an observer takes no parameters, not {checks.quote(params)}")
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        is_seated = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise InvalidValueError("an observer sees the secrets of one seat or of none")
        return Observer(self.encoding, is_seated, kind.public_info, kind.perfect_recall)

    def __reduce__(self) -> tuple[object, ...]:
        return _loaded, (self.get_type().short_name, self.get_parameters())


def _loaded(name: str, params: Mapping[str, Any]) -> Any:
    """Load a game. Unpickling this function registers the games; stored pickles name it."""
    return pyspiel.load_game(name, params)


class SpielState(pyspiel.State):  # type: ignore[misc]
    """A history of either game."""

    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        self._task, self._one_round, self._transcript = game._task, game._one_round, game._opening
        self._player = _CHANCE

    @property
    def game_state(self) -> Any:
        """The engine's state, or ``None`` between rounds. Chance, not its seed, deals the next."""
        return self._transcript.state if self._transcript.is_dealt else None

    def current_player(self) -> int:
        return self._player

    def _is_decided(self) -> bool:
        """Say whether the game, or its only round, was played to the end."""
        state = self._transcript.state
        return bool(state.is_over or (self._one_round and state.round > 1))

    def is_terminal(self) -> bool:
        return self._player == _TERMINAL

    def returns(self) -> list[float]:
        scores, winner = self._transcript.state.scores, self._transcript.state.winner
        if not self.is_terminal():
            return [0.0] * len(scores)
        # The best scores of a single round share its win.
        best = [seat for seat, score in enumerate(scores) if score == max(scores)]
        winners, decided = best if winner is None else [winner], self._is_decided()
        return [
            self._task.earned(float(score), (decided and seat in winners) / len(winners), decided)
            for seat, score in enumerate(scores)
        ]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        if self.current_player() != _CHANCE:
            raise InvalidValueError("this is not a chance node")
        return self._transcript.dealer.odds(self._transcript.drawn)

    def _legal_actions(self, player: int) -> list[int]:
        actions = codec_of(self._task.encoding).actions[player]
        return actions.mask(self._transcript.state.legal_moves()).nonzero()[0].tolist()

    def _apply_action(self, action: int) -> None:
        if self.is_terminal():
            raise InvalidValueError("the game has ended, so no action is legal")
        past = self._transcript
        now = past.after_card(action) if self._player == _CHANCE else past.after_move(action)
        self._transcript, self._player = now, now.state.to_move if now.is_dealt else _CHANCE
        if now.moves >= self._task.max_moves or self._is_decided():
            self._player = _TERMINAL

    def _action_to_string(self, player: int, action: int) -> str:
        if player == _CHANCE:
            return f"deal {self._transcript.dealer.card(action)}"
        return str(codec_of(self._task.encoding).actions[self._checked_seat(player)].move(action))

    def information_state_tensor(self, player: int | None = None) -> NoReturn:
        """Refuse, where OpenSpiel would return an empty list."""
        raise InvalidValueError(
            "a history has no fixed size, so there is no information-state tensor: "
            "use observation_tensor or information_state_string"
        )

    def resample_from_infostate(
        self, player_id: SupportsIndex, probability_sampler: Callable[[], float]
    ) -> "SpielState":
        """Return a state with a history of its own that the player cannot tell from this one."""
        seat = self._checked_seat(player_id)
        rng = Random(repr([float(probability_sampler()) for _ in range(2)]))
        return _replayed(self.get_game(), self._transcript.resampled(seat, rng))

    def _checked_seat(self, player: SupportsIndex) -> int:
        return checks.integer(player, "player", 0, self._transcript.state.players - 1)

    def __str__(self) -> str:
        return str(self._transcript)

    def __reduce__(self) -> tuple[object, ...]:
        return _replayed, (self.get_game(), self.history())


def _replayed(game: SpielGame, history: Iterable[int]) -> SpielState:
    state = game.new_initial_state()
    for action in history:
        state.apply_action(action)
    return state


class Observer:
    """Strings for a seat or a spectator; and for a seat without recall, the encoding's tensor."""

    def __init__(
        self, encoding: Encoding, is_seated: bool, has_public: bool, has_recall: bool
    ) -> None:
        self._is_seated, self._has_public, self._has_recall = is_seated, has_public, has_recall
        has_tensor = is_seated and has_public and not has_recall
        self.tensor = np.zeros(encoding.observation_size, np.float32) if has_tensor else None
        self.dict = {} if self.tensor is None else {"observation": self.tensor}

    def set_from(self, state: SpielState, player: int) -> None:
        """Fill ``tensor``. Between rounds it has the scores alone."""
        if self.tensor is not None:
            codec, transcript = codec_of(state._task.encoding), state._transcript
            self.tensor[:] = codec.observe(transcript.state.view(state._checked_seat(player)))
            if not transcript.is_dealt:
                scores = codec.fields["scores"]
                self.tensor[: scores.start] = self.tensor[scores.stop :] = 0

    def string_from(self, state: SpielState, player: int) -> str:
        """Return the information state, or without recall the observation."""
        seat = state._checked_seat(player) if self._is_seated else None
        transcript = state._transcript
        if not self._has_public:
            return "" if seat is None else transcript.secrets(seat, self._has_recall)
        return transcript.recalled(seat) if self._has_recall else transcript.described(seat)


def register() -> None:
    """Make ``pyspiel.load_game`` know every game that has a dealer."""
    for name in DEALERS:
        game: Any = type(f"{name.title()}Game", (SpielGame,), {"NAME": name})
        pyspiel.register_game(game.game_type(), game)
