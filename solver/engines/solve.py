"""Solving a game: the one way in to the engines."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from solver.engines.budget import Budget
from solver.engines.each_move import verdict_on_each_move
from solver.engines.portfolio import ENGINES, Question, load_engines, search_bytes
from solver.engines.replay import replayed_length
from solver.engines.result import Result, Verdict
from solver.engines.verdict import verdict_on
from solver.files.deck_file import DeckLike, check_against_box
from solver.files.game_file import GameLike, as_game
from solver.game.errors import BandidaError, quote
from solver.game.moves import Move
from solver.game.position import Position, Status
from solver.game.restrictions import Without

__all__ = ["ENGINES", "Endings", "Without", "final_tables", "solve"]

DEFAULT_SECONDS = 10.0
DEFAULT_MEGABYTES = 1024


class Endings(NamedTuple):
    wins: tuple[tuple[Move, ...], ...]  # one for each final table; tables that differ only in objects are one
    complete: bool  # there are no others


def solve(
    game: GameLike | Position,
    *,
    shortest: bool = False,
    without: str | Iterable[str] | Without = (),
    each_move: bool = False,
    deck: DeckLike | None = None,
    engine: str = "auto",
    time_limit: float | None = DEFAULT_SECONDS,
    jobs: int = 1,
    memory: int = DEFAULT_MEGABYTES,
    cross_check: bool = False,
    on_progress: Callable[[Result], None] | None = None,
    budget: Budget | None = None,
) -> Result:
    """Find a win from where the game stands, or prove that there is none. The solver sees the whole pile.

    It may be called from several threads at once. The first call on a machine compiles the search.

        >>> solve({"hands": [["W-x"]], "pile": ["N-S"], "table": ["N-N 0,1 E", "N-N 1,-1 W"]}, shortest=True)
        <Result: solvable in 1 card, the shortest>

    Args:
        game: A `Game`, its file as a dict, or one of its positions.
        shortest: Go on after the first win, until none can be shorter or the time is up.
        without: A theme, or several, that the moves of a win must do without: "exchange", "map", "dynamite",
            "backpack", "shovel", "alarm", "loop" or "hold-the-ladder". Moves that were already played do not count.
        each_move: Also give the verdict and the shortest win after every legal move. It implies `shortest`.
        deck: A box to check a typed game against, as `deal` takes it. A game with more of a card is refused.
        engine: "search" is the compiled search and "cpsat" the CP-SAT model. "auto" uses each where it pays.
        time_limit: Seconds for the whole call, or None for no limit. Compiling does not count.
        jobs: The number of threads.
        memory: The cap for the process, in megabytes. The search sizes its tables by it.
        cross_check: Run both engines, whatever `engine` says, and raise if they disagree.
        on_progress: Is given the result so far at the first win, at each shorter one, and whenever `at_least` rises.
            Its win has been replayed. It may be called from another thread, one call at a time, and should be quick.
        budget: Replaces `time_limit`. It can count positions too, and lets another thread stop the search.

    Returns:
        The verdict, with a win or a reason. It is `unknown` if the time ends first, or if it hangs on a shuffle that
        has no seed: then `shuffle` says more. Ctrl-C during the search does not raise: the result is then the best so
        far, with `interrupted` set, so a loop over games should test that.

    Raises:
        BandidaError: The dict is not a game file, it does not fit the deck, or an engine or a theme is unknown.
        EngineError: A fault of ours: a win does not replay, or the engines disagree.
    """
    if engine not in ENGINES:
        raise BandidaError(f"unknown engine {quote(engine)}: the engines are {', '.join(ENGINES)}")
    asked = game if isinstance(game, Position) else as_game(game)
    if deck is not None:
        if isinstance(asked, Position):
            raise BandidaError("only a game can be checked against a deck, not one of its positions")
        check_against_box(asked, deck)
    question = Question(
        position=asked if isinstance(asked, Position) else asked.position,
        shortest=shortest or each_move,
        without=Without.of(without),
        engine=engine,
        cross_check=cross_check,
        jobs=max(1, jobs),
        memory=memory,
        on_progress=None,
    )
    if question.position.status is Status.PLAYING:
        load_engines(question)
    own = budget.part() if budget else Budget(time_limit)

    def labelled(result: Result) -> Result:
        solved = None if isinstance(asked, Position) else asked
        return replace(result, without=question.without.themes, seconds=own.seconds_spent, game=solved)

    if on_progress:
        question = replace(question, on_progress=_only_news(question.position, lambda new: on_progress(labelled(new))))
    return labelled((verdict_on_each_move if each_move else verdict_on)(question, own))


def _only_news(position: Position, report: Callable[[Result], None]) -> Callable[[Result], None]:
    """Several engines may report in turn. The bounds that the caller hears of only ever close."""
    known = Result(verdict=Verdict.UNKNOWN, at_least=position.placed + 1)

    def hear(result: Result) -> None:
        nonlocal known
        both = result.joined_with(known)
        if (both.cards, both.at_least) != (known.cards, known.at_least):
            known = replace(both, positions=0)
            report(both)

    return hear


def final_tables(position: Position, *, cap: int, budget: Budget, memory: int = DEFAULT_MEGABYTES) -> Endings:
    """A win for each distinct table that the game can end in within `max_cards`, up to `cap` of them.

    No win passes a shuffle that has no seed, and the list is not complete if a line reaches one.
    """
    from solver.engines.search.engine import wins_by_final_table

    if not position.order_known:
        raise BandidaError("final tables cannot be counted while the rest of the pile is unknown")
    if position.order_made_up:
        return Endings((), False)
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
