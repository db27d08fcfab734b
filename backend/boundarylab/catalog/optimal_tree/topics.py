"""The topics "Beside greedy", "Questions" and "Search"."""

from functools import partial

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.optimal_tree.bounds import IMPOSSIBLE, MISTAKE, first_bounds, tighten
from boundarylab.algorithms.optimal_tree.search import Plan
from boundarylab.catalog import blocks
from boundarylab.catalog.blocks import Block
from boundarylab.catalog.held_out import held_out
from boundarylab.catalog.model import Explanation, Look
from boundarylab.catalog.optimal_tree.fitted import GREEDY, FittedOptimalTree
from boundarylab.catalog.topic import Index
from boundarylab.catalog.tree.diagram import diagram
from boundarylab.catalog.words import count, percent

_MOST_CHARTED = 400


def explain_beside_greedy(fitted: FittedOptimalTree, look: Look, *, greedy: bool = False) -> Explanation:
    both = {"Greedy tree": GREEDY, _name(fitted, look.step): look.step}
    tiles = [
        blocks.thumbnail(
            name,
            fitted.in_words(step),
            fitted.with_mistakes(look.view, step),
            {"look": {"greedy": place == 0}},
            current=greedy == (place == 0),
        )
        for place, (name, step) in enumerate(both.items())
    ]
    told = [
        blocks.text(_verdict(fitted, look.step), lead=True),
        blocks.strip(tiles, abreast=True),
        _scores(fitted, look, both),
        blocks.text(_standing(fitted, look.step)),
    ]
    return _showing(told, fitted, look, greedy)


def explain_questions(
    fitted: FittedOptimalTree, look: Look, *, greedy: bool = False, root: Index | None = None
) -> Explanation:
    either = [
        blocks.button(name, {"look": {"greedy": is_greedy, "root": None}}, current=greedy == is_greedy)
        for name, is_greedy in (("Greedy tree", True), (_name(fitted, look.step), False))
    ]
    told = [
        blocks.text(
            "The greedy tree asks what gains most at once. The best tree asks what pays off in the end.", lead=True
        ),
        blocks.buttons("Show", either),
        diagram(fitted.grown(GREEDY if greedy else look.step), look, root),
    ]
    return _showing(told, fitted, look, greedy)


def _showing(told: list[Block], fitted: FittedOptimalTree, look: Look, greedy: bool) -> Explanation:
    if not greedy:
        return Explanation(told, fitted.with_mistakes(look.view, look.step))
    why = partial(fitted.grown(GREEDY).why, view=look.view)
    return Explanation(told, fitted.with_mistakes(look.view, GREEDY), "The greedy tree", why)


def _name(fitted: FittedOptimalTree, step: int) -> str:
    return "Best tree" if step == fitted.last and fitted.stop.converged else "Best so far"


def _verdict(fitted: FittedOptimalTree, step: int) -> str:
    tree = "The best tree" if step == fitted.last and fitted.stop.converged else "The best tree so far"
    if step == GREEDY:
        return f"{tree} of depth {fitted.depth} is the greedy tree itself, which makes {fitted.in_words(step)}."
    if fewer := fitted.mistakes(GREEDY) - fitted.mistakes(step):
        return (
            f"{tree} makes {count(fewer, 'mistake')} fewer than the greedy tree of the same depth: "
            f"{fitted.mistakes(step):,} against {fitted.mistakes(GREEDY):,}. Rings mark them."
        )
    fewer = fitted.n_leaves(GREEDY) - fitted.n_leaves(step)
    return f"{tree} makes as many mistakes as the greedy tree, but needs {count(fewer, 'leaf', 'leaves')} fewer."


def _standing(fitted: FittedOptimalTree, step: int) -> str:
    if step < fitted.last:
        return "The search goes on, and will find a better tree."
    if not fitted.stop.converged:
        return "Not proven: time ran out, so a better tree may exist. Lower the depth, or use fewer points."
    return (
        f"Proven best: no tree of depth {fitted.depth} makes fewer mistakes on the training points, or as few with "
        "fewer leaves. That promises nothing about new points."
    )


def _scores(fitted: FittedOptimalTree, look: Look, trees: dict[str, int]) -> Block:
    n = len(fitted.problem.y)
    columns = {
        "Tree": list(trees),
        "Leaves": [str(fitted.n_leaves(step)) for step in trees.values()],
        "Training accuracy": [percent(1 - fitted.mistakes(step) / n) for step in trees.values()],
    }
    X, y = held_out(look, fitted.problem)
    if len(y):
        columns["Test accuracy"] = [percent(np.mean(fitted.predict(X, step) == y)) for step in trees.values()]
    return blocks.table("", list(columns), [blocks.row(cells) for cells in zip(*columns.values(), strict=True)])


def explain_search(fitted: FittedOptimalTree, look: Look) -> Explanation:
    # A try that the deadline cut short is no best tree, so it bounds nothing.
    sound = fitted.tries if fitted.stop.converged else fitted.tries[:-1]
    tries = sound[1:] if look.step == fitted.last else sound[1 : fitted.found_at[look.step] + 1]
    bounds = first_bounds(fitted.order, fitted.data.X)
    for _, axis, n_yes, yes, no in tries:
        assert yes
        assert no
        look.clock.checkpoint()
        tighten(bounds, axis, n_yes, yes.cost, no.cost)
    least = bounds.sum(axis=1)
    n_questions = np.count_nonzero(least < IMPOSSIBLE)
    n_open = np.count_nonzero(least < fitted.costs[look.step])
    lead = (
        "Each square is a first question that was tried, with the best trees under it. Moving its threshold past one "
        "point saves at most one mistake, so the others cannot lie below the line."
    )
    figures = {
        "First questions": f"{n_questions:,}",
        "Tried": f"{len(tries):,}",
        "Ruled out untried": f"{n_questions - len(tries) - n_open:,}",
        "Still open": f"{n_open:,}",
    }
    charts = [
        _bound_chart(fitted, look, axis, least[axis], [plan for plan in tries if plan.axis == axis])
        for axis in range(2)
        if least[axis].min() < IMPOSSIBLE
    ]
    return Explanation([blocks.text(lead, lead=True), blocks.facts(figures), *charts])


def _bound_chart(fitted: FittedOptimalTree, look: Look, axis: int, least: Ints, tries: list[Plan]) -> Block:
    coordinates = fitted.data.X[fitted.order[axis], axis]

    def thresholds(n_yes: Ints) -> Floats:
        return np.asarray(coordinates[n_yes - 1] / 2 + coordinates[n_yes] / 2)

    # More questions than pixels are drawn in bundles, each at its lowest bound.
    possible = np.flatnonzero(least < IMPOSSIBLE)
    starts = np.arange(0, len(possible), -(-len(possible) // _MOST_CHARTED))
    lowest = np.minimum.reduceat(least[possible], starts) // MISTAKE
    shown = sorted(tries, key=lambda plan: plan.cost)[:_MOST_CHARTED]
    tried_at = thresholds(np.array([plan.n_yes for plan in shown], dtype=np.int64))
    curves = [
        blocks.series("Lower bound", thresholds(possible[starts]), lowest),
        blocks.series("Tried", tried_at, [plan.cost // MISTAKE for plan in shown], "points"),
        blocks.series("To beat", coordinates[[0, -1]], [fitted.mistakes(look.step)] * 2, "dashed"),
    ]
    on = fitted.problem.axes[axis]
    return blocks.chart(f"Threshold on {on.name}", "Mistakes", curves, time_x=on.time)
