"""Pictures of cards, views and states, as SVG. They need no extra."""

from dnup.render._picture import svg

__all__ = ["svg"]
