"""Makes .venv, with dechaff and the named extras, unless it is there and pyproject.toml has not changed since."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")


def ensure(extras: str = "") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("dechaff needs Python 3.11 or later.")
    project = (ROOT / "pyproject.toml").read_bytes()
    stamps = [VENV / f"installed-{name}" for name in {"", extras}]
    if all(stamp.exists() and stamp.read_bytes() == project for stamp in stamps):
        return
    print("Installing into .venv; this is needed only once.", file=sys.stderr)
    if not list(BIN.glob("pip*")):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    target = f".[{extras}]" if extras else "."
    # Compiling takes a third of the time, and most modules are never imported. Python compiles the rest on first use.
    options = ["--quiet", "--disable-pip-version-check", "--no-compile"]
    install = [BIN / "python", "-m", "pip", "install", *options, "--editable", target]
    if subprocess.run(install, cwd=ROOT, stdout=sys.stderr).returncode:
        sys.exit("The installation failed: see above.")
    for stamp in stamps:
        stamp.write_bytes(project)


def hand_over(program: str, arguments: list[str]) -> None:
    command = [str(BIN / program), *arguments]
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Or every start would compile again.
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
