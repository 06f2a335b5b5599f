"""A real server to be mistreated, and a client of it. Only processes that descend from it are ever killed."""

import http.client
import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from urllib.parse import urlencode

import psutil

from dechaff.services.accounts import users

PATIENCE = 120
ENDED = ("done", "failed", "cancelled")


def eventually(look, seconds=PATIENCE):
    """Return the first true thing that `look` gives, or the last."""
    deadline = time.monotonic() + seconds
    while not (seen := look()) and time.monotonic() < deadline:
        time.sleep(0.03)
    return seen


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def survivors(processes):
    """Count those that do not end by themselves, and end them."""
    eventually(lambda: not any(map(is_alive, processes)), 20)
    left = list(filter(is_alive, processes))
    for process in left:
        process.kill()
    return len(left)


def flip(path, at):
    with path.open("r+b") as file:
        file.seek(at)
        byte = file.read(1)[0]
        file.seek(at)
        file.write(bytes([byte ^ 1]))


def query(folder, sql, *values):
    """Connect only for a moment: an open connection would spare a restarted server its recovery."""
    with closing(sqlite3.connect(folder / "dechaff.db", timeout=PATIENCE)) as db:
        return db.execute(sql, values).fetchall()


def command(folder, *arguments):
    return [sys.executable, "-m", "dechaff", "--instance", str(folder), *map(str, arguments)]


class Served:
    """`dechaff serve` on a folder, with its log in the file `log`."""

    def __init__(self, folder, log):
        self.folder, self.log = folder, log

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.left_behind = self.kill()

    def start(self):
        with self.log.open("ab") as log:
            serve = command(self.folder, "serve", "--port", 0, "--json")
            self.process = psutil.Popen(serve, stdout=subprocess.PIPE, stderr=log)
        line = self.process.stdout.readline()
        assert line, self.log.read_text("utf-8")
        self.port = int(json.loads(line)["url"].rpartition(":")[2])

    def kill(self):
        """Kill the server alone. Return how many of its descendants stayed."""
        if self.process.poll() is not None:
            return 0
        descendants = self.process.children(recursive=True)
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
        return survivors(descendants)

    def worker(self):
        def find():
            with suppress(psutil.NoSuchProcess):
                return [child for child in self.process.children() if "spawn_main" in " ".join(child.cmdline())]

        return eventually(find)[0]

    def kill_worker(self):
        worker = self.worker()
        descendants = worker.children(recursive=True)
        worker.kill()
        return survivors([worker, *descendants])


class Person:
    def __init__(self, instance, name, admin=False):
        self.token = users.new_token(instance, users.add_user(instance, name, admin))
        self.served = None

    def at(self, served):
        self.served = served
        return self

    def send(self, method, path, body=None, kind="application/json"):
        """Return the status, and the answer's JSON or else its bytes."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        with closing(http.client.HTTPConnection("127.0.0.1", self.served.port, timeout=PATIENCE)) as connection:
            connection.request(method, path, data, {"Authorization": f"Bearer {self.token}", "Content-Type": kind})
            answer = connection.getresponse()
            content = answer.read()
        is_json = content and answer.getheader("Content-Type") == "application/json"
        return answer.status, json.loads(content) if is_json else content

    def get(self, path):
        status, answer = self.send("GET", path)
        assert status == 200, answer
        return answer

    def submit(self, path, **fields):
        """Send a form that starts a job, and return the job's number."""
        status, answer = self.send("POST", path, urlencode(fields).encode(), "application/x-www-form-urlencoded")
        assert status == 303, answer
        return query(self.served.folder, "SELECT max(id) FROM jobs WHERE kind != 'ask'")[0][0]

    def upload(self, rows):
        """Return the upload's addresses, and the answer to sending its file."""
        links = self.send("POST", "/import/uploads", {})[1]
        part = '--edge\r\nContent-Disposition: form-data; name="{}"{}\r\n\r\n{}\r\n'.format
        lines = "".join(json.dumps(row) + "\n" for row in rows)
        body = part("names", "", '["rows.jsonl"]') + part("files", '; filename="f"', lines) + "--edge--\r\n"
        return links, self.send("POST", links["files"], body.encode(), "multipart/form-data; boundary=edge")

    def start_import(self, corpus, rows):
        links, sent = self.upload(rows)
        assert sent[0] == 204, sent
        return int(self.send("POST", links["start"], {"corpus": corpus})[1]["job"].rpartition("/")[2])

    def ended(self, job):
        """Return a job once it has ended, or None if it does not."""
        return eventually(lambda: (now := self.get(f"/api/jobs/{job}"))["state"] in ENDED and now) or None

    def cleaned(self, corpus="c"):
        lines = self.get(f"/corpora/{corpus}/export.jsonl").splitlines()
        return {row["id"]: row["text"] for row in map(json.loads, lines)}
