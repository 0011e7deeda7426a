"""OpenSpiel's game, state and observer, each a thin shell round a transcript."""

from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Any, ClassVar, SupportsIndex

import numpy as np
import pyspiel

from dnup._core import checks
from dnup._core.errors import InvalidValueError
from dnup._games.dnup.cards import PLAYERS
from dnup._games.dnup.options import DEFAULT_RULES, Rules
from dnup._games.luz.cards import HAND_SIZE, HIGHEST_VALUE
from dnup._games.luz.scoring import ROUNDS
from dnup.rl._encoding import Encoding, Game
from dnup.rl._terms import MAX_MOVES, Terms
from dnup.rl._transcript import Transcript

_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
_COMMON = {"players": 4, "one_round": False, "reward": "win", "max_moves": MAX_MOVES}


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """One of the games, with its parameters."""

    GAME: ClassVar[Game]
    TITLE: ClassVar[str]
    SEATS: ClassVar[Iterable[int]]
    DEFAULTS: ClassVar[Mapping[str, Any]]

    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        given = {**self.DEFAULTS, **(params or {})}
        encoding = Encoding(self.GAME, given["players"], rules=self._rules(given))
        terms = Terms(encoding, given["reward"], given["max_moves"])
        opening = Transcript.opening(terms, checks.flag(given["one_round"], "one_round"))
        is_zero_sum = terms.reward == "win"
        info = pyspiel.GameInfo(
            num_distinct_actions=encoding.action_count,
            max_chance_outcomes=len(encoding.cards),
            num_players=encoding.players,
            min_utility=terms.range[0],
            max_utility=terms.range[1],
            utility_sum=0.0 if is_zero_sum else None,
            max_game_length=min(terms.max_moves, self._longest(opening)),
        )
        super().__init__(self.game_type(is_zero_sum), info, given)
        self._opening = opening

    @classmethod
    def game_type(cls, is_zero_sum: bool = True) -> Any:
        """Return what OpenSpiel's algorithms ask about a game."""
        kind = pyspiel.GameType
        return kind(
            short_name=f"python_{cls.GAME}",
            long_name=f"Python {cls.TITLE}",
            dynamics=kind.Dynamics.SEQUENTIAL,
            chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC,
            information=kind.Information.IMPERFECT_INFORMATION,
            utility=kind.Utility.ZERO_SUM if is_zero_sum else kind.Utility.GENERAL_SUM,
            reward_model=kind.RewardModel.TERMINAL,
            max_num_players=max(cls.SEATS),
            min_num_players=min(cls.SEATS),
            provides_information_state_string=True,
            provides_information_state_tensor=False,
            provides_observation_string=True,
            provides_observation_tensor=True,
            parameter_specification=dict(cls.DEFAULTS),
        )

    def _rules(self, given: Mapping[str, Any]) -> Rules | None:
        return None

    def _longest(self, opening: Transcript) -> int:
        return opening.terms.max_moves

    @property
    def encoding(self) -> Encoding:
        """What the observation tensor and the actions mean."""
        return self._opening.terms.encoding

    def new_initial_state(self) -> "SpielState":
        """Return a state before the first card is dealt."""
        return SpielState(self, self._opening)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "Observer":
        """Return an observer for one seat or for a spectator, with or without perfect recall."""
        if isinstance(iig_obs_type, Mapping):  # Given no type, OpenSpiel passes the rest first.
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise InvalidValueError(f"an observer takes no parameters, not {checks.quote(params)}")
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if not kind.public_info or kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise InvalidValueError(
                "an observer sees all that is public, and the secrets of one seat or of none"
            )
        is_seated = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        return Observer(self.encoding, is_seated, kind.perfect_recall)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.get_parameters(),)


class DnupGame(SpielGame):
    """``python_dnup``."""

    GAME, TITLE, SEATS = "dnup", "dnup", PLAYERS
    DEFAULTS = _COMMON | {
        "target_score": DEFAULT_RULES.target_score,
        "finish_round": DEFAULT_RULES.finish_round,
    }

    def _rules(self, given: Mapping[str, Any]) -> Rules:
        return Rules(target_score=given["target_score"], finish_round=given["finish_round"])


class LuzGame(SpielGame):
    """``python_luz``."""

    GAME, TITLE, SEATS = "luz", "LUZ", HIGHEST_VALUE
    DEFAULTS = _COMMON

    def _longest(self, opening: Transcript) -> int:
        rounds = 1 if opening.one_round else ROUNDS
        return rounds * opening.terms.encoding.players * (1 + HAND_SIZE)


class SpielState(pyspiel.State):  # type: ignore[misc]
    """A history of either game."""

    def __init__(self, game: SpielGame, transcript: Transcript) -> None:
        super().__init__(game)
        self._transcript = transcript

    @property
    def game_state(self) -> Any:
        """The engine's state, or ``None`` between rounds. Chance, not its seed, deals the next."""
        return self._transcript.state if self._transcript.is_dealt else None

    def current_player(self) -> int:
        transcript = self._transcript
        if transcript.has_ended:
            return _TERMINAL
        return int(transcript.state.to_move) if transcript.is_dealt else _CHANCE

    def is_terminal(self) -> bool:
        return self._transcript.has_ended

    def returns(self) -> list[float]:
        return self._transcript.returns()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        if self.current_player() != _CHANCE:
            raise InvalidValueError("this is not a chance node")
        return self._transcript.dealer.odds(self._transcript.drawn)

    def _legal_actions(self, player: int) -> list[int]:
        return self._transcript.legal_actions()

    def _apply_action(self, action: int) -> None:
        self._transcript = self._transcript.after(action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == _CHANCE:
            return f"deal {self._transcript.card(action)}"
        return str(self._transcript.move(self._checked_seat(player), action))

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

    def __init__(self, encoding: Encoding, is_seated: bool, has_recall: bool) -> None:
        self._is_seated, self._has_recall = is_seated, has_recall
        has_tensor = is_seated and not has_recall
        self.tensor = np.zeros(encoding.observation_size, np.float32) if has_tensor else None
        self.dict = {} if self.tensor is None else {"observation": self.tensor}

    def set_from(self, state: SpielState, player: int) -> None:
        """Fill ``tensor``."""
        if self.tensor is not None:
            self.tensor[:] = state._transcript.observed(state._checked_seat(player))

    def string_from(self, state: SpielState, player: int) -> str:
        """Return the information state, or without recall the observation."""
        seat = state._checked_seat(player) if self._is_seated else None
        transcript = state._transcript
        return transcript.recalled(seat) if self._has_recall else transcript.described(seat)


def register() -> None:
    """Make ``pyspiel.load_game`` know both games."""
    for game in (DnupGame, LuzGame):
        pyspiel.register_game(game.game_type(), game)
