"""k nearest neighbours: remember every point, and answer with the vote or the mean of the k closest.

neighbours.py has the rule. boxes.py spares it the points that cannot matter, which makes a picture quick.

Reference: Cover and Hart, "Nearest neighbor pattern classification", IEEE Trans. Inf. Theory 13, 1967.
"""
