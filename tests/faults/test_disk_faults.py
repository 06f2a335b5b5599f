"""A full disk and a read-only folder, under the real server and commands."""

import errno
import os
import random
import shutil
import subprocess
import tempfile
from contextlib import suppress
from zipfile import ZipFile

import pytest

from chaos import passage, planted, prose
from dechaff.formats.document import Document
from dechaff.formats.writing import FORMATS, write_documents
from dechaff.services.corpus.corpora import Settings
from dechaff.services.corpus.importing import import_documents, import_files
from dechaff.services.instance import Instance
from dechaff.services.review.decisions import decide
from helpers import cleaned
from serving import Person, Served, command, query


class Disk:
    def __init__(self, folder):
        self.folder, self.filler = folder, folder / "filler"

    def fill(self, leaving=0):
        with self.filler.open("ab", buffering=0) as file:
            with suppress(OSError):
                while True:
                    file.write(bytes(1 << 16))
            file.truncate(file.tell() - leaving)

    def free(self):
        self.filler.unlink()


@pytest.fixture
def disk(tmp_path):
    (folder := tmp_path / "disk").mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=24m", "tmpfs", folder]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("only root can mount a small disk, and only on Linux")
    yield Disk(folder)
    subprocess.run(["umount", "--lazy", folder], check=True)


def test_a_full_disk_refuses_plainly_and_work_goes_on_once_there_is_room(disk, tmp_path):
    instance, rows = Instance(disk.folder / "instance"), prose(random.Random(0), "more", 1000)
    import_documents(instance, "c", lambda *_: [Document(*row[:2]) for row in planted(10)], Settings(min_length=4))
    admin = Person(instance, "ada", admin=True)
    instance.db.close()

    def cut(number):
        return admin.send("POST", "/api/corpora/c/decisions", {"text": passage(number), "action": "noise"})

    def says_full(status, answer):
        return status == 503 and "disk is full" in answer["error"]

    with Served(instance.folder, tmp_path / "log") as served:
        assert admin.at(served) and cut(0)[0] == 201
        before = admin.cleaned()
        # The import runs out of room at one stage after another.
        for room in (200_000, 1_500_000):
            links, _ = admin.upload(rows)
            disk.fill(room)
            job = admin.send("POST", links["start"], {"corpus": "c"})[1]["job"].rpartition("/")[2]
            assert "disk is full" in admin.ended(job)["message"]
            disk.free()
            assert admin.cleaned() == before

        disk.fill()
        # The database's log has some room of its own, which goes first.
        labels = ({"document": "x0", "labels": ["a"]} for _ in range(2000))
        refusal = next(sent for body in labels if (sent := admin.send("POST", "/api/corpora/c/labels", body))[0] > 201)
        assert says_full(*refusal) and says_full(*cut(1))
        assert admin.cleaned() == before
        for format in ("csv", "xlsx", "parquet", "zip"):
            assert says_full(*admin.send("GET", f"/corpora/c/export.{format}")), format
        assert says_full(*admin.upload(rows[:5])[1])
        assert says_full(*admin.upload(rows)[1])
        done = subprocess.run(command(instance.folder, "backup", disk.folder / "b.zip"), capture_output=True, text=True)
        assert done.stderr.startswith("Error: ") and "full" in done.stderr

        # A worker that dies now must not leave its job running, nor the server without a worker.
        served.kill_worker()
        served.worker()
        disk.free()
        assert cut(1)[0] == 201
        assert admin.ended(admin.start_import("c", rows))["state"] == "done"
        assert len(admin.cleaned()) == 1020
    assert query(instance.folder, "PRAGMA integrity_check") == [("ok",)]
    assert "Traceback" not in served.log.read_text("utf-8")


def test_a_read_only_instance_is_refused_plainly_and_left_whole(instance, make_corpus):
    decide(
        instance, make_corpus(["x all rights reserved", "y all rights reserved"]), "noise", text="all rights reserved"
    )
    instance.db.close()
    if os.name != "posix" or (os.getuid() == 0 and not shutil.which("setpriv")):
        pytest.skip("permissions cannot be made to hold here")
    # Root ignores permissions unless it gives up that right.
    plain = ["setpriv", "--bounding-set=-dac_override"] if os.getuid() == 0 else []
    paths = [instance.folder, *instance.folder.rglob("*")]
    for path in paths:
        path.chmod(0o500)
    try:
        for arguments in (["serve", "--port", 0], ["status", "c"]):
            done = subprocess.run(
                [*plain, *command(instance.folder, *arguments)], capture_output=True, text=True, timeout=60
            )
            assert (done.returncode, done.stderr.count("\n")) == (1, 1)
            assert str(instance.folder) in done.stderr and "permissions" in done.stderr
    finally:
        for path in paths:
            path.chmod(0o700)
    assert cleaned(Instance(instance.folder)) == {"d0": "x ", "d1": "y "}


@pytest.mark.parametrize("format", FORMATS)
def test_an_export_that_runs_out_of_room_at_any_stage_says_so_and_leaves_nothing(disk, format):
    documents = [Document(**row) for row in prose(random.Random(0), "d", 30)]
    for room in range(0, 1 << 20, 8192):
        disk.fill(room)
        try:
            write_documents(documents, disk.folder / f"out.{format}")
            return
        except OSError as error:
            assert error.errno == errno.ENOSPC
        assert list(disk.folder.iterdir()) == [disk.filler]
    pytest.fail("the export never fitted")


def test_an_archive_with_no_room_to_unpack_is_not_called_damaged(disk, instance, tmp_path, monkeypatch):
    with ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.txt", "word " * 10_000)
    monkeypatch.setattr(tempfile, "tempdir", str(disk.folder))
    disk.fill()
    with pytest.raises(OSError, match="No space"):
        import_files(instance, "c", [tmp_path / "a.zip"])
