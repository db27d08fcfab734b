"""Setting points aside, with every class in proportion."""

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
