import os
import threading
import time

import pytest

from dechaff.util import parallel, threads


def test_short_work_starts_no_process():
    done = []
    assert parallel.run_all(lambda n: (n, os.getpid()), range(5), done.append) == [(n, os.getpid()) for n in range(5)]
    assert done == [1, 2, 3, 4, 5]


@pytest.fixture
def eager(monkeypatch):
    monkeypatch.setattr(parallel, "WORTH_A_PROCESS", 1e-9)
    monkeypatch.setattr(parallel, "cores", lambda: 2)


def wait_for(path):
    deadline = time.time() + 60
    while not path.exists() and time.time() < deadline:
        time.sleep(0.02)


def test_long_work_is_shared_and_comes_back_in_order(eager, tmp_path):
    caller, mark = os.getpid(), tmp_path / "shared"

    def work(number):
        if os.getpid() != caller:
            mark.touch()
        return number, os.getpid()

    numbers, processes = zip(*parallel.run_all(work, range(6), lambda done: done > 1 and wait_for(mark)), strict=True)
    assert numbers == tuple(range(6))
    assert len(set(processes)) == 2


def test_stopping_the_work_ends_its_processes(eager, tmp_path):
    caller, mark = os.getpid(), tmp_path / "process"

    def work(number):
        if os.getpid() != caller:
            mark.with_suffix(".new").write_text(str(os.getpid()))
            mark.with_suffix(".new").rename(mark)
            time.sleep(600)

    def stop(done):
        if done > 1:
            wait_for(mark)
            raise InterruptedError

    with pytest.raises(InterruptedError):
        parallel.run_all(work, range(6), stop)
    with pytest.raises(ProcessLookupError):
        os.kill(int(mark.read_text()), 0)


@pytest.mark.parametrize(("outer", "threads_each"), [(4, 1), (2, 2), (1, 4)])
def test_nested_work_shares_out_the_cores(monkeypatch, outer, threads_each):
    monkeypatch.setattr(threads, "cores", lambda: 4)

    def used(_):
        meeting = threading.Barrier(threads_each)
        return len(set(threads.in_threads(lambda _: (meeting.wait(20), threading.get_ident())[1], range(8))))

    assert list(threads.in_threads(used, range(4), most=outer)) == [threads_each] * 4
