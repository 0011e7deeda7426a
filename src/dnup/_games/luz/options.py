"""The options that a game is played under."""

import attrs


@attrs.frozen
class Options:
    """LUZ has no variants, so all that there is to choose is who begins."""

    first: int = 0
    """Who holds the first-player card in the opening deal (L4)."""
