"""Putting several models' answers in the same terms, and counting how many agree."""

from collections.abc import Sequence

import numpy as np

from boundarylab.algorithms.arrays import Ints
from boundarylab.limits import MAX_POINTS

_UNPAIRED = MAX_POINTS  # Above the number of any cluster.


def pair_off(clusters: Ints, reference: Ints) -> dict[int, int]:
    """Each cluster's partner among the reference's. The two that share most points are paired first; noise never.

    Cluster numbers mean nothing, so two clusterings can be compared only after they have been paired off.
    """
    clustered = (clusters >= 0) & (reference >= 0)
    width = int(reference.max()) + 1
    pairs, shared = np.unique(clusters[clustered].astype(np.int64) * width + reference[clustered], return_counts=True)
    partners: dict[int, int] = {}
    taken = set()
    for pair in pairs[np.argsort(-shared, kind="stable")].tolist():
        cluster, partner = divmod(pair, width)
        if cluster not in partners and partner not in taken:
            partners[cluster] = partner
            taken.add(partner)
    return partners


def renumbered(answers: Ints, partners: dict[int, int]) -> Ints:
    """Clusters under their partners' numbers. Noise stays noise, and a cluster with no partner equals no other."""
    numbers = _UNPAIRED + np.arange(max([int(answers.max()), 0, *partners]) + 1)
    numbers[list(partners)] = list(partners.values())
    return np.where(answers >= 0, numbers[np.maximum(answers, 0)], answers)


def n_agreeing(answers: Sequence[Ints]) -> Ints:
    """As [model, …place]: how many of the models, itself included, answer as that one does."""
    stacked = np.array(answers, dtype=np.int32)
    return np.array([(stacked == own).sum(axis=0, dtype=np.int16) for own in stacked])
