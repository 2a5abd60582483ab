import numpy as np
import pytest

from solver.players import network
from tools.training import network as training
from tools.training.self_play import add_gradients


@pytest.fixture(scope="module")
def trainer():
    trainer = training._Trainer()
    trainer.play(0.001)
    return trainer


def test_the_gradients_are_the_slopes_of_the_error(trainer):
    """For one example, the slope of (chance - target)**2 is 2 * chance * (1 - chance) times the cross-entropy's."""
    trainer.learn(0.0)  # fills in the transposed layers
    weights, batch = trainer.network["rows"], np.array([3])
    trainer._examples["target"][3] = 0

    def squared_error(gradients):
        return add_gradients(trainer.network, trainer._mind, trainer._examples, batch, trainer._transposed, gradients)

    gradients = np.zeros_like(weights)
    chance = squared_error(gradients) ** 0.5
    rows = np.flatnonzero(abs(gradients).max(axis=1) > 1e-3)
    assert rows[0] < network.POOL_LAYER and rows[-1] == network.DIRECT_OUT
    for row in rows:
        place, errors = (row, abs(gradients[row]).argmax()), []
        for change in (1e-4, -2e-4, 1e-4):
            weights[place] += change
            errors.append(squared_error(np.zeros_like(weights)))
        slope = (errors[0] - errors[1]) / 2e-4
        assert slope == pytest.approx(2 * chance * (1 - chance) * gradients[place], rel=0.2)


def test_learning_lowers_the_error_and_the_weights_can_be_saved(trainer, tmp_path):
    errors = [trainer.learn(0.002) for _ in range(40)]
    assert errors[-1] < errors[0] / 2
    network.save_network(trainer.network, tmp_path / "weights.npz")
    assert network.load_network(tmp_path / "weights.npz")["rows"] == pytest.approx(trainer.network["rows"], abs=1e-3)
