"""The manual's examples are run as a reader would run them, and its links and command list are whole."""

import doctest
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from dechaff.cli.common import cli

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PERCENT = re.compile(r"[\d.]+(?=%)")


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def test_the_tutorial_and_the_python_page_give_what_they_show(tmp_path, monkeypatch):
    archive = ROOT.parent / "shared" / "corpora" / "20news-bydate.tar.gz"
    if not archive.exists():
        pytest.skip("the public corpora are not beside this checkout")
    shutil.copy(archive, tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DECHAFF_INSTANCE", raising=False)
    steps = re.findall(r"^\$ (.*)\n((?:[^$`].*\n)*)", page("tutorial.md"), re.M)
    assert len(steps) >= 10
    for command, shown in steps:
        given = subprocess.check_output([sys.executable, "-m", *shlex.split(command)], encoding="utf-8")
        assert doctest.OutputChecker().check_output(PERCENT.sub("", shown), PERCENT.sub("", given), doctest.ELLIPSIS)
        # Another processor may round a few close calls the other way.
        figures = [[float(figure) for figure in PERCENT.findall(text)] for text in (shown, given)]
        assert figures[0] == pytest.approx(figures[1][len(figures[1]) - len(figures[0]) :], abs=0.2), command
    for name in ("tutorial.md", "python.md"):
        failed, tried = doctest.testfile(str(ROOT / "docs" / name), module_relative=False, encoding="utf-8")
        assert tried and not failed, name


def test_every_command_is_in_the_reference():
    assert [name for name in cli.list_commands(None) if not re.search(f"`{name}[ `]", page("commands.md"))] == []


def test_every_command_shown_has_the_options_shown():
    shown = [
        line for path in PAGES for line in re.findall(r"^(?:\$ )?dechaff ([a-z].*)", path.read_text("utf-8"), re.M)
    ]
    tried = 0
    for name, *rest in (line.partition(" #")[0].split() for line in shown):
        command = cli.get_command(None, name)
        if hasattr(command, "commands"):
            command = command.commands[rest[0]]
        if command:
            known = {option for parameter in command.params for option in [*parameter.opts, *parameter.secondary_opts]}
            assert {word for word in rest if word.startswith("--")} <= known, (name, rest)
            tried += 1
    assert tried > 40


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
        linked = path.parent / target if target else path
        assert linked.exists(), target
        if heading:
            titles = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.M)
            assert heading in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]


def test_the_readme_has_its_pictures():
    pictures = re.findall(r'<img src="(.*?)"', PAGES[0].read_text("utf-8"))
    assert pictures and [name for name in pictures if not (ROOT / name).is_file()] == []


def test_the_readme_lists_every_page():
    assert [path.name for path in PAGES[1:] if f"docs/{path.name}" not in PAGES[0].read_text("utf-8")] == []
