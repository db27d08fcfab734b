"""The SVM as a classifier."""

from functools import partial

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.run import OUT_OF_TIME, Clock, Stop
from boundarylab.algorithms.svm import voting
from boundarylab.algorithms.svm.kernels import Linear, Rbf
from boundarylab.algorithms.svm.machine import Machine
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
        super().__init__(problem, params, problem.xy)
        self.params = params
        self.duels = voting.duels(len(problem.classes), one_vs_rest=params.multiclass == "ovr")
        self.train([duel.demands(problem.labels, params.C) for duel in self.duels], clock, hard=params.hard_margin)
        self.notice = self._no_hard_margin() if self.inseparable else None
        if self.notice and self.stop != OUT_OF_TIME:
            self.stop = Stop(self.stop.converged, f"{self.notice} {self.stop.reason}")

    def _no_hard_margin(self) -> str:
        first, others = self.inseparable[0], len(self.inseparable) - 1
        positive, negative = self.names(first)
        classes = f"{positive} from {negative}" + (f" (likewise in {count(others, 'other machine')})" if others else "")
        task = self.tasks[first]
        ours, theirs = (self.problem.xy[task.rows[task.side == side]].tolist() for side in (1, -1))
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
        positive, negative = self.duels[member]
        return self.problem.classes[positive], "the rest" if negative is None else self.problem.classes[negative]

    def title(self, member: int) -> str:
        positive, negative = self.names(member)
        return f"{positive} vs rest" if self.duels[member].negative is None else f"{negative} vs {positive}"

    def member(self, look: Look) -> int:
        return min(look.member or 0, len(self.duels) - 1)

    def predict(self, xy: Floats, step: int) -> Answers:
        return voting.decide(self.duels, self.kernel.values(self.machines(step), xy)).winner.astype(np.int64)

    def verdict(self, view: View, step: int) -> voting.Verdict:
        xs, ys = view.xs, view.ys
        return voting.decide(self.duels, (self.kernel.grid(machine, xs, ys) for machine in self.machines(step)))

    def grid(self, view: View, step: int) -> Answers:
        return self.verdict(view, step).winner.astype(np.int64)

    def picture(self, look: Look) -> list[Mark]:
        rings = self.rings(look.view, *self.support(look.step))
        if len(self.duels) == 1:
            return [*self.alone(0, look.view, look.step), rings]
        return [*self.combined(look.view, look.step), rings]

    def combined(self, view: View, step: int, *, show_undecided: bool = False) -> list[Mark]:
        view = self.affordable(view, self.machines(step))
        verdict = self.verdict(view, step)
        color, sureness = verdict.winner, shade(verdict.lead)
        if show_undecided:
            color, sureness = (
                np.where(verdict.undecided, marks.NEUTRAL, color),
                np.where(verdict.undecided, 1, sureness),
            )
        borders = smooth_borders(view, verdict.winner, verdict.lead)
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
        positive, negative = self.duels[member]
        color = np.where(values > 0, np.int8(positive), np.int8(marks.CLEAR if negative is None else negative))
        return marks.raster(color, shade(np.abs(values)))

    def others_faded(self, member: int) -> list[Mark]:
        """Fade the points that one machine never saw."""
        unseen = np.delete(self.problem.rows, self.tasks[member].rows)
        return [marks.point_styles(unseen, fade=np.full(len(unseen), 0.15))] if len(unseen) else []

    def margin_width(self, machine: Machine) -> float | None:
        """In the data's units for a linear kernel, and otherwise in the feature space. None where f is level."""
        steepness = float(np.hypot(*self.kernel.line(machine)[0])) if isinstance(self.kernel, Linear) else machine.norm
        return 2 / steepness if steepness > 1e-100 else None

    def summary(self, step: int) -> Json:
        figures, machines = super().summary(step), self.machines(step)
        if len(machines) > 1:
            figures["n_machines"] = len(machines)
        else:
            figures["margin_width"] = self.margin_width(machines[0])
            if isinstance(self.kernel, Linear):
                w, b = self.kernel.line(machines[0])
                figures |= {"w": w.tolist(), "b": b}
        return figures | {"notice": self.notice} if self.notice else figures

    def why(self, place: Floats, look: Look) -> Reasons:
        machines = self.machines(look.step)
        values = self.kernel.values(machines, place[None])
        winner = int(voting.decide(self.duels, values).winner[0])
        # Of the winner's machines, the one least in its favour says most about this place.
        favour = {k: values[k, 0] * (1 if duel.positive == winner else -1) for k, duel in enumerate(self.duels)}
        member = min((k for k in favour if winner in self.duels[k]), key=favour.__getitem__)
        value = float(values[member, 0])
        side = self.names(member)[0 if value > 0 else 1]
        said = f"f = {signed(value)}, on the side of {side}, {'inside' if abs(value) < 1 else 'beyond'} the margin."
        lines = [said] if len(machines) == 1 else [self._count(values, winner), f"{self.title(member)}: {said}"]
        return self.reasons(lines, machines[member], place, look.view)

    def _count(self, values: Floats, winner: int) -> str:
        classes = self.problem.classes
        if self.params.multiclass == "ovr":
            claims = [name for name, value in zip(classes, values[:, 0], strict=True) if value > 0]
            return f"Claimed by {listed(claims or ['no machine'])}; {classes[winner]} has the highest f."
        votes = voting.tally(self.duels, values)[0][:, 0]
        tied = [name for name, n in zip(classes, votes, strict=True) if n == votes[winner]]
        if len(tied) > 1:
            return (
                f"{listed(tied)} tie on {count(int(votes[winner]), 'vote')}; {classes[winner]} is the most confident."
            )
        return f"{classes[winner]} wins {votes[winner]} of its {len(classes) - 1} duels."


def shade(lead: Floats) -> Floats:
    """Palest at the boundary, and full a little past the margin."""
    return 0.15 + 0.6 * lead
