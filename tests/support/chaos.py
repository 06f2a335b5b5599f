"""Eight simulated annotators work while the server or its worker is killed. Then what is stored is compared with what
they were told. The seed fixes the choices, but not the timing."""

import http.client
import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from dechaff.formats.document import Document
from dechaff.services.corpus.corpora import Settings
from dechaff.services.corpus.importing import import_documents
from dechaff.services.instance import Instance
from serving import ENDED, PATIENCE, Person, Served, eventually, flip, query

ANNOTATORS = 8
API = "/api/corpora/c"
LABELLED = 200
ROUNDS = [
    *((work, victim) for work in ("import", "extend", "resize", "retrain") for victim in ("server", "worker")),
    ("repair", "server"),
]
HARMS = (
    "lost",
    "doubled",
    "never sent",
    "wrongly cleaned documents",
    "half imports",
    "jobs that misreport",
    "jobs that never ended",
    "processes left behind",
    "leftovers on disk",
    "faults in the database",
    "tracebacks in the log",
)


def word(number):
    return "".join("bcdfghjklm"[int(digit)] for digit in str(number))


def passage(number):
    return " ".join(vowel + word(number) for vowel in "aeiouy")


def planted(items):
    """Two documents for each passage, as id, text and the passage."""
    pairs = ((number, side) for number in range(items) for side in "xz")
    return [(f"{side}{n}", f"{side}{word(n)} {passage(n)} {word(n)}{side}", passage(n)) for n, side in pairs]


def prose(rng, name, documents):
    words = [f"v{word(number)}" for number in range(20_000)]
    return [{"id": f"{name}-{n}", "text": " ".join(rng.choices(words, k=200))} for n in range(documents)]


class Annotator:
    """Sends a request again, with the same key, until it is answered, as the pages do."""

    def __init__(self, person, seed, items, asks_model):
        self.person, self.rng, self.items, self.asks_model = person, random.Random(seed), items, asks_model
        self.name, self.counts = seed, Counter()
        self.made = {}
        """By key: the acknowledged decision's id, whether it stands, and the passage that it cuts."""

    def work(self, stopping, pause):
        while not stopping.wait(self.rng.uniform(0, 2 * pause)):
            self.rng.choices([self.decide, self.label, self.undo], [6, 3, 1])[0]()

    def send(self, method, path, body=None):
        deadline, again = time.monotonic() + PATIENCE, False
        while True:
            try:
                status, answer = self.person.send(method, API + path, body)
            except (ConnectionError, http.client.HTTPException):
                assert time.monotonic() < deadline
                again = True
                time.sleep(0.1)
            else:
                assert status < 300 or status == 409, (path, status, answer)
                self.counts.update({"requests answered": 1, "requests sent again": again})
                return status, answer

    def store(self, path, body, what, cuts=None):
        key = f"{self.name}-{self.counts['requests answered']}"
        status, answer = self.send("POST", path, body | {"key": key})
        if status != 409:
            self.made[key] = {"id": answer["id"], "stands": True, "cuts": cuts}
            self.counts.update({f"{what} acknowledged": 1, "stored before a kill cut off the answer": status == 200})

    def decide(self):
        status, item = self.send("POST", "/next", {"order": "longest"})
        if status == 200:
            action = self.rng.choice(["noise", "relevant"])
            cuts = item["text"] if action == "noise" else None
            self.store("/decisions", {"item": item["id"], "action": action}, "decisions", cuts)

    def label(self):
        body = {"document": f"x{self.rng.randrange(self.items)}"}
        if self.asks_model and (asked := self.send("POST", "/labels/next", {}))[0] == 200:
            body = {"document": asked[1]["id"], "asked": asked[1]["asked"]}
        self.store("/labels", body | {"labels": [self.rng.choice("pq")]}, "labels")

    def undo(self):
        if standing := [made for made in self.made.values() if made["stands"]]:
            made = self.rng.choice(standing)
            assert self.send("DELETE", f"/decisions/{made['id']}")[0] == 204
            made["stands"] = False
            self.counts["undos acknowledged"] += 1


class Ordeal:
    """`items` passages to decide on, imports of `batch` documents, and a mean `pause` between one person's actions."""

    def __init__(self, scratch, seed, *, items, batch, pause, asks_model=False):
        self.folder, self.rng, self.batch, self.pause = scratch / "instance", random.Random(seed), batch, pause
        self.served, self.counts = Served(self.folder, scratch / "log"), Counter(dict.fromkeys(HARMS, 0))
        self.planted, self.sizes = planted(items), {"c": 2 * items}
        instance = Instance(self.folder)
        labels = (["p", "p", "q", "q"] * (LABELLED // 4) + [None] * 2 * items)[: 2 * items]
        documents = [Document(*row[:2], label) for row, label in zip(self.planted, labels, strict=True)]
        import_documents(instance, "c", lambda *_: documents, Settings(min_length=4))
        self.admin = Person(instance, "admin", admin=True).at(self.served)
        people = {n: Person(instance, f"simulated {n}").at(self.served) for n in range(ANNOTATORS)}
        self.annotators = [Annotator(person, f"{seed}-{n}", items, asks_model) for n, person in people.items()]
        instance.db.close()

    def run(self, rounds):
        """Return the counts of what happened. Each of `HARMS` should be 0."""
        stopping = Event()
        with self.served, ThreadPoolExecutor(ANNOTATORS) as pool:
            working = [pool.submit(annotator.work, stopping, self.pause) for annotator in self.annotators]
            try:
                for number, (work, victim) in enumerate(rounds):
                    getattr(self, f"_{work}")(f"n{number}", victim)
            finally:
                stopping.set()
            for annotator in working:
                annotator.result()
            self._audit_decisions()
            self._audit_instance()
        self.counts["processes left behind"] += self.served.left_behind
        for annotator in self.annotators:
            self.counts.update(annotator.counts)
        return self.counts

    def _kill(self, victim):
        self.counts[f"kills of the {victim}"] += 1
        self.counts["processes left behind"] += self.served.kill() if victim == "server" else self.served.kill_worker()

    def _interrupt(self, job, victim, has_happened):
        """Kill at a random stage of a job, and check that its last word is true."""
        stage = max(0, self.rng.uniform(-0.3, 1))

        def reached():
            now = self.admin.get(f"/api/jobs/{job}")
            return now["state"] in ENDED or (now["state"] == "running" and now["share"] >= stage)

        eventually(reached)
        time.sleep(self.rng.uniform(0, 0.1))
        self._kill(victim)
        if victim == "server":
            self.served.start()
        if not (ended := self.admin.ended(job)):
            self.counts["jobs that never ended"] += 1
            return
        happened, message = has_happened(), ended["message"]
        self.counts["jobs done first" if ended["state"] == "done" else "jobs interrupted"] += 1
        if ended["state"] == "done":
            truthful = happened
        else:
            truthful = message.startswith("Interrupted") and not (happened and "Nothing was changed" in message)
        self.counts["jobs that misreport"] += not truthful

    def _corpora(self):
        return {corpus["name"]: corpus for corpus in self.admin.get("/api/corpora")}

    def _import(self, name, victim, corpus=None):
        corpus = corpus or name

        def has_happened():
            before = self.sizes.get(corpus, 0)
            if size := self._corpora().get(corpus, {}).get("documents", 0):
                self.sizes[corpus] = size
            self.counts["half imports"] += size not in (before, before + self.batch)
            return size > before

        self._interrupt(self.admin.start_import(corpus, prose(self.rng, name, self.batch)), victim, has_happened)

    def _extend(self, name, victim):
        self._import(name, victim, "c")

    def _resize(self, _, victim):
        wanted = 9 - self._corpora()["c"]["min_length"]
        job = self.admin.submit("/corpora/c/settings/sizes", min_length=wanted)
        self._interrupt(job, victim, lambda: self._corpora()["c"]["min_length"] == wanted)

    def _retrain(self, _, victim):
        def runs():
            return query(self.folder, "SELECT count(*) FROM runs")[0][0]

        before = runs()
        self._interrupt(self.admin.submit("/corpora/c/reports"), victim, lambda: runs() > before)

    def _repair(self, _, victim):
        """Damage the index, and kill the server that is building it again."""
        self._kill(victim)
        ((corpus, build),) = query(self.folder, "SELECT id, generation FROM corpora WHERE name = 'c'")
        builds = self.folder / "index" / str(corpus)
        path = self.rng.choice([own for own in sorted((builds / str(build)).glob("*.*")) if own.stat().st_size])
        flip(path, self.rng.randrange(path.stat().st_size))
        self.counts["index files damaged"] += 1
        self.served.start()
        assert eventually((builds / str(build + 1)).exists)
        time.sleep(self.rng.uniform(0, 0.2))
        self._kill(victim)
        self.served.start()

    def _audit_decisions(self):
        made = {key: one for annotator in self.annotators for key, one in annotator.made.items()}
        state = "SELECT state FROM decision_events WHERE decision_id = decisions.id ORDER BY id DESC LIMIT 1"
        rows = query(self.folder, f"SELECT key, id, ({state}) = 'active' FROM decisions")
        stored, keys = set(rows), {key for key, _, _ in rows}
        self.counts["lost"] += sum((key, one["id"], one["stands"]) not in stored for key, one in made.items())
        self.counts["doubled"] += len(rows) - len(keys)
        self.counts["never sent"] += len(keys - set(made))
        cut, cleaned = {one["cuts"] for one in made.values() if one["stands"]}, self.admin.cleaned()
        for name, text, inside in self.planted:
            expected = text.replace(inside, "") if inside in cut else text
            self.counts["wrongly cleaned documents"] += cleaned[name] != expected

    def _audit_instance(self):
        for name, size in self.sizes.items():
            self.counts["half imports"] += len(self.admin.cleaned(name)) != size
        for (run,) in query(self.folder, "SELECT id FROM runs"):
            assert b"<html" in self.admin.get(f"/corpora/c/reports/{run}.html")
        unfinished = "SELECT id FROM jobs WHERE state IN ('waiting', 'running')"
        eventually(lambda: not query(self.folder, unfinished))
        self.counts["jobs that never ended"] += len(query(self.folder, unfinished))
        eventually(lambda: not self._leftovers(), 30)
        self.counts["leftovers on disk"] += self._leftovers()
        faults = query(self.folder, "PRAGMA integrity_check") + query(self.folder, "PRAGMA foreign_key_check")
        self.counts["faults in the database"] += sum(fault != ("ok",) for fault in faults)
        self.counts["tracebacks in the log"] += self.served.log.read_text("utf-8").count("Traceback")

    def _leftovers(self):
        """Count the hidden documents, spare builds and uploads."""
        hidden = query(self.folder, "SELECT count(*) FROM documents")[0][0] - sum(self.sizes.values())
        builds = len(list(self.folder.glob("index/*/[0-9]*"))) - len(self.sizes)
        return abs(hidden) + abs(builds) + len(list(self.folder.glob("uploads/*")))
