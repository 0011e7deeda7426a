"""The install command for an extra that is missing."""

from collections.abc import Iterator
from contextlib import contextmanager

from dnup._core.errors import MissingExtraError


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
