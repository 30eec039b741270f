"""Threads, signals, pickles and forks."""

import multiprocessing
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import byway
import networkx as nx
import pytest
from helpers import contents, lattice

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and fork")


def copied(value):
    return pickle.loads(pickle.dumps(value))


def survey(net):
    """Small work and large, which take different ways to the threads."""
    trips = [(origin, 3, 1) for origin in range(4)]
    small = contents(lattice(3).info())
    return (
        small,
        net.route(0, 99),
        net.distances(0)["cost"].tolist(),
        contents(net.scan(trips, top=9)),
    )


def test_threads_share_a_network_and_their_number_changes_nothing():
    net = lattice(110)
    with ThreadPoolExecutor(4) as threads:
        answers = list(threads.map(survey, [net] * 4))
    byway.set_threads(1)
    try:
        assert answers == [survey(net)] * 4
    finally:
        byway.set_threads(None)


def test_a_long_scan_holds_up_neither_python_nor_other_queries():
    net, started, answered = lattice(300), threading.Event(), threading.Event()

    def progress(done, total):
        assert done < total == net.node_count
        started.set()
        if answered.is_set():
            raise StopIteration

    with ThreadPoolExecutor(1) as threads:
        scan = threads.submit(net.scan, progress=progress)
        assert started.wait(60)
        assert net.distances(0).summary == {"reached": 90_000}
        answered.set()
        assert isinstance(scan.exception(60), StopIteration)


def test_progress_ends_at_the_total():
    reports = []
    lattice(5).scan(progress=lambda *steps: reports.append(steps))
    assert reports[-1] == (25, 25)


@posix
def test_ctrl_c_stops_a_scan_and_leaves_the_network_usable():
    net = lattice(300)
    timer = threading.Timer(0.2, signal.pthread_kill, [threading.get_ident(), signal.SIGINT])
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        net.scan()
    signal.signal(signal.SIGINT, previous)
    assert net.farthest(0).summary["unreachable"] == 0


@posix
def test_ctrl_c_stops_the_command(tmp_path):
    lattice(300).links().save(tmp_path / "city.csv")
    line = [Path(sys.executable).with_name("byway"), "scan", tmp_path / "city.csv"]
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as running:
        signal.signal(signal.SIGINT, previous)
        assert "90000 nodes" in running.stderr.readline()
        running.send_signal(signal.SIGINT)
        assert running.wait(60) == -signal.SIGINT


@posix
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_fork_after_threads_have_started_does_not_hang():
    net = lattice(110)
    expected = survey(net)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(survey, [net, net]).get(120) == [expected] * 2


def test_a_pickled_network_keeps_its_closures_zones_and_map(town):
    net = town.with_no_through(["Harbour", "Mill"]).without(links=[3], nodes=["Market"])
    copy = copied(net)
    assert (copy.route("Market", "Market"), copy.zones()) == (None, ["Harbour", "Mill"])
    net.scan().save("first.html")
    copy.scan().save("second.html")
    copied(net.scan()).save("third.html")
    assert len({Path(f"{name}.html").read_bytes() for name in ["first", "second", "third"]}) == 1
    with pytest.raises(byway.InputError, match="is an input"):
        copied(copy.scan("trips.csv")).save("trips.csv")


def test_pickles_keep_grids_signs_and_users_ids(tmp_path):
    (tmp_path / "room.map").write_text("type octile\nheight 2\nwidth 3\nmap\n...\n...\n")
    graph = nx.MultiDiGraph([((1, 2), "x", {"weight": -0.5}), ("x", 3, {"weight": 1e30})])
    for net, ends in [
        (byway.read(tmp_path / "room.map"), ["0,0", "2,1"]),
        (byway.Network.from_networkx(graph), [(1, 2), 3]),
    ]:
        assert copied(net).route(*ends) == copied(net.route(*ends)) == net.route(*ends)
        assert contents(copied(net).info()) == contents(net.info())
        assert contents(copied(net.detours(*ends))) == contents(net.detours(*ends))


def test_a_pickle_from_another_version_is_refused():
    version = byway.__version__.encode()
    data = pickle.dumps(lattice(2)).replace(version, b"9" * len(version))
    with pytest.raises(byway.InputError, match="reads only its own"):
        pickle.loads(data)


def test_errors_survive_pickling():
    error = copied(byway.NegativeCycleError("a cycle", [1, 1], [2]))
    assert (str(error), error.nodes, error.links) == ("a cycle", [1, 1], [2])
