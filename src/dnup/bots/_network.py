"""A network's weights as a value, their file, and the call that learns them.

NumPy and Numba are imported on first use, since ``dnup.bots`` loads without them.
"""

import io
import json
import logging
import os
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache, cached_property
from importlib import resources
from typing import TYPE_CHECKING, SupportsIndex, final
from zlib import crc32

import attrs

from dnup import Rules, _kernel, luz
from dnup._core import checks
from dnup._core.dealing import checked_seed
from dnup._core.errors import InvalidValueError, MissingExtraError, ParseError, needs
from dnup._core.game import GameName
from dnup._core.protocols import GameView, MoveT
from dnup._core.values import Immutable
from dnup._games import DESCRIPTIONS
from dnup._records.files import checked_path, write_whole
from dnup.bots._base import game_seen, has_turn, no_move, rules_of

if TYPE_CHECKING:
    from dnup._kernel.common import Records


_VERSION = 1
_MOST_BYTES = 4_000_000
_RULES: dict[str, type[Rules | luz.Rules]] = {"dnup": Rules, "luz": luz.Rules}
#: By game, the numbers of players that take turns in training.
_TABLES = {"dnup": (4, 3, 4, 5, 4, 2, 4, 4), "luz": (4, 3, 4, 5, 4, 4)}


@final
@attrs.frozen(repr=False, match_args=False)
class Network(Immutable):
    """The weights that :class:`NeuralBot` plays by. They need the ``fast`` extra.

    Get one from :meth:`shipped`, :meth:`load` or :func:`train`. Networks with the same game,
    rules and weights are equal.
    """

    game: GameName
    """The game that it plays."""

    rules: Rules | luz.Rules
    """The rules that it was last trained under."""

    _weights: bytes  # The layers end to end, as little-endian floats of 16 bits.

    @staticmethod
    def shipped(game: GameName) -> "Network":
        """Return the network that comes with the library, for ``"dnup"`` or ``"luz"``."""
        return _shipped(_checked_game(game))

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Network":
        """Return the network in a file that :meth:`save` wrote. Loading runs no code from it.

        :raises ParseError: if the file is damaged, of another version, or no network's.
        """
        with checked_path(path).open("rb") as file:
            return _read(file.read(_MOST_BYTES), os.fsdecode(path))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it as a NumPy ``.npz`` file. If that fails, an earlier file stays as it was."""
        import numpy as np

        from dnup._records.json import CODECS

        file, record = io.BytesIO(), self._records[0]
        layers = {name: record[name].astype("<f2") for name in record.dtype.names}
        rules = json.dumps(CODECS[self.game].plain(self.rules))
        np.savez_compressed(file, **layers, version=_VERSION, game=self.game, rules=rules)
        write_whole(checked_path(path), file.getvalue())

    def values(self, view: GameView[MoveT]) -> Mapping[MoveT, float]:
        """Return each legal move's chance of winning the game, in the order of the moves.

        These are what :class:`NeuralBot` chooses by. For a leader, :meth:`SearchBot.rank` is truer.

        :raises InvalidValueError: if the view is of another game, or its seat is not to move.
        """
        game = game_seen(view).name
        weights = weights_for(self, game, rules_of(view))
        if not has_turn(view):
            raise no_move(view)
        from dnup.bots._on_kernel import valued

        return dict(zip(view.legal_moves(), valued(game, view, weights), strict=True))

    def __repr__(self) -> str:
        return f"<Network for {self.game}, {crc32(self._weights):08x}>"

    @cached_property
    def _records(self) -> "Records":
        """The weights as the kernel takes them: an array of one network."""
        _kernel.require()
        import numpy as np

        from dnup._kernel.learned import NETWORK

        return np.frombuffer(self._weights, "<f2").astype(np.float32).view(NETWORK)


def checked_network(network: Network | None) -> Network | None:
    """Return a bot's ``network``, and refuse what is none."""
    if network is None or isinstance(network, Network):
        return network
    raise checks.wrong_type(network, "network", "a Network, as from Network.load(path)")


def weights_for(network: Network | None, game: str, rules: object) -> "Records":
    """Return a network, or else the shipped one, as the kernel takes it."""
    network = _for_game(network or _shipped(game), game)
    if rules != network.rules and not (network == _shipped(game) and _carries_over(rules)):
        _say_once_that_it_never_learned(rules)
    return network._records


def shipped_helps(rules: object) -> bool:
    """Say whether a shipped network helps a search. With tiny hands, playouts alone do better."""
    return not isinstance(rules, luz.Rules) or rules.hand_size > 3


def _carries_over(rules: object) -> bool:
    """Say whether what a shipped network learned is known to hold under some rules."""
    return rules.deck is None if isinstance(rules, Rules) else shipped_helps(rules)


@cache
def _say_once_that_it_never_learned(rules: object) -> None:
    logging.getLogger("dnup").warning(
        "This network was not trained for these rules, and may play poorly: see bots.train."
    )


def _for_game(network: Network, game: str) -> Network:
    if network.game != game:
        titles = DESCRIPTIONS[network.game].title, DESCRIPTIONS[game].title
        raise InvalidValueError("this network was trained for {}, not for {}".format(*titles))
    return network


def _checked_game(game: GameName) -> GameName:
    if isinstance(game, str) and game in DESCRIPTIONS:
        return game
    raise checks.wrong_value(game, "game", " or ".join(map(repr, DESCRIPTIONS)))


@cache
def _shipped(game: str) -> Network:
    file = resources.files("dnup._kernel") / game / "network.npz"
    return _read(file.read_bytes(), str(file))


def _read(content: bytes, name: str) -> Network:
    _kernel.require()
    import numpy as np

    from dnup._kernel.learned import NETWORK
    from dnup._records.json import CODECS
    from dnup._records.json.codec import Field

    try:
        stored = np.load(io.BytesIO(content), allow_pickle=False)
        if sum(part.file_size for part in stored.zip.infolist()) > _MOST_BYTES:
            raise ValueError("it is too large")
        version, game = stored["version"].item(), stored["game"].item()
        if version == _VERSION:
            layers = [stored[layer] for layer in NETWORK.names or ()]
            for number, layer in enumerate(layers):
                if (layer.dtype, layer.shape) != ("<f2", NETWORK[number].shape):
                    raise ValueError("a layer has the wrong type or shape")
                if not np.isfinite(layer).all():
                    raise ValueError("a weight is not finite")
            kind, options = _RULES[game], Field(json.loads(stored["rules"].item()))
            rules = CODECS[game].read_fields(options.only(attrs.fields_dict(kind)), kind)
            return Network(game, rules, b"".join(layer.tobytes() for layer in layers))
    except Exception as error:  # NumPy, zipfile and zlib raise a dozen kinds between them.
        raise ParseError(f"{name} is damaged, or is not a file that Network.save wrote") from error
    raise ParseError(
        f"{name} is a network of version {checks.quote(version)}, and this release of dnup reads "
        f"version {_VERSION}: use the release that saved it, or train it again"
    )


def train(
    game: GameName,
    *,
    moves: SupportsIndex,
    seed: SupportsIndex,
    start: Network | None = None,
    rules: Rules | luz.Rules | None = None,
    progress: bool | None = None,
) -> Network:
    """Return a network that has learned a game by self-play. It needs the ``fast`` extra.

    It plays with every number of players that the rules allow, and mostly with four. On one
    machine, the same arguments give the same weights. Ctrl-C returns the network as it then is.

    :param moves: How many of its own moves it learns from. A million take about half a minute.
    :param start: Go on from this network, and not from random weights.
    :param rules: The rules to play by. ``None`` means those of ``start``, or else the published.
    :param progress: Whether to show a bar, which needs the ``arena`` extra. ``None`` shows one
        on a terminal, if it can.
    """
    kind, seed = _RULES[_checked_game(game)], checked_seed(seed)
    moves = checks.integer(moves, "moves", 1, checks.LARGEST * 1000)
    if start := checked_network(start):
        _for_game(start, game)
    if rules is None:
        rules = start.rules if start else kind()
    elif not isinstance(rules, kind):
        raise checks.wrong_type(rules, "rules", f"the Rules of {DESCRIPTIONS[game].title}")
    _kernel.require()
    from dnup._kernel.games import KERNELS
    from dnup._kernel.training import MOVES_A_LESSON, Course

    tables = [KERNELS[game].arrays.blank(players, rules) for players in _seated(game, rules)]
    course = Course(game, tables, seed, start._records if start else None)
    lessons = range(-(-moves // MOVES_A_LESSON))
    try:
        for lesson in _with_bar(lessons, progress):
            course.teach(lesson, len(lessons), min(MOVES_A_LESSON, moves - lesson * MOVES_A_LESSON))
    except KeyboardInterrupt:
        logging.getLogger("dnup").warning("Training was stopped early, with what it had learned.")
    return Network(game, rules, course.weights().astype("<f2").tobytes())


def _seated(game: str, rules: Rules | luz.Rules) -> list[int]:
    """Return the numbers of players to train with: those that the deck can be dealt to."""
    seated = []
    for players in _TABLES[game]:
        with suppress(InvalidValueError):
            rules.deck_for(players)
            seated.append(players)
    if not seated:
        raise InvalidValueError("the deck of these rules cannot be dealt to any number of players")
    return seated


def _with_bar(lessons: range, progress: bool | None) -> Iterable[int]:
    if progress is None:
        with suppress(MissingExtraError, AttributeError, ValueError):  # Or there is no stream.
            return _with_bar(lessons, sys.stderr.isatty())
    elif checks.flag(progress, "progress"):
        with needs("arena"):
            from tqdm import tqdm
        return tqdm(lessons, unit=" lessons", smoothing=0, leave=False)
    return lessons
