"""The Gaussian mixture's catalog entry."""

from boundarylab.catalog.entry import Entry, Place, Progress, Start, Variant
from boundarylab.catalog.gaussian_mixture.fitted import FittedMixture
from boundarylab.catalog.gaussian_mixture.params import MixtureParams
from boundarylab.catalog.gaussian_mixture.sklearn import in_sklearn
from boundarylab.catalog.gaussian_mixture.topics import explain_covariance, explain_em, explain_k
from boundarylab.catalog.topic import Topic

_TOPICS = (
    Topic("em", "E and M", explain_em),
    Topic("k", "Choosing k", explain_k, slow=True),
    Topic("covariance", "Covariance", explain_covariance, slow=True),
)

_CLUSTERING = Variant(
    MixtureParams,
    FittedMixture,
    _TOPICS,
    sklearn=in_sklearn,
    sklearn_headline="mean_log_likelihood({model}, {X})",
    progress=Progress("log_likelihood", "Log-likelihood", digits=4),
    figures={"log_likelihood": "mean log-likelihood", "bic": "BIC"},
    starts=[Start()],
    random=True,
)

ENTRY = Entry(
    "gaussian_mixture",
    "Gaussian mixture",
    "Fits k bells that can stretch and turn, and shares each point among them.",
    {"clustering": _CLUSTERING},
    sklearn_imports=["mixture.GaussianMixture"],
    place=Place(parametric=True, complexity=4),
)
