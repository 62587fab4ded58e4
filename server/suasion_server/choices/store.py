"""Keeps choices in SQLite. Each is a row of its own, so two editors never overwrite each other."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from platformdirs import user_data_path

from suasion_server.choices.choice import Choice, Choices

SCHEMA_VERSION = 1
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS choices (
    id INTEGER PRIMARY KEY AUTOINCREMENT, document BLOB NOT NULL, kind TEXT NOT NULL, value TEXT NOT NULL,
    anchor TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS by_document ON choices (document);
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""


class StoreError(RuntimeError):
    """The database cannot be used. It is left as it is."""


def default_database() -> Path:
    return Path(os.environ.get("SUASION_DATA_DIR") or user_data_path("suasion", appauthor=False)) / "choices.sqlite"


class Store:
    """A document is its path. A connection lasts one call, so any thread may call."""

    def __init__(self, database: Path | None = None) -> None:
        self.database = database or default_database()

    def load(self, document: Path) -> Choices:
        # Only a choice creates the database: merely checking a file leaves no trace.
        if not os.path.exists(self.database):  # noqa: PTH110 (Path.exists raises in a folder that is closed to us)
            return Choices()
        with self._open() as connection:
            query = "SELECT kind, value, anchor, id FROM choices WHERE document = ? ORDER BY id"
            return Choices([Choice.from_row(*row) for row in connection.execute(query, [_key(document)])])

    def add(self, document: Path, choice: Choice) -> None:
        with self._open() as connection:
            insert = "INSERT INTO choices (document, kind, value, anchor) VALUES (?, ?, ?, ?)"
            connection.execute(insert, [_key(document), *choice.to_row()])

    def remove(self, document: Path, numbers: list[int]) -> None:
        with self._open() as connection:
            rows = [(_key(document), number) for number in numbers]
            connection.executemany("DELETE FROM choices WHERE document = ? AND id = ?", rows)

    def move(self, old: Path, new: Path) -> None:
        """Follows a renamed file, or all the files of a renamed folder."""
        if not self.database.exists():
            return
        with self._open() as connection:
            for (key,) in connection.execute("SELECT DISTINCT document FROM choices").fetchall():
                if (path := Path(os.fsdecode(key))).is_relative_to(base := os.fsdecode(_key(old))):
                    moved = _key(new / path.relative_to(base))
                    connection.execute("UPDATE choices SET document = ? WHERE document = ?", [moved, key])

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            self.database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.database)) as connection, connection:
                (version,) = connection.execute("PRAGMA user_version").fetchone()
                if version > SCHEMA_VERSION:
                    raise StoreError(f"Your choices in {self.database} come from a newer Suasion. Upgrade to use them.")
                if version < SCHEMA_VERSION:
                    connection.executescript(_SCHEMA)
                yield connection
        except (sqlite3.Error, OSError, ValueError, LookupError) as error:
            raise StoreError(f"Your choices in {self.database} cannot be used: {error}.") from error


def _key(document: Path) -> bytes:
    """The same for every spelling of a path: through a link or, on Windows, in another case."""
    return os.fsencode(os.path.normcase(os.path.realpath(document)))
