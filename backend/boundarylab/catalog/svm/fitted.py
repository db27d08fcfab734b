"""What the three tasks share: a kernel, the machines' snapshots, and how those are told."""

from collections.abc import Sequence

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.run import Clock
from boundarylab.algorithms.scaling import Scaling
from boundarylab.algorithms.svm import training
from boundarylab.algorithms.svm.demands import Demands
from boundarylab.algorithms.svm.kernels import Rbf
from boundarylab.algorithms.svm.machine import Machine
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
    def __init__(self, problem: Problem, params: SvmParams, inputs: Floats) -> None:
        self.problem, self.inputs = problem, inputs
        self.scaling = Scaling.learn(inputs, standardize=params.standardize)
        gamma = params.gamma_for(self.scaling.apply(inputs), n_axes=1 if problem.task == "regression" else 2)
        self.gamma = None if params.kernel == "linear" else gamma
        self.kernel = params.kernel_for(inputs, self.scaling, gamma)

    def train(self, tasks: Sequence[Demands], clock: Clock, *, hard: bool = False) -> None:
        self.tasks = tasks
        # Predicting compares every point with every support vector, and must fit within the deadline too.
        reserve = _SECONDS_A_PAIR * len(self.problem.xy) ** 2 if isinstance(self.kernel, Rbf) else 0
        self.runs, self.inseparable = training.train(self.kernel, tasks, clock.sooner(reserve), hard=hard)
        self.n_steps = max(len(run.steps) for run in self.runs)
        self.stop = training.overall(self.runs)

    def machines(self, step: int) -> list[Machine]:
        """Each machine after `step`. One that has finished waits for the others."""
        return [run.steps[min(step, len(run.steps) - 1)] for run in self.runs]

    def support(self, step: int) -> tuple[Ints, Floats]:
        """The points that pull in any machine, and the greatest α of each."""
        machines = self.machines(step)
        if len(machines) == 1:
            return machines[0].support, np.abs(machines[0].pull)
        alpha = np.zeros(len(self.problem.xy))
        for machine in machines:
            alpha[machine.support] = np.maximum(alpha[machine.support], np.abs(machine.pull))
        return np.flatnonzero(alpha), alpha[alpha > 0]

    def objective(self, step: int) -> float:
        return sum(machine.objective for machine in self.machines(step))

    def steps(self) -> list[Json]:
        return [self._told(step) for step in range(self.n_steps)]

    def _told(self, step: int) -> Json:
        machines, objective, n_support = self.machines(step), self.objective(step), len(self.support(step)[0])
        iteration, gap = max(machine.iteration for machine in machines), max(machine.gap for machine in machines)
        done = step == self.last and self.stop.converged
        if isinstance(self.kernel, Rbf):
            title, work = "Adjust", f"After {count(iteration, 'move')} of two α at a time"
            left = f"The worst pair still disagrees by {number(gap, 2)}."
        else:
            title, work = "Newton step", f"After {count(iteration, 'Newton step')}"
            left = f"The duality gap is down to {number(gap, 2)}."
        if len(machines) > 1:
            settled = sum(len(run.steps) <= step + 1 and run.stop.converged for run in self.runs)
            left = f"Machines settled: {settled} of {len(machines)}."
        state = f"{count(n_support, 'support vector')}, objective {number(objective, 4)}"
        return {
            "title": "Optimum" if done else title,
            "caption": f"{work}: {state}. {'This is the optimum.' if done else left}",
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
        pulls = sum(len(machine.pull) for run in self.runs for machine in run.steps)
        return super().nbytes + 16 * pulls + 24 * sum(len(task.rows) for task in self.tasks)

    def affordable(self, view: View, machines: Sequence[Machine]) -> View:
        """The view, with fewer pixels where the picture would take too much time or memory."""
        bumps = sum(len(machine.pull) for machine in machines) if isinstance(self.kernel, Rbf) else 0
        most = view.resolution if len(machines) == 1 else _MOST_VOTING_RESOLUTION
        return view.at(min(view.resolution, most, int((_MOST_PIXEL_WORK / (bumps + 1)) ** 0.5)))

    def rings(self, view: View, rows: Ints, alpha: Floats, style: RingStyle = "support", top: float = 0) -> Mark:
        """Rings whose area grows with α, up to `top` or the greatest. Of thousands, an even sample is drawn."""
        xy, size = self.problem.xy[rows], np.sqrt(alpha / (top or alpha.max(initial=0) or 1))
        shown = thinned(np.flatnonzero(((view.low <= xy) & (xy <= view.high)).all(axis=1)), MOST_RINGS)
        return marks.rings(view, xy[shown], style, size[shown])

    def reasons(self, verdict: list[str], machine: Machine, place: Floats, view: View) -> Reasons:
        """The verdict, then the support vectors with the largest part in f there."""
        terms = self.kernel.terms(machine, place)
        strongest = np.argsort(-np.abs(terms), kind="stable")[:_STRONGEST_TOLD]
        strongest = strongest[np.abs(terms[strongest]) > 1e-6 * self.tasks[0].unit]
        xy = self.problem.xy[machine.support[strongest]]
        told = [
            f"The support vector at {self.problem.place(point)} adds {signed(self.in_units(term))}."
            for point, term in zip(xy, terms[strongest].tolist(), strict=True)
        ]
        none = "No support vector adds anything here, so the bias decides."
        return Reasons(verdict + (told or [none]), [marks.rings(view, xy, "accent")])

    def in_units(self, term: float) -> float:
        """A part of f, in the units that `why` speaks in."""
        return term


def thinned(rows: Ints, most: int) -> Ints:
    """At most so many of `rows`, evenly spread."""
    return rows if len(rows) <= most else rows[np.linspace(0, len(rows) - 1, most).astype(np.int64)]


def signed(value: float) -> str:
    return f"+{number(value)}" if value > 0 else number(value)
