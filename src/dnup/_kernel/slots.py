"""Many games on the kernel, one a slot: what ``Batch`` and the environments stand on."""

from collections.abc import Sequence
from random import Random
from threading import RLock
from typing import Any, NoReturn

import numpy as np

from dnup._core.errors import IllegalMoveError
from dnup._core.game import State
from dnup._core.protocols import GameView
from dnup._encoding.encoding import Encoding, codec_of
from dnup._encoding.fields import Mask, Observation, with_own_arrays
from dnup._kernel import loops
from dnup._kernel.common import GAME_OVER, ILLEGAL, NOBODY, Floats, Ints, Records
from dnup._kernel.games import layout_of
from dnup._kernel.learned import shipped
from dnup._kernel.loops import Flags

_NO_ROWS = np.empty((0, 0), np.float32)
_FAR = 0x5851F42D4C957F2D  # Added to a generator, it leads to a distant part of its stream.


class Slots:
    """Games that take the same deals from a seed as the engine's, and the same bots' moves.

    Start every slot and ``advance`` it before all else. Arguments are taken on trust. Hold
    ``lock`` from the first call of a job to its last: two threads in one slot crash the process.

    :param prizes: The rewards for a point, a win and a loss.
    """

    def __init__(
        self, size: int, encoding: Encoding, max_moves: int, prizes: tuple[float, float, float]
    ) -> None:
        self.encoding, self.layout = encoding, layout_of(encoding)
        self.lock = RLock()
        self.positions = np.repeat(self.layout.blank, size)
        self.all = np.arange(size, dtype=np.int64)
        self.episodes = np.zeros(size, loops.EPISODE)
        self._setups = setups = np.zeros(1, loops.SETUP)
        setups["max_moves"], setups["draw_count"] = max_moves, self.layout.draw_count
        setups["a_point"], setups["a_win"], setups["a_loss"] = prizes
        self._fixed = np.zeros((size, 0, loops.ROUND + 1), np.int64)
        self.moves = self.layout.scratch()
        self._brain: loops.Brain | None = None
        self._label(self.all, [0])

    def __getstate__(self) -> dict[str, Any]:
        with self.lock:
            return with_own_arrays(vars(self)) | {"lock": None, "_brain": None}

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        vars(self).update(with_own_arrays(attributes), lock=RLock())
        self.drive(self._setups["drivers"][0].tolist())

    def drive(self, drivers: Sequence[int]) -> None:
        """Say who moves for each seat, counting from the slot's own. At first the caller does."""
        self._setups["drivers"][0, : len(drivers)] = drivers
        if loops.NEURAL in drivers:
            self._brain = shipped(self.encoding.game), np.zeros(1, self.layout.kernel.MIND)

    def start(self, slots: Ints, seeds: Sequence[int]) -> None:
        """Put a new game with each of these seeds in these slots."""
        self._put(slots, self.layout.blank, seeds)

    def load(self, slots: Ints, state: State) -> None:
        """Put a state in these slots, with the deals that it has to come."""
        kernel = self.layout.kernel
        root, deals = kernel.load(state), codec_of(self.encoding).game.fixed_deals(state)
        self._put(slots, root, [state.seed])
        self.episodes["is_fresh"][slots] = kernel.is_fresh(state)
        self.episodes["fixed"][slots] = len(deals)
        if (lacking := len(deals) - self._fixed.shape[1]) > 0:
            self._fixed = np.pad(self._fixed, [(0, 0), (0, lacking), (0, 0)])
        for row, (round, hands) in enumerate(deals.items()):
            given = kernel.encode_deal(root[0], hands)
            self._fixed[slots, row, : len(given)] = given
            self._fixed[slots, row, loops.ROUND] = round

    def scatter(self, view: GameView[Any] | None) -> None:
        """Put a sample of a view, or else a new game, in every slot, from its own generator."""
        root, viewer = self.layout.blank, NOBODY
        if view is not None:
            sample, kernel = view.sample(Random(0)), self.layout.kernel
            root, viewer = kernel.load(sample), view.seat
            self.episodes["is_fresh"] = kernel.is_fresh(sample)
            # Else a search would foresee the deals of a batch that plays with the same seed.
            self.episodes["rng"] += _FAR
        loops.scatter(self.positions, self.episodes, self._setups, root, viewer)

    def _put(self, slots: Ints, root: Records, seeds: Sequence[int]) -> None:
        # As bytes, because NumPy would copy a record field by field.
        self.positions.view(np.uint8).reshape(len(self.all), -1)[slots] = root.view(np.uint8)
        self._label(slots, seeds)
        self.episodes["moves_left"][slots] = self._setups["max_moves"]
        self.episodes["choice"][slots] = loops.NO_MOVE
        self.episodes["fixed"][slots] = 0

    def _label(self, slots: Ints, seeds: Sequence[int]) -> None:
        labels = [f"{self.encoding.game}:{seed}:".encode() for seed in seeds]
        rows = np.array(labels).view(np.uint8).reshape(len(labels), -1)
        self.episodes["label"][slots, : rows.shape[1]] = rows
        self.episodes["label_size"][slots] = [*map(len, labels)]

    def choose(self, slots: Ints, actions: Ints) -> bool:
        """Note the move ``actions[slot]`` for each of some slots, and say whether all are legal."""
        return not loops.choose(self.positions, self.episodes, self.layout.plans, slots, actions)

    def is_illegal(self) -> Flags:
        """Return whether the last action noted was illegal, by slot."""
        return np.asarray(self.episodes["choice"] == ILLEGAL)

    def refuse(self, slots: Ints, actions: Ints) -> NoReturn:
        """Raise the engine's error for the first of the actions that ``choose`` found illegal."""
        slot = int(slots[self.is_illegal()[slots]][0])
        state = self.state(slot)
        move = codec_of(self.encoding).actions[state.to_move].move(actions[slot])
        try:
            state.view(state.to_move).check(move)
        except IllegalMoveError as error:
            error.args = (f"slot {slot}: {error}",)
            raise
        raise AssertionError(f"the kernel refused {move}, which the engine allows")

    def advance(self, slots: Ints, rewards: Floats) -> None:
        """Make the moves noted, and the deals and bots' moves after them. Add to ``rewards``."""
        loops.advance(
            self.positions, self.episodes, self._setups, self._fixed,
            slots, rewards, self._brain, self.moves,
        )  # fmt: skip

    def settle(
        self, rewards: Floats, accrued: Floats, seats: Ints, terminated: Flags, truncated: Flags
    ) -> None:
        """Given one move's rewards, fill in the rest, and replace each game that has ended."""
        loops.settle(
            self.positions, self.episodes, self._setups, self._fixed, self.layout.blank,
            rewards, accrued, seats, terminated, truncated, self.moves,
        )  # fmt: skip

    def look(self, slots: Ints, seats: Ints, observations: Observation, masks: Mask) -> None:
        """Write what a seat of each of some slots sees."""
        plans = self.layout.plans
        loops.look(self.positions, plans, slots, seats, observations, masks, self.moves)

    def seen(self, slots: Ints, seats: Ints) -> tuple[Observation, Mask]:
        """Return what ``look`` writes, as new arrays."""
        observations = np.empty((len(slots), self.encoding.observation_size), np.float32)
        masks = np.empty((len(slots), self.encoding.action_count), np.int8)
        self.look(slots, seats, observations, masks)
        return observations, masks

    def masks(self, seats: Ints) -> Mask:
        """Return the mask of a seat of every slot."""
        masks = np.empty((len(seats), self.encoding.action_count), np.int8)
        self.look(self.all, seats, _NO_ROWS, masks)
        return masks

    def look_ahead(self) -> dict[str, Any]:
        """Return each legal move's slot, action, observation, rewards, and whether it wins."""
        encoding, layout = self.encoding, self.layout
        count = loops.count_moves(self.positions, self.moves)
        rows: dict[str, Any] = {
            "slots": np.empty(count, np.int64),
            "actions": np.empty(count, np.int64),
            "observations": np.empty((count, encoding.observation_size), np.float32),
            "rewards": np.empty((count, encoding.players)),
            "terminated": np.empty(count, np.bool_),
        }
        spares, moves = layout.blank.copy(), self.moves
        loops.look_ahead(self.positions, layout.plans, self._setups, spares, **rows, moves=moves)
        return rows

    def is_over(self) -> Flags:
        """Return whether someone has won, by slot."""
        return np.asarray(self.positions["phase"] == GAME_OVER)

    def is_at_limit(self) -> Flags:
        """Return whether no more moves may be made, by slot."""
        return np.asarray(self.episodes["moves_left"] == 0)

    def state(self, slot: int) -> State:
        """Return the engine's state of a slot whose game is not over."""
        pos, episode = self.positions[slot], self.episodes[slot]
        kernel, game = self.layout.kernel, codec_of(self.encoding).game
        state = kernel.state_of(pos, self.encoding.rules, bool(episode.is_fresh))
        deals = {
            int(row[loops.ROUND]): game.stored_deal(state, kernel.decode_deal(pos, row), "a deal")
            for row in self._fixed[slot, : episode.fixed]
            if row[loops.ROUND] > state.round
        }
        seed = int(episode.label[: episode.label_size].tobytes().split(b":")[1])
        return game.with_future(state, seed, deals)
