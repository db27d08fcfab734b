"""A Gaussian mixture: the points are taken to come from k bells, each with a weight, a mean and a covariance.

Which bell made which point is unknown, so expectation-maximisation (EM) shares each point among the components,
fits each component to its shares, and repeats.

Dempster, Laird and Rubin, "Maximum likelihood from incomplete data via the EM algorithm", 1977.

    density   a mixture, and how likely it makes a place
    em        E and M in turn
"""
