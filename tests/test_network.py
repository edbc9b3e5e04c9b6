from itertools import islice

import numpy as np
import pytest
from pytest import approx

from beyond_accuracy import datasets, models
from beyond_accuracy.network import LOSSES, Adam, Network


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("seed", range(3))
def test_the_gradient_matches_finite_differences(loss, seed):
    rng = np.random.default_rng(seed)
    network = Network(4, 5, 3)
    network.weights[:] = start = rng.normal(size=network.weights.shape)
    x, targets = rng.normal(size=(6, 4)), np.eye(3)[rng.integers(0, 3, 6)]
    gradient = network.gradient(x, targets, loss)

    def loss_at(weights):
        network.weights[:] = weights
        return network.loss(x, targets, loss)

    slopes = [(loss_at(start + h) - loss_at(start - h)) / 2e-6 for h in 1e-6 * np.eye(len(start))]
    assert gradient == approx(slopes, abs=1e-7)


def test_adam_steps_by_the_rate_on_a_steady_slope_of_any_size():
    weights = np.zeros(2)
    adam = Adam(weights, rate=0.02)
    for _ in range(5):
        adam.step(np.array([300.0, -0.1]))
    assert weights == approx([-0.1, 0.1])


def test_it_learns_what_no_straight_line_can():
    x, targets = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.eye(2)[[0, 1, 1, 0]]
    network = Network(2, 12, 2)
    list(islice(network.learn(x, targets, rate=0.02), 300))
    assert network.probabilities(x) == approx(targets, abs=0.05)


def test_the_flower_model_does_well_on_flowers_that_it_never_saw():
    assert models.flowers().accuracy(datasets.fresh_flowers(seed=99)) > 0.97


def test_looking_back_and_retraining_leave_a_model_as_it_was():
    cases = datasets.flowers().train
    model = models.Model(cases).train(5)
    before = model.logits(cases)
    assert (model.after(2).logits(cases) == models.Model(cases).train(2).logits(cases)).all()
    model.after(2).train(1)
    model.moved_to(cases.thin("rosetta", 1)).train(1)
    assert (model.logits(cases) == before).all() and model.epochs == 5


def test_scaling_comes_from_the_training_rows_alone():
    flowers = datasets.flowers()
    model = models.Model(flowers.train)
    assert np.ptp(model.inputs(flowers.train), axis=0) == approx(1)
    assert model.inputs(flowers.validation).max() > 1
