"""The topics "Rounds" and "Weights"."""

from functools import partial

import numpy as np

from boundarylab.algorithms.voting import count_votes
from boundarylab.boundaries import marks
from boundarylab.catalog import blocks
from boundarylab.catalog.adaboost.fitted import FittedBoost, signed
from boundarylab.catalog.blocks import Block
from boundarylab.catalog.ensemble import chosen_tree
from boundarylab.catalog.model import Explanation, Look
from boundarylab.catalog.topic import Index
from boundarylab.catalog.words import number

_MOST_POINTS_LISTED = 40
_ROUNDS_SIDE_BY_SIDE = 4


def explain_rounds(boost: FittedBoost, look: Look, *, member: Index | None = None) -> Explanation:
    chosen = chosen_tree(member, look)
    strip = boost.strip(look, chosen, "Round", lambda t: f"α {signed(boost.rounds[t].alpha)}")
    current = look.step if chosen is None else chosen
    rows = [
        blocks.row(
            [str(t + 1), boost.learner_in_words(t), number(round.error, 4), signed(round.alpha, 4), number(round.z, 4)],
            action={"step": t, "look": {"member": None}},
            current=t == current and (look.stepping or chosen is not None),
        )
        for t, round in enumerate(boost.rounds)
    ]
    told = [strip, _errors(boost, look), blocks.table("", ["Round", "Learner", "Error ε", "Weight α", "Z"], rows)]
    if chosen is None:
        lead = "Each learner attends to the points that weigh most. Choose one to see it alone."
        return Explanation([blocks.text(lead, lead=True), *told])
    lead = f"The learner of round {chosen + 1} alone, with the points as large as the weights that it was given."
    picture = boost.alone(chosen, look.view) + boost.by_weight(boost.weights_into(chosen), look.view, chosen)
    subject = f"Learner {chosen + 1} of {look.step + 1}"
    return Explanation([blocks.text(lead, lead=True), *told], picture, subject, partial(boost.why_learner, chosen))


def _errors(boost: FittedBoost, look: Look) -> Block:
    rounds = np.arange(1, boost.n_steps + 1)
    so_far = np.where(rounds <= look.step + 1, 1.0, np.nan)
    if boost.problem.classifying:
        totals = np.zeros((len(boost.problem.X), len(boost.problem.classes)), dtype=np.int64)
        errors = []
        for t, round in enumerate(boost.rounds):
            totals += count_votes(round.predictions[None], boost.whole_weights[t:], totals.shape[1])
            errors.append(np.mean(totals.argmax(axis=1) != boost.problem.y))
        # Above 1 the bound says nothing, and with many classes it can grow past any number.
        bound = np.exp(np.minimum(np.cumsum(np.log([max(round.z, 1e-300) for round in boost.rounds])), 0))
        capped = ", up to 100%" if bound.max() == 1 else ""
        curves = [
            blocks.series("Training error", rounds, errors * so_far),
            blocks.series(f"Its bound, the product of the Zs{capped}", rounds, bound * so_far, "dashed"),
        ]
    else:
        curves = [blocks.series("Weighted loss ε", rounds, [round.error for round in boost.rounds] * so_far)]
    steps = [{"step": t} for t in range(boost.n_steps)]
    name = "Error" if boost.problem.classifying else "Loss ε"
    return blocks.chart("Round", name, curves, current=look.step + 1, actions=steps, percent=boost.problem.classifying)


def explain_weights(boost: FittedBoost, look: Look) -> Explanation:
    problem = boost.problem
    after = boost.rounds[look.step].weights
    shown = range(max(look.step + 1 - _ROUNDS_SIDE_BY_SIDE, 0), look.step + 1)
    lead = "Each point's weight going into a round, and coming out of the last."
    if problem.classifying:
        lead += " ✗ marks where the learner got it wrong."
    listed = np.arange(len(after))
    if len(after) > _MOST_POINTS_LISTED:
        listed = np.argsort(-after, kind="stable")[:_MOST_POINTS_LISTED]
        lead += f" These are the {_MOST_POINTS_LISTED} heaviest."

    numbered = len(listed) == len(after)
    columns = {"Point": [str(row + 1) for row in problem.rows]} if numbered else {}
    columns["At"] = [problem.place(place) for place in problem.places[listed]]
    if problem.classifying:
        columns["Class"] = [problem.classes[label] for label in problem.y[listed]]
    for t in shown:
        wrong = boost.wrong_in(t) & problem.classifying
        columns[f"Round {t + 1}"] = [f"{'✗ ' if wrong[i] else ''}{number(boost.weights_into(t)[i])}" for i in listed]
    columns["Out"] = [number(weight) for weight in after[listed]]
    predictions = boost.tree_predictions(problem.X[listed], look.step)
    if len(problem.classes) == 2:
        sums = boost.tree_weights[: look.step + 1] @ np.where(predictions == boost.plus, 1, -1)
        columns["Σ α·h"] = [signed(value) for value in sums]
        lead += f" A sum above 0 predicts {problem.classes[boost.plus]}."
    else:
        columns["Prediction"] = [problem.answer(answer) for answer in boost.combine(predictions)]

    rows = [
        blocks.row(cells, points=[row])
        for row, *cells in zip(problem.rows[listed].tolist(), *columns.values(), strict=True)
    ]
    picture = boost.picture(look) + ([] if look.stepping else boost.by_weight(after, look.view))
    if numbered:
        picture.append(marks.numbers(look.view, problem.places, columns["Point"]))
    return Explanation([blocks.text(lead, lead=True), blocks.table("", list(columns), rows)], picture)
