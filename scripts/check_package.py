"""Installs dechaff outside the checkout, and takes the demo from its link to a report.

usage: check_package.py wheel|git        (a built wheel, or the checkout's last commit by its git URL)
"""

import json
import subprocess
import sys
import tempfile
import urllib.request
import venv
from pathlib import Path

from environment import BIN, ROOT


def install(source: str, folder: Path) -> Path:
    requirement = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True, stdout=subprocess.DEVNULL)
        (requirement,) = map(str, folder.glob("*.whl"))
    venv.create(folder / "venv", with_pip=True)
    programs = folder / "venv" / BIN.name
    subprocess.run([programs / "python", "-m", "pip", "install", "--quiet", "--no-compile", requirement], check=True)
    return programs / "dechaff"


def try_demo(dechaff: Path, folder: Path) -> None:
    command = [dechaff, "--instance", folder / "instance", "--json"]
    browser = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor())
    with subprocess.Popen([*command, "demo", "--port", "0"], cwd=folder, stdout=subprocess.PIPE) as server:
        try:
            printed = json.loads(server.stdout.readline())
            assert browser.open(printed["link"]).url.rstrip("/").endswith("/corpora/example")
            assert browser.open(f"{printed['url']}/static/css/dechaff.css").read()
        finally:
            server.terminate()
    subprocess.run(
        [*command, "train", "example", "--report", "report.html"], cwd=folder, check=True, capture_output=True
    )
    assert "<svg" in (folder / "report.html").read_text("utf-8")


if __name__ == "__main__":
    if sys.argv[1:] not in (["wheel"], ["git"]):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        try_demo(install(sys.argv[1], Path(scratch)), Path(scratch))
    print(f"Installed from {sys.argv[1]}: the demo and its report work.")
