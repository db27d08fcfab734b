"""The topic "Margin": the anatomy of one two-class machine."""

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.svm.kernels import Linear
from boundarylab.algorithms.svm.machine import Machine
from boundarylab.boundaries import marks
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.view import View
from boundarylab.catalog import blocks
from boundarylab.catalog.model import Explanation, Look
from boundarylab.catalog.svm.anatomy import Anatomy
from boundarylab.catalog.svm.classes import machine_picker
from boundarylab.catalog.svm.classifier import FittedClassifier
from boundarylab.catalog.words import number


def explain_margin(fitted: FittedClassifier, look: Look) -> Explanation:
    member = fitted.member(look)
    parts = Anatomy.of(fitted, member, look.step)
    machine, width = parts.machine, fitted.margin_width(parts.machine)
    picture = fitted.alone(member, look.view, look.step, band=True) + fitted.others_faded(member)
    figures = {"Width 2/|w|": "unbounded" if width is None else number(width)} | parts.counts("Violators")

    if isinstance(fitted.kernel, Linear):
        w, b = fitted.kernel.line(machine)
        figures |= {"w": f"({number(w[0])}, {number(w[1])})", "b": number(b, 4)}
        note = f"f = w·x + b is positive for {fitted.names(member)[0]}. A line shows each violator's slack."
        if width is not None:
            picture += _slack_and_width(fitted.kernel, parts, look.view, width)
    else:
        note = "The width is measured in the kernel's space, where the band is flat. Here it bends."
        if width is not None:
            picture += _crossing(fitted, parts, look.view, width)

    told = [
        *machine_picker(fitted, member),
        blocks.text(_lead(fitted, member), lead=True),
        blocks.facts(figures),
        blocks.text(note),
        parts.table(_role),
    ]
    return Explanation(told, picture + parts.rings(look.view))


def _lead(fitted: FittedClassifier, member: int) -> str:
    if fitted.notice and member in fitted.inseparable:
        return fitted.notice
    if fitted.params.hard_margin:
        return "The widest empty band between the classes: only the ringed points on its edges hold it."
    return "The widest band between the classes: ringed points hold it, and violators pay C for their slack."


def _role(slack: float) -> str:
    if not slack:
        return "on the margin"
    return "inside it" if slack <= 1 else "on the wrong side"


def _slack_and_width(kernel: Linear, parts: Anatomy, view: View, width: float) -> list[Mark]:
    """A line from each violator to its own margin, and one straight across the band near the middle of the view."""
    w = kernel.line(parts.machine)[0]
    across = w * (width / 2) ** 2  # Moving by this raises f by 1.
    violators = parts.drawn_violators()
    starts = parts.xy[violators]
    ends = starts + np.outer(np.sign(parts.machine.pull[violators]) * parts.slack[violators], across)
    middle = (view.low + view.high) / 2
    middle = middle - kernel.values([parts.machine], middle[None])[0, 0] * across
    slack = marks.lines(view, marks.segments(starts, ends), "slack")
    return [slack, *_ruler(view, middle - across, middle + across, f"width {number(width)}")]


def _crossing(fitted: FittedClassifier, parts: Anatomy, view: View, width: float) -> list[Mark]:
    """The shortest way across a bent band, from a support vector on one edge to the other edge."""
    edge = np.flatnonzero(parts.slack == 0)[:50]
    coarse = view.at(96)
    values = fitted.kernel.grid(parts.machine, coarse.xs, coarse.ys).ravel()
    for side in (1, -1):
        starts, beyond = parts.xy[edge[parts.machine.pull[edge] * side > 0]], coarse.pixels()[values * side <= -1]
        if len(starts) and len(beyond):
            apart = np.linalg.norm(coarse.fractions(beyond) - np.clip(coarse.fractions(starts), -9, 9)[:, None], axis=2)
            start, end = np.unravel_index(apart.argmin(), apart.shape)
            reached = _where_it_leaves(fitted, parts.machine, starts[start], beyond[end], side)
            return _ruler(view, starts[start], reached, f"width {number(width)}")
    return []


def _where_it_leaves(fitted: FittedClassifier, machine: Machine, start: Floats, end: Floats, side: int) -> Floats:
    path = np.linspace(start, end, 100)
    beyond = fitted.kernel.values([machine], path)[0] * side <= -1
    return np.asarray(path[beyond.argmax()] if beyond.any() else end)


def _ruler(view: View, start: Floats, end: Floats, text: str) -> list[Mark]:
    return [marks.lines(view, np.array([start, end]), "accent"), marks.label(view, (start + end) / 2, text)]
