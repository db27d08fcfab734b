"""A majority vote among models of any kind, each with one vote.

Reference: Hastie, Tibshirani and Friedman, The Elements of Statistical Learning, section 8.7.
"""

from collections.abc import Sequence

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints


def majority_vote(predictions: Sequence[Ints], n_classes: int) -> tuple[Ints, Floats]:
    """Every member predicts a class, and the class with most votes wins.

        ŷ = the class c with the most members m for which hₘ(x) = c

    Among classes that tie, the one that the earliest member chose wins. The margin
    is the winner's lead over the next class, as a share of the members.
    """
    votes = np.zeros((n_classes, *predictions[0].shape), dtype=np.int8)
    for prediction in predictions:
        for label in range(n_classes):
            votes[label] += prediction == label
    most = votes.max(axis=0)

    winner = predictions[0]
    for prediction in reversed(predictions):  # So that the earliest has the last word.
        its_votes = np.take_along_axis(votes, prediction[None], axis=0)[0]
        winner = np.where(its_votes == most, prediction, winner)

    np.put_along_axis(votes, winner[None], 0, axis=0)
    margin = (most - votes.max(axis=0)) / len(predictions)
    return winner, margin


def average(predictions: Sequence[Floats]) -> Floats:
    """Every member predicts a number, and the ensemble takes their mean.

        ŷ = (1 / M) Σₘ hₘ(x)

    Errors that point in different directions partly cancel.
    """
    mean: Floats = np.mean(predictions, axis=0)
    return mean
