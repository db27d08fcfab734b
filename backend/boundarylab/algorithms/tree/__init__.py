"""Decision trees (CART; Breiman, Friedman, Olshen and Stone, 1984).

A tree is a series of questions "is this coordinate ≤ threshold?".

    impurity    how mixed are a node's points?
    growing     split each node where that gains most
    leaves      what does a node predict?
    rules       the settings that all of these follow
    pruning     which branches should go again?
    nodes       the result, as an array of nodes
    history     the splits and the pruning as steps
    gains       the gain of every split of one node, to look at

Three files only save time or memory, and change no answer:

    presorted   sort the points once, not in every node
    scan        the impurity on both sides of every threshold, in one sweep
    compact     a tree reduced to what predicting needs
"""
