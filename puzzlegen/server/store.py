"""What `bandida play` keeps, in SQLite, so that every browser that reaches it sees the same.

It is JSON values under keys: `box`, `record/ID`, `game/ID` for a free game or a file, and `progress/ID` for its moves.
A value has versions, which Undo and Redo go through, and a revision: a random name that each change replaces. A change
names the revision that it was meant for, so one from a tab that is behind is not made, and none is made twice.
"""

import json
import os
import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

from solver.game.errors import BandidaError

BOX = "box"
MOST_VERSIONS = 1000

_FORMAT = 1
_TABLES = f"""
CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, version INTEGER, revision TEXT, changed REAL);
CREATE TABLE IF NOT EXISTS versions (key TEXT, version INTEGER, value TEXT, PRIMARY KEY (key, version));
PRAGMA user_version = {_FORMAT};
"""


class Entry(NamedTuple):
    value: Any = None
    revision: str = ""
    undo: bool = False  # there is an earlier version
    redo: bool = False


def data_folder() -> Path:
    return Path(os.environ.get("BANDIDA_DATA_DIR") or platformdirs.user_data_path("bandida", False)).expanduser()


def new_id() -> str:
    return secrets.token_hex(8)


class Store:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "bandida.sqlite"
        with self._transaction() as database:
            if database.execute("PRAGMA user_version").fetchone()[0] > _FORMAT:
                raise BandidaError(f"{self.path} was written by a newer bandida; please upgrade")
            database.executescript(_TABLES)
        self.add("identity", new_id())
        self.identity: str = self.read("identity").value  # tells a browser whether it has met this store before

    def read(self, key: str) -> Entry:
        with self._transaction() as database:
            return _entry(database, key)

    def add(self, key: str, *versions: object) -> None:
        """Does nothing if the key is taken."""
        with self._transaction() as database:
            if not _entry(database, key).revision:
                for value in versions:
                    _write(database, key, value, new_id(), MOST_VERSIONS)

    def write(self, key: str, base: str, revision: str, value: object, versions: int = MOST_VERSIONS) -> Entry:
        """Gives the entry as it then stands. It has the new `revision` only if it had `base`."""
        with self._transaction() as database:
            if _entry(database, key).revision == base:
                _write(database, key, value, revision, versions)
            return _entry(database, key)

    def step(self, key: str, base: str, revision: str, back: bool) -> Entry:
        """Undo or Redo, like `write`. Past the first or the last version it changes nothing but the revision."""
        with self._transaction() as database:
            entry = _entry(database, key)
            database.execute(
                "UPDATE entries SET version = version + ?, revision = ?, changed = ? WHERE key = ? AND revision = ?",
                (-entry.undo if back else entry.redo, revision, time.time(), key, base),
            )
            return _entry(database, key)

    def delete(self, key: str) -> None:
        with self._transaction() as database:
            database.execute("DELETE FROM entries WHERE key = ?", (key,))
            database.execute("DELETE FROM versions WHERE key = ?", (key,))

    def listed(self, kind: str) -> dict[str, tuple[Any, float]]:
        """By its ID, each value of a kind and the time of its last change, the latest first."""
        query = "SELECT key, value, changed FROM entries NATURAL JOIN versions WHERE key LIKE ? ORDER BY changed DESC"
        with self._transaction() as database:
            rows = database.execute(query, (f"{kind}/%",)).fetchall()
        return {key.partition("/")[2]: (json.loads(value), changed) for key, value, changed in rows}

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        """Each has a connection of its own: requests come on several threads, and a second server may run too."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=30)) as database, database:
                database.execute("BEGIN IMMEDIATE")
                yield database
        except (OSError, sqlite3.Error) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise BandidaError(f"cannot use {self.path}: {cause}; BANDIDA_DATA_DIR names another folder") from None


def _entry(database: sqlite3.Connection, key: str) -> Entry:
    query = """SELECT value, revision, version > first, version < last FROM entries NATURAL JOIN versions,
        (SELECT min(version) AS first, max(version) AS last FROM versions WHERE key = :key) WHERE key = :key"""
    row = database.execute(query, {"key": key}).fetchone()
    return Entry(json.loads(row[0]), row[1], bool(row[2]), bool(row[3])) if row else Entry()


def _write(database: sqlite3.Connection, key: str, value: object, revision: str, versions: int) -> None:
    (now,) = database.execute("SELECT version FROM entries WHERE key = ?", (key,)).fetchone() or (0,)
    database.execute(
        "DELETE FROM versions WHERE key = ? AND version NOT BETWEEN ? AND ?", (key, now + 2 - versions, now)
    )
    database.execute("INSERT INTO versions VALUES (?, ?, ?)", (key, now + 1, json.dumps(value)))
    database.execute("REPLACE INTO entries VALUES (?, ?, ?, ?)", (key, now + 1, revision, time.time()))
