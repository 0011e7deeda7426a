"""An environment's render modes: text, and with the ``png`` extra, frames of a video."""

from importlib.util import find_spec
from io import BytesIO
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dnup._core.errors import InvalidTypeError, InvalidValueError, install_hint
from dnup._core.protocols import GameProgress
from dnup._encoding.encoding import one_of
from dnup.render import png

RenderMode: TypeAlias = Literal["ansi", "human", "rgb_array"]

_FRAME = 784, 640
"""A video's frames all have one size, which its encoder likes to be a multiple of 16."""


def render_modes() -> list[RenderMode]:
    """Return the modes that work here, since the frameworks' checks try each that is listed."""
    can_draw = all(map(find_spec, ["resvg_py", "font_source_sans_pro", "PIL"]))
    return ["ansi", "human", "rgb_array"] if can_draw else ["ansi", "human"]


def checked_render_mode(mode: RenderMode | None) -> RenderMode | None:
    """Return a render mode that works here."""
    try:
        return one_of(mode, "render_mode", None, *render_modes())
    except InvalidValueError as error:
        hint = f"; for pictures, {install_hint('png')}" if str(mode).startswith("rgb_array") else ""
        # Stable-Baselines3 asks for "rgb_array", and does without only after a TypeError.
        raise InvalidTypeError(f"{error}{hint}") from None


def rendered(view: GameProgress, mode: RenderMode | None) -> str | NDArray[np.uint8] | None:
    """Return a view's text or picture, or for a human print it."""
    if mode == "rgb_array":
        return _frame(view)
    if mode == "human":
        print(view, end="\n\n")
    return str(view) if mode == "ansi" else None


def _frame(view: GameProgress) -> NDArray[np.uint8]:
    from PIL import Image

    picture = Image.open(BytesIO(png(view)))
    picture.thumbnail(_FRAME)
    frame = Image.new("RGB", _FRAME, "white")
    frame.paste(picture, ((frame.width - picture.width) // 2, 0), picture)
    return np.array(frame)
