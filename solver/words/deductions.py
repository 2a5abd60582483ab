"""The sentences for deductions, and for the what-ifs in them."""

from collections.abc import Iterator

from solver.game.moves import Place
from solver.game.tunnels import MAP_REMOVES
from solver.reasons.losing_moves import Loss
from solver.reasons.obstacles import Cause
from solver.reasons.reasoner import MOST_SHORT_WHAT_IFS, Deduction, Technique
from solver.reasons.what_if import Refutation
from solver.words.language import Sentence, joined, say, say_count
from solver.words.obstacles import CellNames, tell

_MOST_NAMED = 2  # cards in one sentence
_GAPS = frozenset({Cause.HOLE, Cause.DEAD_CELL})
_NO_ROOM = frozenset({Cause.LIMIT, Cause.TOO_FEW_CARDS, Cause.GOAL_LEFT_OVER, Cause.NO_ROOM_FOR_GOALS})


def technique_name(technique: Technique) -> Sentence:
    return {
        Technique.IN_TIME: say("Cards in time"),
        Technique.ONLY_FIT: say("The only fit"),
        Technique.TIGHTEST_CELL: say("The tightest square"),
        Technique.COUNTING: say("Counting"),
        Technique.TURNS: say("Whose turn"),
        Technique.FREE_CHOICE: say("Free choice"),
        Technique.WHAT_IF: say("What if"),
        Technique.LONG_WHAT_IF: say("A long what-if"),
        Technique.NESTED_WHAT_IF: say("A what-if in a what-if"),
        Technique.DEEP_WHAT_IF: say("A deep what-if"),
        Technique.EXCHANGE: say("Exchange"),
        Technique.MAP: say("Map"),
        Technique.WASTED_MOVE: say("A wasted move"),
    }[technique]


def tell_argument(step: Deduction, name: CellNames, *, examples: bool = True) -> Sentence:
    """Why the step holds. It does not name the card that the step places: `tell_conclusion` does."""
    return joined(_about_a_cell(step, name, examples) if step.place else _about_the_plan(step, name))


def tell_conclusion(step: Deduction, name: CellNames) -> Sentence:
    if not step.place:
        return Sentence()
    card, squares = step.place.card, _squares(step.place, name)
    if step.others:
        return say("Choose {card} on {squares}.", card=card, squares=squares)
    return say("So {card} goes on {squares}.", card=card, squares=squares)


def tell_pencilled(place: Place, name: CellNames) -> Sentence:
    return say("Pencil in {card} on {squares}, for later.", card=place.card, squares=_squares(place, name))


def tell_refutation(refutation: Refutation, name: CellNames) -> Sentence:
    """Forced cards are told one by one. Where several ways have to be followed, only their number is."""
    forced, rest = refutation.past_forced()
    sentences = [
        say("That forces {card} on {squares}.", card=each.card, squares=_squares(each, name)) for each in forced
    ]
    return joined([*sentences, *_dead_end(rest, name)])


def tell_loss(loss: Loss, name: CellNames) -> Sentence:
    sentences = [say("The card belongs there, but not yet.")] if loss.too_early else []
    if loss.not_stuck:
        sentences.append(
            say("Player {player} then holds a card that fits, and may not exchange.", player=loss.not_stuck)
        )
        return joined(sentences)
    if loss.removed:
        sentences.append(say("Suppose that the map clears {squares}.", squares=_cleared(loss.removed, name)))
        sentences.append(_staying(loss.staying))
    sentences.append(tell_refutation(loss.refutation, name))
    if loss.burnt:
        sentences.append(say("Alarm 5 sets {cards} aside.", cards=loss.burnt))
    if loss.late:
        sentences.append(say("{card} would fit, but cannot be played in time.", card=loss.late[0]))
    if loss.map_too_late:
        sentences.append(say("It is then too late for the map."))
    if loss.map_in_time:
        sentences.append(say("The map does not mend that."))
    return joined(sentences)


def _about_the_plan(step: Deduction, name: CellNames) -> Iterator[Sentence]:
    if step.plain_play:
        yield say("Try to close the table with no trick.")
        yield tell_refutation(step.plain_play, name)
    match step.technique:
        case Technique.IN_TIME if not step.cards:
            yield say("Without an exchange, only the cards in hand come in time.")
        case Technique.IN_TIME:
            yield say_count(
                "Without an exchange, only the cards in hand and the top card of the pile come in time.",
                "Without an exchange, only the cards in hand and the top {count} cards of the pile come in time.",
                len(step.cards),
            )
        case Technique.EXCHANGE:
            yield say_count(
                "Get stuck on purpose: by exchanging, the top card of the pile may come in time.",
                "Get stuck on purpose: by exchanging, the top {count} cards of the pile may come in time.",
                len(step.cards),
            )
        case Technique.MAP if not step.removed:
            yield say("Use the map, and let it take only cards that you have laid yourself.")
        case Technique.MAP:
            yield say("Use the map to clear {squares}.", squares=_cleared(step.removed, name))
            if step.only_choice:
                yield say("If it takes any other cards, the table cannot be closed.")
            if len(step.removed) < MAP_REMOVES:
                yield say("The map takes three cards, and may be one of them itself.")
            yield _staying(step.staying)
        case Technique.WASTED_MOVE if step.cards:
            yield say("The map takes three cards, so lay {cards} only to have it taken again.", cards=step.cards)
        case Technique.WASTED_MOVE if short := step.wrong[0][0]:
            yield say(
                "{card} on {squares} would save a card, but then the turns do not work out. Waste a move there.",
                card=short.card,
                squares=_squares(short, name),
            )


def _about_a_cell(step: Deduction, name: CellNames, examples: bool) -> Iterator[Sentence]:
    square = name(step.cells[0])
    wrong = [(place, refutation) for place, refutation in step.wrong if place]
    followed = [each for each in wrong if each[1].depth]
    if step.technique is Technique.TURNS and len(step.cards) > _MOST_NAMED:
        yield say("Count the turns: they leave few cards for {square}.", square=square)
    elif step.technique is Technique.TURNS and step.cards:
        yield say("No turn is left to lay {cards} on {square}.", cards=step.cards, square=square)
    if followed:
        yield say_count(
            "{count} way to fill {square} looks right at first.",
            "{count} ways to fill {square} look right at first.",
            1 + len(step.others) + len(followed),
            square=square,
        )
    elif not wrong and not step.others:
        yield say("Only one card that can still be played fits {square}, and in only one way.", square=square)
    elif wrong and all(_cause(refutation) is Cause.LIMIT for _, refutation in wrong) and not step.others:
        yield say("The card on {square} is the last, and only one way closes every tunnel.", square=square)
        return
    elif not step.others:
        yield say_count(
            "{square} can be filled in {count} way, and all but one fail at once.",
            "{square} can be filled in {count} ways, and all but one fail at once.",
            1 + len(wrong),
            square=square,
        )
    shown = _examples(step, followed or wrong, MOST_SHORT_WHAT_IFS if followed else not step.others) if examples else []
    for place, refutation in shown:
        yield _failing(place, [step.place, *step.others, *(each for each, _ in shown)], name)
        yield tell_refutation(refutation, name)
    if len(shown) < len(followed):
        yield say("Follow each wrong one until a tunnel cannot be closed.")
    if step.others:
        yield say_count(
            "The choice on {square} is free: {count} way wins.",
            "The choice on {square} is free: {count} ways win.",
            1 + len(step.others),
            square=square,
        )


def _examples(step: Deduction, wrong: list[tuple[Place, Refutation]], count: int) -> list[tuple[Place, Refutation]]:
    """Those that show the step's technique, and of them the most tempting: the cards that open the fewest tunnels."""

    def rank(each: tuple[Place, Refutation]) -> tuple[bool, int, int]:
        off_topic = step.technique is Technique.COUNTING and _cause(each[1]) in _GAPS
        return off_topic, each[0].card.mouths, each[1].size

    return sorted(wrong, key=rank)[:count]


def _failing(place: Place, ways: list[Place | None], name: CellNames) -> Sentence:
    """It must be told apart from any of these ways that lays the same card on the same squares."""
    card, squares = place.card, _squares(place, name)
    like = [way.card for way in ways if way and way != place and _squares(way, name) == squares]
    if card in like:
        half = name(place.cell)
        return say("{card} on {squares} fails with its left half on {square}.", card=card, squares=squares, square=half)
    if any(other.in_hand == card.in_hand for other in like):
        return say("With this side up, {card} on {squares} fails.", card=card, squares=squares)
    return say("{card} on {squares} fails.", card=card, squares=squares)


def _dead_end(rest: Refutation, name: CellNames) -> Iterator[Sentence]:
    """A refutation in which no card is forced."""
    if rest.obstacle:
        yield tell(rest.obstacle, name)
        return
    square, causes = name(rest.cells[0]), {_cause(refutation) for _, refutation in rest.ways}
    if rest.followed:
        yield say_count(
            "{count} way to fill {square} looks right, but it fails further on.",
            "{count} ways to fill {square} look right, but each fails further on.",
            len(rest.followed),
            square=square,
        )
    elif len(rest.ways) == 1:
        way, refutation = rest.ways[0]
        yield say("That forces {card} on {squares}.", card=way.place.card, squares=_squares(way.place, name))
        yield from _dead_end(refutation, name)
    elif causes <= _GAPS:
        yield say("Every way to fill {square} leaves a gap that no card fits.", square=square)
    elif causes <= _NO_ROOM:
        yield say("Every way to fill {square} leaves too few cards to finish.", square=square)
    else:
        yield say("Every way to fill {square} leaves a gap, or too few of the right cards to finish.", square=square)


def _staying(count: int) -> Sentence:
    """A map takes three cards, so the limit no longer says how many can close the table."""
    return say_count(
        "Then at most {count} more card can stay on the table.",
        "Then at most {count} more cards can stay on the table.",
        count,
    )


def _cause(refutation: Refutation) -> Cause | None:
    return refutation.obstacle.cause if refutation.obstacle else None


def _squares(place: Place, name: CellNames) -> list[str]:
    return [name(cell) for cell in sorted(place.cells)]


def _cleared(removed: tuple[Place, ...], name: CellNames) -> list[str]:
    return [name(cell) for cell in sorted(cell for place in removed for cell in place.cells)]
