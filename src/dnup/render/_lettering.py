"""The writing on cards, drawn as pen strokes so that it needs no font."""

import math

from dnup.render._shapes import element, text

_EM = 23
_PEN = 2.7
_GAP = 4.4
_BASELINE = 14

_BOWL = "a4 5 0 0 0 8 0a4 5 0 0 0-8 0"
_DOT = "m0-.6v.8"  # pygame drops a line that is much shorter.
_STROKES: dict[str, tuple[float, str]] = {
    "0": (8.6, "M0 7C0-2.3 8.6-2.3 8.6 7S0 16.3 0 7z"),
    "1": (4.4, "M0 3L4.2 0V14"),
    "2": (8.6, "M.3 3.4C1-1.2 8.4-1.2 8.2 3.8C8.1 6.8 3.4 10 .2 14H8.6"),
    "3": (8.6, "M.5 2C3-1.2 8-.2 8 3.3Q8 6.6 3.6 6.7Q8.6 6.8 8.6 10.2C8.6 14.4 2.4 15.2 0 11.8"),
    "4": (9.6, "M7.2 14V0L0 10.2H9.6"),
    "5": (8.6, "M7.8 0H1.4L.7 6.4C4 4 8.6 5.4 8.6 9.5C8.6 14.4 2.4 15.2 0 12"),
    "6": (8.6, "M7.4.6C3-1.4 0 2.4 0 9.6a4.3 4.4 0 0 0 8.6 0a4.3 4.2 0 0 0-8.6 0"),
    "7": (8.6, "M0 0H8.6L2.8 14"),
    "8": (8.6, "M4.3 6.5a3.7 3.25 0 0 1 0-6.5a3.7 3.25 0 0 1 0 6.5a4.3 3.75 0 0 0 0 7.5"
               "a4.3 3.75 0 0 0 0-7.5"),
    "9": (8.6, "M1.2 13.4C5.6 15.4 8.6 11.6 8.6 4.4a4.3 4.4 0 0 0-8.6 0a4.3 4.2 0 0 0 8.6 0"),
    "B": (9, "M0 6.7H4.8a3.3 3.3 0 0 0 0-6.7H0V14H5.3a3.6 3.6 0 0 0 0-7.3z"),
    "G": (11, "M10.2 2C7-1.8 0-.4 0 7C0 16 11 16.4 11 7.6H6.4"),
    "P": (9, "M0 14V0H4.8a4.1 4.1 0 0 1 0 8.2H0"),
    "R": (9, "M0 14V0H4.8a3.9 3.9 0 0 1 0 7.8H0M4.8 7.8L9 14"),
    "Y": (10, "M0 0L5 7.8L10 0M5 7.8V14"),
    "a": (8, f"M0 9{_BOWL}M8 4V14"),
    "b": (8, f"M0 9{_BOWL}M0 0V14"),
    "c": (7, "M7 5.2C4.6 2.8 0 4 0 9S4.6 15.2 7 12.8"),
    "d": (8, f"M0 9{_BOWL}M8 0V14"),
    "e": (8, "M0 8.8H8C8 2.4 0 2.4 0 9C0 14 4.6 15 7.4 12.9"),
    "f": (5.4, "M1.8 14V3Q1.8-.4 5.4 0M0 4.6H5"),
    "g": (8, f"M0 9{_BOWL}M8 4V14Q8 20 1 17.4"),
    "h": (7.6, "M0 0V14M0 8C1 3 7.6 2.6 7.6 7.6V14"),
    "i": (0, f"M0 4.4V14M0 0{_DOT}"),
    "j": (2, f"M2 4.4V15.4Q2 18 0 18M2 0{_DOT}"),
    "k": (7, "M0 0V14M6.6 4L0 10M2.6 8L7 14"),
    "l": (0, "M0 0V14"),
    "m": (12, "M0 4V14M0 7.6C1 3 6 2.8 6 7V14M6 7.6C7 3 12 2.8 12 7V14"),
    "n": (7.6, "M0 4V14M0 8C1 3 7.6 2.6 7.6 7.6V14"),
    "o": (8, f"M0 9{_BOWL}"),
    "p": (8, f"M0 9{_BOWL}M0 4V18"),
    "q": (8, f"M0 9{_BOWL}M8 4V18"),
    "r": (4.6, "M0 4V14M0 9Q.6 4 4.6 4"),
    "s": (7, "M6.6 5C4 3.2 .2 3.8 .2 6.4C.2 9.4 7 8.4 7 11.4C7 14.4 2.4 14.8 0 12.8"),
    "t": (5.4, "M1.8 1V11Q1.8 14.4 5.4 14M0 4.4H5"),
    "u": (7.6, "M7.6 4V14M7.6 10C6.6 15 0 15.4 0 10.4V4"),
    "v": (8, "M0 4L4 14L8 4"),
    "w": (12, "M0 4L3 14L6 5L9 14L12 4"),
    "x": (7.6, "M0 4L7.6 14M7.6 4L0 14"),
    "y": (8, "M0 4L4.2 14M8 4L3.4 16Q2.6 18 .6 18"),
    "z": (7, "M0 4H7L0 14H7"),
    "[": (3, "M3-1H0V16H3"),
    "]": (3, "M0-1H3V16H0"),
    ",": (1, "M1 13.2L0 16"),
    ":": (0, f"M0 5.4{_DOT}M0 13.6{_DOT}"),
    "<": (7, "M7 4L0 8L7 12"),
    "%": (14, "M0 3a2.5 3 0 0 0 5 0a2.5 3 0 0 0-5 0M9 11a2.5 3 0 0 0 5 0a2.5 3 0 0 0-5 0"
              "M11 0L3 14"),
    "\N{EN DASH}": (6, "M0 8H6"),
    "\N{MULTIPLICATION SIGN}": (7, "M0 4.5L7 11.5M7 4.5L0 11.5"),
    " ": (1, ""),
    "\N{NO-BREAK SPACE}": (0, ""),
}  # fmt: skip
"""Each character's width and path. Capitals run from 0 down to 14, and small letters from 4."""


def lettering(
    x: float,
    y: float,
    words: object,
    size: float,
    ink: str,
    *,
    room: float = math.inf,
    is_bold: bool = True,
) -> str:
    """Draw writing centred on ``x`` with its baseline at ``y``, smaller if it lacks ``room``."""
    written = str(words)
    if not _STROKES.keys() >= set(written):  # A new translation may have other letters.
        return text(x, y, written, min(size, 1.6 * room / len(written)), fill=ink,
                    text_anchor="middle")  # fmt: skip
    paths, left = [], 0.0
    for width, strokes in map(_STROKES.__getitem__, written):
        if strokes:
            paths.append(element("path", transform=f"translate({left:g} 0)", d=strokes))
        left += width + _GAP
    scale = min(size / _EM, room / left)
    corner = x - scale * (left - _GAP) / 2, y - scale * (_BASELINE + _PEN / 2)
    return element(
        "g",
        "".join(paths),
        aria_label=written,
        transform="matrix({0:.3g} 0 0 {0:.3g} {1:.2f} {2:.2f})".format(scale, *corner),
        fill="none",
        stroke=ink,
        stroke_width=_PEN if is_bold else 1.9,
        stroke_linecap="round",
        stroke_linejoin="round",
    )
