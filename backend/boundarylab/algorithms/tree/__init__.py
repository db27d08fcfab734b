"""Decision trees (CART; Breiman, Friedman, Olshen and Stone, 1984).

A tree is a series of questions "is this coordinate ≤ t?". Each is chosen for the greatest gain:

    gain = impurity(parent) − (n_left · impurity(left) + n_right · impurity(right)) / n

    impurity    how mixed is a set of points?
    splitter    where is the best cut?
    builder     which nodes are cut, and when does it stop?
    nodes       the result, as flat arrays
    flowchart   the little of it that predicting needs
    pruning     which branches should go again?
    history     all of that as steps
"""
