"""One round's tree, grown again with its points, so that it can be drawn and described."""

from dataclasses import dataclass, replace

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.run import Clock
from boundarylab.boundaries import marks, rectangles
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.view import View
from boundarylab.catalog.gradient_boosting.fitted import FittedGradientBoosting, signed
from boundarylab.catalog.model import Reasons
from boundarylab.catalog.tree.grown import Grown
from boundarylab.catalog.words import count

_MOST_LABELS = 16
_ROOM_FOR_A_LABEL = (0.09, 0.06)


@dataclass(frozen=True)
class ResidualTree(Grown):
    """Its problem is a regression on the residuals, whatever the boosting's own task."""

    favours: int | None
    """The class that a positive leaf speaks for; None in regression."""
    opposes: int | None
    """The class that a negative leaf speaks for, where there are just two."""

    @classmethod
    def of(cls, boost: FittedGradientBoosting, t: int, k: int, clock: Clock) -> "ResidualTree":
        residuals = boost.residuals(t - 1, clock)[k]
        learner = boost.learner(Clock(checkpoint=clock.checkpoint))
        problem = replace(boost.problem, task="regression", y=residuals, classes=())
        favours, opposes = {0: (None, None), 2: (1, 0)}.get(boost.n_classes, (k, None))
        return cls(learner.fit(t, residuals), problem, learner.drawn(t), "squared_error", favours, opposes)

    def answer(self, node: int) -> str:
        return signed(float(self.tree.nodes["prediction"][node]))

    def regions(self, view: View) -> list[Mark]:
        """Each leaf in the colour of the class that it speaks for, and stronger the more it says."""
        leaves = self.tree.leaves()
        value = self.tree.nodes["prediction"][leaves]
        color = np.where(value > 0, self.favours or 0, self.opposes or 0)
        painted = (value > 0) | ((value < 0) & (self.opposes is not None))
        shade = np.abs(value[painted]) / (np.abs(value).max() or 1)
        return [
            marks.boxes(view, rectangles.visible_boxes(self.tree, view)[leaves[painted]], color[painted], shade),
            marks.lines(view, rectangles.cuts(self.tree, view, self.tree.questions()), "boundary"),
        ]

    def labels(self, view: View) -> list[Mark]:
        """The leaves' values, where there is room for them."""
        boxes = rectangles.visible_boxes(self.tree, view)
        roomy = np.asarray((np.diff(view.fractions(boxes), axis=1)[:, 0] > _ROOM_FOR_A_LABEL).all(axis=1))
        leaves = [leaf for leaf in self.tree.leaves().tolist() if roomy[leaf]]
        return [marks.label(view, boxes[leaf].mean(axis=0), self.answer(leaf)) for leaf in leaves[:_MOST_LABELS]]

    def why(self, place: Floats, view: View) -> Reasons:
        *asked, leaf = self.tree.path_to(self.tree.leaf_at(place))
        lines = self.wording.answered((self.questions[node] for node in asked), place)
        residuals = self.problem.y[self.tree.points_in(leaf)]
        lines.append(f"The leaf holds {count(len(residuals), 'point')}, of mean residual {signed(residuals.mean())}.")
        lines.append(f"Newton's step turns that into {self.answer(leaf)} in log-odds.")
        return Reasons(lines, [self.spotlight(leaf, view)], self.answer(leaf))
