import subprocess
import sys
from pathlib import Path

import pytest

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
