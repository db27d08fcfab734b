"""K-Means' settings."""

from typing import Annotated, Any, Literal

from pydantic import Field, ValidationInfo, field_validator

from boundarylab.catalog.params import Coordinate, Params, setting, standardize_setting
from boundarylab.catalog.words import count
from boundarylab.limits import MAX_CLUSTERS, MAX_RESTARTS

Centres = Annotated[list[tuple[Coordinate, Coordinate]], Field(max_length=MAX_CLUSTERS)]


class KMeansParams(Params):
    n_clusters: int = setting(
        8, "k", "How many clusters to find. K-Means must be told.",
        place="panel", start=3, slider=(1, 20), resets=("init", "replay"), suits=lambda data: data.n_groups,
        ge=1, le=MAX_CLUSTERS,
    )  # fmt: skip
    init: Literal["k-means++", "random", "random-locations"] | Centres = setting(
        "k-means++", "Initial centres", "Anywhere at random, on random data points, or spread out by k-means++.",
        start="random-locations", by_hand=True, custom="Your centres", resets=("replay",),
        options={"random-locations": "Anywhere", "random": "Data points", "k-means++": "k-means++"},
    )  # fmt: skip
    n_init: int = setting(
        10, "Restarts", "Run this many times from different starts, and show the best.",
        start=1, slider=(1, MAX_RESTARTS), log=True, resets=("replay",), ge=1, le=MAX_RESTARTS,
        when={"init": ["k-means++", "random", "random-locations"]},
    )  # fmt: skip
    watch_seeding: bool = setting(
        False, "Watch the seeding", "Begin the timeline with k-means++ picking one centre at a time.",
        start=True, sklearn=False, when={"init": ["k-means++"]},
    )  # fmt: skip
    metric: Literal["euclidean", "manhattan"] = setting(
        "euclidean", "Distance", "Straight lines with means, or city blocks with medians.",
        place="more", sklearn=False, options={"euclidean": "Euclidean", "manhattan": "Manhattan"},
    )  # fmt: skip
    standardize: bool = standardize_setting()
    replay: int | None = setting(
        None, "Replay", "Show this start, counted from 0, and not the best one.",
        place="hidden", sklearn=False, by_hand=True, custom="A chosen start", ge=0, lt=MAX_RESTARTS,
    )  # fmt: skip

    @field_validator("init")
    @classmethod
    def _one_a_cluster(cls, init: Any, others: ValidationInfo) -> Any:
        k = others.data.get("n_clusters")
        if isinstance(init, list) and k is not None and len(init) != k:
            raise ValueError(f"this gives {count(len(init), 'centre')}, but n_clusters is {k}")
        return init
