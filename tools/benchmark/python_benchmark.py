"""Times the Python package beside C++ and the command: python_benchmark.py BUILD_FOLDER

Run it with a Python that has the package. Each time is the best of several, taken in turns.
The arrays are timed on one thread, in CPU time.
"""

import functools
import json
import subprocess
import sys
import time
import timeit
from collections.abc import Callable
from pathlib import Path

import numpy

import grundy

ROUNDS = 7
SUM = "wythoff(3,4) + *3"


def seconds_of(task: Callable[[], object], times: int) -> float:
    return timeit.timeit(task, number=times) / times


def table_in_cpp(programs: Path) -> float:
    options = ["--benchmark_filter=^array/8192", "--benchmark_min_time=0.01"]
    options += ["--benchmark_out=/dev/stderr", "--benchmark_color=false"]
    report = subprocess.run(
        [programs / "grundy_benchmark", *options], capture_output=True, text=True, check=True
    ).stderr
    return float(json.loads(report[report.index("{") :])["benchmarks"][0]["real_time"]) / 1000


def euclid_value(a: int, b: int) -> int:
    """From the opening run of the continued fraction, as one would write it in plain Python."""
    if a > b:
        a, b = b, a
    first, steps = b // a, 0
    while b // a == first and b % a:
        a, b, steps = b % a, a, steps + 1
    return first - (steps - (b // a < first)) % 2


def arrays() -> None:
    count, side = 10**6, 8000
    near, far = (numpy.random.default_rng(1).integers(1, top, (2, count)) for top in (side, 10**18))
    wythoff, euclid, pairs = grundy.Game("wythoff"), grundy.Game("euclid"), far.T.tolist()
    assert euclid.values(*far).tolist() == [euclid_value(a, b) for a, b in pairs]
    fresh = functools.partial(grundy.Workbench, threads=1)
    races: dict[str, tuple[Callable[[], object], Callable[[], object]]] = {
        "10^6 Wythoff positions below 8000 / that table": (
            lambda: wythoff.values(*near, threads=1),
            lambda: fresh().table(wythoff, size=side),
        ),
        "10^6 Euclid positions below 10^18 / a loop in Python": (
            lambda: euclid.values(*far, threads=1),
            lambda: [euclid_value(a, b) for a, b in pairs],
        ),
        "a sequence of 10^6 terms / that row of the table": (
            lambda: numpy.asarray(fresh().sequence(wythoff, row=5, count=count)),
            lambda: fresh().table(wythoff, rows=5, columns=range(count)),
        ),
    }
    for name, tasks in races.items():
        rounds = [
            [timeit.timeit(task, timer=time.process_time, number=1) for task in tasks]
            for _ in range(ROUNDS)
        ]
        ours, theirs = map(min, zip(*rounds, strict=True))
        print(f"{ours / theirs:10.2f}     {name}: {ours * 1000:.1f} ms / {theirs * 1000:.1f} ms")


def main(build: str) -> None:
    programs = Path(build) / "bin"
    bench = grundy.Workbench()
    bench.value(SUM)

    def command() -> None:
        subprocess.run([programs / "grundy", "value", SUM], stdout=subprocess.DEVNULL, check=True)

    tasks: dict[str, Callable[[], float]] = {
        "table of size 8192, C++": lambda: table_in_cpp(programs),
        "table of size 8192, Python": lambda: seconds_of(
            lambda: grundy.Workbench().table("wythoff", size=8192), 1
        ),
        "small value, the command": lambda: seconds_of(command, 20),
        "small value, a warm workbench": lambda: seconds_of(lambda: bench.value(SUM), 2000),
    }
    rounds = [[task() for task in tasks.values()] for _ in range(ROUNDS)]
    best = [min(times) for times in zip(*rounds, strict=True)]
    for name, seconds in zip(tasks, best, strict=True):
        print(f"{seconds * 1000:10.3f} ms  {name}")
    print(f"{best[1] / best[0]:10.2f}     the table: Python / C++")
    print(f"{best[2] / best[3]:10.0f}     the value: the command / a warm workbench")
    arrays()


if __name__ == "__main__":
    main(*sys.argv[1:])
