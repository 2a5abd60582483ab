"""The ordinary player: a linear evaluation that looks one move ahead, and makes no plans for unseen cards.

The review asks it what a move costs a group that is not expert. `chances.npz` is the value network of its play.
"""
