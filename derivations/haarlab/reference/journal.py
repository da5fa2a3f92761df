"""The finished chunks of a table, kept on disk until the whole table is written."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from haarlab.errors import InputError
from haarlab_numerics.errors import DomainError

APPLICATION_ID = int.from_bytes(b"haar")


class Journal:
    """The chunks of one job. Each is committed as it is added, so a kill loses none."""

    def __init__(self, database: sqlite3.Connection, job: str) -> None:
        self._database, self._job = database, job

    def finished(self) -> set[int]:
        """The numbers of the chunks that are there."""
        rows = self._database.execute("SELECT number FROM chunks WHERE job = ?", (self._job,))
        return {number for (number,) in rows}

    def add(self, number: int, text: str) -> None:
        """Keep a chunk."""
        self._database.execute("INSERT INTO chunks VALUES (?, ?, ?)", (self._job, number, text))

    def texts(self) -> Iterator[str]:
        """The chunks, in order."""
        query = "SELECT text FROM chunks WHERE job = ? ORDER BY number"
        return (text for (text,) in self._database.execute(query, (self._job,)))


def journal_path(output: Path) -> Path:
    """Where the unfinished work for an output file is kept."""
    return output.with_name(f"{output.name}.partial")


@contextmanager
def open_journal(output: Path, job: str) -> Iterator[Journal]:
    """Lock the output's journal. The job's chunks go if the block succeeds; other jobs' stay."""
    path = journal_path(output)
    try:
        with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as database:
            _prepare(database, path)
            try:
                yield Journal(database, job)
                others = "SELECT 1 FROM chunks WHERE job < ?1 OR job > ?1 LIMIT 1"
                if database.execute(others, (job,)).fetchone():
                    database.execute("DELETE FROM chunks WHERE job = ?", (job,))
                    return
            except BaseException as error:
                if isinstance(error, DomainError):  # This job can never be finished.
                    database.execute("DELETE FROM chunks WHERE job = ?", (job,))
                if not database.execute("SELECT 1 FROM chunks LIMIT 1").fetchone():
                    database.close()
                    path.unlink()
                raise
        path.unlink()
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise InputError(f"Another run is writing {output}.") from error
        raise InputError(f"Cannot keep unfinished work in {path}: {error}.") from error


def _prepare(database: sqlite3.Connection, path: Path) -> None:
    database.execute("PRAGMA locking_mode = EXCLUSIVE")
    (owner,) = database.execute("PRAGMA application_id").fetchone()
    if owner != APPLICATION_ID and database.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise InputError(f"{path} is in the way, and is not haarlab's.")
    # With a write-ahead log, a commit survives a kill without waiting for the disk.
    database.executescript(f"""
        PRAGMA journal_mode = WAL;
        PRAGMA synchronous = NORMAL;
        PRAGMA application_id = {APPLICATION_ID};
        CREATE TABLE IF NOT EXISTS chunks (job, number, text, PRIMARY KEY (job, number));
    """)
