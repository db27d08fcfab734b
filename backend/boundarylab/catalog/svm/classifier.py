"""The SVM as a classifier."""

from dataclasses import replace
from functools import partial

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.planes import zeroed
from boundarylab.algorithms.run import OUT_OF_TIME, Clock, Stop
from boundarylab.algorithms.svm import multiclass
from boundarylab.algorithms.svm.kernels import Linear, Rbf
from boundarylab.algorithms.svm.machine import Machine
from boundarylab.algorithms.svm.shrinking import TOLERANCE
from boundarylab.boundaries import marks
from boundarylab.boundaries.contours import Contours
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.outlines import smooth_borders
from boundarylab.boundaries.view import View
from boundarylab.catalog.model import Answers, Json, Look, Reasons
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.svm.fitted import FittedSvm, signed
from boundarylab.catalog.svm.params import ClassifierParams
from boundarylab.catalog.words import count, listed, number


class FittedClassifier(FittedSvm):
    def __init__(self, problem: Problem, params: ClassifierParams, clock: Clock) -> None:
        super().__init__(problem, params)
        self.params = params
        self.pairs = multiclass.class_pairs(len(problem.classes), one_vs_rest=params.multiclass == "ovr")
        self.train([pair.dual(problem.y, params.C) for pair in self.pairs], clock, hard=params.hard_margin)
        self.notice = self._no_hard_margin() if self.inseparable else None
        if self.notice and self.stop != OUT_OF_TIME:
            self.stop = Stop(self.stop.converged, f"{self.notice} {self.stop.reason}")

    def _no_hard_margin(self) -> str:
        first = self.inseparable[0]
        others = len(self.inseparable) - 1
        positive, negative = self.names(first)
        classes = f"{positive} from {negative}" + (f" (likewise in {count(others, 'other machine')})" if others else "")
        dual = self.duals[first]
        ours, theirs = (self.inputs[dual.rows[dual.y == side]].tolist() for side in (1, -1))
        if set(map(tuple, ours)) & set(map(tuple, theirs)):
            cause = f"Nothing separates {classes}: they have points on the same spot"
        elif isinstance(self.kernel, Rbf):
            # In principle an RBF kernel separates any distinct points, so do not say that it cannot.
            cause = f"At this γ, no margin wider than {number(self.kernel.thinnest_margin)} separates {classes}"
        else:
            cause = f"No {'line' if isinstance(self.kernel, Linear) else 'curve of this kernel'} separates {classes}"
        return f"{cause}. Showing the soft margin at C = {number(self.params.C)}."

    def names(self, member: int) -> tuple[str, str]:
        """What one machine's positive and negative sides stand for."""
        positive, negative = self.pairs[member]
        return self.problem.classes[positive], "the rest" if negative is None else self.problem.classes[negative]

    def title(self, member: int) -> str:
        positive, negative = self.names(member)
        return f"{positive} vs rest" if self.pairs[member].negative is None else f"{negative} vs {positive}"

    def member(self, wanted: int | None) -> int:
        return min(wanted or 0, len(self.pairs) - 1)

    def predict(self, X: Floats, step: int) -> Answers:
        return multiclass.decide(self.pairs, self.kernel.values(self.machines(step), X)).winner.astype(np.int64)

    def decision_function(self, X: Floats, step: int) -> Floats:
        return np.asarray(self.kernel.values(self.machines(step), X)[0])

    def score_grid(self, view: View, step: int, clock: Clock) -> Floats:
        return self.kernel.grid(self.machines(step)[0], view.xs, view.ys)

    def decision(self, view: View, step: int, clock: Clock) -> multiclass.Decision:
        def values(machine: Machine) -> Floats:
            clock.checkpoint()
            return self.kernel.grid(machine, view.xs, view.ys)

        return multiclass.decide(self.pairs, map(values, self.machines(step)))

    def grid(self, view: View, step: int) -> Answers:
        return self.grid_in_time(view, step, Clock())

    def grid_in_time(self, view: View, step: int, clock: Clock) -> Answers:
        return self.decision(view, step, clock).winner.astype(np.int64)

    def picture(self, look: Look) -> list[Mark]:
        rings = self.rings(look.view, *self.support(look.step))
        if len(self.pairs) == 1:
            return [*self.alone(0, look.view, look.step), rings]
        return [*self.combined(look), rings]

    def combined(self, look: Look, *, show_undecided: bool = False) -> list[Mark]:
        view = self.affordable(look.view, self.machines(look.step))
        decision = self.decision(view, look.step, look.clock)
        undecided = decision.undecided & show_undecided
        color = np.where(undecided, np.int8(marks.NEUTRAL), decision.winner)
        sureness = np.where(undecided, 1, shade(decision.lead))
        borders = smooth_borders(view, decision.winner, decision.lead)
        return [marks.raster(color, sureness), marks.lines(view, borders, "boundary")]

    def alone(self, member: int, view: View, step: int, *, margins: bool = True, band: bool = False) -> list[Mark]:
        """One two-class machine."""
        machine = self.machines(step)[member]
        view = self.affordable(view, [machine])
        contours = Contours.of_function(view, partial(self.kernel.grid, machine), flat=isinstance(self.kernel, Linear))
        picture = [self.regions(member, self.kernel.grid(machine, view.xs, view.ys))]
        if band:
            picture.append(marks.area(view, contours.band(-1, 1)))
        if margins:
            picture.append(marks.lines(view, contours.lines(-1, 1), "margin"))
        return [*picture, marks.lines(view, contours.lines(0), "boundary")]

    def regions(self, member: int, values: Floats) -> Mark:
        positive, negative = self.pairs[member]
        color = np.where(values > 0, np.int8(positive), np.int8(marks.CLEAR if negative is None else negative))
        return marks.raster(color, shade(np.abs(values)))

    def margin_width(self, machine: Machine) -> float | None:
        """In the data's units for a linear kernel, and otherwise in the feature space. None where f is level."""
        steepness = machine.norm
        if isinstance(self.kernel, Linear):
            steepness = float(np.hypot(*self.line(self.kernel, machine)[0]))
        return 2 / steepness if steepness > 1e-100 else None

    def summary(self, step: int) -> Json:
        figures = super().summary(step)
        machines = self.machines(step)
        if len(machines) > 1:
            figures["n_machines"] = len(machines)
        else:
            figures["margin_width"] = self.margin_width(machines[0])
            if isinstance(self.kernel, Linear):
                w, b = self.line(self.kernel, machines[0])
                figures |= {"w": w.tolist(), "b": b}
        return figures | {"notice": self.notice} if self.notice else figures

    def why(self, place: Floats, look: Look) -> Reasons:
        if len(self.pairs) == 1:
            return self.why_alone(0, look, place)
        machines = self.machines(look.step)
        values = self.kernel.values(machines, place[None])
        winner = int(multiclass.decide(self.pairs, values).winner[0])
        # Of the winner's machines, the one least in its favour says most about this place.
        favour = {k: values[k, 0] * (1 if pair.positive == winner else -1) for k, pair in enumerate(self.pairs)}
        member = min((k for k in favour if winner in self.pairs[k]), key=favour.__getitem__)
        lines = [self._count(values, winner), f"{self.title(member)}: {self.side(member, float(values[member, 0]))}"]
        return self.reasons(lines, machines[member], place, look.view)

    def why_alone(self, member: int, look: Look, place: Floats) -> Reasons:
        """Why one machine answers as it does, whatever the others say."""
        machine = self.machines(look.step)[member]
        f = float(self.kernel.values([machine], place[None])[0, 0])
        whose = "" if len(self.pairs) == 1 else f"{self.title(member)} alone: "
        reasons = self.reasons([whose + self.side(member, f)], machine, place, look.view)
        return replace(reasons, answer=self.answer(member, f))

    def answer(self, member: int, f: float) -> str:
        return self.names(member)[0 if f > 0 else 1]

    def side(self, member: int, f: float) -> str:
        if not zeroed(f, self.precision(self.machines(self.last)[member])):
            return "f = 0, on the boundary."
        where = "on" if abs(abs(f) - 1) <= TOLERANCE else "inside" if abs(f) < 1 else "beyond"
        return f"f = {signed(f)}, on the side of {self.answer(member, f)}, {where} the margin."

    def _count(self, values: Floats, winner: int) -> str:
        classes = self.problem.classes
        if self.params.multiclass == "ovr":
            claims = [name for name, value in zip(classes, values[:, 0], strict=True) if value > 0]
            return f"Claimed by {listed(claims or ['no machine'])}; {classes[winner]} has the highest f."
        votes = multiclass.one_vs_one_votes(self.pairs, values)[0][:, 0]
        tied = [name for name, n in zip(classes, votes, strict=True) if n == votes[winner]]
        if len(tied) > 1:
            return (
                f"{listed(tied)} tie on {count(int(votes[winner]), 'vote')}; {classes[winner]} is the most confident."
            )
        return f"{classes[winner]} has the vote of {votes[winner]} of the {len(classes) - 1} machines that know it."


def shade(lead: Floats) -> Floats:
    """Palest at the boundary, and full a little past the margin."""
    shades = 0.6 * lead
    shades += 0.15
    return shades
