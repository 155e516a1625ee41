"""The one training loop. A rule estimates the gradient; everything else is shared, so races are fair."""

import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import validate
from .belief import BeliefNet
from .likelihood import Cases, Model, cases_for, entropy, mean_log_probability
from .network import Network, link_mask
from .progress import progress
from .validate import Array, Seed


class Gradient(NamedTuple):
    """An estimate of the gradient of the log-likelihood, and the unit updates that it took."""

    weights: Array
    thresholds: Array
    work: int


# rule(model, cases, memory, rng). `memory` is a dict that starts empty and lasts for one run.
Rule = Callable[[Any, Cases, dict[str, Any], np.random.Generator], Gradient]


@dataclass(frozen=True, eq=False)
class History:
    """A training run at its checkpoints, the start first. `work` counts unit updates."""

    cases: Cases
    models: tuple[Any, ...]
    epochs: Array
    work: Array
    seconds: Array
    score: Callable[[Any, Cases], float]  # the log-likelihood as this kind of machine reckons it

    @property
    def model(self) -> Any:
        """The model at the end."""
        return self.models[-1]

    @cached_property
    def log_likelihood(self) -> Array:
        """The exact log-likelihood of the training data at each checkpoint."""
        return np.array([mean_log_probability(model, self.cases) for model in self.models])

    @property
    def kl(self) -> Array:
        """The KL divergence from the data to the model at each checkpoint, in nats."""
        return np.maximum(-entropy(self.cases) - self.log_likelihood, 0)

    def verdict(self) -> str:
        """In words, whether the run ended worse than it began; empty if it did not, or is too large to tell."""
        try:
            first, last = (self.score(self.models[k], self.cases) for k in (0, -1))
        except validate.TooLarge:
            return ""
        worse = f"Training diverged: the log-likelihood fell from {first:.2f} to {last:.2f}."
        return worse if last < first - 0.1 else ""

    def __repr__(self) -> str:
        return f"<History of {self.epochs[-1]:,} epochs. {self.verdict()}".strip() + ">"


def _wired(model: Model, links: ArrayLike | None) -> tuple[Model, Array | bool]:
    """The model to start from, and which of its weights may change."""
    if isinstance(model, Network):
        net = model if links is None else Network(model.weights, model.thresholds, links)
        return net, True if net.links is None else net.links
    if links is None:
        if isinstance(model, BeliefNet) and not model.weights.any():
            raise ValueError("this belief net has no links: give `links`, or start it with random weights")
        return model, model.weights != 0 if isinstance(model, BeliefNet) else True
    if np.shape(links) == model.weights.shape:
        try:
            type(model)(validate.binary(links, "links"), model.thresholds)
        except ValueError as error:
            raise ValueError(str(error).replace("weights", "links")) from None
    return model, link_mask(links, model.weights)


def _batches(cases: Cases, size: int, rng: np.random.Generator) -> Iterator[Cases]:
    total = len(cases.rows)
    if size >= total:
        yield cases
        return
    # Rows are drawn in proportion to their counts, so that each batch is a fair sample with equal shares.
    even = cases.shares.min() == cases.shares.max()
    order = rng.permutation(total) if even else rng.choice(total, total, p=cases.shares)
    for rows in np.array_split(order, -(-total // size)):
        yield Cases(cases.patterns[rows], np.full(len(rows), 1 / len(rows)), cases.inputs, cases.T, rows)


def _moved(model: Any, weights: Array, thresholds: Array) -> Any:
    """The model with new parameters, unchecked: a step keeps its shape, and checking would double the cost."""
    new = object.__new__(type(model))
    vars(new).update(weights=weights, thresholds=thresholds, links=getattr(model, "links", None))
    return new


def _require_suited(rule: Any, model: Model) -> None:
    if not callable(rule) or getattr(rule, "__module__", "") == "boltzlab.rules" and not hasattr(rule, "trains"):
        raise ValueError("rule must be a learning rule, with its brackets: for example bl.rules.exact()")
    if not isinstance(model, getattr(rule, "trains", object)):
        raise ValueError(f"this rule trains a {rule.trains.__name__}, not a {type(model).__name__}")


def gradient(
    model: Model,
    data: ArrayLike,
    rule: Rule,
    rng: Seed = None,
    *,
    counts: ArrayLike | None = None,
    inputs: int = 0,
    T: float = 1,
) -> Gradient:
    """One estimate by `rule` of the gradient of `log_likelihood`, for every weight and threshold."""
    _require_suited(rule, model)
    return rule(model, cases_for(model, data, counts, inputs, T), {}, np.random.default_rng(rng))


def train(
    model: Model,
    data: ArrayLike,
    rule: Rule,
    epochs: int,
    rate: float,
    rng: Seed = None,
    *,
    counts: ArrayLike | None = None,
    links: ArrayLike | None = None,
    inputs: int = 0,
    T: float = 1,
    batch: int | None = None,
    decay: bool = False,
    checkpoints: int | ArrayLike = 40,
    until: Callable[[Any], bool] | None = None,
    quiet: bool = False,
) -> History:
    """Climb the log-likelihood of `data`: add `rate` times the rule's gradient, `epochs` times over.

    The data's columns are the first units and the rest are hidden. Each row counts `counts` times, and its
    first `inputs` columns are clamped in both phases. The model keeps its wiring, unless `links` marks
    which weights may be non-zero. With `batch`, an epoch is cut into steps of that many rows. With
    `decay`, the rate falls linearly to zero.

    `checkpoints` is a list of epochs, or how many to spread evenly. The run ends early at a checkpoint
    where `until(model)` is true. `quiet` hides the progress bar and the warning that a run diverged.
    """
    cases, rng = cases_for(model, data, counts, inputs, T), np.random.default_rng(rng)
    model, allowed = _wired(model, links)
    epochs, rate = validate.count(epochs, "epochs"), validate.number(rate, "rate", positive=True)
    size = len(cases.rows) if batch is None else validate.count(batch, "batch")
    if np.ndim(checkpoints) == 0:
        checkpoints = np.linspace(0, epochs, 1 + validate.count(checkpoints, "checkpoints"))  # type: ignore[arg-type]
    stops = {epochs, *validate.numbers(checkpoints, "checkpoints").round().ravel().tolist()}
    validate.fits(f"{len(stops):,} checkpoints", len(stops) * model.weights.size)
    _require_suited(rule, model)

    memory: dict[str, Any] = {}
    saved, work, seconds = [(model, 0, 0, 0.0)], 0, 0.0
    for epoch in progress(range(1, epochs + 1), "training", quiet):
        step = allowed * (speed := rate * (1 - (epoch - 1) / epochs if decay else 1))
        began = time.perf_counter()
        for some in _batches(cases, size, rng):
            slope = rule(model, some, memory, rng)
            model = _moved(model, model.weights + step * slope.weights, model.thresholds + speed * slope.thresholds)
            work += slope.work
        seconds += time.perf_counter() - began
        if not max(np.abs(model.weights).max(), np.abs(model.thresholds).max()) < 1e12 * T:
            raise ValueError(f"training diverged in epoch {epoch}: the weights ran away, so lower the rate ({rate:g})")
        if epoch in stops:
            saved.append((replace(model), epoch, work, seconds))
            if until and until(saved[-1][0]):
                break
    models, *columns = zip(*saved)
    at_epoch, at_work, at_seconds = map(np.array, columns)
    history = History(cases, models, at_epoch, at_work, at_seconds, getattr(rule, "score", mean_log_probability))
    if not quiet and (verdict := history.verdict()):
        warnings.warn(f"{verdict} Try a lower rate than {rate:g}.", stacklevel=2)
    return history
