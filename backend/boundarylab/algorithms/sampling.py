"""Choosing some of the points at random."""

import numpy as np

from boundarylab.algorithms.arrays import Bools, Ints


def hold_out(groups: Ints, share: float, seed: int) -> Bools:
    """Choose about `share` of each group at random. At least one point of every group stays behind."""
    ticket = np.random.default_rng(seed).random(len(groups))
    held = np.zeros(len(groups), dtype=bool)
    for group in np.unique(groups):
        members = np.flatnonzero(groups == group)
        wanted = min(round(share * len(members)), len(members) - 1)
        held[members[np.argsort(ticket[members])[:wanted]]] = True
    return held


def fair_sample(n: int, most: int) -> Ints:
    """At most so many of n rows, in order. Every k-th row would line up with labels that take turns.

    Each row draws a ticket of its own, so one more point changes the sample by at most one.
    """
    if n <= most:
        return np.arange(n)
    return np.sort(np.argpartition(np.random.default_rng(0).random(n), most)[:most])
