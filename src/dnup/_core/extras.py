"""The parts that load only when they are wanted, and the install command for what they lack."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType

from dnup._core.errors import MissingExtraError


def subpackage(name: str) -> ModuleType:
    """Import a public subpackage, so that ``dnup.luz`` works after a bare ``import dnup``."""
    if name not in ("arena", "bots", "luz", "render", "rl", "testing"):
        raise AttributeError(f"module 'dnup' has no attribute {name!r}", name=name)
    return import_module(f"dnup.{name}")


def install_hint(extra: str) -> str:
    """Return the command that installs an extra, as part of a sentence."""
    return f'run pip install ".[{extra}]" in a clone of dnup'


@contextmanager
def needs(extra: str) -> Iterator[None]:
    """Turn a failed import in the block into an error that names ``extra``."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"this needs {error.name}, from the {extra!r} extra: {install_hint(extra)}",
            name=error.name,
        ) from error
