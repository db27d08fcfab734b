"""A decision tree, step by step."""

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.chance import subkey
from boundarylab.algorithms.run import OUT_OF_TIME, Clock, Stop
from boundarylab.algorithms.sampling import hold_out
from boundarylab.algorithms.tree.builder import Examples, grow
from boundarylab.algorithms.tree.flowchart import Flowchart
from boundarylab.algorithms.tree.history import Root, Split, TreeStep, after, life_of
from boundarylab.algorithms.tree.nodes import Tree
from boundarylab.algorithms.tree.pruning import NoBetterThanALeaf, TooSmall, WeakestLink
from boundarylab.algorithms.tree.splitter import TIE
from boundarylab.boundaries import marks, rectangles
from boundarylab.boundaries.marks import Mark
from boundarylab.catalog.model import Answers, Fitted, Json, Look, Reasons
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.tree.grown import Grown
from boundarylab.catalog.tree.params import TreeParams
from boundarylab.catalog.words import count, number, percent

_LONGEST_PATH_TOLD = 12


class FittedTree(Fitted):
    def __init__(self, problem: Problem, params: TreeParams, clock: Clock) -> None:
        self.problem, self.params = problem, params
        self.examples = Examples.sorted(problem.xy, problem.target, len(problem.classes))
        # A seed of its own, so that the validation points do not echo how the test points were chosen.
        self.held = hold_out(problem.labels, params.validation_share, subkey(problem.seed, 1))
        self.weight = np.where(self.held, 0.0, 1.0)
        validation = (problem.xy[self.held], self.examples.target[self.held]) if self.held.any() else None

        design = params.design(min_leaf_size=params.min_leaf_size)
        self.full = grow(self.examples, self.weight, design.rules, subkey(problem.seed, 0), clock)
        self.history = life_of(self.full, design, validation)
        self.n_steps = len(self.history)
        self.final = after(self.full, self.history)
        self.stop = Stop(True, self._why_it_stopped()) if self.full.complete else OUT_OF_TIME

    def _why_it_stopped(self) -> str:
        if not isinstance(self.history[-1], Root | Split):
            return "No further branch qualifies for pruning."
        if (self.final.nodes["share"][self.final.leaves()] == 1).all():
            return "Every leaf is pure."
        return "No further split is allowed."

    def tree_at(self, step: int) -> Tree:
        return self.final if step == self.last else after(self.full, self.history[: step + 1])

    def grown(self, tree: Tree) -> Grown:
        return Grown(tree, self.problem, self.examples, self.weight, self.params.criterion)

    def steps(self) -> list[Json]:
        grown, left = self.grown(self.full), self.full.nodes["left"].tolist()
        cost = (self.full.nodes["cost"] / self.full.nodes["weight"][0]).tolist()
        asking: set[int] = set()
        impurity, records = cost[0], []
        for step in self.history:
            # A split changes one question; a fold removes every question in its branch.
            changing = [] if isinstance(step, Root) else [step.node]
            while changing:
                node = changing.pop()
                saved = cost[node] - cost[left[node]] - cost[left[node] + 1]
                if isinstance(step, Split):
                    asking.add(node)
                    impurity -= saved
                else:
                    asking.remove(node)
                    impurity += saved
                    changing += asking.intersection((left[node], left[node] + 1))
            figures = {
                "node": step.node,
                "n_leaves": len(asking) + 1,
                "impurity": impurity if impurity > TIE * cost[0] else 0.0,
            }
            records.append(self._told(grown, step) | figures)
        return records

    def _told(self, grown: Grown, step: TreeStep) -> Json:
        if isinstance(step, Root):
            points, impurity = count(len(self.full.points), "point"), number(grown.impurity(0))
            caption = f"One leaf holds all {points} and answers {grown.answer(0)}."
            return {"title": "Root", "caption": f"{caption} Its {grown.impurity_name} is {impurity}."}
        question = f"“{grown.question(step.node)}?”"
        match step:
            case Split(node):
                caption = f"Ask {question} Gain in {grown.impurity_name}: {grown.gain_worked_out(node)}."
                return {"title": "Split", "caption": caption, "gain": grown.gain(node)}
            case WeakestLink(_, alpha, lost, _):
                reason = (
                    f"its {count(lost, 'extra leaf', 'extra leaves')} saved {number(alpha)} each, "
                    f"no more than the price α = {number(self.params.ccp_alpha)}"
                )
            case NoBetterThanALeaf(_, branch, leaf):
                error = "mistakes" if self.problem.classifying else "squared error"
                reason = f"validation {error} {number(branch)} with the branch, {number(leaf)} without"
            case TooSmall(_, smaller):
                reason = f"one side has {count(smaller, 'point')}, fewer than {self.params.min_leaf_size}"
        return {"title": "Prune", "caption": f"Fold {question} into a leaf: {reason}."}

    def predict(self, xy: Floats, step: int) -> Answers:
        answers = Flowchart.of(self.tree_at(step)).predict(xy)
        return answers.astype(np.int64) if self.problem.classifying else answers

    def picture(self, look: Look) -> list[Mark]:
        grown, step = self.grown(self.tree_at(look.step)), self.history[look.step]
        picture = grown.picture(look.view)
        if self.held.any():
            picture.append(marks.rings(look.view, self.problem.xy[self.held], "validation"))
        if look.stepping and not isinstance(step, Root):
            cut = rectangles.cuts(self.full, look.view, np.array([step.node]))
            style: marks.LineStyle = "accent" if isinstance(step, Split) else "margin"
            picture += [grown.spotlight(step.node, look.view), marks.lines(look.view, cut, style)]
        return picture

    def summary(self, step: int) -> Json:
        tree = self.tree_at(step)
        return {"n_leaves": len(tree.leaves()), "depth": tree.depth()}

    def size(self, step: int) -> str:
        return count(len(self.tree_at(step).leaves()), "leaf", "leaves")

    def why(self, place: Floats, look: Look) -> Reasons:
        grown = self.grown(self.tree_at(look.step))
        *asked, leaf = path = grown.tree.path_to(grown.tree.leaf_at(place))
        lines = [
            f"{grown.question(node)}? {'Yes' if child == grown.tree.nodes['left'][node] else 'No'}."
            for node, child in zip(asked[-_LONGEST_PATH_TOLD:], path[1:][-_LONGEST_PATH_TOLD:], strict=True)
        ]
        if len(asked) > _LONGEST_PATH_TOLD:
            lines.insert(0, f"After {count(len(asked) - _LONGEST_PATH_TOLD, 'question')}:")
        points = count(int(grown.tree.nodes["count"][leaf]), "point")
        if self.problem.classifying:
            share = percent(float(grown.tree.nodes["share"][leaf]))
            lines.append(f"The leaf holds {points}, {share} of them {grown.answer(leaf)}.")
        else:
            middle = "mean" if self.params.criterion == "squared_error" else "median"
            lines.append(f"The leaf holds {points}, whose {middle} is {grown.answer(leaf)}.")
        return Reasons(lines, [grown.spotlight(leaf, look.view)])
