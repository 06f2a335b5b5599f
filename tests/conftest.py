import json
import subprocess
import sys
from pathlib import Path

import pytest

from dechaff.formats.document import Document
from dechaff.services.corpus.corpora import Settings
from dechaff.services.corpus.importing import import_documents
from dechaff.services.instance import Instance

PREPARE = Path(__file__).resolve().parents[2] / "shared" / "tools" / "prepare"


@pytest.fixture(scope="session")
def prepared(tmp_path_factory):
    """Unpack a public corpus by name and give its path. Skips the test where the corpora are absent."""
    folder = tmp_path_factory.mktemp("corpora")

    def prepare(name):
        if not PREPARE.exists():
            pytest.skip("the public corpora are not beside this checkout")
        return Path(subprocess.check_output([sys.executable, PREPARE, name, folder], text=True).strip())

    return prepare


@pytest.fixture
def instance(tmp_path):
    opened = Instance(tmp_path / "instance")
    yield opened
    opened.db.close()


@pytest.fixture
def make_corpus(instance):
    """Create or extend a corpus from texts, and give its name. The ids are d0, d1 and so on, from `first`."""

    def make(texts, labels=None, name="c", min_length=3, min_count=None, tokenizer=None, folds=None, first=0):
        blank = [None] * len(texts)
        rows = zip(texts, labels or blank, folds or blank, strict=True)
        documents = [Document(f"d{number}", *row) for number, row in enumerate(rows, first)]
        import_documents(instance, name, lambda *_: documents, Settings(tokenizer, min_length, min_count))
        return name

    return make


def dechaff_command(instance, *arguments):
    return [sys.executable, "-m", "dechaff", "--instance", str(instance.folder), *map(str, arguments)]


@pytest.fixture
def cli(instance):
    """Run the real command on the instance, and give the finished process."""
    return lambda *arguments: subprocess.run(dechaff_command(instance, *arguments), capture_output=True, text=True)


class Server:
    """A real `dechaff serve`, which keeps its port when started again."""

    def __init__(self, instance):
        self.instance, self.port = instance, 0
        self.start()

    def start(self):
        command = dechaff_command(self.instance, "serve", "--port", self.port, "--json")
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE)
        self.url = json.loads(self.process.stdout.readline())["url"]
        self.port = int(self.url.rpartition(":")[2])

    def stop(self):
        """Kill it, with no chance to tidy up."""
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


@pytest.fixture
def server(instance):
    running = Server(instance)
    yield running
    running.stop()
