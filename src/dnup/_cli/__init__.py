"""The ``dnup`` command. It is built on the public API alone."""

from dnup._cli.entry import main

__all__ = ["main"]
