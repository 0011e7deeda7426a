"""Pictures of cards, views and states: SVG with no extra, and PNG with the ``png`` extra."""

from dnup.render._picture import png, svg

__all__ = ["png", "svg"]
