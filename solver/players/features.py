"""What the network is told of a position: a list of its rows, one for each fact that holds.

The position is the one just after a move and before its draw, as the mover sees it. The cards that they do not see
are counted, and never looked for in the state, so neither their order nor their owners can matter.
"""

import numpy as np

from solver.game.cards import Kind
from solver.game.position import ALARM5_CARDS, HAND_LIMIT
from solver.jit.bits import count_bits, lowest_bit
from solver.jit.compiler import inlined, kernel
from solver.jit.records import Numbers, Record, field
from solver.kernel.integers import CardNumber, CellIndex, MoveCode, ShapeSet
from solver.kernel.moves import DISCARD, EXCHANGE, PLACE, VERB, card_in, mover
from solver.kernel.shapes import BANDIDO_GOAL, COVERED, EDGES, LADDER_GOAL, NEEDS, STEP, placement
from solver.kernel.state import ALARM1, ALARM5, CARD_BITS, DYNAMITE, MAP, MAX_NAMES, MAX_PLAYERS, Setting, State
from solver.kernel.table import Table, joints_of, open_range, slot_over, slot_shapes
from solver.players import patterns as p
from solver.players.knowledge import Memory

KINDS, SHAPES = len(Kind), 1 << EDGES
MOST_CELLS = 24  # of the open cells, only so many are described; a game with more is as good as lost
MOST_ROWS = 1024
END = -1  # of a list of rows

# Where a goal card is. Of two, the one that is further away gives the phase of the game.
_DONE, _HELD, _UNSEEN, _BURIED = range(PHASES := 4)


TUNNELS, _TUNNELS = p.steps(*range(2, 15), 16, 18, 21), 17
TO_GO, _TO_GO = p.steps(*range(1, 9), 10, 12, 14, 17, 20, 24, 28, 33, 38, 44, 50, 56), 21
FEW, _FEW = p.steps(1, 2, 3, 4, 5, 7, 9, 12, 16, 22, 30), 12  # for any count of cards

_layout = p.Layout()
# The game as a whole.
_AT_TUNNELS = _layout.group(_TUNNELS, PHASES)
_AT_CELLS = _layout.group(MOST_CELLS + 1)
_AT_TO_GO = _layout.group(_TO_GO, PHASES)
_AT_GOALS = _layout.group(MAX_PLAYERS, 2, PHASES, PHASES)  # players, hidden hands, the ladder, Bandido's card
_AT_DEAD_ENDS = _layout.group(_FEW)  # unseen cards with one mouth
_AT_BENDS = _layout.group(_FEW)  # and with two
_AT_EVENTS = _layout.group(3, 2, 2)  # unseen maps, alarm1, alarm5
_AT_MOVE = _layout.group(KINDS + 2 + 4)  # the kind placed, or a discard, or an exchange of up to 4 cards
_AT_FINISH = _layout.group(MAX_PLAYERS + 1, _FEW)  # a card that would win: the turns until its holder's, unseen ones
_AT_HELD = _layout.group(MAX_PLAYERS, SHAPES)  # a held card: the turns until its holder's, its shape
_AT_HELD_KIND = _layout.group(KINDS, 2)  # its kind, and whether it must wait
_AT_FACE_DOWN = _layout.group(_FEW)  # cards in hidden hands
_AT_LIMIT = _layout.group(5, 2, 4)  # the next player's hand limit, shovel, and object yet to take hold
_AT_RULES = _layout.group(2, 2)  # play_out_hands, exchange_whole_hand
# What every cell is told of the game.
_AT_CELL_PLAYERS = _layout.group(MAX_PLAYERS, 2)
_AT_CELL_TO_GO = _layout.group(_TO_GO)
_AT_CELL_TUNNELS = _layout.group(_TUNNELS, PHASES)
# One open cell.
_AT_CELL = _layout.group(p.CELL_KINDS)
_AT_SLOT = _layout.group(p.SLOTS)
_AT_UNSEEN_FIT = _layout.group(4, _FEW)  # a grade, and the unseen cards that reach it
_AT_HELD_FIT = _layout.group(p.GRADES + 1, p.GRADES, 2)  # the best grade in the next hand, in later ones; a junction
_AT_DEAD_END_FIT = _layout.group(5, 3, 2)  # dead ends that fit: unseen ones, a held one, the ladder
_AT_BANDIDO_FIT = _layout.group(p.GRADES, 2)  # the grade of Bandido's card, and whether it is held
_AT_PAIR = _layout.group(p.PAIRS, 2, 2)  # another open cell; whether this is a junction, and the way there is clear
FEATURES = _layout.size


class Survey(Record):
    """The cards at one decision, and the rows of the position that was described last."""

    seats: int  # a bit for each hand that the mover sees
    # The unseen cards, as sets of shapes with one bit for each card: those with at least one copy, two, and three.
    once: ShapeSet
    twice: ShapeSet
    thrice: ShapeSet
    bends: int  # how many of them have two mouths
    kinds: Numbers = field(np.int16, KINDS)
    unseen: Numbers = field(np.int8, MAX_NAMES + 1)
    goals_unseen: int
    goals_held: int
    goals_buried: int
    goal_shapes: Numbers = field(np.int64, BANDIDO_GOAL + 1)
    # After the move:
    next_hand: ShapeSet  # the cards of whoever places next
    next_is_hidden: bool
    later_hands: ShapeSet
    wanted: int  # the goal cards that are not on the table
    in_hand: int  # those of them that are seen in a hand
    # First the number of open tunnels. Then lists of rows: the game's, the cells' common one, and one for each cell.
    count: int
    rows: Numbers = field(np.int16, MOST_ROWS)


@kernel
def take_stock(survey: Survey, memory: Memory, setting: Setting, state: State) -> None:
    """Count the cards that the mover does not see. Call it once for a decision, before `describe`."""
    survey.seats = 1 << mover(setting, state) if memory.hidden else -1
    for card in range(memory.names + 1):
        survey.unseen[card] = memory.unshown[card] - (card == state.alarm)
    survey.goals_held, survey.goals_buried = 0, memory.buried
    for seat in range(setting.players):
        for index in range(state.held[seat] if survey.seats >> seat & 1 else 0):
            survey.unseen[state.hands[seat, index]] -= 1
            survey.goals_held |= setting.goal[state.hands[seat, index]]
    for kind in range(KINDS):
        survey.kinds[kind] = 0
    once = twice = thrice = bends = goals = 0
    for card in range(1, memory.names + 1):
        copies, shapes = survey.unseen[card], setting.shapes[card]
        survey.kinds[setting.kind[card]] += copies
        survey.goal_shapes[setting.goal[card]] = shapes
        goals |= setting.goal[card] * (copies > 0)
        bends += copies * (setting.mouths[card] == 2)
        bit = 0 if setting.goal[card] == BANDIDO_GOAL else shapes & -shapes
        one, two, three = bit * (copies > 0), bit * (copies > 1), bit * (copies > 2)
        thrice |= three | two & once | one & twice
        twice |= two | one & once
        once |= one
    survey.once, survey.twice, survey.thrice, survey.bends, survey.goals_unseen = once, twice, thrice, bends, goals


@inlined
def _note(survey: Survey, row: int) -> None:
    survey.rows[survey.count] = row
    survey.count += 1


@inlined
def _unseen_among(survey: Survey, shapes: ShapeSet) -> int:
    return count_bits(shapes & survey.once) + count_bits(shapes & survey.twice) + count_bits(shapes & survey.thrice)


@kernel
def describe(survey: Survey, setting: Setting, table: Table, state: State, move: MoveCode) -> None:
    """List the rows. The move has been made on the table, which has an open tunnel, but not in the state."""
    verb, tunnels = move & VERB, int(table.tunnels[table.size])
    kind = int(setting.kind[card_in(move)]) if verb == PLACE else 0
    survey.count, survey.wanted = 0, setting.goals & ~table.goals[table.size]
    _note(survey, tunnels)
    goes_on = kind == DYNAMITE or verb == EXCHANGE or (state.exchanging and verb != EXCHANGE)
    following = int(state.turn) if goes_on else (state.turn + 1) % setting.players
    spent = _describe_hands(survey, setting, table, state, move, following)

    buried = survey.goals_buried | (survey.goals_held & ~survey.in_hand)
    ladder, bandido = _whereabouts(survey, buried, LADDER_GOAL), _whereabouts(survey, buried, BANDIDO_GOAL)
    phase = max(ladder, bandido)
    players = 2 * (setting.players - 1) + (survey.seats > 0 and setting.players > 1)
    to_go = TO_GO[_cards_to_go(setting, state, move, spent)]
    start, end = open_range(table)
    end = min(end, start + MOST_CELLS)
    kinds = survey.kinds
    _note(survey, _AT_TUNNELS + TUNNELS[tunnels] * PHASES + phase)
    _note(survey, _AT_CELLS + end - start)
    _note(survey, _AT_TO_GO + to_go * PHASES + phase)
    _note(survey, _AT_GOALS + (players * PHASES + ladder) * PHASES + bandido)
    _note(survey, _AT_DEAD_ENDS + min(_unseen_among(survey, p.DEAD_ENDS), _FEW - 1))
    _note(survey, _AT_BENDS + FEW[survey.bends])
    _note(survey, _AT_EVENTS + 4 * min(kinds[MAP], 2) + 2 * (kinds[ALARM1] > 0) + (kinds[ALARM5] > 0))
    _note(survey, _AT_MOVE + (KINDS + 1 + min(spent, 4) if verb == EXCHANGE else KINDS if verb == DISCARD else kind))
    digging = state.shovelling[following] != 0
    _note(survey, _AT_LIMIT + (2 * min(state.limit[following] - 1, 4) + digging) * 4 + (state.waiting[following] & 3))
    _note(survey, _AT_RULES + 2 * setting.play_out_hands + setting.exchange_whole_hand)
    _note(survey, END)
    _note(survey, _AT_CELL_PLAYERS + players)
    _note(survey, _AT_CELL_TO_GO + to_go)
    _note(survey, _AT_CELL_TUNNELS + TUNNELS[tunnels] * PHASES + phase)
    _note(survey, END)
    for index in range(start, end):
        _describe_cell(survey, table, table.open_cells[index])
        _describe_pairs(survey, table, table.open_cells[index], start, end)
        _note(survey, END)
    _note(survey, END)


@inlined
def _whereabouts(survey: Survey, buried: int, goal: int) -> int:
    return _DONE if not survey.wanted & goal else _HELD if survey.in_hand & goal else _UNSEEN + (buried & goal != 0)


@inlined
def _describe_hands(
    survey: Survey, setting: Setting, table: Table, state: State, move: MoveCode, following: int
) -> int:
    """The cards that stay in the hands. Returns how many the move takes from one."""
    giver = mover(setting, state)
    leaving = _leaving(state, giver, move)
    finishing, finisher, face_down = finishing_shapes(table), MAX_PLAYERS, 0
    survey.next_hand = survey.later_hands = survey.in_hand = 0
    survey.next_is_hidden = not survey.seats >> following & 1
    for seat in range(setting.players):
        if not survey.seats >> seat & 1:
            face_down += state.held[seat]
            continue
        wait = seat - following + (setting.players if seat < following else 0)
        for index in range(state.held[seat]):
            if seat == giver and leaving >> index & 1:
                continue
            card: CardNumber = state.hands[seat, index]
            shapes = setting.shapes[card]
            survey.in_hand |= setting.goal[card]
            survey.later_hands |= shapes * (wait != 0)
            survey.next_hand |= shapes * (wait == 0)
            if shapes & finishing and not survey.wanted & ~setting.goal[card]:
                finisher = min(finisher, wait)
            _note(survey, _AT_HELD + wait * SHAPES + lowest_bit(shapes | 1 << SHAPES - 1))
            if setting.kind[card]:
                _note(survey, _AT_HELD_KIND + 2 * setting.kind[card] + (wait != 0))
    _note(survey, _AT_FACE_DOWN + FEW[face_down])
    _note(survey, _AT_FINISH + finisher * _FEW + (0 if survey.wanted else FEW[_unseen_among(survey, finishing)]))
    return count_bits(leaving)


@inlined
def _leaving(state: State, seat: int, move: MoveCode) -> int:
    """A bit for each place in the hand that the move empties."""
    verb, leaving = move & VERB, 0
    cards = move & ~VERB if verb == EXCHANGE else card_in(move) * (not state.alarm)
    while cards:
        index = 0
        while state.hands[seat, index] != cards & MAX_NAMES or leaving >> index & 1:
            index += 1
        leaving |= 1 << index
        cards >>= CARD_BITS
    return leaving


@inlined
def _cards_to_go(setting: Setting, state: State, move: MoveCode, spent: int) -> int:
    """About how many more cards can be placed."""
    verb, held = move & VERB, state.held[state.turn] - spent
    kind = setting.kind[card_in(move)] if verb == PLACE else 0
    if verb in (EXCHANGE, DISCARD) or kind == DYNAMITE:
        gone = 0
    elif state.alarm:
        gone = state.draw_to - held + (ALARM5_CARDS if kind == ALARM5 else 0)
    elif state.shovelling[state.turn]:
        gone = 0 if held else HAND_LIMIT
    else:
        gone = max(0, state.limit[state.turn] - held)
    to_go = max(0, state.pile_size - gone)
    for seat in range(setting.players if setting.play_out_hands else 0):
        to_go += state.held[seat]
    return int(min(to_go, setting.max_cards - state.placed - (verb == PLACE)))


@inlined
def finishing_shapes(table: Table) -> ShapeSet:
    """Those that close every tunnel at once."""
    start, end = open_range(table)
    shapes = 0
    for way in range(4 if end - start <= 2 else 0):
        first, vertical = slot_over(table.open_cells[start], way)
        joints = joints_of(table, placement(first, vertical, 0, 0))
        if count_bits(joints) == table.tunnels[table.size] and slot_shapes(table, first, vertical) >> joints & 1:
            shapes |= 1 << joints | 1 << p.HALF_TURNED[joints]
    return shapes


@inlined
def _describe_cell(survey: Survey, table: Table, cell: CellIndex) -> None:
    """The slots over an open cell, and how well the cards do in them. Dead ends do alike anywhere, so count apart."""
    contents = table.grid[cell]
    _note(survey, _AT_CELL + p.CELL_KIND[contents])
    fit = one_more = level = one_fewer = two_fewer = 0
    for way in range(4):
        beside = table.grid[cell + STEP[way]]
        if beside < COVERED:
            slot = p.FRONTS * p.FRONT[way ^ 2, contents] + p.FRONT[way, beside]
            _note(survey, _AT_SLOT + slot)
            fit |= p.GRADED[slot, 0]
            one_more |= p.GRADED[slot, 1]
            level |= p.GRADED[slot, 2]
            one_fewer |= p.GRADED[slot, 3]
            two_fewer |= p.GRADED[slot, 4]
    graded, others = (fit, one_more, level, one_fewer, two_fewer), ~p.DEAD_ENDS
    _note(survey, _AT_UNSEEN_FIT + FEW[_unseen_among(survey, fit & others)])
    _note(survey, _AT_UNSEEN_FIT + _FEW + FEW[_unseen_among(survey, level & others)])
    _note(survey, _AT_UNSEEN_FIT + 2 * _FEW + FEW[_unseen_among(survey, one_fewer & others)])
    _note(survey, _AT_UNSEEN_FIT + 3 * _FEW + FEW[_unseen_among(survey, two_fewer)])
    soon = p.GRADES if survey.next_is_hidden else _grade(graded, survey.next_hand & others)
    junction = p.ENTRANCE[contents & NEEDS] == p.SEVERAL
    _note(survey, _AT_HELD_FIT + 2 * (soon * p.GRADES + _grade(graded, survey.later_hands & others)) + junction)
    dead_ends = fit & p.DEAD_ENDS
    held = 2 if dead_ends & survey.next_hand else int(dead_ends & survey.later_hands != 0)
    ladder = survey.wanted & LADDER_GOAL != 0 and fit & survey.goal_shapes[LADDER_GOAL] != 0
    _note(survey, _AT_DEAD_END_FIT + 2 * (3 * min((_unseen_among(survey, dead_ends) + 1) // 2, 4) + held) + ladder)
    if survey.wanted & BANDIDO_GOAL:
        grade = _grade(graded, survey.goal_shapes[BANDIDO_GOAL])
        _note(survey, _AT_BANDIDO_FIT + 2 * grade + (survey.in_hand & BANDIDO_GOAL != 0))


@inlined
def _grade(graded: tuple[int, int, int, int, int], shapes: ShapeSet) -> int:
    """That of the best of these cards."""
    grade = 0
    for reaching in graded:
        grade += reaching & shapes != 0
    return grade


@inlined
def _describe_pairs(survey: Survey, table: Table, cell: CellIndex, start: int, end: int) -> None:
    """The open cells in sight, which a few cards might join to this one."""
    frame, junction = p.FRAME[table.grid[cell]], p.ENTRANCE[table.grid[cell] & NEEDS] == p.SEVERAL
    for index in range(start, end):
        other = table.open_cells[index]
        way = p.WAY[other - cell + p.FARTHEST] if abs(other - cell) <= p.FARTHEST else -1
        if way >= 0:
            across = down = 0
            for step in range(p.SIGHT - 1):
                across |= table.grid[cell + p.PATHS[way, 0, step]]
                down |= table.grid[cell + p.PATHS[way, 1, step]]
            pair = p.PAIR[frame, way, p.ENTRANCE[table.grid[other] & NEEDS]]
            _note(survey, _AT_PAIR + 4 * pair + 2 * junction + (across & down < COVERED))
