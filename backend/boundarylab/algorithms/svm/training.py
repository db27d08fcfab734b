"""Training several machines at once, with a soft margin or a hard one.

A hard margin allows no slack, as if C were infinite, and then there may be no answer. At the optimum
½|w|² = ½ Σ α, and the margin is 2/|w| wide. So if a margin m wide exists, neither the objective nor any α
exceeds 2/m². A C well above that is as good as infinite, and an objective above it proves that no such
margin exists.

Reference: Burges, "A tutorial on support vector machines for pattern recognition", DMKD 2, 1998.
"""

from collections.abc import Sequence
from dataclasses import replace

from boundarylab.algorithms.run import OUT_OF_TIME, Clock, Run, Steps, Stop
from boundarylab.algorithms.svm.dual import Dual
from boundarylab.algorithms.svm.kernels import Kernel, Rbf
from boundarylab.algorithms.svm.machine import Machine

INSEPARABLE = Stop(True, "No hard margin was found.")


def side_by_side(solvers: Sequence[Steps[Machine]]) -> list[Run[Machine]]:
    """Let the solvers take turns, so that if time runs out every machine has got somewhere."""
    steps: list[list[Machine]] = [[] for _ in solvers]
    stops: dict[int, Stop] = {}
    while len(stops) < len(solvers):
        for k, solver in enumerate(solvers):
            if k not in stops:
                try:
                    steps[k].append(next(solver))
                except StopIteration as end:
                    stops[k] = end.value
    return [Run(tuple(steps[k]), stops[k]) for k in range(len(solvers))]


def hard_margin(kernel: Kernel, dual: Dual, clock: Clock) -> Steps[Machine]:
    """Separate two classes without slack, or stop with INSEPARABLE."""
    limit = 2 / kernel.thinnest_margin**2
    solver = kernel.solve(replace(dual, C=4 * limit), clock)
    # SMO's objective only rises, so it proves the point early. The interior-point method's falls from far above.
    rising = isinstance(kernel, Rbf)
    objective = 0.0
    while not (rising and objective > limit):
        try:
            machine = next(solver)
        except StopIteration as end:
            stop: Stop = end.value
            return INSEPARABLE if stop.converged and objective > limit else stop
        objective = machine.objective
        yield machine if rising else replace(machine, objective=machine.norm**2 / 2)
    return INSEPARABLE


def train(kernel: Kernel, duals: Sequence[Dual], clock: Clock, *, hard: bool) -> tuple[list[Run[Machine]], list[int]]:
    """A run for each problem, and which of them found no hard margin and fell back on their own C."""
    if not hard:
        return side_by_side([kernel.solve(dual, clock) for dual in duals]), []
    runs = side_by_side([hard_margin(kernel, dual, clock) for dual in duals])
    failed = [k for k, run in enumerate(runs) if run.stop == INSEPARABLE]
    for k, run in zip(failed, side_by_side([kernel.solve(duals[k], clock) for k in failed]), strict=True):
        runs[k] = run
    return runs, failed


def overall(runs: Sequence[Run[Machine]]) -> Stop:
    """The worst of the reasons why they stopped."""
    return min((run.stop for run in runs), key=lambda stop: (stop != OUT_OF_TIME, stop.converged))
