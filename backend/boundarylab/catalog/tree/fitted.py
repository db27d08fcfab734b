"""A decision tree, step by step."""

from collections.abc import Callable

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.chance import subkey
from boundarylab.algorithms.run import OUT_OF_TIME, Clock, Stop
from boundarylab.algorithms.sampling import hold_out
from boundarylab.algorithms.tree.compact import CompactTree
from boundarylab.algorithms.tree.growing import best_split, grow, grow_tree
from boundarylab.algorithms.tree.history import Divided, Root, TreeStep, after, history_of
from boundarylab.algorithms.tree.impurity import FORMULAS
from boundarylab.algorithms.tree.nodes import TIE, Tree
from boundarylab.algorithms.tree.presorted import Examples
from boundarylab.algorithms.tree.pruning import (
    NoBetterThanALeaf,
    TooSmall,
    WeakestLink,
    cost_complexity,
    reduced_error,
    small_leaves,
)
from boundarylab.boundaries import marks, rectangles
from boundarylab.boundaries.marks import Mark
from boundarylab.catalog.model import Answers, Fitted, Json, Look, Reasons
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.tree.grown import Grown
from boundarylab.catalog.tree.params import TreeParams
from boundarylab.catalog.words import count, number

_PRUNING: dict[type, Callable[..., object]] = {
    TooSmall: small_leaves,
    NoBetterThanALeaf: reduced_error,
    WeakestLink: cost_complexity,
}


class FittedTree(Fitted):
    def __init__(self, problem: Problem, params: TreeParams, clock: Clock) -> None:
        self.problem = problem
        self.params = params
        self.rules = params.rules()
        self.examples = Examples.sorted(problem.X, problem.y, len(problem.classes))
        self.held_out = np.zeros(len(problem.y), dtype=bool)
        if params.validation_share:
            # A seed of its own, so that the validation points do not echo how the test points were chosen.
            self.held_out = hold_out(problem.strata, params.validation_share, subkey(problem.seed, 1))
        self.weights = np.where(self.held_out, 0.0, 1.0)
        validation = (problem.X[self.held_out], self.examples.y[self.held_out]) if self.held_out.any() else None

        self.full = grow_tree(self.examples, self.weights, self.rules, subkey(problem.seed, 0), clock)
        self.history = history_of(self.full, self.rules, validation)
        self.n_steps = len(self.history)
        self.n_splits = sum(isinstance(step, Divided) for step in self.history)
        self.final = after(self.full, self.history)
        self.stop = Stop(True, self._why_it_stopped()) if self.full.complete else OUT_OF_TIME
        pruned = {type(step) for step in self.history}
        pruning = [method for kind, method in _PRUNING.items() if kind in pruned]
        self.code = [grow, best_split, FORMULAS[self.rules.criterion], *pruning]

    def _why_it_stopped(self) -> str:
        splits = count(self.n_splits, "split")
        if n_pruned := self.last - self.n_splits:
            return f"After {splits} and {count(n_pruned, 'pruned branch', 'pruned branches')}, no other branch can go."
        pure = self.final.nodes["pure"][self.final.leaves()].all()
        if not self.n_splits:
            return "The root is pure, so it needs no split." if pure else "No split is possible within the limits."
        return f"After {splits}, {'every leaf is pure' if pure else 'no other is possible within the limits'}."

    def tree_at(self, step: int) -> Tree:
        return self.final if step == self.last else after(self.full, self.history[: step + 1])

    def grown(self, tree: Tree) -> Grown:
        return Grown(tree, self.problem, self.weights, self.params.criterion)

    def steps(self) -> list[Json]:
        grown = self.grown(self.full)
        left = self.full.nodes["left"].tolist()
        decrease = (self.full.nodes["weighted_gain"] / self.full.nodes["weight"][0]).tolist()
        asking: set[int] = set()
        impurity = at_root = grown.impurity(0)
        records = []
        for step in self.history:
            # A split adds one question; pruning removes every question in its branch.
            changing = [] if isinstance(step, Root) else [step.node]
            while changing:
                node = changing.pop()
                if isinstance(step, Divided):
                    asking.add(node)
                    impurity -= decrease[node]
                else:
                    asking.remove(node)
                    impurity += decrease[node]
                    changing += asking.intersection((left[node], left[node] + 1))
            figures = {
                "node": step.node,
                "n_leaves": len(asking) + 1,
                "impurity": impurity if impurity > TIE * at_root else 0.0,
            }
            records.append(self._told(grown, step) | figures)
        return records

    def _told(self, grown: Grown, step: TreeStep) -> Json:
        if isinstance(step, Root):
            caption = f"One leaf holds all {count(len(self.full.points), 'point')} and predicts {grown.answer(0)}."
            return {"title": "Root", "caption": f"{caption} Its {grown.impurity_name} is {number(grown.impurity(0))}."}
        question = f"“{grown.question(step.node)}?”"
        match step:
            case Divided(node):
                caption = f"Ask {question} Gain in {grown.impurity_name}: {grown.gain_worked_out(node)}."
                return {"title": "Split", "caption": caption, "gain": grown.gain(node)}
            case WeakestLink(_, alpha, lost, _):
                reason = (
                    f"its {count(lost, 'extra leaf', 'extra leaves')} lowered the {grown.impurity_name} by "
                    f"{number(alpha)}{' each' if lost > 1 else ''}, no more than α = {number(self.params.ccp_alpha)}"
                )
            case NoBetterThanALeaf(_, branch, leaf):
                error = "mistakes" if self.problem.classifying else "squared error"
                reason = f"validation {error} {number(branch)} with the branch, {number(leaf)} without"
            case TooSmall(_, smaller):
                reason = f"one side has {count(smaller, 'point')}, fewer than {self.params.min_leaf_size}"
        return {"title": "Prune", "caption": f"Prune {question} to a leaf: {reason}."}

    def predict(self, X: Floats, step: int) -> Answers:
        predictions = CompactTree.of(self.tree_at(step)).predict(X)
        return predictions.astype(np.int64) if self.problem.classifying else predictions

    def probability(self, X: Floats, step: int) -> Floats | None:
        return self.grown(self.tree_at(step)).probability(X)

    def picture(self, look: Look) -> list[Mark]:
        grown = self.grown(self.tree_at(look.step))
        step = self.history[look.step]
        picture = grown.picture(look.view)
        if self.held_out.any():
            picture.append(marks.rings(look.view, self.problem.places[self.held_out], "validation"))
        if look.stepping and not isinstance(step, Root):
            cut = rectangles.cuts(self.full, look.view, np.array([step.node]))
            style: marks.LineStyle = "accent" if isinstance(step, Divided) else "margin"
            picture += [grown.spotlight(step.node, look.view), marks.lines(look.view, cut, style)]
        return picture

    def summary(self, step: int) -> Json:
        tree = self.tree_at(step)
        return {"n_leaves": len(tree.leaves()), "depth": tree.depth()}

    def size(self, step: int) -> str:
        return count(len(self.tree_at(step).leaves()), "leaf", "leaves")

    def why(self, place: Floats, look: Look) -> Reasons:
        return self.grown(self.tree_at(look.step)).why(place, look.view)

    def chosen_node(self, look: Look, node: int | None) -> tuple[Grown, int]:
        """The tree at this step, and the node that was clicked; until one is, that of the step."""
        grown = self.grown(self.tree_at(look.step))
        return grown, self.history[look.step].node if node is None and look.stepping else grown.existing(node)
