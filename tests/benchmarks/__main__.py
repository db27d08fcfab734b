"""Prints the tables of docs/performance.md. Every fit is on fresh points, so no cache answers."""

import argparse
import os
import platform

from tests.benchmarks import classroom, crowd, further, loading, models, page, resources

BENCHMARKS = {
    "http": models.over_http,
    "models": models.in_process,
    "further": further.in_process,
    "solver": models.solver_alone,
    "page": page.following_the_hand,
    "hand": page.under_the_hand,
    "large": page.at_the_limit,
    "loads": loading.first_loads_at_once,
    "visits": loading.visits,
    "crowd": crowd.dragging,
    "compare": crowd.comparing,
    "classroom": classroom.with_heavy_neighbours,
    "memory": resources.time_and_memory,
    "growth": resources.growth,
    "start": resources.second_start,
}

parser = argparse.ArgumentParser("scripts/bench", description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(BENCHMARKS)}; by default all")
asked = parser.parse_args()
if unknown := set(asked.names) - set(BENCHMARKS):
    parser.error(f"There is no benchmark {unknown.pop()}. There are: {', '.join(BENCHMARKS)}.")

print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
for name in asked.names or BENCHMARKS:
    print(f"\n{name}: {BENCHMARKS[name].__doc__}\n")
    for i, row in enumerate(BENCHMARKS[name]()):
        print("|", " | ".join(map(str, row)), "|", flush=True)
        if i == 0:
            print("|---" * len(row) + "|")
