"""The best tree of a given depth: of all trees, the one with the fewest mistakes, and of those the fewest leaves.

A greedy tree judges a question by what it gains at once. Here a question is judged by the best
trees that can follow it, and branch and bound spares trying most questions (Briţa, van der
Linden and Demirović, "Optimal classification trees for continuous feature data using dynamic
programming with branch-and-bound", AAAI 2025).

    search      try first questions until none is left that could do better
    bounds      the least that an untried question could cost
    shallow     the same search for the last two levels, compiled
    building    the result as an ordinary tree

A set of points is given as `order`: for each axis, their numbers from the lowest coordinate to the
highest. A question is an axis and `n_yes`, the number of points in that order that answer yes.
"""
