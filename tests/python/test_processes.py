"""Ctrl-C, threads, pickles and other processes."""

import concurrent.futures
import copy
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading

import cloudpickle
import numpy
import pytest

import grundy


@grundy.game
def doubling(n, r):
    for k in range(1, min(n, r) + 1):
        yield n - k, 2 * k


def endless(n):
    while True:
        pass


def run_python(source):
    return subprocess.run(
        [sys.executable, "-c", source], capture_output=True, text=True, check=False
    )


# Each would take from many minutes to for ever.
@pytest.mark.parametrize(
    "task",
    [
        lambda bench: bench.stats("maharaja", rows=range(999), columns=range(10**9)),
        lambda bench: bench.period("wythoff", rows=range(3000), max_memory="8G"),
        lambda bench: bench.stats("wythoff", rows="0..a", size=10**9, for_={"a": [900, 999]}),
        lambda bench: bench.quotient("octal[0.07]", reach=10**6),
        lambda bench: bench.stats(doubling, size=3000),
        lambda bench: bench.value(grundy.game(endless)(1)),
        lambda bench: all(bench.table("euclid", rows=range(10**5), size=10**5, stream=True)),
    ],
)
def test_ctrl_c_ends_a_call_and_leaves_the_workbench_usable(task):
    bench = grundy.Workbench(quiet=True)
    # The timer is a Python thread, so it fires only if the call has released the GIL.
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        task(bench)
    assert bench.stats("maharaja", size=3).cells == 9
    assert bench.value(doubling(13, 12)).winner == "second"


def test_threads_may_share_a_workbench():
    bench = grundy.Workbench()
    with concurrent.futures.ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda n: bench.value("wythoff", n, 300).value, range(200)))
    assert found == grundy.table("wythoff", rows=range(200), columns=300)[:, 0].tolist()


def test_python_may_end_while_other_threads_compute():
    ended = run_python("""
import grundy, threading, time
keywords = dict(rows=range(999), columns=range(10**9), quiet=True)
threading.Thread(target=grundy.stats, args=["wythoff"], kwargs=keywords, daemon=True).start()
stream = grundy.table("wythoff", size=20000, stream=True)
next(stream)
kept = grundy.game(lambda n: range(n))
grundy.value(kept(3))
time.sleep(0.1)
""")
    assert ended.returncode == 0 and "terminate" not in ended.stderr and "leak" not in ended.stderr


def test_games_and_answers_can_be_pickled():
    camel = grundy.Game("camel", rules="camel = wythoff | leap(1,3)")
    misere = grundy.Game("doubling[misere]")
    for thing in (
        *(camel, doubling, misere, camel(1, 2) + doubling(5, 4) + "*3"),
        *(grundy.value(doubling(9, 8)), grundy.describe("wythoff"), grundy.verify("nim", size=3)),
        *(grundy.sequence("kayles", count=3), grundy.check("x < 1", size=3)),
        *(grundy.games("nim", format="csv"), grundy.plot("tiling", "euclid(2,3)", dpi=50)),
    ):
        for again in (pickle.loads(pickle.dumps(thing)), copy.deepcopy(thing)):
            assert (type(again), again, repr(again)) == (type(thing), thing, repr(thing))
    table = grundy.table("wythoff", rows=range(1, 3), columns=10**18)
    for protocol in (4, 5):
        again = pickle.loads(pickle.dumps(table, protocol))
        assert numpy.array_equal(again, table) and again.status == "period"
        assert repr(again) == repr(table)


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_multiprocessing(start):
    bench = grundy.Workbench(rules="camel = wythoff | leap(1,3)")
    positions = [doubling(n, n - 1) + bench.game("camel")(n, 3) for n in range(2, 9)]
    with multiprocessing.get_context(start).Pool(2) as pool:
        assert pool.map(grundy.value, positions) == list(map(grundy.value, positions))
        assert pool.map(bench.value, ["camel(1,3)"])[0] == bench.value("camel(1,3)")
        with pytest.raises(grundy.InputError, match="nothing"):
            pool.map(grundy.value, ["nothing(1)"])


def test_a_local_function_goes_by_cloudpickle_as_dask_sends_it():
    most = 3
    with open("game.pickle", "wb") as file:
        cloudpickle.dump(grundy.game(lambda n: range(max(0, n - most), n))(11), file)
    source = (
        "import grundy, pickle; print(grundy.value(pickle.load(open('game.pickle', 'rb'))).value)"
    )
    assert run_python(source).stdout == "3\n"


def test_another_process_finds_a_stored_function_only_if_it_is_the_same():
    source = """
import grundy
MOST = {}
@grundy.game(fingerprint="take up to %d" % MOST)
def take(n): return range(max(0, n - MOST), n)
print(grundy.value(take(11)).value, end=" ")
print(grundy.compute(take, size=64).kept)
"""
    assert [run_python(source.format(most)).stdout for most in (2, 2, 3)] == [
        "2 0\n",
        "2 1\n",
        "3 ",
    ]


ALL_NUMBERS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)"


def test_a_small_budget_binds_no_other_query():
    grundy.compute("nim", size=1)
    long_text = f"{ALL_NUMBERS} SELECT group_concat(i) FROM (SELECT i FROM n LIMIT 6000000)"
    with concurrent.futures.ThreadPoolExecutor(2) as pool:
        for refused in [
            pool.submit(grundy.sql, long_text, max_memory=size) for size in ("5M", "40M")
        ]:
            assert isinstance(refused.exception(), grundy.LimitError)
    assert grundy.sql("SELECT length(hex(zeroblob(30000000))) AS n")[0].n == 60_000_000


def test_a_child_that_is_forked_during_a_query_does_not_wait_for_ever():
    ran = run_python("""
import os, signal, threading, time, grundy
grundy.compute("nim", size=1)
query = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n"
threading.Thread(target=grundy.sql, args=[query], daemon=True).start()
time.sleep(1)
if os.fork() == 0:
    signal.alarm(60)
    try:
        grundy.compute("wythoff", size=9)
    except grundy.FileError as error:
        print(error, flush=True)
    os._exit(0)
""")
    assert "forked" in ran.stdout


def test_a_child_inherits_no_mutex_from_a_query():
    ran = run_python(f"""
import os, signal, threading, time, grundy
grundy.compute("nim", size=1)
query = "{ALL_NUMBERS} SELECT max(i) FROM n"
threading.Thread(target=grundy.sql, args=[query], daemon=True).start()
time.sleep(0.5)
endings = set()
for _ in range(40):  # The query holds SQLite's mutex of memory about a tenth of the time.
    time.sleep(0.005)
    if os.fork() == 0:
        signal.alarm(60)
        os._exit(grundy.sql("SELECT 7 AS n")[0].n)
    endings.add(os.waitstatus_to_exitcode(os.wait()[1]))
print(endings)
""")
    assert ran.stdout == "{7}\n", ran.stderr


def test_a_harmless_signal_does_not_end_the_wait_for_a_pipe():
    os.mkfifo("pipe")
    before = signal.signal(signal.SIGUSR1, lambda *_: None)
    nudge = f"sleep 0.3; kill -USR1 {os.getpid()}"
    script = f"{nudge}; ({nudge}; echo '*3') >pipe"
    with subprocess.Popen(["sh", "-c", script]):
        assert grundy.value(file="pipe")[0].value == 3
    signal.signal(signal.SIGUSR1, before)


def test_running_out_of_memory_among_long_numbers_is_an_error():
    ran = run_python("""
import resource, grundy
held = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (held + 10**8,) * 2)
try:
    grundy.value(" + ".join(["*(10^99999)"] * 9000), threads=1, max_memory="8G")
except (MemoryError, grundy.LimitError):
    print("refused")
""")
    assert ran.stdout == "refused\n", ran.stderr
