"""Solving a game: ask an engine, replay every win, and explain every loss."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from solver.core.budget import Budget
from solver.core.reasons import reason_for_loss
from solver.core.replay import replayed_length
from solver.core.restrictions import Without
from solver.core.result import EngineError, Result, Verdict
from solver.core.slow_imports import import_whole
from solver.core.unknown_pile import solve_every_order
from solver.engines.portfolio import Question, search_bytes
from solver.game.errors import BandidaError, quote
from solver.game.moves import Move
from solver.game.position import Position, Status
from solver.game.record import Game
from solver.game.unseen import RememberedPosition

__all__ = ["ENGINES", "Endings", "Without", "final_tables", "prepare", "solve"]

ENGINES = ("auto", "search", "cpsat")


class Endings(NamedTuple):
    wins: tuple[tuple[Move, ...], ...]  # one for each distinct final table
    complete: bool  # there are no others


def prepare(on_compile: Callable[[], None] | None = None) -> None:
    """Load the search's machine code. If it must be compiled first, which is slow, `on_compile` is called."""
    import_whole("solver.engines.search.engine")
    from solver.engines.search import engine

    engine.load(on_compile)


def solve(
    game: Game | Position,
    *,
    shortest: bool = False,
    engine: str = "auto",
    time_limit: float | None = 10.0,
    jobs: int = 1,
    memory: int = 1024,
    cross_check: bool = False,
    budget: Budget | None = None,
    without: Without = Without.NOTHING,
) -> Result:
    """Can the game be won from where it stands? `memory` is in megabytes; a `budget` replaces `time_limit`."""
    if engine not in ENGINES:
        raise BandidaError(f"unknown engine {quote(engine)}: the engines are {', '.join(ENGINES)}")
    if without and (engine == "cpsat" or cross_check):
        raise BandidaError("only the search can do without some moves")
    position = game.position if isinstance(game, Game) else game
    if position.status is not Status.PLAYING:
        return _ended(position)
    if engine != "cpsat" or cross_check:
        prepare()
    if engine == "cpsat" or cross_check:
        import_whole("solver.engines.cpsat")  # before the clock starts, like the kernel
    began, budget = time.perf_counter(), budget or Budget(time_limit)
    paused_before = budget.paused_seconds

    def decide(position: Position) -> Result:
        question = Question(position, shortest, max(1, jobs), memory, without)
        engines = {"auto": question.auto, "search": question.search, "cpsat": question.cpsat}
        return _checked(position, (question.cross_check if cross_check else engines[engine])(budget))

    result = solve_every_order(position, decide) if isinstance(position, RememberedPosition) else decide(position)
    return replace(result, seconds=time.perf_counter() - began - (budget.paused_seconds - paused_before))


def final_tables(position: Position, *, cap: int, budget: Budget, memory: int = 1024) -> Endings:
    """A win for each distinct table that the game can end in within `max_cards`, up to `cap` of them."""
    from solver.engines.search.engine import wins_by_final_table

    if isinstance(position, RememberedPosition):
        raise BandidaError("final tables cannot be counted while the rest of the pile is unknown")
    if position.status is not Status.PLAYING:
        return Endings(((),) if position.status is Status.WON else (), True)
    wins: list[tuple[Move, ...]] = []
    for win in wins_by_final_table(position, budget, search_bytes(memory)):
        if win is None:
            return Endings(tuple(wins), True)
        replayed_length(position, win)
        wins.append(win)
        if len(wins) >= cap:
            break
    return Endings(tuple(wins), False)


def _ended(position: Position) -> Result:
    placed = position.placed
    if position.status is Status.WON:
        return Result(verdict=Verdict.SOLVABLE, cards=placed, shortest=True, at_least=placed, engine="rules")
    return Result(verdict=Verdict.UNSOLVABLE, reason=position.ending, at_least=placed + 1, engine="rules")


def _checked(position: Position, result: Result) -> Result:
    """The result with its win replayed, or with the plainest reason for having none."""
    if result.verdict is Verdict.SOLVABLE:
        if (cards := replayed_length(position, result.solution)) != result.cards:
            raise EngineError(f"the {result.engine} gave a win of {cards} cards as one of {result.cards}")
        return result
    if result.verdict is Verdict.UNSOLVABLE and (reason := reason_for_loss(position)):
        return replace(result, reason=reason.text, culprits=reason.culprits)
    return result
