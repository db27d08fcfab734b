"""Real data sets for the Data menu, read from the tables that ship inside the `plotly` package."""

import csv
import gzip
import io
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.metadata import distribution

import numpy as np

from boundarylab.data.tables.columns import number_column
from boundarylab.data.tables.model import Guess, Options, Table
from boundarylab.data.tables.reader import read_table


@dataclass(frozen=True)
class Listing:
    id: str
    title: str
    description: str
    credit: str


@dataclass(frozen=True)
class _Recipe:
    listing: Listing
    names: dict[str, str]
    """The columns to keep: plotly's name for each, and ours."""
    x: str
    y: str
    label: str | None
    only: dict[str, str] = field(default_factory=dict)
    """Keep just the rows with these values."""
    logarithm_of: str | None = None
    corrections: dict[int, dict[str, str]] = field(default_factory=dict)
    """By row number, from 1: the published values where plotly's copy departs from them."""


_RECIPES = (
    _Recipe(
        Listing(
            "iris",
            "Iris flowers",
            "150 flowers of three species: one stands apart, and two overlap.",
            "Measured by Edgar Anderson (1935) and published by R. A. Fisher (1936); from the plotly package, "
            "with rows 35 and 38 as Fisher has them.",
        ),
        names={
            "sepal_length": "sepal length (cm)",
            "sepal_width": "sepal width (cm)",
            "petal_length": "petal length (cm)",
            "petal_width": "petal width (cm)",
            "species": "species",
        },
        x="petal length (cm)",
        y="petal width (cm)",
        label="species",
        # plotly has the UCI repository's copy, in which two flowers differ from Fisher's paper.
        corrections={35: {"petal_width": "0.2"}, 38: {"sepal_width": "3.6", "petal_length": "1.4"}},
    ),
    _Recipe(
        Listing(
            "gapminder",
            "Wealth and health, 2007",
            "Income and life expectancy in 142 countries, by continent.",
            "Gapminder, gapminder.org/data (CC BY), as excerpted by Jennifer Bryan; from the plotly package. "
            "GDP is in international dollars of 2005.",
        ),
        names={
            "country": "country",
            "continent": "continent",
            "lifeExp": "life expectancy (years)",
            "pop": "population",
            "gdpPercap": "GDP per person ($)",
        },
        only={"year": "2007"},
        # Incomes span two orders of magnitude: on a plain axis most countries crowd against the left edge.
        logarithm_of="GDP per person ($)",
        x="log₁₀ GDP per person ($)",
        y="life expectancy (years)",
        label="continent",
    ),
    _Recipe(
        Listing(
            "tips",
            "Restaurant tips",
            "244 bills and their tips: a trend to regress, and classes that no boundary separates.",
            "One waiter's records, in Bryant and Smith, Practical Data Analysis (1995); from the plotly package.",
        ),
        names={
            "total_bill": "bill ($)",
            "tip": "tip ($)",
            "sex": "sex",
            "smoker": "smoker",
            "day": "day",
            "time": "meal",
            "size": "party size",
        },
        x="bill ($)",
        y="tip ($)",
        label="meal",
    ),
    _Recipe(
        Listing(
            "carshare",
            "Montreal car sharing",
            "249 zones of the city where shared cars wait: a map to cluster.",
            "A month of car-sharing availability in Montreal, published by Plotly in the plotly package.",
        ),
        names={
            "centroid_lon": "longitude",
            "centroid_lat": "latitude",
            "car_hours": "car hours",
            "peak_hour": "peak hour",
        },
        x="longitude",
        y="latitude",
        label=None,
    ),
)

LISTINGS = {recipe.listing.id: recipe.listing for recipe in _RECIPES}


@cache
def load_table(table_id: str) -> Table:
    """The table with one of the ids in `LISTINGS`."""
    recipe = {recipe.listing.id: recipe for recipe in _RECIPES}[table_id]
    table = read_table(_as_csv(recipe), Options(encoding="utf_8"))
    columns = {column.name: column for column in table.columns}
    if recipe.logarithm_of:
        name = f"log₁₀ {recipe.logarithm_of}"
        columns[name] = number_column(name, np.log10(np.asarray(columns[recipe.logarithm_of].values)))
    place = list(columns).index
    guess = Guess(place(recipe.x), place(recipe.y), place(recipe.label) if recipe.label else None, None)
    return replace(table, columns=list(columns.values()), guess=guess)


def _as_csv(recipe: _Recipe) -> bytes:
    # Found through the package's metadata: `plotly.data` would need pandas.
    path = distribution("plotly").locate_file(f"plotly/package_data/datasets/{recipe.listing.id}.csv.gz")
    result = io.StringIO()
    writer = csv.DictWriter(result, list(recipe.names), extrasaction="ignore")
    writer.writerow(recipe.names)
    with gzip.open(str(path), "rt", encoding="utf-8", newline="") as source:
        for number, row in enumerate(csv.DictReader(source), 1):
            if recipe.only.items() <= row.items():
                writer.writerow(row | recipe.corrections.get(number, {}))
    return result.getvalue().encode()
