"""A tree's settings, in the form that compiled code can read."""

from typing import NamedTuple

from boundarylab.algorithms.tree.impurity import GINI

ALL_AXES, ONE_AXIS_A_SPLIT, ONE_AXIS_A_TREE = range(3)
NO_LIMIT = 2**31


class Rules(NamedTuple):
    """What decides a tree's shape, besides its points. `history` applies the last three, after the growing."""

    criterion: int = GINI
    axes: int = ALL_AXES
    max_depth: int = NO_LIMIT
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    max_leaf_nodes: int = NO_LIMIT
    min_leaf_size: int = 1
    ccp_alpha: float = 0.0
