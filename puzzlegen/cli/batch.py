"""Answer each game of FILE... in order, and go on past those that fail."""

import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from puzzlegen.batch.files import atomic_file
from puzzlegen.batch.journal import Journal
from puzzlegen.batch.sources import Source
from puzzlegen.batch.workers import Workers
from puzzlegen.cli.output import print_json, print_text
from puzzlegen.cli.progress import Progress, note
from puzzlegen.cli.status import Exit, explain, worst
from solver.files.documents import to_text
from solver.files.keys import game_id
from solver.game.errors import BandidaError, printable, quote
from solver.jit.threads import all_cores


class Answer(NamedTuple):
    """What a command says of one game. Exit.INTERRUPTED ends the batch."""

    output: dict[str, Any] | str  # a JSON document or text
    status: Exit = Exit.OK


Work = Callable[[Source], Answer]


class _Done(NamedTuple):
    heading: str  # over its text in a batch
    in_batch: bool
    checksum: int  # of the input, so that a resumed run notices if that has changed
    answer: Answer
    error: str


@dataclass(frozen=True, kw_only=True)
class Batch:
    as_json: bool = False
    jobs: int | None = 1  # None for all cores
    scheduler: str | None = None
    out: str | None = None
    force: bool = False

    @property
    def wants_json(self) -> bool:
        return self.as_json or self.out is not None

    @property
    def cores(self) -> int:
        return self.jobs or all_cores()

    def run(self, games: Iterable[Source], work: Work, *, alone: Work | None = None, settings: object = None) -> Exit:
        """Print `work(source)` for each game, and return the batch's exit status.

        `work` must pickle. If there is just one game, `alone` does it instead, and may use all the jobs as threads.
        `settings` is JSON that holds whatever else the answers depend on: a run is resumed only if it is the same.
        """
        with Workers(self.jobs, self.scheduler) as workers:
            answers = partial(
                workers.map,
                partial(_attempt, work),
                alone=partial(_attempt, alone or work),
                if_lost=_failed,
            )
            if self.out is None or self.out == "-":
                return self._print(answers(games))
            with Journal.of_output(self.out, settings, force=self.force) as journal:
                return self._save(answers(_not_yet_done(iter(games), journal, self.force)), journal, self.out)

    def _print(self, answers: Iterable[_Done]) -> Exit:
        status = Exit.OK
        for number, done in enumerate(_followed(answers)):
            status = worst(status, done.answer.status)
            if self.wants_json:
                print_json(done.answer.output)
            elif not done.error:
                heading = f"\n{done.heading}\n" if number else f"{done.heading}\n" if done.in_batch else ""
                print_text(f"{heading}{done.answer.output}")
        return status

    def _save(self, answers: Iterable[_Done], journal: Journal, out: str) -> Exit:
        for done in _followed(answers, before=len(journal)):
            if done.answer.status is not Exit.INTERRUPTED:
                journal.append([done.checksum, *done.answer])
        status = Exit.OK
        with atomic_file(out, force=self.force) as file:
            for _, document, each in journal:
                file.write(to_text(document).encode() + b"\n")
                status = worst(status, Exit(each))
        journal.remove()
        return status


def _followed(answers: Iterable[_Done], before: int = 0) -> Iterator[_Done]:
    """Show progress and errors, and stop after an answer that was interrupted."""
    with Progress("games done", done=before) as progress:
        for done in answers:
            if done.error:
                note(f"Error: {done.error}")
            yield done
            if done.answer.status is Exit.INTERRUPTED:
                raise KeyboardInterrupt
            progress.advance()


def _not_yet_done(games: Iterator[Source], journal: Journal, force: bool) -> Iterator[Source]:
    """With `force`, the answers are kept up to the first game that has changed."""
    for same, (checksum, *_) in enumerate(journal):
        source = next(games, None)
        if source is None or zlib.crc32(source.data) != checksum:
            if not force:
                name = printable(str(journal.path))
                raise BandidaError(f"{name} is from a run on other games: add --force to answer these instead")
            journal.keep(same)
            games = chain([source] if source else [], games)
            break
    if len(journal):
        note(f"Going on after the {len(journal):,} games that are already done.")
    return games


def _attempt(work: Work, source: Source) -> _Done:
    try:
        return _done(source, work(source))
    except Exception as error:
        return _failed(source, error)


def _failed(source: Source, error: Exception) -> _Done:
    status, cause = explain(error)
    message = f"{source.name}: {cause}"
    return _done(source, Answer({"error": message}, status), message)


def _done(source: Source, answer: Answer, error: str = "") -> _Done:
    """The answer, with the game's id added."""
    try:
        document = source.document
    except BandidaError:
        document = None
    own_id = game_id(document)
    if own_id is not None and not isinstance(answer.output, str) and "id" not in answer.output:
        answer = answer._replace(output={"id": own_id} | answer.output)
    heading = source.name if own_id is None else f"{source.name}, id {quote(own_id)}"
    return _Done(heading, source.in_batch, zlib.crc32(source.data), answer, error)
