"""Which cluster of a new fit is which of the fit before, so that clusters can keep their colours."""

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.scaling import Scaling

Anchors = list[tuple[float, float] | None]
"""For each colour, the centre that last wore it."""


def match_colors(xy: Floats, clusters: Ints, centres: Floats, anchors: Anchors) -> tuple[list[int], Anchors]:
    """A colour for each cluster, and the anchors to send next time.

    Each point is given its nearest anchor's colour. The cluster and colour that share most points are
    paired first, and a cluster left over takes the first free colour.
    """
    worn = [color for color, anchor in enumerate(anchors) if anchor is not None]
    colors: dict[int, int] = {}
    if worn:
        scaling = Scaling.learn(xy, standardize=True)
        with np.errstate(over="ignore"):
            places = scaling.apply(np.array([anchors[color] for color in worn]))
            nearest = ((scaling.apply(xy)[:, None] - places) ** 2).sum(axis=2).argmin(axis=1)
        shared = np.zeros((len(centres), len(worn)))
        np.add.at(shared, (clusters, nearest), 1)
        while shared.max() > 0:
            cluster, anchor = divmod(int(shared.argmax()), len(worn))
            colors[cluster] = worn[anchor]
            shared[cluster, :] = shared[:, anchor] = 0
    for cluster in range(len(centres)):
        colors.setdefault(cluster, min(set(range(len(centres))) - set(colors.values()), default=0))

    renewed: Anchors = [None] * (max(colors.values()) + 1)
    for cluster, (x, y) in enumerate(centres.tolist()):
        renewed[colors[cluster]] = (x, y)
    return [colors[cluster] for cluster in range(len(centres))], renewed
