"""Exporting a wall, and running the code that comes out."""

import matplotlib
import numpy as np

from tests.helpers import points, random_problem

matplotlib.use("agg")

AWKWARD = ["<b>big</b>", "=1+1", "it's", "%{y}", "$x^$", 'a"""\nb\\', "_c'''"]


def export(client, kind, data, panels, **fields):
    reply = client.post(f"/api/export/{kind}", json={"points": data, "panels": panels, **fields})
    assert reply.status_code == 200, reply.text
    return reply.json()


def run(code):
    """The script's variables. Its figure is left to the caller."""
    variables = {"__name__": "exported"}
    exec(compile(code.removesuffix("plt.show()\n"), "exported.py", "exec"), variables)
    variables["plt"].close("all")
    return variables


def clouds(n_classes=3, seed=1, stretch=(1, 1), shift=(0, 0), apart=0):
    xy, label = random_problem(seed, 100, n_classes)
    xy = (xy + apart * np.column_stack([label, label % 2])) * stretch + shift
    return points(*xy.T, label, np.arange(100) % 5 == 0)


def wave(stretch=(1, 1), shift=(0, 0)):
    rng = np.random.default_rng(0)
    x = rng.uniform(-3, 3, 100)
    xy = np.column_stack([x, 2 * np.sin(x) + rng.normal(0, 0.3, 100)]) * stretch + shift
    return points(*xy.T, None, np.arange(100) % 5 == 0)
