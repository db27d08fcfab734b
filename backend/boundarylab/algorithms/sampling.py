"""Choosing some of the points at random."""

import numpy as np

from boundarylab.algorithms.arrays import Bools, Ints
from boundarylab.algorithms.chance import subkey

N_FOLDS = 5


def hold_out(groups: Ints, share: float, seed: int) -> Bools:
    """Choose about `share` of each group at random. At least one point of every group stays behind."""
    ticket = np.random.default_rng(seed).random(len(groups))
    held = np.zeros(len(groups), dtype=bool)
    for group in np.unique(groups):
        members = np.flatnonzero(groups == group)
        wanted = min(round(share * len(members)), len(members) - 1)
        held[members[np.argsort(ticket[members])[:wanted]]] = True
    return held


def deal_folds(labels: Ints, seed: int) -> Ints:
    """Each point's fold. Shuffled, sorted by class and dealt like cards, so each fold has its share of each class."""
    # A key of its own, so that the folds do not echo how the test points were chosen.
    ticket = np.random.default_rng(subkey(seed, 2)).random(len(labels))
    fold = np.empty(len(labels), dtype=np.int64)
    fold[np.lexsort((ticket, labels))] = np.arange(len(labels)) % N_FOLDS
    return fold


def fair_sample(n: int, most: int) -> Ints:
    """At most so many of n rows, in order. Every k-th row would line up with labels that take turns.

    Each row draws a ticket of its own, so one more point changes the sample by at most one.
    """
    if n <= most:
        return np.arange(n)
    return np.sort(np.argpartition(np.random.default_rng(0).random(n), most)[:most])
