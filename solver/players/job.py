"""What a batch of playouts is to do, whichever player makes them."""

from solver.kernel.interface import GAMMA, Array, MoveCode, Record, Setting, Table, inlined, mix, multiply
from solver.players.knowledge import Dice, Knowledge, imagine

OWN_CHOICE = -1  # in place of a move


class Job(Record):
    move: MoveCode  # the first one
    length: int  # of the shortlist, if moves are only to be valued
    seed: int
    first_game: int
    horizon: int  # the decisions after the first move; the network's chance at the last one is the outcome


@inlined
def begin_game(job: Job, game: int, worlds: Array[Knowledge], setting: Setting, table: Table, dice: Dice) -> None:
    """Deal `worlds[0]` into `worlds[1]`. Game n of a seed has the same shuffle whatever the move and the player."""
    worlds[1] = worlds[0]
    dice.state = mix(mix(job.seed) ^ multiply(job.first_game + game + 1, GAMMA))
    imagine(worlds[0], worlds[1], setting, table, dice)
