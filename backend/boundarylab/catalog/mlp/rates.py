"""The topic "Learning rate": the same network from the same start, with shorter and with longer steps."""

import numpy as np

from boundarylab.algorithms.run import OUT_OF_TIME
from boundarylab.catalog import blocks
from boundarylab.catalog.mlp.fitted import FittedNetwork
from boundarylab.catalog.mlp.neurons import loss_label
from boundarylab.catalog.mlp.params import HIGHEST_RATE
from boundarylab.catalog.model import Explanation, Look
from boundarylab.catalog.words import number

_FACTORS = (0.01, 0.1, 10, 100)
_UPDATES = {
    "sgd": "w ← w − η · ∂loss/∂w",
    "adam": "w ← w − η · (mean gradient) / (its typical size)",
}


def explain_rates(fitted: FittedNetwork, look: Look) -> Explanation:
    own = fitted.params.learning_rate_init
    others = (float(f"{own * factor:.3g}") for factor in _FACTORS)
    rates = {own, *(rate for rate in others if 0 < rate <= HIGHEST_RATE)}
    runs = {rate: fitted if rate == own else _with_rate(fitted, rate, look) for rate in sorted(rates)}
    finished = {rate: run for rate, run in runs.items() if run is fitted or run.stop != OUT_OF_TIME}

    small = look.view.at(blocks.THUMBNAIL_RESOLUTION)
    ceiling = 3 * fitted.epochs[0].loss  # Or one run that blows up would flatten the others.
    tiles = []
    curves = []
    for rate, run in finished.items():
        name = f"η = {number(rate)}"
        note = "overshoots" if run.overshot else f"loss {number(run.epochs[-1].loss, 2)}"
        picture = run.picture(Look(small, run.last, clock=look.clock))
        tiles.append(
            blocks.thumbnail(name, note, picture, {"params": {"learning_rate_init": rate}}, current=rate == own)
        )
        losses = np.minimum([epoch.loss for epoch in run.epochs], ceiling)
        curves.append(blocks.series(name, [epoch.number for epoch in run.epochs], losses))

    told = [
        blocks.text("The gradient says which way is downhill, and the learning rate η how far to step.", lead=True),
        blocks.formula(_UPDATES[fitted.params.solver]),
        blocks.strip(tiles),
        blocks.chart("Epoch", loss_label(fitted), curves, current=fitted.epochs[look.step].number),
    ]
    remarks = ["All start from the same weights. Click one to take its rate."]
    if any(epoch.loss > ceiling for run in finished.values() for epoch in run.epochs):
        remarks.append(f"Losses above {number(ceiling)} are drawn at that height.")
    if len(finished) < len(runs):
        remarks.append("Time ran out before every rate had been tried.")
    return Explanation([*told, blocks.text(" ".join(remarks))])


def _with_rate(fitted: FittedNetwork, rate: float, look: Look) -> FittedNetwork:
    return FittedNetwork(fitted.problem, fitted.params.model_copy(update={"learning_rate_init": rate}), look.clock)
