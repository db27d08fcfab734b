"""Support vector machines: the widest margin that the points allow.

A machine is a function f(x) = w·φ(x) + b. It is flat in a space of features φ, and may bend in the plane.
The *kernel* K(x, x′) = φ(x)·φ(x′) says how alike two points are there. At the optimum

    w = Σ αᵢ yᵢ φ(xᵢ),    so that    f(x) = Σ αᵢ yᵢ K(xᵢ, x) + b.

Most αᵢ are 0. The points with αᵢ > 0 are the *support vectors*.

Start with dual.py, which states the problem, and smo.py, which solves it for the RBF kernel.
interior.py solves it for the linear and polynomial kernels.

Reference: Cortes and Vapnik, "Support-vector networks", Machine Learning 20, 1995.
"""
