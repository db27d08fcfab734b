"""The bundled data sets hold the published values."""

import math
import subprocess
import sys

import numpy as np
import pytest
from sklearn.datasets import load_iris

from boundarylab.data.bundled import load_table


@pytest.mark.parametrize(
    ("table_id", "rows", "first"),
    [
        ("iris", 150, [1.4, 0.2, "setosa"]),
        ("gapminder", 142, [math.log10(974.5803384), 43.828, "Asia"]),
        ("tips", 244, [16.99, 1.01, "Dinner"]),
        ("carshare", 249, [-73.588684, 45.471549]),
    ],
)
def test_size_and_first_point(table_id, rows, first):
    table = load_table(table_id)
    places = [place for place in (table.guess.x, table.guess.y, table.guess.label) if place is not None]
    assert [table.columns[place].values[0] for place in places] == pytest.approx(first)
    assert (table.rows, table.notes, table.questions) == (rows, [], [])
    assert [column.missing for column in table.columns] == [0] * len(table.columns)


def test_iris_is_as_fisher_published_it():
    measurements = np.transpose([column.values for column in load_table("iris").columns[:4]])
    assert measurements[[34, 37]].tolist() == [[4.9, 3.1, 1.5, 0.2], [4.9, 3.6, 1.4, 0.1]]
    assert measurements.tolist() == load_iris().data.tolist()


def test_gapminder_has_the_medians_that_its_r_package_prints():
    columns = {column.name: np.array(column.values) for column in load_table("gapminder").columns}
    published = {"Africa": 52.9265, "Americas": 72.899, "Asia": 72.396, "Europe": 78.6085, "Oceania": 80.7195}
    medians = {name: np.median(columns["life expectancy (years)"][columns["continent"] == name]) for name in published}
    assert medians == pytest.approx(published)


def test_loading_imports_neither_plotly_nor_pandas():
    code = (
        "import sys; from boundarylab.data.bundled import load_table; load_table('iris');"
        "print(sorted({'plotly', 'pandas'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "[]\n"
