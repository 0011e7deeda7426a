"""Tables on disk: a folder for each, with its record, its links' secrets and their openings."""

import contextlib
import json
import logging
import shutil
from collections.abc import Iterator
from pathlib import Path

import attrs

import dnup

from .limits import Refusal
from .table import Opening, Seat, Table
from .words import N_

RECORD = "record.json"
SEATS = "seats.json"
OPENINGS = "openings.json"

log = logging.getLogger(__name__)


@contextlib.contextmanager
def saving(text: str = N_("The server cannot write its saves.")) -> Iterator[None]:
    """Turn a failure to save into a refusal."""
    try:
        yield
    except (OSError, dnup.DnupError) as error:
        log.error("Cannot save: %s", error)
        raise Refusal("not_saved", text) from None


class Saves:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder

    def create(self, table: Table) -> None:
        """Save a new table, in a folder that did not exist and that only its owner can read."""
        home = self.folder / table.id
        home.mkdir(mode=0o700)
        seats = [attrs.asdict(seat) for seat in table.seats]
        series = {"follows": table.follows, "asked_by": table.asked_by, "number": table.number}
        saved = {"key": table.key, "seats": seats, **series}
        try:
            self.update(table)
            (home / SEATS).write_text(json.dumps(saved, indent=2), encoding="utf-8")
        except BaseException:
            shutil.rmtree(home, ignore_errors=True)
            raise

    def update(self, table: Table) -> None:
        """Replace a table's record, wholly or not at all."""
        table.record.save(self.folder / table.id / RECORD)

    def update_openings(self, table: Table) -> None:
        """Replace a table's openings, wholly or not at all."""
        path = self.folder / table.id / OPENINGS
        draft = path.with_suffix(".draft")
        try:
            draft.write_text(json.dumps([*map(attrs.asdict, table.openings)]), encoding="utf-8")
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)

    def close(self, table: Table) -> None:
        """End a table's links. Its record stays."""
        (self.folder / table.id / SEATS).unlink(missing_ok=True)

    def tables(self) -> Iterator[Table]:
        """Yield the open tables. One that cannot be read is reported, and left as it is."""
        for home in sorted(self.folder.iterdir()):
            try:
                if (home / SEATS).exists():
                    yield _load(home)
            except (OSError, ValueError, LookupError, TypeError, RecursionError) as error:
                log.warning("Left out %s, which cannot be read: %s", home, error)


def _load(home: Path) -> Table:
    saved = json.loads((home / SEATS).read_text(encoding="utf-8"))
    seats = tuple(Seat(**seat) for seat in saved["seats"])
    record = dnup.load(home / RECORD)
    if len(seats) != len(record.names):
        raise ValueError(f"it has {len(seats)} seats, but {len(record.names)} names")
    path = home / OPENINGS
    opened = json.loads(path.read_text(encoding="utf-8")) if path.exists() else []
    openings = tuple(Opening(**opening) for opening in opened)
    if any(opening.seat not in range(len(seats)) for opening in openings):
        raise ValueError(f"{OPENINGS} names a seat that the table does not have")
    series = saved.get("follows"), saved.get("asked_by"), _number(home)
    return Table(home.name, saved["key"], seats, record, *series, openings)


def _number(home: Path) -> int:
    """Return a table's place in its series. Older saves have none, so count the games before."""
    try:
        saved = json.loads((home / SEATS).read_text(encoding="utf-8"))
        return saved["number"] if "number" in saved else _number(home.parent / saved["follows"]) + 1
    except (OSError, ValueError, LookupError, TypeError):
        return 1
