"""How the beam makes the moves that leave the table as it is: exchanges, passes and discards.

They are too many to search, and differ only in the cards that they keep. So each is chosen by a rule of thumb, and the
beam tries a few whole digs, each with a taste of its own for the cards.
"""

from solver.engines.search.beam.score import Weights
from solver.jit.bits import GAMMA, mix
from solver.jit.compiler import kernel
from solver.jit.records import Numbers
from solver.kernel.integers import MoveCode
from solver.kernel.moves import DISCARD, PASS, VERB, card_in
from solver.kernel.state import CARD_BITS, MAP, MAX_NAMES, Setting, State

_GOAL = 2000


@kernel
def choose_idle_move(
    weights: Weights, setting: Setting, state: State, moves: Numbers, count: int, dice: int
) -> MoveCode:
    """The pass if it is listed, or else the move that gives up the cards of least worth. Dice of 0 have no whims."""
    if moves[count - 1] == PASS:
        return PASS
    best, least = 0, 1 << 30
    for index in range(count):
        move, loss = int(moves[index]), 0
        cards = card_in(move) if move & VERB == DISCARD else move & ~VERB
        while cards:
            card, cards = cards & MAX_NAMES, cards >> CARD_BITS
            whim = (
                mix(dice << 8 ^ card ^ GAMMA) % 201 + mix(dice << 16 ^ state.pile_key ^ card) % 51 - 125 if dice else 0
            )
            loss += weights.keep + weights.keep_mouth * (setting.mouths[card] - 2) + weights.whim * whim // 100
            loss += _GOAL * (setting.goal[card] & setting.goals != 0) + weights.keep_map * (setting.kind[card] == MAP)
        if loss < least:
            best, least = move, loss
    return best
