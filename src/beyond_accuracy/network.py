"""A small neural network: one hidden layer of ReLU units, a softmax output, and Adam."""

from collections.abc import Iterator

import numpy as np

from beyond_accuracy.metrics.inputs import Array
from beyond_accuracy.metrics.probability import cross_entropy, softmax, squared_error

LOSSES = {"cross-entropy": cross_entropy, "squared error": squared_error}


class Network:
    """Turns rows of inputs into one probability for each class."""

    def __init__(self, inputs: int, hidden: int, outputs: int, seed: int = 0) -> None:
        if min(inputs, hidden, outputs) < 1:
            raise ValueError("A network needs at least one input, hidden unit and output.")
        self.seed = seed
        # Every weight lives in one flat array, so that the optimiser can move them all at once.
        ends = np.cumsum([inputs * hidden, hidden, hidden * outputs, outputs])
        self.weights = np.zeros(ends[-1])
        w1, self.b1, w2, self.b2 = np.split(self.weights, ends[:-1])
        self.w1, self.w2 = w1.reshape(inputs, hidden), w2.reshape(hidden, outputs)

        rng = np.random.default_rng(seed)
        for layer in self.w1, self.w2:
            layer[:] = rng.uniform(-1, 1, layer.shape) / np.sqrt(len(layer))
        self.b1[:] = -1e-6  # just off ReLU's kink, where rounding would decide the gradient

    def hidden(self, x: Array) -> Array:
        """What each hidden unit passes on: its weighted sum, or 0 if that is negative."""
        return np.maximum(x @ self.w1 + self.b1, 0)

    def logits(self, x: Array) -> Array:
        return self.hidden(x) @ self.w2 + self.b2

    def probabilities(self, x: Array) -> Array:
        return softmax(self.logits(x))

    def loss(self, x: Array, targets: Array, loss: str = "cross-entropy") -> float:
        """The mean loss over the cases."""
        return float(LOSSES[loss](self.probabilities(x), targets).mean())

    def gradient(self, x: Array, targets: Array, loss: str = "cross-entropy") -> Array:
        """How fast the mean loss changes with each weight: the chain rule, from output to input."""
        hidden = self.hidden(x)
        p = softmax(hidden @ self.w2 + self.b2)
        at_logits = logit_gradient(p, targets, loss) / len(x)
        at_hidden = (at_logits @ self.w2.T) * (hidden > 0)
        parts = x.T @ at_hidden, at_hidden.sum(axis=0), hidden.T @ at_logits, at_logits.sum(axis=0)
        return np.concatenate(parts, axis=None)

    def learn(
        self, x: Array, targets: Array, rate: float, loss: str = "cross-entropy", batch: int = 16
    ) -> Iterator[None]:
        """Train for one more epoch each time that the caller asks for the next."""
        rng = np.random.default_rng(self.seed)
        optimiser = Adam(self.weights, rate)
        while True:
            order = rng.permutation(len(x))
            for start in range(0, len(x), batch):
                rows = order[start : start + batch]
                optimiser.step(self.gradient(x[rows], targets[rows], loss))
            yield


def logit_gradient(probabilities: Array, targets: Array, loss: str) -> Array:
    """How fast one case's loss changes with each of its logits."""
    gap = probabilities - targets
    if loss == "cross-entropy":
        return gap
    if loss == "squared error":
        return 2 * probabilities * (gap - (gap * probabilities).sum(axis=-1, keepdims=True))
    raise ValueError(f"loss must be 'cross-entropy' or 'squared error', not {loss!r}.")


class Adam:
    """Moves each weight against its recent gradients, in steps of about `rate` at most."""

    def __init__(self, weights: Array, rate: float) -> None:
        self.weights, self.rate, self.steps = weights, rate, 0
        self.mean = np.zeros_like(weights)
        self.mean_square = np.zeros_like(weights)

    def step(self, gradient: Array) -> None:
        self.steps += 1
        self.mean += 0.1 * (gradient - self.mean)
        self.mean_square += 0.001 * (gradient**2 - self.mean_square)
        # Both running means start at 0, so early on they need scaling up.
        direction = self.mean / (1 - 0.9**self.steps)
        size = np.sqrt(self.mean_square / (1 - 0.999**self.steps))
        self.weights -= self.rate * direction / (size + 1e-8)
