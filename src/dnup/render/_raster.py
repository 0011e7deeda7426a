"""Turning a picture into pixels, with the ``png`` extra."""

import re
from html import unescape

from dnup._core import checks
from dnup._core.errors import needs

_WIDEST = 8192
_BEYOND_LATIN = re.compile(r"[^\0-\u017f\u2013-\u2026]")


def rasterized(picture: str, width: int | None) -> bytes:
    """Return SVG text as a PNG file, with its words in the font that the extra brings."""
    if width is not None:
        width = checks.integer(width, "width", 1, _WIDEST)
    with needs("png"):
        from font_source_sans_pro import font_files_ttf as fonts
        from resvg_py import svg_to_bytes
    return svg_to_bytes(
        svg_string=picture,
        width=width,
        style_sheet="text { font-family: 'Source Sans Pro' }",
        font_files=[fonts["SourceSansPro"], fonts["SourceSansProBold"]],
        # They are read anew for each picture, so only when they can be of use.
        skip_system_fonts=not _BEYOND_LATIN.search(unescape(picture)),
    )
