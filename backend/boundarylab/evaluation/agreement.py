"""Putting several models' answers in the same terms, and counting how many agree."""

from collections.abc import Sequence

import numpy as np

from boundarylab.algorithms.arrays import Ints
from boundarylab.evaluation.metrics import confusion


def renumbering(clusters: Ints, reference: Ints, n_clusters: int) -> Ints:
    """For each cluster, the number of the reference cluster that it shares most points with, or a new number.

    Cluster numbers mean nothing, so two clusterings can be compared only after they have been paired off.
    """
    n_reference = int(reference.max()) + 1
    shared = confusion(clusters, reference, n_clusters, n_reference)
    numbers = n_reference + np.arange(n_clusters)
    while shared.max() > 0:
        cluster, partner = divmod(int(shared.argmax()), n_reference)
        numbers[cluster] = partner
        shared[cluster, :] = shared[:, partner] = 0
    return numbers


def allies(answers: Sequence[Ints]) -> Ints:
    """As [model, …place]: how many of the models, itself included, answer as that one does."""
    stacked = np.array(answers, dtype=np.int16)
    return np.array([(stacked == own).sum(axis=0, dtype=np.int16) for own in stacked])
