"""A machine's support vectors, parted into those that meet their constraint exactly and those that violate it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.svm.machine import Machine
from boundarylab.algorithms.svm.shrinking import TOLERANCE
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.view import View
from boundarylab.catalog import blocks
from boundarylab.catalog.blocks import Block
from boundarylab.catalog.svm.fitted import MOST_RINGS, FittedSvm, quantiles, sample_of
from boundarylab.catalog.words import number

_ROWS_OF_A_KIND = 5


@dataclass(frozen=True)
class Anatomy:
    """Arrays here have one entry a support vector."""

    fitted: FittedSvm
    machine: Machine
    places: Floats
    slack: Floats
    """In the units that the task speaks in, and exactly 0 within the solver's tolerance."""

    @classmethod
    def of(cls, fitted: FittedSvm, member: int, step: int) -> "Anatomy":
        machine = fitted.machines(step)[member]
        dual = fitted.duals[member]
        f = np.zeros(len(fitted.inputs))
        if len(machine.support):
            f[machine.support] = fitted.kernel.values([machine], fitted.inputs[machine.support])[0]
        shortfall = -dual.p - dual.y * f[dual.rows]
        slack = np.bincount(dual.rows, np.where(shortfall > TOLERANCE * dual.unit, shortfall, 0))
        in_units = fitted.in_units(1.0) * slack[machine.support].astype(np.float64)
        return cls(fitted, machine, fitted.problem.places[machine.support], in_units)

    def counts(self, violators: str) -> dict[str, str]:
        return {"Support vectors": f"{len(self.slack):,}", violators: f"{np.count_nonzero(self.slack):,}"}

    def drawn_violators(self) -> Ints:
        return sample_of(np.flatnonzero(self.slack), MOST_RINGS)

    def rings(self, view: View) -> list[Mark]:
        rows = self.machine.support
        alpha = self.machine.alpha
        top = float(alpha.max(initial=0))
        holding = self.slack == 0
        violators = self.drawn_violators()
        return [
            self.fitted.rings(view, rows[holding], alpha[holding], "support", top),
            self.fitted.rings(view, rows[violators], alpha[violators], "violator", top),
        ]

    def table(self, role: Callable[[float], str]) -> Block:
        """The strongest of those on the edge, then violators from the mildest to the worst."""
        problem = self.fitted.problem
        alpha = self.machine.alpha
        order = np.lexsort((-alpha, self.slack))
        violators = order[self.slack[order] > 0]
        holding = order[self.slack[order] == 0][: max(_ROWS_OF_A_KIND, 2 * _ROWS_OF_A_KIND - len(violators))]
        shown = np.concatenate([holding, quantiles(violators, 2 * _ROWS_OF_A_KIND - len(holding))])
        rows = [
            blocks.row(
                [problem.place(self.places[k]), number(alpha[k]), number(self.slack[k]), role(self.slack[k])],
                points=[int(problem.rows[self.machine.support[k]])],
            )
            for k in shown
        ]
        title = "Support vectors" if len(shown) == len(order) else f"{len(shown)} of {len(order):,} support vectors"
        return blocks.table(title, ["Point", "α", "Slack ξ", "Lies"], rows)
