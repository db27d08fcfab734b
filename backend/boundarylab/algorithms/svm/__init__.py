"""Support vector machines: the flattest function that does what the points demand of it.

A machine is a function f(x) = w·φ(x) + b. It is flat in a space of features φ, and may bend in the plane.
The *kernel* K(x, x′) = φ(x)·φ(x′) says how alike two points are there. At the optimum

    w = Σ βᵢ φ(xᵢ),    so that    f(x) = Σ βᵢ K(xᵢ, x) + b,

where βᵢ = ±αᵢ is how hard point i pulls. Most points do not pull at all; the rest are the *support vectors*.

    demands.py     the one problem behind classifying, regression and the enclosing ball
    machine.py     a solver's snapshot
    kernels.py     the kernels, each with the solver that suits it
    rbf.py         the RBF kernel's arithmetic             smo.py        its solver
    polynomial.py  the polynomial kernel's features        interior.py   their solver
    training.py    several machines at once, and the hard margin
    voting.py      many classes from two-class machines
    lift.py        the explicit lift z = x² + y²

Reference: Cortes and Vapnik, "Support-vector networks", Machine Learning 20, 1995.
"""
