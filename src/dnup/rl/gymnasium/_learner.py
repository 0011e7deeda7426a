"""The Gymnasium environment: one learner against bots."""

from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from typing import Any, ParamSpec, SupportsIndex, TypeVar

import gymnasium
import numpy as np
from numpy.typing import NDArray

from dnup._core import checks
from dnup._core.errors import IllegalMoveError, InvalidValueError
from dnup._core.protocols import GameState
from dnup._core.values import GameEvent
from dnup._encoding.codec import from_seat
from dnup._encoding.encoding import Encoding, GameName, codec_of
from dnup._encoding.fields import Observation
from dnup._games.dnup.options import Rules
from dnup.bots import Bot, Host, RandomBot, SeatError
from dnup.bots._base import check_is_bot
from dnup.rl import _spaces
from dnup.rl._rendering import RenderMode, checked_render_mode, render_modes, rendered
from dnup.rl._terms import (
    MAX_MOVES,
    OnIllegal,
    Reward,
    Terms,
    draw_episode,
    not_running,
    plain_seed,
    start_in,
)
from dnup.rl.gymnasium._dice import Dice

P = ParamSpec("P")
T = TypeVar("T")
_Made = tuple[GameState[Any], Sequence[GameEvent]]


def _with_bots_errors(method: Callable[P, T]) -> Callable[P, T]:
    """Let a method raise a bot's own exception, and not the host's account of it."""

    @wraps(method)
    def unwrapping(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return method(*args, **kwargs)
        except SeatError as failure:
            error = failure.__cause__ or failure
        raise error

    return unwrapping


def checked_opponents(opponents: Bot | Iterable[Bot] | None, count: int) -> tuple[Bot, ...]:
    if opponents is None:
        opponents = RandomBot()
    if callable(opponents):
        bots = (opponents,) * count
    else:
        bots = checks.items(opponents, "opponents", "bots")
    if len(bots) != count:
        raise InvalidValueError(
            f"opponents must be one bot, or a bot for each of the {count} other seats, "
            f"not {len(bots)} bots"
        )
    for index, bot in enumerate(bots):
        check_is_bot(bot, f"opponents[{index}]")
    return bots


class LearnerEnv(gymnasium.Env[Observation, SupportsIndex]):
    """One game in one seat. A step is the learner's move, and the bots' until its next turn."""

    metadata = {"render_modes": render_modes(), "render_fps": 1}  # noqa: RUF012
    render_mode: RenderMode | None

    def __init__(
        self,
        game: GameName = "dnup",
        players: SupportsIndex = 4,
        *,
        opponents: Bot | Iterable[Bot] | None = None,
        seat: SupportsIndex | None = None,
        rules: Rules | None = None,
        reward: Reward = "win",
        max_moves: SupportsIndex = MAX_MOVES,
        on_illegal: OnIllegal = "forfeit",
        render_mode: RenderMode | None = None,
    ) -> None:
        encoding = Encoding(game, players, rules=rules)
        self._terms = Terms(encoding, reward, max_moves, on_illegal)
        self._opponents = checked_opponents(opponents, encoding.players - 1)
        last = encoding.players - 1
        self._fixed_seat = None if seat is None else checks.integer(seat, "seat", 0, last)
        self.render_mode = checked_render_mode(render_mode)
        self.metadata = dict(self.metadata)  # Some versions of SyncVectorEnv write into it.
        self.observation_space = _spaces.observation_space(encoding)
        self.action_space = _spaces.action_space(encoding)
        self._game: GameState[Any] | None = None
        self._host = Host([])
        self._is_running = self._needs_bots = False

    @property
    def encoding(self) -> Encoding:
        """What the observations and actions mean."""
        return self._terms.encoding

    @property
    def game_state(self) -> GameState[Any]:
        """The game, with all its secrets: for logs and tests, not for a policy."""
        if self._game is None:
            raise not_running()
        return self._game

    @property
    def seat(self) -> int:
        """The learner's seat in this episode."""
        if self._game is None:
            raise not_running()
        return self._seat

    @_with_bots_errors
    def reset(
        self, *, seed: SupportsIndex | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal a new game or take ``options["state"]``, and play on to the learner's turn."""
        start = start_in(options, self.encoding)
        super().reset(seed=plain_seed(seed))
        self._end()
        deals, dice, seat = draw_episode(self.np_random, self.encoding.players)
        seat = seat if start is None else start.to_move
        self._seat: int = seat if self._fixed_seat is None else self._fixed_seat
        self._dice = Dice(dice)
        self._seat_bots()
        self._game = start or codec_of(self.encoding).new_game(deals)
        self._moves, self._paid = 0, self._terms.earned_in(self._game, self._seat)
        self._let_bots_play()
        return self._report(is_forfeit=False)

    @_with_bots_errors
    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Make the learner's move, and the bots' moves after it."""
        if not self._is_running:
            raise not_running()
        terms = self._terms
        move = codec_of(terms.encoding).actions[self._seat].move(action)
        # If the bots ended the game before the learner's first turn, there is no move to make.
        if not self._has_ended():
            if self._needs_bots:
                self._seat_bots()
            try:
                made = self._after(move)
            except IllegalMoveError:
                if terms.on_illegal == "raise":
                    raise
                self._end()
                observation, info = self._report(is_forfeit=True)
                return observation, terms.forfeit, True, False, info
            self._let_bots_play(made)
        game = self.game_state
        earned = terms.earned_in(game, self._seat)
        reward, self._paid = earned - self._paid, earned
        self._is_running = not self._has_ended()
        observation, info = self._report(is_forfeit=False)
        return observation, reward, game.is_over, not (self._is_running or game.is_over), info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return whether each action is legal, as sb3-contrib's ``MaskablePPO`` asks."""
        if self._game is None:
            raise not_running()
        return self._mask.astype(np.bool_)

    def render(self) -> str | Any | None:
        """Return what the learner sees, as text or as an array of pixels, or print it."""
        return rendered(self.game_state.view(self._seat), self.render_mode)

    def set_opponents(self, opponents: Bot | Iterable[Bot]) -> None:
        """Let other bots make the opponents' moves, from the next step on."""
        self._opponents = checked_opponents(opponents, self.encoding.players - 1)
        self._dismiss_bots()

    def close(self) -> None:
        """Call ``end_game()`` on each bot that has it. A later step seats fresh copies."""
        if any(hasattr(bot, "end_game") for bot in self._opponents):
            self._dismiss_bots()

    def _seat_bots(self) -> None:
        seated = from_seat((None, *self._opponents), -self._seat)
        self._host, self._needs_bots = Host(seated, rngs=[self._dice] * len(seated)), False

    @_with_bots_errors
    def _dismiss_bots(self) -> None:
        self._needs_bots = True
        self._host.close()

    def _end(self) -> None:
        self._is_running = False
        self._host.close()

    def _has_ended(self) -> bool:
        return self.game_state.is_over or self._moves >= self._terms.max_moves

    def _let_bots_play(self, *after: _Made) -> None:
        # A bot that raises leaves the game in another seat's turn, where it cannot go on.
        self._is_running = False
        try:
            for made in after:
                self._go_on(*made)
            while not self._has_ended() and (seat := self.game_state.to_move) != self._seat:
                self._go_on(*self._after(self._host._ask(seat, self.game_state.view(seat))))
        except BaseException:
            with self._host:  # Leaving it closes it, and keeps the first exception.
                raise
        if self._has_ended():
            self._host.close()
        self._is_running = True

    def _after(self, move: object) -> _Made:
        game = self.game_state
        return game.step(move) if self._host.listens else (game.apply(move), ())

    def _go_on(self, game: GameState[Any], events: Sequence[GameEvent]) -> None:
        self._game, self._moves = game, self._moves + 1
        if events:
            self._host.tell(events)

    def _report(self, is_forfeit: bool) -> tuple[Observation, dict[str, Any]]:
        codec, view = codec_of(self.encoding), self.game_state.view(self._seat)
        self._mask = codec.actions[self._seat].mask(view.legal_moves())
        if self.render_mode == "human":
            self.render()
        return codec.observe(view), {
            "action_mask": self._mask.copy(),
            "is_success": view.winner == self._seat,
            "illegal_action": is_forfeit,
        }
