import pytest

from boundarylab.catalog.words import number, pair, percent


@pytest.mark.parametrize(
    ("share", "told"),
    [
        (0, "0%"),
        (1, "100%"),
        (1e-9, "0.1%"),
        (1 - 1e-9, "99.9%"),
        (1 + 1e-9, "100.1%"),
        (0.947, "94.7%"),
        (0.95, "95%"),
        (1 / 16, "6.3%"),
        (2, "200%"),
        (12.505, "1,250.5%"),
        (-0.25, "−25%"),
    ],
)
def test_a_percentage_is_0_or_100_only_when_it_is(share, told):
    assert percent(share) == told


def test_a_pair_has_only_one_comma():
    assert pair(number(45.3), number(4200)) == "(45.3, 4200)"
