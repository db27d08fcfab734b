"""exp(−z) in plain arithmetic. Unlike a call to `math.exp`, it lets the processor work on several points at once."""

from boundarylab.algorithms.compiled import compiled


@compiled
def exp_of_minus(z: float) -> float:
    """To within 1e-13, for z ≥ 0: exp(−z/512) by its series, squared nine times."""
    r = min(z, 300.0) * (-1 / 512)
    value = 1 + r * (1 + r * (1 / 2 + r * (1 / 6 + r * (1 / 24 + r * (1 / 120 + r * (1 / 720 + r * (1 / 5040)))))))
    for _ in range(9):
        value *= value
    return value if z < 300 else 0.0
