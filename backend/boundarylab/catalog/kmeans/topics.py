"""The topics "Start", "Restarts" and "Similar"."""

from typing import Any

import numpy as np

from boundarylab.boundaries import marks
from boundarylab.catalog import blocks
from boundarylab.catalog.blocks import Action
from boundarylab.catalog.kmeans.fitted import FittedKMeans
from boundarylab.catalog.model import Explanation, Look
from boundarylab.catalog.topic import Index, Name
from boundarylab.catalog.words import count, number, percent

_SAME_OPTIMUM = 1.001


def explain_start(
    kmeans: FittedKMeans, look: Look, *, choice: Name | None = None, member: Index | None = None
) -> Explanation:
    """While `choice` is "place", the next click places the centre `member`."""
    first = next(i for i, step in enumerate(kmeans.history) if step.phase == "start")
    starts = kmeans.centres(first)
    k = kmeans.params.n_clusters

    def placed(i: int) -> Action:
        centres: list[Any] = starts.tolist()
        centres[i] = ["$x", "$y"]
        return {"params": {"init": centres, "replay": None}}

    if choice == "place" and (i := member or 0) < k:
        then = {"look": {"member": i + 1}, "step": 0}
        picture = [marks.centres(look.view, starts[:i], np.arange(i)), marks.target(placed(i) | then)]
        stop = blocks.buttons("", [blocks.button("Stop placing", {"look": {"choice": None}})])
        return Explanation([blocks.text(f"Click the plot to place centre {i + 1} of {k}.", lead=True), stop], picture)

    picture = kmeans.picture(look)
    if not look.stepping:
        picture += kmeans.trails(look.view, look.step, kmeans.centres(look.step))
    if look.step >= first:
        picture += [marks.handle(look.view, at, "xy", placed(i), f"Start {i + 1}") for i, at in enumerate(starts)]
    watch = {"params": {"init": "k-means++", "watch_seeding": True, "replay": None}, "step": 0, "play": True}
    actions = [
        blocks.button("▶ Run from this start", {"step": first, "play": True}),
        blocks.button("Place them one by one", {"look": {"choice": "place", "member": 0}, "step": first}),
        blocks.button("▶ Watch k-means++", watch),
    ]
    steps = np.arange(1, kmeans.n_steps + 1)
    name = kmeans.objective.capitalize()
    falling = [kmeans.inertia(step) for step in kmeans.history]
    chart = blocks.chart(
        "Step", name, [blocks.series(name, steps, falling, "dots")],
        current=look.step + 1, actions=[{"step": i} for i in range(kmeans.n_steps)],
    )  # fmt: skip
    lead = "Where the centres start decides where they end. Drag the handles to choose the start yourself."
    told = [blocks.text(lead, lead=True), blocks.buttons("", actions)]
    return Explanation([*told, chart] if look.step > first else told, picture)


def explain_restarts(kmeans: FittedKMeans, look: Look) -> Explanation:
    if len(kmeans.endings) == 1:
        init = kmeans.params.init if isinstance(kmeans.params.init, str) else "random-locations"
        more = blocks.button("Try ten starts", {"params": {"n_init": 10, "init": init}})
        lead = "A single start can get stuck in a poor answer. The cure is to start several times and keep the best."
        return Explanation([blocks.text(lead, lead=True), blocks.buttons("", [more])])

    inertias = np.array([kmeans.inertia(ending) for ending in kmeans.endings])
    best = float(inertias.min())
    stuck = inertias > best * _SAME_OPTIMUM
    replays: list[Action] = [{"params": {"replay": i}, "step": 0, "play": True} for i in range(len(inertias))]
    page = blocks.page_of(kmeans.shown, len(inertias))
    items = []
    for i in page:
        centres = kmeans.space.back(kmeans.endings[i].centres)
        picture = [*kmeans.regions(look.view, centres), marks.centres(look.view, centres, np.arange(len(centres)))]
        note = f"{number(inertias[i], 4)}{' stuck' if stuck[i] else ''}"
        items.append(blocks.thumbnail(f"Start {i + 1}", note, picture, replays[i], current=i == kmeans.shown))
    earlier = {"params": {"replay": page.start - 1}} if page.start else None
    later = {"params": {"replay": page.stop}} if page.stop < len(inertias) else None

    outcome = f"{int(stuck.sum())} got stuck above the best" if stuck.any() else "all reached the same"
    lead = f"Of {count(len(inertias), 'start')}, {outcome} {kmeans.objective}, {number(best, 4)}. Choose one to replay."
    name = kmeans.objective.capitalize()
    dots = blocks.series(name, np.arange(1, len(inertias) + 1), inertias, "points")
    told = [
        blocks.text(lead, lead=True),
        blocks.strip(items, earlier=earlier, later=later),
        blocks.chart("Start", name, [dots], current=kmeans.shown + 1, actions=replays),
    ]
    if kmeans.params.replay is not None:
        worse = ""
        if stuck[kmeans.shown]:
            worse = f"This start ends {percent(inertias[kmeans.shown] / best - 1) if best else 'far'} worse"
        told.append(blocks.buttons(worse, [blocks.button("Show the best again", {"params": {"replay": None}})]))
    return Explanation(told)


def explain_similar(kmeans: FittedKMeans, look: Look) -> Explanation:
    params = kmeans.params
    space = kmeans.space

    def choice(label: str, name: str, options: dict[Any, str]) -> blocks.Block:
        now = getattr(params, name)
        return blocks.buttons(
            label, [blocks.button(t, {"params": {name: v}}, current=v == now) for v, t in options.items()]
        )

    angles = np.linspace(0, 2 * np.pi, 5 if space.manhattan else 73)
    typical = (kmeans.history[-1].inertia or 0) / len(space.X)
    ring = space.back(np.column_stack([np.cos(angles), np.sin(angles)]) * typical ** (1 if space.manhattan else 0.5))
    rings = marks.lines(look.view, marks.joined(centre + ring for centre in kmeans.centres(look.step)), "accent")
    distance = (
        "Manhattan distance adds the gaps along the two axes. Its sum is least at the median, so centres move there, "
        "and borders can bend."
        if space.manhattan
        else "Euclidean distance is the straight line. The sum of its squares is least at the mean, so centres move "
        "there, and borders are straight."
    )
    axes = (
        "Each axis counts in its own standard deviations, so both matter equally."
        if params.standardize
        else "Each axis counts in its own units, so the one with the larger numbers decides."
    )
    told = [
        blocks.text("“Similar” is your choice. Every place on an outline is equally far from its centre.", lead=True),
        choice("Distance", "metric", {"euclidean": "Euclidean", "manhattan": "Manhattan"}),
        blocks.text(distance),
        choice("Axes", "standardize", {False: "Raw", True: "Standardised"}),
        blocks.text(axes),
        blocks.facts({f"Final {kmeans.objective}": number(kmeans.inertia(kmeans.history[-1]), 4)}),
    ]
    return Explanation(told, [*kmeans.picture(look), rings])
