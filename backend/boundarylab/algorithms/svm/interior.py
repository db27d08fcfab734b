"""A primal-dual interior-point method, for kernels whose few features can be written out.

Each step solves a system with one row a *feature*, and a few dozen steps are enough whatever C or the units.
On unscaled columns SMO can need many millions.

References: Mehrotra, "On the implementation of a primal-dual interior point method", SIAM J. Optim. 2, 1992;
Ferris and Munson, "Interior-point methods for massive support vector machines", SIAM J. Optim. 13, 2002.
"""

from boundarylab.algorithms.run import OUT_OF_TIME, Clock, Steps, Stop
from boundarylab.algorithms.svm.kkt import KktConditions
from boundarylab.algorithms.svm.machine import OPTIMAL, Machine

MAX_ITER = 400
UNSETTLED = Stop(False, f"The solver had not settled after {MAX_ITER} steps. Standardising may help.")


def interior_point(kkt: KktConditions, clock: Clock) -> Steps[Machine]:
    """Solve the optimality (KKT) conditions by Newton's method.

    Here ξ is a point's slack and s its surplus. The last two products must end at 0:
    aim them at a small μ instead, and lower μ at each step. To classify:

        w = Σ αᵢ yᵢ φ(xᵢ),   Σ αᵢ yᵢ = 0,   yᵢ f(xᵢ) = 1 − ξᵢ + sᵢ
        αᵢ sᵢ = μ,   (C − αᵢ) ξᵢ = μ
    """
    now = kkt.start()
    for iteration in range(1, MAX_ITER + 1):
        newton_step = kkt.linearised(now)  # From a change in the products to a step.
        products = now.products

        # Predictor: the nearer a step straight for μ = 0 would get, the lower μ can be.
        predictor = newton_step(-products)
        sigma = (now.moved(predictor, 1.0).gap / now.gap) ** 3
        mu = max(sigma * now.gap, kkt.tolerance(now) / 10) / products.size

        # Corrector: aim at that μ, and stop just short of any bound.
        corrector = newton_step(mu - products - predictor.products)
        after = now.moved(corrector, 0.995)
        if after.gap >= now.gap:  # Bold steps can swing for ever, so recentre.
            after = now.moved(newton_step(products.mean() / 2 - products), 0.7)
        now = after

        optimal = kkt.hold(now)
        clock.checkpoint()
        late = clock.expired()
        if optimal or late or iteration <= 40 or iteration % 20 == 0:
            yield kkt.machine(now, iteration, final=optimal)
        if optimal or late:
            return OPTIMAL if optimal else OUT_OF_TIME
    return UNSETTLED
