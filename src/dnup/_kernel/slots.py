"""Many games on the kernel, one a slot: what ``Batch`` and the environments stand on."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from random import Random
from threading import RLock
from typing import Any, NoReturn

import numpy as np

from dnup._core.errors import InvalidValueError
from dnup._core.game import Hands, State
from dnup._core.protocols import GameView
from dnup._encoding.encoding import Encoding, codec_of
from dnup._encoding.fields import Flags, Mask, Observation, with_own_arrays
from dnup._kernel import loops
from dnup._kernel.common import GAME_OVER, ILLEGAL, NOBODY, Floats, Ints, Records
from dnup._kernel.compiler import record_type
from dnup._kernel.games import KERNELS
from dnup._kernel.learned import Brain

_FAR = 0x5851F42D4C957F2D  # Added to a generator, it leads to a distant part of its stream.


def _whole(records: Records) -> Records:
    """Return records as lumps of bytes, since NumPy would copy them field by field."""
    return records.view(f"V{records.itemsize}")


@lru_cache(maxsize=32)
def _patterns(encoding: Encoding) -> tuple[Records, Records]:
    """Return an episode and a setup for an encoding, each as an array of one, to be copied."""
    kernel, codec = KERNELS[encoding.game], codec_of(encoding)
    blank, plan = kernel.arrays.blank(codec.players, codec.rules), kernel.arrays.plan_for(codec)
    episodes = np.zeros(1, record_type(loops.Episode, pos=blank.dtype))
    parts = {"blank": blank.dtype, "spare": blank.dtype, "plan": plan.dtype}
    setups = np.zeros(1, record_type(loops.Setup, **parts))
    episodes["pos"], setups["blank"], setups["plan"] = blank, blank, plan
    setups["draw_count"] = kernel.rules.DRAWS_A_CARD * len(codec.deck)
    return episodes, setups


class Slots:
    """Games that take the same deals from a seed as the engine's, and the same bots' moves.

    Start every slot and ``advance`` it before all else. Arguments are taken on trust. Hold
    ``lock`` from the first call of a job to its last: two threads in one slot crash the process.

    :param prizes: The rewards for a point, a win and a loss.
    """

    def __init__(
        self, size: int, encoding: Encoding, max_moves: int, prizes: tuple[float, float, float]
    ) -> None:
        self.encoding, self.lock = encoding, RLock()
        self.all = np.arange(size, dtype=np.int64)
        episodes, setups = _patterns(encoding)
        self.episodes = _whole(episodes).repeat(size).view(episodes.dtype)
        self.setups = setups = _whole(setups).copy().view(setups.dtype)
        setups["max_moves"] = max_moves
        setups["a_point"], setups["a_win"], setups["a_loss"] = prizes
        # By slot, the deals that its last state came with: as given, and for compiled code.
        self._deals: dict[int, Mapping[int, Hands]] = {}
        self._fixed = np.zeros((size, 0, loops.ROUND + 1), np.int64)
        self._label(self.all, [0])

    @property
    def positions(self) -> Records:
        """The position in each slot."""
        return self.episodes["pos"]

    @property
    def arrays(self) -> Any:
        """The game's ``arrays`` module."""
        return KERNELS[self.encoding.game].arrays

    def __getstate__(self) -> dict[str, Any]:
        with self.lock:
            return with_own_arrays(vars(self)) | {"lock": None}

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        vars(self).update(with_own_arrays(attributes), lock=RLock())
        episodes, setups = _patterns(self.encoding)  # Numba knows these types, and not copies.
        if self.episodes.dtype != episodes.dtype:
            raise InvalidValueError("these games were pickled by another version of dnup")
        self.episodes = self.episodes.view(episodes.dtype)
        self.setups = self.setups.view(setups.dtype)

    def drive(self, drivers: Sequence[int]) -> None:
        """Say who moves for each seat, counting from the slot's own. At first the caller does."""
        self.setups["drivers"][0, : len(drivers)] = drivers

    def start(self, slots: Ints, seeds: Sequence[int]) -> None:
        """Put a new game with each of these seeds in these slots."""
        self._put(slots, self.setups["blank"], seeds)

    def load(self, slots: Ints, state: State) -> None:
        """Put a state in these slots, with the deals that it has to come."""
        root, deals = self.arrays.load(state), codec_of(self.encoding).game.fixed_deals(state)
        self._put(slots, root, [state.seed])
        self._deals |= dict.fromkeys(slots.tolist(), deals)
        self.episodes["fixed"][slots] = len(deals)
        if (lacking := len(deals) - self._fixed.shape[1]) > 0:
            self._fixed = np.pad(self._fixed, [(0, 0), (0, lacking), (0, 0)])
        for row, (round, hands) in enumerate(deals.items()):
            given = self.arrays.encode_deal(root[0], hands)
            self._fixed[slots, row, : len(given)] = given
            self._fixed[slots, row, loops.ROUND] = round

    def scatter(self, view: GameView[Any] | None) -> None:
        """Put a sample of a view, or else a new game, in every slot, from its own generator."""
        root, viewer = self.setups["blank"], NOBODY
        if view is not None:
            root, viewer = self.arrays.load(view.sample(Random(0))), view.seat
            # Else a search would foresee the deals of a batch that plays with the same seed.
            self.episodes["rng"] += _FAR
        loops.scatter(self.episodes, self.setups, root, viewer)

    def _put(self, slots: Ints, root: Records, seeds: Sequence[int]) -> None:
        dice = self.positions["rng"][slots]  # The bots' draws go on, and differ by slot.
        _whole(self.positions)[slots] = _whole(root)
        self.positions["rng"][slots] = dice
        self._label(slots, seeds)
        self.episodes["moves_left"][slots] = self.setups["max_moves"]
        self.episodes["choice"][slots] = loops.NO_MOVE
        self.episodes["fixed"][slots] = 0

    def _label(self, slots: Ints, seeds: Sequence[int]) -> None:
        labels = [f"{self.encoding.game}:{seed}:".encode() for seed in seeds]
        rows = np.array(labels).view(np.uint8).reshape(len(labels), -1)
        self.episodes["label"][slots, : rows.shape[1]] = rows
        self.episodes["label_size"][slots] = [*map(len, labels)]

    def choose(self, slots: Ints, actions: Ints) -> bool:
        """Note the move ``actions[slot]`` for each of some slots, and say whether all are legal."""
        return not loops.choose(self.episodes, self.setups, slots, actions)

    def is_illegal(self) -> Flags:
        """Return whether the last action noted was illegal, by slot."""
        return np.asarray(self.episodes["choice"] == ILLEGAL)

    def refuse(self, slots: Ints, actions: Ints) -> NoReturn:
        """Raise the engine's error for the first of the actions that ``choose`` found illegal."""
        slot = int(slots[self.is_illegal()[slots]][0])
        codec_of(self.encoding).refuse(self.state(slot), actions[slot], slot)

    def advance(self, slots: Ints, rewards: Floats, brain: Brain | None = None) -> None:
        """Make the moves noted, and the deals and bots' moves after them. Add to ``rewards``."""
        loops.advance(self.episodes, self.setups, self._fixed, slots, rewards, brain)

    def suggest(self, slots: Ints, driver: int, brain: Brain | None) -> Ints:
        """Return the action that a compiled bot takes in each of some slots."""
        actions = np.empty_like(slots)
        loops.suggest(self.episodes, self.setups, slots, driver, brain, actions)
        return actions

    def report(self, told: loops.Report, observations: Observation, masks: Mask) -> None:
        """Given one move's rewards, fill in the rest, and replace each game that has ended."""
        loops.settle(self.episodes, self.setups, self._fixed, told)
        loops.look(self.episodes, self.setups, self.all, told[2], observations, masks)

    def seen(self, slots: Ints, seats: Ints, only_masks: bool = False) -> tuple[Observation, Mask]:
        """Return what a seat of each of some slots sees."""
        rows = 0 if only_masks else len(slots)
        observations = np.empty((rows, self.encoding.observation_size), np.float32)
        masks = np.empty((len(slots), self.encoding.action_count), np.int8)
        loops.look(self.episodes, self.setups, slots, seats, observations, masks)
        return observations, masks

    def hands(self) -> Mask:
        """Return, by slot and seat, the copies held of each of the encoding's cards."""
        hands = np.zeros((len(self.all), self.encoding.players, len(self.encoding.cards)), np.int8)
        loops.look_at_hands(self.episodes, self.setups, hands)
        return hands

    def look_ahead(self) -> dict[str, Any]:
        """Return each legal move's slot, action, observation, rewards, and whether it wins."""
        encoding, count = self.encoding, loops.count_moves(self.episodes, self.setups)
        rows: dict[str, Any] = {
            "slots": np.empty(count, np.int64),
            "actions": np.empty(count, np.int64),
            "observations": np.empty((count, encoding.observation_size), np.float32),
            "rewards": np.empty((count, encoding.players)),
            "terminated": np.empty(count, np.bool_),
        }
        loops.look_ahead(self.episodes, self.setups, tuple(rows.values()))
        return rows

    def is_over(self) -> Flags:
        """Return whether someone has won, by slot."""
        return np.asarray(self.positions["phase"] == GAME_OVER)

    def is_at_limit(self) -> Flags:
        """Return whether no more moves may be made, by slot."""
        return np.asarray(self.episodes["moves_left"] == 0)

    def state(self, slot: int) -> State:
        """Return the engine's state of a slot whose game is not over."""
        episode, game = self.episodes[slot], codec_of(self.encoding).game
        state = self.arrays.state_of(episode.pos, self.encoding.rules)
        deals = {
            round: game.stored_deal(state, hands, "a deal")
            for round, hands in (self._deals[slot].items() if episode.fixed else ())
            if round > state.round
        }
        seed = int(episode.label[: episode.label_size].tobytes().split(b":")[1])
        return game.with_future(state, seed, deals)
