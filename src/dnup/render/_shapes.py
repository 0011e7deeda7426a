"""Writing SVG elements. All text passes through here, and so is escaped."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

from dnup._core.words import printable

INK = "#22303c"
FAINT = "#5c6975"
WHITE = "#ffffff"
EDGE = "#c3c7c6"
HIGHLIGHT = "#000000"

_FONTS = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif"


class Block(NamedTuple):
    """Something drawn with its top left corner at the origin, and the room that it takes."""

    body: str
    width: float
    height: float

    def at(self, x: float, y: float) -> str:
        """Return the drawing with its corner at a point."""
        return element("g", self.body, transform=f"translate({x:g} {y:g})")

    def scaled(self, factor: float) -> "Block":
        body = element("g", self.body, transform=f"scale({factor:g})")
        return Block(body, self.width * factor, self.height * factor)

    def part(self, kinds: str, *, is_marked: bool = False, **data: object) -> "Block":
        """Return the drawing as a part that a page can find by its classes and data."""
        body, classes = self.body, [f"dnup-{kind}" for kind in kinds.split()]
        if is_marked:
            classes.append("dnup-highlight")
            ring = {"fill": "none", "stroke": HIGHLIGHT}
            body += box(0, 0, self.width, self.height, rx=6, stroke_width=4, **ring)
        named = {f"data-{name}": str(value) for name, value in data.items()}
        return self._replace(body=element("g", body, **{"class": " ".join(classes)}, **named))


def element(tag: str, body: str = "", /, **attributes: str | float) -> str:
    """Write an element around markup. An underscore in an attribute's name is a hyphen."""
    written = "".join(
        f' {name.replace("_", "-")}="{_value(value)}"' for name, value in attributes.items()
    )
    return f"<{tag}{written}>{body}</{tag}>" if body else f"<{tag}{written}/>"


def box(x: float, y: float, width: float, height: float, **style: str | float) -> str:
    return element("rect", x=x, y=y, width=width, height=height, **style)


def text(x: float, y: float, words: object, size: float, **style: str | float) -> str:
    """Draw a line of text, with its baseline at ``y``."""
    return element("text", _escaped(str(words)), x=x, y=y, font_size=size, **style)


def titled(title: str, body: str) -> str:
    """Group markup under a title, which a browser shows as a tooltip."""
    return element("g", element("title", _escaped(title)) + body)


def flow(blocks: Sequence[Block], width: float, gap: float = 4) -> Block:
    """Lay blocks out from left to right, starting a new line where ``width`` is used up."""
    drawn, x, y, right, bottom = [], 0.0, 0.0, 0.0, 0.0
    for block in blocks:
        if x and x + block.width > width:
            x, y = 0, bottom + gap
        drawn.append(block.at(x, y))
        right, bottom = max(right, x + block.width), max(bottom, y + block.height)
        x += block.width + gap
    return Block("".join(drawn), right, bottom)


def document(title: str, parts: Iterable[str], width: float, height: float) -> str:
    """Write a whole picture, in ASCII so that any encoding can save it."""
    markup = element(
        "svg",
        "\n".join(["", element("title", _escaped(title)), *parts, ""]),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width:g} {height:g}",
        width=width,
        height=height,
        role="img",
        font_family=_FONTS,
        fill=INK,
    )
    return markup.encode("ascii", "xmlcharrefreplace").decode() + "\n"


def _value(value: str | float) -> str:
    if isinstance(value, str):
        return escape(value, quote=False).replace('"', "&quot;")
    return f"{round(value, 2):g}"


def _escaped(words: str) -> str:
    return escape(printable(words), quote=False)
