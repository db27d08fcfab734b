"""A Gaussian mixture, step by step."""

import math

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.kmeans.distance import nearest
from boundarylab.algorithms.kmeans.lloyd import lloyd
from boundarylab.algorithms.kmeans.seeding import plus_plus, random_points
from boundarylab.algorithms.mixture.density import Mixture, likeliest
from boundarylab.algorithms.mixture.em import LEAST_VARIANCE, EMStep, em, expect, maximise, n_parameters
from boundarylab.algorithms.run import OUT_OF_TIME, Clock, Run, record
from boundarylab.algorithms.sampling import fair_sample
from boundarylab.algorithms.scaling import Scaling
from boundarylab.boundaries import marks
from boundarylab.boundaries.contest import regions
from boundarylab.boundaries.contours import ellipse
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.view import View
from boundarylab.catalog.gaussian_mixture.params import MixtureParams
from boundarylab.catalog.model import UNASSIGNED, Answers, Fitted, Headline, Json, Look, Reasons
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.space import distinct, require_points_for
from boundarylab.catalog.words import count, number, percent, to_within

_CIRCLE = ellipse(np.zeros(2), np.ones(2))[::3]
_FRAMES = 12
_SURE = 0.95
_MOST_PIES = 250
_SURE_LEAD = 6.0  # A log-density this far ahead is 400 times as likely, and is painted at full strength.
_STARTS = {"kmeans": "on the clusters of K-Means", "random_from_data": "around points drawn at random"}
_TITLES = {"start": "Start", "expect": "E step", "maximise": "M step"}
_STRETCHES = np.array([[1.0, 1.0], [4.0, 1.0], [1.0, 4.0]])


def _has_collapsed(mixture: Mixture) -> bool:
    """Whether a component has shrunk onto a point or a line, where only the least variance bounds its density."""
    return bool(np.linalg.eigvalsh(mixture.covariances).min() < 2 * LEAST_VARIANCE)


class FittedMixture(Fitted):
    """It is fitted on standardised axes, so that neither its start nor its least variance depends on the units."""

    code = (em, expect, maximise)

    def __init__(self, problem: Problem, params: MixtureParams, clock: Clock) -> None:
        self.problem = problem
        self.params = params
        self.scaling = Scaling.learn(problem.X, standardize=True)
        if params.covariance_type == "spherical":  # A circle stays one only if both axes are scaled alike.
            spread = float(Scaling.learn(problem.X, standardize=False).apply(problem.X).std()) or 1.0
            self.scaling = Scaling(self.scaling.centre, np.full(2, spread))
        self.X = self._into(problem.X)
        self.distinct = distinct(problem.X)
        require_points_for(params.n_components, len(self.distinct), "n_components")

        best = self._run(0, clock)
        out_of_time = best.stop == OUT_OF_TIME
        for restart in range(1, params.n_init):
            if out_of_time:
                break
            run = self._run(restart, clock)
            out_of_time = run.stop == OUT_OF_TIME
            best = max(best, run, key=lambda each: each.steps[-1].log_likelihood)
        self.history = best.steps
        self.stop = OUT_OF_TIME if out_of_time else best.stop
        self.n_steps = len(self.history)

    def _run(self, restart: int, clock: Clock) -> Run[EMStep]:
        """One start, which is the same however many others there are."""
        rng = np.random.default_rng([self.problem.seed, restart])
        if self.params.init_params == "kmeans":
            start = self._from_kmeans(rng, clock)
        else:
            centres = self._into(random_points(self.distinct, self.params.n_components, rng))
            start = self._on_clusters(nearest(self.X, centres, False)[0])
        return record(em(self.X, start, self.params.covariance_type, self.params.tol), clock, at_least=2)

    def _from_kmeans(self, rng: np.random.Generator, clock: Clock) -> Mixture:
        """Standardising flattens blobs that lie in a row, and K-Means then cuts along the row.

        So it also runs with each axis stretched in turn, and the likeliest start is taken.
        """
        starts = []
        for X in (self.X * stretch for stretch in _STRETCHES):
            kmeans = lloyd(X, plus_plus(X, self.params.n_components, False, rng), False)
            labels = record(kmeans, clock, at_least=2).steps[-1].labels
            starts.append(self._on_clusters(np.asarray(labels)))
        sound = [start for start in starts if not _has_collapsed(start)] or starts[:1]
        return max(sound, key=lambda start: round(expect(self.X, start)[1], 9))

    def _on_clusters(self, labels: Ints) -> Mixture:
        wholly = np.arange(self.params.n_components)[:, None] == labels
        return maximise(self.X, wholly.astype(np.float64), self.params.covariance_type)

    def _into(self, places: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return np.clip(self.scaling.apply(places), -1e100, 1e100)

    def log_likelihood(self, step: int) -> float:
        """The mean over the points, with densities in the data's units."""
        return self.history[step].log_likelihood - sum(map(math.log, self.scaling.spread))

    def bic(self, step: int) -> float:
        n = len(self.X)
        return self.n_parameters * math.log(n) - 2 * n * self.log_likelihood(step)

    @property
    def n_parameters(self) -> int:
        return n_parameters(self.params.n_components, self.params.covariance_type)

    @property
    def collapsed(self) -> bool:
        return _has_collapsed(self.history[-1].mixture)

    def sharing(self, step: int) -> Mixture:
        """The mixture that last shared out the points. After an M step they still have the shares from before it."""
        return self.history[step - (self.history[step].phase == "maximise")].mixture

    def steps(self) -> list[Json]:
        return [
            {"title": _TITLES[step.phase], "caption": self._caption(i), "phase": step.phase}
            | {"log_likelihood": self.log_likelihood(i)}
            for i, step in enumerate(self.history)
        ]

    def _caption(self, i: int) -> str:
        new = self.log_likelihood(i)
        if self.history[i].phase == "start":
            components = count(self.params.n_components, "component")
            return f"Start with {components} {_STARTS[self.params.init_params]}: log-likelihood {number(new, 4)}."
        if self.history[i].phase == "expect":
            return (
                "Expectation: share each point among the components, by how likely each makes it. "
                f"The log-likelihood stays at {number(new, 4)}."
            )
        old = self.log_likelihood(i - 1)
        precision = min(max(new - old, 1e-9), abs(new) / 1000)  # At least the headline's four digits.
        change = f"{to_within(old, precision)} → {to_within(new, precision)}"
        return f"Maximisation: fit each ellipse to its shares of the points. Log-likelihood {change}."

    def predict(self, X: Floats, step: int) -> Answers:
        if self.history[step].phase == "start":
            return np.full(len(X), UNASSIGNED)
        return likeliest(self._into(X), self.sharing(step))[0]

    def regions(self, view: View, step: int) -> list[Mark]:
        """Each component's colour, which pales towards a border, where two are equally likely."""
        grid = (view.resolution, view.resolution)
        winner, lead = likeliest(self._into(view.pixels()), self.sharing(step))
        lead = lead.reshape(grid)
        return regions(view, winner.reshape(grid), lead, np.minimum(lead / _SURE_LEAD, 1))

    def ellipses(self, view: View, mixture: Mixture) -> list[Mark]:
        """One and two standard deviations from each mean."""
        drawn = []
        for color, (mean, root) in enumerate(zip(mixture.means, np.linalg.cholesky(mixture.covariances), strict=True)):
            inner, outer = (self.scaling.undo(mean + deviations * _CIRCLE @ root.T) for deviations in (1, 2))
            drawn += [marks.lines(view, inner, "link", color), marks.lines(view, outer, "fit", color)]
        return [*drawn, marks.centres(view, self.scaling.undo(mixture.means), np.arange(len(mixture.means)))]

    def pies(self, view: View, step: int) -> Mark:
        """Each point that is shared, cut into its shares."""
        shares = expect(self.X, self.sharing(step))[0].T
        shared = np.flatnonzero(shares.max(axis=1) < _SURE)
        shared = shared[fair_sample(len(shared), _MOST_PIES)]
        return marks.pies(view, self.problem.X[shared], shares[shared])

    def picture(self, look: Look) -> list[Mark]:
        ellipses = self.ellipses(look.view, self.history[look.step].mixture)
        if self.history[look.step].phase == "start":
            return ellipses
        if look.stepping:
            return [*self.regions(look.view, look.step), self.pies(look.view, look.step), *ellipses]
        return [*self.regions(look.view, look.step), *ellipses]

    def motion(self, look: Look) -> list[list[Mark]]:
        if self.history[look.step].phase != "maximise":
            return []
        old, new = self.history[look.step - 1].mixture, self.history[look.step].mixture
        still = self.regions(look.view.at(min(look.view.resolution, 128)), look.step)
        frames = []
        for share in np.arange(1, _FRAMES) / _FRAMES:
            eased = share * share * (3 - 2 * share)
            now = Mixture(*(before + eased * (after - before) for before, after in zip(old, new, strict=True)))
            frames.append([*still, *self.ellipses(look.view, now)])
        return frames

    def summary(self, step: int) -> Json:
        weights, means, covariances = self.history[step].mixture
        return {
            "log_likelihood": self.log_likelihood(step),
            "bic": self.bic(step),
            "weights": weights.tolist(),
            "means": self.scaling.undo(means).tolist(),
            "covariances": (covariances * np.outer(self.scaling.spread, self.scaling.spread)).tolist(),
        }

    def headline(self, step: int) -> Headline:
        return Headline("log_likelihood", "log-likelihood", self.log_likelihood(step))

    def size(self, step: int) -> str:
        return count(self.n_parameters, "number")

    def why(self, place: Floats, look: Look) -> Reasons:
        mixture = self.sharing(look.step)
        at = self._into(place[None])
        shares = expect(at, mixture)[0][:, 0]
        means = self.scaling.undo(mixture.means)
        ranked = np.argsort(-shares, kind="stable")
        lines = []
        for which, k in zip(("likeliest component", "next"), ranked, strict=False):
            gap = at[0] - mixture.means[k]
            away = math.sqrt(gap @ np.linalg.solve(mixture.covariances[k], gap))
            lines.append(
                f"The {which}, at {self.problem.place(means[k])}, has {percent(shares[k])} of the responsibility: "
                f"it weighs {percent(mixture.weights[k])}, and is {number(away)} of its standard deviations away."
            )
        return Reasons(lines, [marks.lines(look.view, np.array([place, means[ranked[0]]]), "accent")])
