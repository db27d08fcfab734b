"""What the forest and AdaBoost share: a row of trees, of which step t has the first t + 1."""

from abc import abstractmethod
from collections.abc import Callable, Sequence

import numpy as np

from boundarylab.algorithms.adaboost import Round
from boundarylab.algorithms.arrays import Bools, Floats
from boundarylab.algorithms.forest import ForestTree
from boundarylab.algorithms.run import Clock
from boundarylab.algorithms.voting import count_votes, whole_weights
from boundarylab.boundaries import marks, outlines
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.view import View
from boundarylab.boundaries.votes import VoteMap
from boundarylab.catalog import blocks
from boundarylab.catalog.blocks import Block
from boundarylab.catalog.model import Answers, Fitted, Look
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.words import count

_FAINT_TREES = 30
_POINTS_A_BATCH = 2048  # A weighted median sorts, which takes several times the predictions' memory.


class Ensemble(Fitted):
    def __init__(self, problem: Problem, steps: Sequence[ForestTree | Round], weights: Sequence[float]) -> None:
        self.problem = problem
        self.n_steps = len(steps)
        self.trees = [step.tree for step in steps]
        self.tree_weights = np.array(weights, dtype=np.float64)
        self.whole_weights = whole_weights(weights)
        self._at_training_points = [step.predictions for step in steps]
        self._map = VoteMap(self.trees, self.whole_weights, len(problem.classes))

    @abstractmethod
    def average(self, predictions: Floats) -> Floats:
        """One value a place, from the first trees' predictions in regression."""

    def tree_predictions(self, X: Floats, step: int) -> Answers:
        """Those of each tree up to this step, as [tree, place]."""
        return np.array([tree.predict(X) for tree in self.trees[: step + 1]], dtype=self._at_training_points[0].dtype)

    def combine(self, predictions: Answers) -> Answers:
        if not self.problem.classifying:
            return self.average(predictions)
        votes = count_votes(predictions, self.whole_weights, len(self.problem.classes))
        return np.asarray(votes.argmax(axis=1))

    def predict(self, X: Floats, step: int) -> Answers:
        return self.combine(self.tree_predictions(X, step))

    def training_predictions(self, step: int, clock: Clock) -> Answers:
        batches = []
        for first in range(0, len(self.problem.y), _POINTS_A_BATCH):
            clock.checkpoint()
            batch = [row[first : first + _POINTS_A_BATCH] for row in self._at_training_points[: step + 1]]
            batches.append(self.combine(np.array(batch)))
        return np.concatenate(batches)

    def grid(self, view: View, step: int) -> Answers:
        if self.problem.classifying:
            return self._map.count(view, step + 1)[0]
        return np.tile(self.predict(view.xs.reshape(-1, 1), step), (view.resolution, 1))

    def combined(self, view: View, step: int, *, with_trees: bool = False) -> list[Mark]:
        """The vote, shaded by its lead; or the average, with the latest trees faint behind it."""
        if self.problem.classifying:
            winner, lead = self._map.count(view, step + 1)
            return [
                marks.raster(winner, lead, smooth=False),
                marks.lines(view, outlines.pixel_borders(view, winner), "boundary"),
            ]
        along = view.along_x()
        predictions = self.tree_predictions(along, step)
        faint = marks.joined(staircase(along, heights) for heights in predictions[-_FAINT_TREES:] if with_trees)
        fit = np.column_stack([along, self.average(predictions)])
        return [marks.lines(view, faint, "faint"), marks.lines(view, fit, "fit")]

    def alone(self, t: int, view: View, style: marks.LineStyle = "boundary") -> list[Mark]:
        """One tree's own regions and then its line; in regression just the line."""
        if not self.problem.classifying:
            along = view.along_x()
            curve = staircase(along, self.trees[t].predict(along))
            return [marks.lines(view, curve, "fit" if style == "boundary" else style)]
        winner, _ = VoteMap([self.trees[t]], whole_weights([1]), len(self.problem.classes)).count(view, 1)
        return [marks.raster(winner, smooth=False), marks.lines(view, outlines.pixel_borders(view, winner), style)]

    def strip(self, look: Look, chosen: int | None, noun: str, note: Callable[[int], str]) -> Block:
        """The trees' own pictures. Choosing one shows it alone, and choosing it again shows them all."""
        small = look.view.at(blocks.THUMBNAIL_RESOLUTION)
        page = blocks.page_of(chosen if chosen is not None else look.step if look.stepping else 0, look.step + 1)

        def choose(t: int | None) -> blocks.Action:
            return {"look": {"member": t, "root": None}}

        items = [
            blocks.thumbnail(
                f"{noun} {t + 1}",
                note(t),
                self.alone(t, small),
                choose(None if t == chosen else t),
                current=t == chosen,
            )
            for t in page
        ]
        earlier = choose(page.start - 1) if page.start else None
        return blocks.strip(items, earlier=earlier, later=choose(page.stop) if page.stop <= look.step else None)

    def size(self, step: int) -> str:
        leaves = sum(tree.n_leaves for tree in self.trees[: step + 1])
        return f"{count(step + 1, 'tree')}, {count(leaves, 'leaf', 'leaves')}"

    @property
    def nbytes(self) -> int:
        trees = sum(column.nbytes for tree in self.trees for column in tree)
        return super().nbytes + trees + self.n_steps * self._at_training_points[0].nbytes


def chosen_tree(member: int | None, look: Look) -> int | None:
    """The tree that the student picked, if it exists yet."""
    return member if member is not None and member <= look.step else None


def staircase(along: Floats, heights: Floats) -> Floats:
    """A sampled staircase without the places in the middle of its level stretches."""
    level: Bools = np.pad(heights[1:] == heights[:-1], 1)
    return np.column_stack([along, heights])[~(level[1:] & level[:-1])]
