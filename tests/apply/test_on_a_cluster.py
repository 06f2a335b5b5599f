"""A real scheduler, and two worker processes on loopback."""

import gzip
import json
import socket
import subprocess
import sys

import pytest

from dechaff import cluster
from dechaff.apply import plan
from dechaff.apply.checkpoints import Checkpoints
from dechaff.cluster.tasks import ClusterError, run
from dechaff.errors import InputError
from dechaff.services.apply import apply_rules
from dechaff.services.overlap.files import check_files
from dechaff.services.training.runs import train
from records import records
from sharded import contents, one_pass, write_lines, write_rules, write_shards
from training_data import random_texts

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def machines():
    settings = {"host": "127.0.0.1", "scheduler_port": 0, "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=0, scheduler_kwargs={"dashboard": False}, **settings) as local:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", local.scheduler_address, "--nthreads", "1"]
        command += ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard", "--no-nanny"]
        workers = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            local.wait_for_workers(2, timeout=60)
            yield local.scheduler_address, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_workers_remove_only_the_address_that_a_rule_names(machines, cli, tmp_path):
    rules = write_rules(tmp_path / "rules.json", [("remove", "http://a.example")])
    for site in "ab":
        write_lines(tmp_path / "in" / f"{site}.jsonl", [{"text": f"see http://{site}.example"}])
    cli("apply", rules, tmp_path / "in", out := tmp_path / "out.jsonl", "--scheduler", machines[0])
    assert json.loads(out.read_text())["text"] == "see http://b.example"


def test_workers_give_records_back_as_imported(machines, cli, tmp_path):
    rules, rows = write_rules(tmp_path / "rules.json"), records("tools", footer=" Sent from my phone")
    write_lines(tmp_path / "in" / "a.jsonl", rows[:12])
    (tmp_path / "in" / "b.json").write_text(json.dumps(rows[12:]))
    cli("apply", rules, tmp_path / "in", out := tmp_path / "out.json", "--as-imported", "--scheduler", machines[0])
    assert json.loads(out.read_text()) == records("tools", footer=" ")


def test_the_command_cleans_a_folder_of_shards(machines, cli, tmp_path):
    rules, folder = write_rules(tmp_path / "rules.json"), write_shards(tmp_path / "in", 5)
    done = cli("apply", rules, folder, tmp_path / "out", "--scheduler", machines[0], "--json")
    alone = apply_rules(rules, [folder], tmp_path / "alone")
    assert json.loads(done.stdout)["rules"] == [vars(effect) for effect in alone.rules]
    assert contents(tmp_path / "out") == contents(tmp_path / "alone") != {}


def test_workers_find_the_overlap_that_one_machine_does(machines, tmp_path, monkeypatch):
    monkeypatch.setattr(plan, "PIECE_BYTES", 300)
    texts = [" ".join(f"w{n}x{at}" for at in range(12)) for n in range(40)]
    write_lines(tmp_path / "in" / "a.jsonl", [{"text": text} for text in texts[:20]])
    (tmp_path / "in" / "b.csv.gz").write_bytes(gzip.compress("\n".join(["text", *texts[10:30]]).encode()))
    write_lines(test := tmp_path / "test.jsonl", [{"text": text} for text in texts[15:]])
    with cluster.on_cluster(machines[0]):
        shared = check_files(tmp_path / "in", test, tmp_path / "out.csv")
    assert shared == check_files(tmp_path / "in", test) and len(shared.found) == 15
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in", "out.csv", "test.jsonl"]


def test_refusals_come_back_from_workers(machines, tmp_path, monkeypatch):
    (tmp_path / "in.csv").write_text("a,b\none two three,four five six\nseven eight nine,ten eleven twelve\n")
    with cluster.on_cluster(machines[0]):
        with pytest.raises(InputError, match="--text-column"):
            apply_rules(write_rules(tmp_path / "rules.json"), [tmp_path / "in.csv"], tmp_path / "out.jsonl")
        for sizes in ([], [(str(tmp_path / "absent"), None)]):
            with pytest.raises(ClusterError, match="storage that they all share"):
                cluster.current().run_all(Checkpoints(tmp_path, "another machine's").check_shared, [sizes], print)
    monkeypatch.setattr("dechaff.cluster.connection.own_version", lambda: "99")
    with pytest.raises(ClusterError, match=r"worker .* has dechaff 99"), cluster.on_cluster(machines[0]):
        pass
    with pytest.raises(ClusterError, match="has dechaff 99"):
        run(len, list, "99")


@pytest.mark.parametrize("model", ["default", "thesis"])
def test_training_gives_the_same_report(machines, instance, make_corpus, model, monkeypatch):
    monkeypatch.setattr("dechaff.util.cache.MAX_BYTES", 0)
    make_corpus(random_texts(24, words=50), ["ab"[at % 2] for at in range(24)])
    with cluster.on_cluster(machines[0]):
        spread = train(instance, "c", model=model).report
        loaded = cluster.current().on_each_worker(lambda: "dechaff.learn.evaluation.fold_fit" in sys.modules)
    assert any(loaded.values())
    assert spread.conditions == train(instance, "c", model=model).report.conditions


@pytest.mark.parametrize(("package", "theirs"), [("distributed", "2025.1.0"), ("python", "3.9.1.final.0")])
def test_a_scheduler_of_another_release_is_named(machines, monkeypatch, package, theirs):
    reports = distributed.Client.get_versions

    def other(client):
        found = reports(client)
        found["scheduler"]["packages"][package] = theirs
        return found

    monkeypatch.setattr(distributed.Client, "get_versions", other)
    named = r"The scheduler has (Dask 2025\.1\.0|Python 3\.9), and"
    with pytest.raises(ClusterError, match=named), cluster.on_cluster(machines[0]):
        pass


def test_a_scheduler_that_speaks_otherwise_is_told_plainly(machines, monkeypatch):
    monkeypatch.setattr(distributed.Client, "wait_for_workers", lambda client: None)
    with pytest.raises(ClusterError, match=r"not understood .* Install Dask"), cluster.on_cluster(machines[0]):
        pass


def test_an_old_or_broken_dask_here_is_told_plainly(machines, monkeypatch):
    monkeypatch.setattr("dechaff.cluster.connection.version", lambda _: "2.30.1")
    with pytest.raises(InputError, match=r"needs Dask 2025\.1 or later"), cluster.on_cluster(machines[0]):
        pass
    monkeypatch.setitem(sys.modules, "dechaff.cluster.connection", None)
    with pytest.raises(InputError, match="cannot be used"), cluster.on_cluster(machines[0]):
        pass


def test_a_worker_killed_in_mid_run_changes_nothing(machines, tmp_path, monkeypatch):
    address, workers = machines
    monkeypatch.setattr(plan, "PIECE_BYTES", 10_000)
    rules, path = write_rules(tmp_path / "rules.json"), write_shards(tmp_path / "in", 1, rows=4000) / "0.jsonl"

    def kill(share, message):
        if message == "Cleaning" and share > 0.3:
            workers[0].kill()

    with cluster.on_cluster(address):
        done = apply_rules(rules, [path], tmp_path / "out.jsonl", progress=kill)
    data, tally, _ = one_pass(rules, path, tmp_path / "alone.jsonl")
    assert workers[0].wait(5) != 0 and done.parts > 30
    assert ((tmp_path / "out.jsonl").read_bytes(), done.characters_cut) == (data, tally["characters_cut"])
    assert list(tmp_path.glob(".*")) == []


def test_no_scheduler_and_no_extra_are_told_plainly(monkeypatch):
    monkeypatch.setattr("dechaff.cluster.connection.CONNECT_SECONDS", 0.2)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unheard.getsockname()[1]}"
        with pytest.raises(ClusterError, match="No Dask scheduler answers"), cluster.on_cluster(address):
            pass
        monkeypatch.setattr(cluster, "find_spec", lambda _: None)
        with pytest.raises(InputError, match=r"pip install '\.\[cluster\]'"), cluster.on_cluster(address):
            pass
