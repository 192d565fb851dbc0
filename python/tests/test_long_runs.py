"""The GIL, progress, Ctrl-C, checkpoints and native code."""

import contextlib
import multiprocessing
import os
import pty
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import dicesim
from dicesim import dice, snake

ENDLESS = {"size": [20, 30], "games": 10**15, "seed": 1}


def interrupt_once_under_way():
    """A progress function. That it is called at all shows that the run has released the GIL."""
    sent = []

    def on_progress(progress):
        if progress.games > 0 and not sent:
            sent.append(threading.Timer(0.01, os.kill, (os.getpid(), signal.SIGINT)))
            sent[0].start()

    return on_progress


@pytest.fixture(autouse=True)
def ctrl_c_as_usual():
    """A shell starts a background job with SIGINT ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_ctrl_c_gives_the_games_so_far():
    part = snake.sweep(**ENDLESS, progress=interrupt_once_under_way())
    assert not part.complete
    assert part.notes == ["stopped, so the results are incomplete"]
    assert "INCOMPLETE" in repr(part)
    assert "INCOMPLETE" in part._repr_html_()
    assert not part.to_pandas()["complete"].any()
    assert part[0].histogram == snake.analyze(size=20, games=part[0].games, seed=1).histogram


def test_a_stopped_run_resumes_and_replaces_no_file():
    part = snake.sweep(**ENDLESS, checkpoint="run.json", progress=interrupt_once_under_way())
    games = max(row.games for row in part) + 1000
    whole = snake.sweep(size=[20, 30], games=games, checkpoint="run.json")
    assert whole.notes[0].startswith("resuming")
    assert whole.render("json") == snake.sweep(size=[20, 30], games=games, seed=1).render("json")

    whole.save("a.json")
    part.save("a.json")
    part.save("b.json")
    assert dicesim.load("a.json").complete
    assert Path("a.json.partial").read_text() == Path("b.json").read_text() == part.render("json")


def test_a_save_loses_no_games_of_another_experiment():
    part = snake.sweep(**ENDLESS, checkpoint="run.json", progress=interrupt_once_under_way())
    saved = Path("run.json").read_bytes()
    dice.solve("d6").save("run.json")
    assert Path("run.json.partial").read_bytes() == saved

    Path("run.svg").symlink_to("run.json.partial")
    dice.solve("d6").plot().save("run.svg")
    assert any(file.read_bytes() == saved for file in Path().iterdir())
    assert not part.complete


def test_an_error_in_the_progress_function_stops_the_run():
    with pytest.raises(ZeroDivisionError):
        snake.sweep(**ENDLESS, progress=lambda _: 1 / 0)
    for thread in threading.enumerate():
        if thread.name == "dicesim":
            thread.join(30)
            assert not thread.is_alive()


def test_progress_ends_with_all_the_games():
    seen = []
    dice.analyze("2d6", games=12345, progress=seen.append)
    assert (seen[-1].games, seen[-1].fraction) == (12345, 1)


@pytest.mark.parametrize("on_a_terminal", [True, False], ids=["terminal", "log"])
def test_progress_is_shown(on_a_terminal):
    code = f"import dicesim; print(dicesim.snake.sweep(**{ENDLESS}, progress={{}}).complete)"
    reader, writer = pty.openpty() if on_a_terminal else os.pipe()
    command = [sys.executable, "-c", code.replace("{}", "None" if on_a_terminal else "True")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=writer) as child:
        os.close(writer)
        try:
            shown = b""
            while b" left" not in shown:
                shown += (piece := os.read(reader, 1000))
                assert piece, shown
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=60)[0] == b"False\n"
        finally:
            child.kill()
            os.close(reader)
    assert shown.startswith(b"\r[" if on_a_terminal else b"progress:")


def mean_of(size):
    return snake.analyze(size=size, games=10**5, seed=1).mean


def test_threads_may_run_at_once():
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(mean_of, range(10, 18))) == [mean_of(n) for n in range(10, 18)]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_may_run():
    wanted = [mean_of(10), mean_of(11)]
    with contextlib.closing(multiprocessing.get_context("fork").Pool(2)) as processes:
        assert processes.map_async(mean_of, [10, 11]).get(60) == wanted


def test_only_a_long_run_of_a_large_script_loads_llvm():
    code = """
from pathlib import Path
from dicesim import script

def ludo(games, kernel="auto"):
    result = script.analyze("ludo", games=games, seed=1, exact=False, kernel=kernel)
    print("libLLVM" in Path("/proc/self/maps").read_text())
    return result

ludo(10)
print(ludo(30_000, "reference") == ludo(30_000))
"""
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert ended.stdout.split() == ["False", "False", "True", "True"]
