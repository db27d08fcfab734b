"""The kernels. Each holds the training points, fits machines to them, and says what a machine answers.

    linear       K = x·x′                  two features: the axes themselves
    polynomial   K = (γ x·x′ + c)ᵈ         at most 27 features
    RBF          K = exp(−γ |x − x′|²)     infinitely many, so only K is ever used

Places come in the data's units.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.run import Clock, Steps
from boundarylab.algorithms.scaling import Scaling
from boundarylab.algorithms.svm import rbf, shrinking
from boundarylab.algorithms.svm.dual import Dual
from boundarylab.algorithms.svm.grid import sums_on_grid
from boundarylab.algorithms.svm.interior import interior_point
from boundarylab.algorithms.svm.kkt import KktConditions
from boundarylab.algorithms.svm.machine import Machine
from boundarylab.algorithms.svm.polynomial import Features


class Kernel(ABC):
    scaling: Scaling
    variance: float
    """Roughly the variance of the training points in the feature space."""
    thinnest_margin: float
    """The narrowest margin, in the feature space, that the solver can be asked to find."""

    @abstractmethod
    def solve(self, dual: Dual, clock: Clock) -> Steps[Machine]: ...

    @abstractmethod
    def values(self, machines: Sequence[Machine], X: Floats) -> Floats:
        """f as [machine, place]."""

    @abstractmethod
    def grid(self, machine: Machine, xs: Floats, ys: Floats) -> Floats:
        """f as [row, column]."""

    @abstractmethod
    def terms(self, machine: Machine, place: Floats) -> Floats:
        """Each support vector's part αᵢ yᵢ K(xᵢ, place) in f."""

    @abstractmethod
    def diagonal(self, X: Floats) -> Floats:
        """K(x, x) at each place."""

    @abstractmethod
    def diagonal_on_grid(self, xs: Floats, ys: Floats) -> Floats | float: ...

    def _scaled(self, xs: Floats, ys: Floats) -> tuple[Floats, Floats]:
        (x0, y0), (x_spread, y_spread) = self.scaling.centre, self.scaling.spread
        return (xs - x0) / x_spread, (ys - y0) / y_spread


def _biases(machines: Sequence[Machine]) -> Floats:
    return np.array([[machine.bias] for machine in machines])


class Rbf(Kernel):
    thinnest_margin = 2e-3

    def __init__(self, X: Floats, scaling: Scaling, gamma: float) -> None:
        self.scaling = scaling
        self.gamma = gamma
        self.points = np.array(self._scaled(*X.T))
        self.variance = float(np.clip(2 * gamma * self.points.var(axis=1).sum(), 1e-6, 1))

    def solve(self, dual: Dual, clock: Clock) -> Steps[Machine]:
        return shrinking.solve(self.points[:, dual.rows], self.gamma, dual, clock)

    def values(self, machines: Sequence[Machine], X: Floats) -> Floats:
        # Machines share many support vectors, so find each one's bump once.
        coef = np.zeros((self.points.shape[1], len(machines)))
        for column, machine in enumerate(machines):
            coef[machine.support, column] = machine.dual_coef
        sums = rbf.sums(np.array(self._scaled(*X.T)), self.points, coef, self.gamma)
        return sums.T + _biases(machines)

    def grid(self, machine: Machine, xs: Floats, ys: Floats) -> Floats:
        values = sums_on_grid(*self._scaled(xs, ys), self.points[:, machine.support], machine.dual_coef, self.gamma)
        values += machine.bias
        return values

    def terms(self, machine: Machine, place: Floats) -> Floats:
        K: Floats = rbf.matrix(self.scaling.apply(place)[:, None], self.points[:, machine.support], self.gamma)[0]
        return machine.dual_coef * K

    def diagonal(self, X: Floats) -> Floats:
        return np.ones(len(X))

    def diagonal_on_grid(self, xs: Floats, ys: Floats) -> float:
        return 1.0


class Polynomial(Kernel):
    """Its φ is measured from that of the points' mean. `origin` is where the kernel takes that mean to be."""

    def __init__(self, X: Floats, scaling: Scaling, origin: Floats, gamma: float, coef0: float, degree: int) -> None:
        self.scaling = scaling
        points = scaling.apply(X)
        extent = np.abs(points).max(axis=0)
        reach = np.maximum(np.where(extent > 0, extent, extent.max() or 1), 1e-30)
        self.features = Features.of(origin, reach, gamma, coef0, degree)
        self.basis = self.features.at(points)
        self.variance = float(self.basis.var(axis=0) @ self.features.sizes)
        self.thinnest_margin = 1e-8 * float(np.sqrt(self.features.sizes.min()))

    def _at(self, X: Floats) -> Floats:
        return self.features.at(self.scaling.apply(X))

    def solve(self, dual: Dual, clock: Clock) -> Steps[Machine]:
        return interior_point(KktConditions(self.basis[dual.rows], self.features.sizes, dual), clock)

    def values(self, machines: Sequence[Machine], X: Floats) -> Floats:
        weights: Floats = np.array([machine.weights for machine in machines])
        return weights @ self._at(X).T + _biases(machines)

    def grid(self, machine: Machine, xs: Floats, ys: Floats) -> Floats:
        return self.features.on_grid(np.asarray(machine.weights), *self._scaled(xs, ys)) + machine.bias

    def terms(self, machine: Machine, place: Floats) -> Floats:
        K: Floats = self.basis[machine.support] @ (self.features.sizes * self._at(place[None])[0])
        return machine.dual_coef * K

    def diagonal(self, X: Floats) -> Floats:
        return self._at(X) ** 2 @ self.features.sizes

    def diagonal_on_grid(self, xs: Floats, ys: Floats) -> Floats:
        total = np.zeros((len(ys), len(xs)))
        for one_feature in np.diag(np.sqrt(self.features.sizes)):
            total += self.features.on_grid(one_feature, *self._scaled(xs, ys)) ** 2
        return total


class Linear(Polynomial):
    def __init__(self, X: Floats, scaling: Scaling) -> None:
        super().__init__(X, scaling, np.zeros(2), gamma=1.0, coef0=0.0, degree=1)

    def w(self, machine: Machine) -> Floats:
        """w on the scaled axes."""
        slopes: Floats = np.asarray(machine.weights) @ self.features.coefficients[:, [1, 0], [0, 1]]
        return slopes / self.features.reach
