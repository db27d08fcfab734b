"""What the three tasks share: a kernel, the machines' snapshots, and how those are told."""

import math
from collections.abc import Sequence

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.planes import in_data_units, with_two_columns
from boundarylab.algorithms.run import Clock
from boundarylab.algorithms.sampling import fair_sample
from boundarylab.algorithms.scaling import Scaling
from boundarylab.algorithms.svm import training
from boundarylab.algorithms.svm.dual import Dual
from boundarylab.algorithms.svm.interior import interior_point
from boundarylab.algorithms.svm.kernels import Linear, Rbf
from boundarylab.algorithms.svm.machine import Machine
from boundarylab.algorithms.svm.smo import select_working_set, smo
from boundarylab.boundaries import marks
from boundarylab.boundaries.marks import Mark, RingStyle
from boundarylab.boundaries.view import View
from boundarylab.catalog.model import Fitted, Json, Reasons
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.svm.params import SvmParams
from boundarylab.catalog.words import count, number

MOST_RINGS = 400
_MOST_PIXEL_WORK = 1.5e10  # Pixels × support vectors in one picture.
_SECONDS_A_PAIR = 7e-9
_MOST_VOTING_RESOLUTION = 512  # A vote holds several numbers a class for every pixel.
_STRONGEST_TOLD = 3


class FittedSvm(Fitted):
    def __init__(self, problem: Problem, params: SvmParams) -> None:
        self.problem = problem
        self.inputs = with_two_columns(problem.X)
        self.scaling = Scaling.learn(self.inputs, standardize=params.standardize)
        gamma = params.gamma_for(self.scaling.apply(self.inputs), n_axes=problem.X.shape[1])
        self.gamma = None if params.kernel == "linear" else gamma
        self.kernel = params.kernel_for(self.inputs, self.scaling, gamma)
        self.code = (smo, select_working_set) if isinstance(self.kernel, Rbf) else (interior_point,)

    def train(self, duals: Sequence[Dual], clock: Clock, *, hard: bool = False) -> None:
        self.duals = duals
        # Predicting compares every point with every support vector, and must fit within the deadline too.
        reserve = _SECONDS_A_PAIR * len(self.inputs) ** 2 if isinstance(self.kernel, Rbf) else 0
        self.runs, self.inseparable = training.train(self.kernel, duals, clock.sooner(reserve), hard=hard)
        self.n_steps = max(len(run.steps) for run in self.runs)
        self.stop = training.overall(self.runs)

    def machines(self, step: int) -> list[Machine]:
        """Each machine after `step`. One that has finished waits for the others."""
        return [run.steps[min(step, len(run.steps) - 1)] for run in self.runs]

    def support(self, step: int) -> tuple[Ints, Floats]:
        """The support vectors of any machine, and the greatest α of each."""
        machines = self.machines(step)
        if len(machines) == 1:
            return machines[0].support, machines[0].alpha
        alpha = np.zeros(len(self.inputs))
        for machine in machines:
            alpha[machine.support] = np.maximum(alpha[machine.support], machine.alpha)
        return np.flatnonzero(alpha), alpha[alpha > 0]

    def objective(self, step: int) -> float:
        return sum(machine.objective for machine in self.machines(step))

    def precision(self, machine: Machine) -> float:
        """An f below this is the solver's error: where a point lies on the margin with α = 0, it has five digits."""
        return 1e-4 * min(machine.norm * math.sqrt(self.kernel.variance), self.duals[0].unit)

    def line(self, kernel: Linear, machine: Machine) -> tuple[Floats, float]:
        """A linear machine's w and b for the data's own axes."""
        return in_data_units(kernel.w(machine), machine.bias, self.scaling, self.inputs, self.precision(machine))

    def steps(self) -> list[Json]:
        return [self._told(step) for step in range(self.n_steps)]

    def _told(self, step: int) -> Json:
        machines = self.machines(step)
        objective = self.objective(step)
        n_support = len(self.support(step)[0])
        iteration = max(machine.iteration for machine in machines)
        gap = number(max(machine.gap for machine in machines), 2)
        done = step == self.last and self.stop.converged
        if isinstance(self.kernel, Rbf):
            title = "SMO step"
            left = f"The worst pair of α violates the optimality conditions by {gap}."
        else:
            title = "Newton step"
            left = f"The duality gap is down to {gap}."
        if len(machines) > 1:
            settled = sum(len(run.steps) <= step + 1 and run.stop.converged for run in self.runs)
            left = f"Machines settled: {settled} of {len(machines)}."
        state = f"{count(n_support, 'support vector')}, objective {number(objective, 4)}"
        return {
            "title": "Optimum" if done else title,
            "caption": f"After {count(iteration, title)}: {state}. {'This is the optimum.' if done else left}",
            "iteration": iteration,
            "objective": objective,
            "n_support": n_support,
        }

    def summary(self, step: int) -> Json:
        figures = {"n_support": len(self.support(step)[0]), "objective": self.objective(step)}
        return figures if self.gamma is None else figures | {"gamma": self.gamma}

    def size(self, step: int) -> str:
        return count(len(self.support(step)[0]), "support vector")

    @property
    def nbytes(self) -> int:
        n_coefs = sum(len(machine.support) for run in self.runs for machine in run.steps)
        return super().nbytes + 16 * n_coefs + 24 * sum(len(dual.rows) for dual in self.duals)

    def affordable(self, view: View, machines: Sequence[Machine]) -> View:
        """The view, with fewer pixels where the picture would take too much time or memory."""
        bumps = sum(len(machine.support) for machine in machines) if isinstance(self.kernel, Rbf) else 0
        most = view.resolution if len(machines) == 1 else _MOST_VOTING_RESOLUTION
        return view.at(min(view.resolution, most, int((_MOST_PIXEL_WORK / (bumps + 1)) ** 0.5)))

    def rings(self, view: View, rows: Ints, alpha: Floats, style: RingStyle = "support", top: float = 0) -> Mark:
        """Rings whose area grows with α, up to `top` or the greatest. Of thousands, a fair sample is drawn."""
        places = self.problem.places[rows]
        size = np.sqrt(alpha / (top or alpha.max(initial=0) or 1))
        shown = sample_of(np.flatnonzero(((view.low <= places) & (places <= view.high)).all(axis=1)), MOST_RINGS)
        return marks.rings(view, places[shown], style, size[shown])

    def reasons(self, verdict: list[str], machine: Machine, place: Floats, view: View) -> Reasons:
        """The verdict, then the support vectors with the largest part in f there."""
        terms = self.kernel.terms(machine, with_two_columns(self.problem.inputs(place))[0])
        strongest = np.argsort(-np.abs(terms), kind="stable")[:_STRONGEST_TOLD]
        strongest = strongest[np.abs(terms[strongest]) > 1e-6 * self.duals[0].unit]
        places = self.problem.places[machine.support[strongest]]
        told = [
            f"The support vector at {self.problem.place(point)} adds {signed(self.in_units(term))}."
            for point, term in zip(places, terms[strongest].tolist(), strict=True)
        ]
        none = "No support vector adds anything here, so the bias decides."
        return Reasons(verdict + (told or [none]), [marks.rings(view, places, "accent")])

    def in_units(self, term: float) -> float:
        """A part of f, in the units that `why` speaks in."""
        return term


def sample_of(rows: Ints, most: int) -> Ints:
    return rows[fair_sample(len(rows), most)]


def quantiles(ranked: Ints, most: int) -> Ints:
    """At most so many of some sorted rows, evenly spaced from the first to the last."""
    return ranked[np.linspace(0, len(ranked) - 1, min(most, len(ranked))).round().astype(np.int64)]


def signed(value: float) -> str:
    return f"+{number(value)}" if value > 0 else number(value)
