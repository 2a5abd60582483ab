"""The points on which groups play differently and a challenge depends. See the house rules in docs/rules.md."""

from dataclasses import replace

from puzzlegen.challenges.challenge import Challenge, Theme
from solver.game.cards import Kind
from solver.game.errors import IllegalMoveError
from solver.game.moves import Exchange, Move, Place
from solver.game.position import Status
from solver.words.rules import usual_rule

# Each house rule, and the themes that may need it off.
_THEMES = {
    "exchange_whole_hand": {Theme.EXCHANGE},
    "objects_at_once": {Theme.BACKPACK, Theme.SHOVEL},
    "play_out_hands": set(),
}


def assumed_rules(challenge: Challenge) -> list[str]:
    """A sentence for each house rule that is off, and with which the puzzle would be another one.

    That is so if the solution would not win. A file that has none is judged by its themes.
    """
    off = [rule for rule in _THEMES if rule not in challenge.game.rules.names]
    return [usual_rule(rule) for rule in off if _matters(challenge, rule)]


def _matters(challenge: Challenge, rule: str) -> bool:
    if rule == "play_out_hands":  # it spoils no win, but would take away what the shovel is needed for
        return Theme.SHOVEL in challenge.themes
    if challenge.solution is None:
        return not _THEMES[rule].isdisjoint(challenge.themes)
    if not any(map(_is_touched_by_a_rule, challenge.solution)):
        return False  # this spares the replay, which is slow to start if it has a map
    game = replace(challenge.game, moves=(), rules=replace(challenge.game.rules, **{rule: True}))
    try:
        return game.play(*challenge.solution).position.status is not Status.WON
    except IllegalMoveError:
        return True


def _is_touched_by_a_rule(move: Move) -> bool:
    return isinstance(move, Exchange) or (isinstance(move, Place) and move.card.kind in (Kind.BACKPACK, Kind.SHOVEL))
