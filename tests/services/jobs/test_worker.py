import os
import random
import time
from threading import Event

import pytest

from dechaff.services.jobs import jobs, priority
from dechaff.services.review.decisions import decide
from dechaff.services.training import runs
from dechaff.services.training.runs import train


def wait_for(instance, job, *states):
    deadline = time.monotonic() + 90
    while (now := jobs.get_job(instance, job.id)).state not in states:
        assert time.monotonic() < deadline, now
        time.sleep(0.01)
    return now


def test_a_run_cut_short_by_a_killed_server_shows_as_interrupted(instance, make_corpus, server):
    rng = random.Random(0)
    make_corpus([" ".join(f"w{rng.randrange(500)}" for _ in range(40)) for _ in range(200)], ["a", "b"] * 100)
    earlier = train(instance, "c")
    job = runs.start(instance, "c", model="default", user_id=None)
    assert runs.start(instance, "c", model="default", user_id=None).id == job.id
    wait_for(instance, job, "running")
    server.stop()
    server.start()
    assert "Interrupted" in wait_for(instance, job, "failed").message
    assert b"<html" in runs.render(runs.get_run(instance, "c", earlier.id), "html")
    assert (
        wait_for(instance, runs.start(instance, "c", model="default", user_id=None), "done", "failed").state == "done"
    )


def test_a_refused_job_shows_its_cause(instance, make_corpus, server):
    make_corpus(["one label", "and the same"], ["a", "a"])
    assert "label" in wait_for(instance, jobs.enqueue(instance, "train", "c", {}, None), "failed").message


@pytest.mark.skipif(not hasattr(os, "nice"), reason="priorities are left alone on Windows")
def test_a_job_gives_way_to_a_team_and_the_worker_then_retires(instance, make_corpus, monkeypatch):
    make_corpus([f"one two three w{letter}" for letter in "abcdefghi"])
    given, ended = [], Event()
    monkeypatch.setattr(os, "setpriority", lambda _, __, value: given.append(value - os.nice(0)))
    monkeypatch.setattr(priority, "BUSY_SECONDS", 600)
    own, letters = priority.Priority(instance), iter("abcdefghi")

    def cut():
        assert set(given) == {priority.USUAL}
        decide(instance, "c", "noise", text=f"w{next(letters)}")

    def job(*steps):
        steps = iter([*steps, ended.set])
        ended.clear()
        monkeypatch.setattr(ended, "wait", lambda _: next(steps)())
        own.follow(ended)

    job(*[cut] * 7)
    cut()
    job()  # The team has stopped, and may be waiting for this very job.
    job(cut)
    assert given[-1] == priority.BESIDE_A_TEAM and not own.is_outdated()
    monkeypatch.setattr(priority, "BUSY_SECONDS", 0)
    assert own.is_outdated()
