"""Jobs that are cancelled or cannot run, and other processes beside the server."""

import json
import os
import subprocess
import sys
import time

import psutil
import pytest

from chaos import passage, planted
from dechaff.services.corpus.indexing import build_lock
from dechaff.services.jobs import jobs, registry
from dechaff.services.jobs.worker import run_job
from serving import Person, Served, command, eventually, query, survivors


@pytest.fixture
def admin(instance, make_corpus, tmp_path):
    make_corpus([text for _, text, _ in planted(3)])
    with Served(instance.folder, tmp_path / "log") as served:
        yield Person(instance, "ada", admin=True).at(served)
    assert not served.left_behind


def test_a_cancelled_job_that_is_stuck_frees_the_queue_and_a_broken_worker_says_so(instance, admin):
    with build_lock(instance, "c"):
        stuck = admin.submit("/corpora/c/settings/sizes", min_length=5)
        assert eventually(lambda: admin.get(f"/api/jobs/{stuck}")["state"] == "running")
        assert admin.send("DELETE", f"/api/jobs/{stuck}")[0] == 204
        refused = admin.start_import("other", [{"id": "a", "text": "one"}, {"id": "a", "text": "two"}])
        assert admin.ended(refused)["state"] == "failed"
    assert b"is given to two different texts" in admin.get(f"/import/{refused}")
    assert admin.ended(stuck)["state"] == "cancelled"
    assert [(corpus["name"], corpus["min_length"]) for corpus in admin.get("/api/corpora")] == [("c", 3)]

    with instance.db.write() as db:
        db.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    admin.served.kill_worker()
    assert "worker cannot run" in admin.ended(admin.submit("/corpora/c/settings/sizes", min_length=5))["message"]


def test_commands_work_beside_the_server_and_a_second_server_harms_nothing(instance, admin, tmp_path):
    (more := tmp_path / "more.jsonl").write_text(json.dumps({"id": "new", "text": f"{passage(0)} again"}))
    asked = [["import", "c", more], ["serve", "--port", 0]]
    importing, second = (subprocess.Popen(command(instance.folder, *each), stderr=subprocess.PIPE) for each in asked)
    statuses = []
    while importing.poll() is None or not statuses:
        statuses.append(admin.send("POST", "/api/corpora/c/labels", {"document": "d0", "labels": ["a"]})[0])
        time.sleep(0.05)
    assert not importing.communicate()[1].startswith(b"Error") and importing.returncode == 0
    assert b"Another dechaff server is using this instance" in second.communicate()[1] and second.returncode == 1
    assert statuses == [201] * query(instance.folder, "SELECT count(*) FROM decisions")[0][0]
    assert admin.send("POST", "/api/corpora/c/decisions", {"text": passage(0), "action": "noise"})[0] == 201
    assert admin.cleaned()["new"] == " again"
    assert admin.ended(admin.submit("/corpora/c/settings/sizes", min_length=5))["state"] == "done"


def ended_after(instance, monkeypatch, handler):
    monkeypatch.setitem(registry.JOBS, "train", handler)
    job = jobs.enqueue(instance, "train", "c", {}, None)
    run_job(instance, job)
    return jobs.get_job(instance, job.id)


def test_a_job_cancelled_too_late_to_stop_is_done(instance, monkeypatch):
    assert ended_after(instance, monkeypatch, lambda _, job, __: jobs.cancel(instance, job.id) or {}).state == "done"


@pytest.mark.parametrize(("error", "cause"), [(MemoryError(), "out of memory"), (KeyError("x"), "KeyError: 'x'")])
def test_an_unforeseen_failure_shows_its_cause(instance, monkeypatch, error, cause):
    def fail(*_):
        raise error

    assert cause in ended_after(instance, monkeypatch, fail).message


@pytest.mark.parametrize("share", [0.9, 1])
def test_a_job_killed_while_saving_does_not_claim_that_nothing_changed(instance, share):
    job = jobs.enqueue(instance, "import", "c", {}, None)
    jobs.advance(instance, job.id, state="running", progress=share)
    jobs.interrupt_running(instance)
    assert ("Nothing was changed" in jobs.get_job(instance, job.id).message) == (share < 1)


FITTING = """
import os, time
from dechaff.util import parallel

parallel.WORTH_A_PROCESS, parallel.cores, caller = 1e-9, lambda: 2, os.getpid()

def work(number):
    if os.getpid() != caller:
        print("busy", flush=True)
    time.sleep(600 if number else 0.01)

parallel.run_all(work, range(6), lambda done: None)
"""


def test_the_processes_of_a_fit_end_with_a_killed_parent():
    with psutil.Popen([sys.executable, "-c", FITTING], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        assert parent.stdout.readline().strip() == b"busy"
        children = parent.children(recursive=True)
        parent.kill()
        assert children and not survivors(children)


def test_commands_do_not_lean_on_the_systems_text_encoding(instance, tmp_path):
    (source := tmp_path / "a.csv").write_text("text\nраз два три дом\nраз два три дым\n", "utf-8")
    like_windows = os.environ | {"PYTHONIOENCODING": "cp1252", "PYTHONWARNDEFAULTENCODING": "1"}
    for arguments in (["import", "c", source, "--min-length", 3], ["queue", "c"]):
        done = subprocess.run(command(instance.folder, *arguments), capture_output=True, env=like_windows)
        assert done.returncode == 0 and b"EncodingWarning" not in done.stderr, done.stderr
    assert "раз два три" in done.stdout.decode()
