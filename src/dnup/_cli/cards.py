"""Cards and moves as coloured text. Without the colour they read just the same."""

from collections.abc import Iterable

from rich.text import Text

from dnup import luz

_COLORS = {
    luz.Color.RED: "red",
    luz.Color.YELLOW: "yellow",
    luz.Color.GREEN: "green",
    luz.Color.BLUE: "bright_blue",
    luz.Color.PURPLE: "magenta",
}
_STYLES = [
    (r"\b\d+(?=/\d)", "bold cyan"),
    (r"(?<=\d)/\d+", "cyan"),
    *(
        (rf"\b{color.name[0]}(\d+|\?)|\b{color}( \d+|\[\d+\])", f"bold {style}")
        for color, style in _COLORS.items()
    ),
]


def painted(words: object, style: str = "") -> Text:
    """Return text with each card in it in its colour."""
    text = Text(str(words), style)
    for pattern, card_style in _STYLES:
        text.highlight_regex(pattern, card_style)
    return text


def spaced(cards: Iterable[object]) -> str:
    """Write cards in their notation."""
    return " ".join(map(str, cards))
