"""The topic "Neighbours": which points decide the answer at a place that the student drags."""

from typing import Literal

import numpy as np

from boundarylab.boundaries import marks
from boundarylab.catalog import blocks
from boundarylab.catalog.knn.fitted import FittedNeighbours
from boundarylab.catalog.model import Explanation, Look
from boundarylab.catalog.topic import Position
from boundarylab.catalog.words import number

_MOST_LISTED = 15


def explain_neighbours(
    fitted: FittedNeighbours,
    look: Look,
    *,
    place: tuple[Position, Position] | None = None,
    cut: tuple[Literal["x", "y"], Position] | None = None,
) -> Explanation:
    """Without a `place` it is the middle of the view, moved along one axis if a stored scene holds a `cut`."""
    problem = fitted.problem
    at = np.array(place) if place else (look.view.low + look.view.high) / 2
    if cut and not place:
        at["xy".index(cut[0])] = cut[1]
    at = np.clip(at, look.view.low, look.view.high)
    if not problem.classifying:
        at[1] = fitted.predict(problem.inputs(at), look.step)[0]

    reasons = fitted.why(at, look)
    nearest, distances, votes = fitted.neighbours(at)
    rows = [
        blocks.row(
            [problem.place(problem.places[i]), number(distance), problem.answer(problem.y[i]), number(vote)],
            points=[int(problem.rows[i])],
        )
        for i, distance, vote in zip(nearest[:_MOST_LISTED], distances, votes, strict=False)
    ]
    columns = ["Point", "Distance (sd)" if fitted.params.standardize else "Distance"]
    columns += ["Class", "Votes"] if problem.classifying else ["Value", "Weight"]
    told = [
        blocks.text("Drag the handle to see which points decide the answer there.", lead=True),
        blocks.text(" ".join(reasons.lines)),
        blocks.table(f"The nearest {len(rows)} to the handle, near {problem.place(at)}", columns, rows),
    ]
    moves: Literal["x", "xy"] = "xy" if problem.classifying else "x"
    handle = marks.handle(look.view, at, moves, {"look": {"place": ["$x", "$y"]}}, "The place to ask about")
    return Explanation(told, [*fitted.picture(look), *reasons.marks, handle])
