"""FILE... as a stream of games: files, folders, `.jsonl` files and standard input, in constant memory."""

import glob
import io
import json
import os
import re
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from solver.files.documents import MOST_BYTES, parse_document
from solver.files.game_file import from_json
from solver.game.errors import GameFileError, located, printable
from solver.game.record import Game

STANDARD_INPUT = "-"
LINES_SUFFIXES = (".jsonl", ".ndjson")
SHELL_EXPANDS = os.name != "nt"  # whether *.json and ~ are expanded before a program sees them
_NOT_BRACKETS = re.compile(r'(?:"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++)++', re.DOTALL)  # strings, and all but brackets


@dataclass(frozen=True)
class Source:
    """One game's bytes, not yet parsed, so that a worker can do the parsing."""

    name: str  # where it came from, as a message names it
    data: bytes = b""
    problem: str = ""  # why there are no bytes
    in_batch: bool = False  # whether FILE... promises more than one game; a pipe does not

    @cached_property
    def document(self) -> Any:
        """Errors here and in `game` do not name the source: see `named`."""
        if self.problem:
            raise GameFileError(self.problem)
        return parse_document(self.data)

    def game(self) -> Game:
        return from_json(self.document)

    def named(self) -> AbstractContextManager[None]:
        return located(self.name)


def sources(files: Collection[str | os.PathLike[str]]) -> Iterator[Source]:
    """Each game in order. What cannot be read is a source too, which raises when it is asked for its game."""
    names = [name for file in files for name in _expanded(os.fspath(file))]
    for file in names:
        name = "standard input" if file == STANDARD_INPUT else printable(file)
        empty, in_batch = True, len(names) > 1 or os.path.isdir(file) or file.lower().endswith(LINES_SUFFIXES)
        try:
            for source in _sources_in(file, name):
                empty = False
                yield replace(source, in_batch=in_batch)
        except OSError as error:
            yield Source(name, problem=f"cannot be read: {error.strerror}")
        except UnicodeError:
            yield Source(name, problem="it is not text from here on: save the file as UTF-8")
        else:
            if empty:
                yield Source(name, problem="it holds no .json or .jsonl file" if os.path.isdir(file) else "it is empty")


def only_source(file: str | os.PathLike[str]) -> Source:
    first, *more = islice(sources([file]), 2)
    if more:
        raise GameFileError(f"{printable(os.fspath(file))}: it holds several games, and this command takes one")
    return first


def only_game(file: str | os.PathLike[str]) -> Game:
    """The game in a FILE that must hold just one. Errors name the file."""
    source = only_source(file)
    with source.named():
        return source.game()


def _expanded(file: str) -> list[str]:
    """click would do this for every argument, and so also change a salt or a title."""
    if SHELL_EXPANDS or os.path.lexists(file):
        return [file]
    return sorted(glob.glob(os.path.expanduser(file), recursive=True)) or [file]


def _take_standard_input() -> int:
    """A descriptor of our own for standard input, which is then the null device for everyone else.

    A thread will wait on it. If that were sys.stdin, Python would abort at exit. And on Windows a process or library
    that starts meanwhile looks at standard input, and hangs until the wait is over (CPython issue 78961).
    """
    standard = sys.stdin.fileno() if sys.stdin else -1
    ours = os.dup(standard)
    with open(os.devnull, "rb") as null:
        os.dup2(null.fileno(), standard)
    return ours


def _sources_in(file: str, name: str) -> Iterator[Source]:
    if file == STANDARD_INPUT:
        with open(_take_standard_input(), "rb") as stream:
            yield from _documents(_lines(stream), name)
    elif os.path.isdir(file):
        yield from sources(list(_game_files(Path(file))))
    else:
        with open(file, "rb") as stream:
            if file.lower().endswith(LINES_SUFFIXES):
                yield from _documents(_lines(stream), name, one_a_line=True)
            elif os.path.isfile(file):
                yield Source(name, stream.read(MOST_BYTES + 1))
            else:
                yield from _documents(_lines(stream), name)


def _game_files(folder: Path) -> Iterator[Path]:
    for name in sorted(os.listdir(folder)):
        path = folder / name
        if name.startswith("."):
            continue
        if path.is_dir():
            yield from () if path.is_symlink() else _game_files(path)
        elif name.lower().endswith((".json", *LINES_SUFFIXES)):
            yield path


def _lines(stream: io.BufferedReader) -> Iterator[tuple[int, str]]:
    """Numbered lines. One that is past the size limit is cut just past it, which is enough to refuse it."""
    encoding = json.detect_encoding(stream.peek(4)[:4])
    errors = "surrogateescape" if encoding.startswith("utf-8") else "strict"
    with io.TextIOWrapper(stream, encoding, errors) as text:
        for number, line in enumerate(iter(lambda: text.readline(MOST_BYTES + 1), ""), 1):
            yield number, line.removesuffix("\n")
            while line and not line.endswith("\n"):
                line = text.readline(MOST_BYTES)


def _documents(lines: Iterable[tuple[int, str]], name: str, one_a_line: bool = False) -> Iterator[Source]:
    """A pipe has no suffix to tell one game a line from games laid out over many, so brackets must tell.

    Among games that take one line each, a line that leaves brackets open is broken, unless it is a bracket alone.
    """
    held = io.StringIO()
    first = depth = 0
    for number, line in lines:
        if not first and _blank(line):
            continue
        change = _brackets_opened(line) if len(line) <= MOST_BYTES else 0
        if first and line.startswith("{") and not change:  # a whole game, so the one before was cut short
            yield _source(name, first, held.getvalue())
            held, first, depth = io.StringIO(), 0, 0
        first, depth = first or number, depth + change
        if held.tell() <= MOST_BYTES:
            held.write(line if number == first else "\n" + line)
        if depth <= 0 or (number == first and one_a_line and line.strip() not in ("{", "[")):
            yield _source(name, first, held.getvalue())
            one_a_line = number == first
            held, first, depth = io.StringIO(), 0, 0
    if first:
        yield _source(name, first, held.getvalue())


def _brackets_opened(line: str) -> int:
    return sum(1 if bracket in "[{" else -1 for bracket in _NOT_BRACKETS.sub("", line))


def _blank(line: str) -> bool:
    return len(line) <= MOST_BYTES and not line.strip().strip("\ufeff")


def _source(name: str, number: int, text: str) -> Source:
    return Source(f"{name}, line {number}", text.encode("utf-8", "surrogateescape"))
