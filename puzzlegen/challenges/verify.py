"""Proving a challenge's claims afresh. Nothing in the file is trusted."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from puzzlegen.challenges.challenge import Challenge, ChallengeKind, ChallengeLike, Difficulty, Theme, as_challenge
from puzzlegen.challenges.proofs import Prover
from puzzlegen.challenges.repeats import repeats
from solver.engines.budget import Budget
from solver.engines.portfolio import load_search
from solver.engines.replay import length_of_win
from solver.engines.result import EngineError, Result, Verdict
from solver.engines.solve import final_tables
from solver.files.deals import deal
from solver.files.deck_file import load_deck
from solver.game.decks import DEFAULT_DECK
from solver.game.errors import BandidaError, quote
from solver.game.position import Status
from solver.game.record import Game

TIME_LIMIT = 60.0  # seconds


@dataclass
class Verification:
    id: str
    proven: list[str] = field(default_factory=list)  # the names of the claims that hold
    false: list[str] = field(default_factory=list)  # each begins with the name of its claim
    undecided: list[str] = field(default_factory=list)
    second_opinion: str | None = None  # CP-SAT's, on the par: "agrees" or "undecided"
    not_judged: list[str] = field(default_factory=list)  # what the file holds that someone might think was checked

    def __repr__(self) -> str:
        return f"<Verification of {self.id!r}: {self.outcome}>"

    @property
    def outcome(self) -> str:
        return "rejected" if self.false else "not proven" if self.undecided else "ok"

    @property
    def ok(self) -> bool:
        return not self.false and not self.undecided

    def to_json(self) -> dict[str, Any]:
        document = {"id": self.id, "ok": self.ok, "problems": self.false + self.undecided, "proven": self.proven}
        optional = {"second_opinion": self.second_opinion, "not_judged": self.not_judged}
        return document | {key: value for key, value in optional.items() if value}


def verify(
    challenge: ChallengeLike,
    *,
    time_limit: float | None = TIME_LIMIT,
    cross_check: bool = False,
    series: Iterable[ChallengeLike] = (),
) -> Verification:
    """Prove a challenge's claims afresh: its solution, par, unique, themes, seed and deck.

    A rating is an estimate and is not judged, but the difficulty must be that of the rating.

    Args:
        challenge: A `Challenge`, or its file as a dict or a `Game`.
        time_limit: In seconds, for all the proofs together, or None for no limit. A first compile does not count.
        cross_check: Also ask CP-SAT about the par.
        series: Other challenges, whose puzzles and dates this one must not repeat.

    Returns:
        `ok` if every claim is proven, and the claims that are `proven`, `false` and `undecided`.

    Raises:
        BandidaError: It is not a challenge.
        EngineError: CP-SAT contradicts the search.
    """
    challenge = as_challenge(challenge)
    load_search(whole=True)
    found = _Verifier(challenge, Budget(time_limit)).run(cross_check)
    if others := list(map(as_challenge, series)):
        *_, last = repeats((each.id, each) for each in (*others, challenge))
        found.false += last[1]
    return found


def solution_problem(challenge: Challenge) -> str | None:
    """Why the solution is not a win of `par` cards, by the reference rules alone."""
    try:
        cards = winning_game(challenge).position.placed
    except BandidaError as error:
        return str(error)
    return None if cards == challenge.par else f"it wins with {cards} cards, but par is {challenge.par}"


def winning_game(challenge: Challenge) -> Game:
    """The game with the solution played. Raises a BandidaError if that is no win."""
    won = challenge.game.after(0).play(*challenge.solution or ())
    if won.position.status is not Status.WON:
        raise BandidaError(f"it does not win: {won.position.ending or 'the game is not over after its last move'}")
    if won.position.reshuffled and length_of_win(challenge.game.opening, won.moves) is None:
        raise BandidaError("it goes on after alarm5 has shuffled the pile, and no reshuffle_seed gives that order")
    return won


def seed_problem(challenge: Challenge) -> str | None:
    """How the game differs from the one that its seed deals."""
    game, seed, deck = challenge.game, challenge.seed or 0, challenge.deck or DEFAULT_DECK
    try:
        dealt = deal(seed, mode=game.mode, players=len(game.hands), start=game.start, deck=deck)
    except BandidaError as error:
        return str(error)
    if list(map(sorted, dealt.hands)) != list(map(sorted, game.hands)):
        return f"{seed} deals other hands"
    if dealt.pile != game.pile:
        return f"{seed} deals another pile"
    if dealt.reshuffle_seed != game.reshuffle_seed:
        return f"{seed} gives the reshuffle_seed {dealt.reshuffle_seed}, not {game.reshuffle_seed}"
    return None


def deck_problem(challenge: Challenge) -> str | None:
    """A card that the puzzle holds more often than its deck does."""
    game = challenge.game
    box = Counter((challenge.deck or load_deck()).cards_for(game.mode))
    used = Counter([*game.opening.cards_left, *(place.card.in_hand for place in game.table)])
    for card in used - box:
        return f"the puzzle holds {used[card]} of {card}, but the deck has {box[card]}"
    return None


def _contradictions(challenge: Challenge) -> Iterator[str]:
    if (rated := Difficulty.of(challenge.rating)) is not challenge.difficulty:
        yield f"difficulty: a rating of {challenge.rating} is {rated}, not {challenge.difficulty}"
    for theme, count in Counter(challenge.themes).items():
        if count > 1:
            yield f"themes: {quote(theme)} is listed {count} times"


class _Verifier:
    def __init__(self, challenge: Challenge, budget: Budget) -> None:
        self.challenge, self.game, self.budget = challenge, challenge.game.after(0), budget
        self.found = Verification(challenge.id)

    def run(self, cross_check: bool) -> Verification:
        challenge = self.challenge
        if challenge.game.moves:
            self.found.not_judged.append("moves: they were not judged; `bandida score` judges a player's answer")
        self.found.false += _contradictions(challenge)
        self._judge("kind", self._kind_problem())
        self._judge("max_cards", self._limit_problem())
        if challenge.seed is not None:
            self._judge("seed", seed_problem(challenge))
        elif challenge.deck:
            self._judge("deck", deck_problem(challenge))
        if challenge.solution is not None:
            self._judge("solution", solution_problem(challenge))
        self._prove_par()
        if challenge.unique:
            self._prove_unique()
        for theme in dict.fromkeys(challenge.themes):
            self._prove_theme(theme)
        if cross_check and "par" in self.found.proven:
            self._ask_cpsat()
        return self.found

    def _judge(self, claim: str, problem: str | None) -> None:
        if problem:
            self.found.false.append(f"{claim}: {problem}")
        else:
            self.found.proven.append(claim)

    def _give_up(self, claim: str) -> None:
        why = "within the time limit" if self.budget.over else "for every order that the shuffle of alarm5 may give"
        self.found.undecided.append(f"{claim}: neither proven nor refuted {why}")

    def _kind_problem(self) -> str | None:
        if self.challenge.kind is ChallengeKind.DEAL:
            return "a deal starts from the start card alone, but this has a table" if self.game.table else None
        return None if self.game.table else "an endgame has a table to finish, but this has none"

    def _limit_problem(self) -> str | None:
        limit, par = self.game.max_cards, self.challenge.par
        if limit is None:
            return "it is missing"
        if limit < par:
            return f"{limit} is less than par, {par}"
        if limit > par and self.challenge.kind is ChallengeKind.ENDGAME:
            return f"in an endgame it equals par, {par}, but it is {limit}"
        return None

    def _prove_par(self) -> None:
        par = self.challenge.par
        known_win = "solution" in self.found.proven
        limit = par - 1 if known_win else par
        if limit < 1:
            self._judge("par", None if known_win else "a win takes at least one card")
            return
        best = Prover(self.budget).search(replace(self.game, max_cards=limit).opening, shortest=not known_win)
        if best.cards is not None and best.cards < par:
            self._judge("par", f"there is a win of {best.cards} cards, fewer than {par}: {_moves(best)}")
        elif best.verdict is Verdict.UNSOLVABLE:
            self._judge("par", None if known_win else f"there is no win of {par} cards or fewer")
        elif best.shortest:
            self._judge("par", None)
        else:
            self._give_up("par")

    def _prove_unique(self) -> None:
        endings = final_tables(self.game.opening, cap=2, budget=self.budget)
        if len(endings.wins) > 1:
            self._judge("unique", "wins within max_cards end in at least two different tables")
        elif endings.complete:
            self._judge("unique", None if endings.wins else "there is no win within max_cards")
        else:
            self._give_up("unique")

    def _prove_theme(self, name: str) -> None:
        if name not in list(Theme):
            self._judge("themes", f"{quote(name)} cannot be proven; the themes are {', '.join(Theme)}")
            return
        result = Prover(self.budget).search(self.game.opening, without=Theme(name))
        if result.verdict is Verdict.SOLVABLE:
            self._judge("themes", f"{name} is not needed: this wins without it: {_moves(result)}")
        elif result.verdict is Verdict.UNSOLVABLE:
            self._judge(f"themes: {name}", None)
        else:
            self._give_up(f"themes: {name}")

    def _ask_cpsat(self) -> None:
        from solver.engines.cpsat import decide  # importing ortools takes longer than most proofs

        par = self.challenge.par
        result = decide(replace(self.game, max_cards=par).opening, self.budget, shortest=True)
        if result.interrupted:
            raise KeyboardInterrupt
        if result.verdict is Verdict.UNSOLVABLE or result.at_least > par or (result.cards or par) < par:
            raise EngineError(f"the search proves par {par} for {quote(self.challenge.id)}, and CP-SAT disagrees")
        self.found.second_opinion = "agrees" if result.at_least == par or result.shortest else "undecided"


def _moves(win: Result) -> str:
    return "; ".join(map(str, win.solution))
