"""The benchmarks call the services by name, so a rename can break one unseen. Nothing here is timed."""

import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

ROOT = Path(__file__).parents[1]
pytestmark = pytest.mark.skipif(not (ROOT / "benchmarks").is_dir(), reason="a source archive has no benchmarks")


@pytest.fixture
def table(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    import benchmarks.__main__

    return benchmarks.__main__


def test_every_case_is_listed_and_loads(table):
    listed = CliRunner().invoke(table.main, []).output
    for name in table.CASES:
        assert f"\n  {name} " in listed
        assert CliRunner().invoke(table.main, [name, "--help"], catch_exceptions=False).exit_code == 0


def test_every_command_that_the_docs_name_is_accepted(table):
    pages = "".join(path.read_text("utf-8") for path in (ROOT / "docs").rglob("*.md"))
    commands = [shlex.split(line) for line in re.findall(r"`python -m benchmarks ([a-z][^`]*)`", pages)]
    assert commands
    for name, *arguments in commands:
        if "--against" not in arguments:
            table.main.get_command(None, name).make_context(name, arguments)


def test_another_checkout_is_driven_by_its_own_code(table, tmp_path):
    from benchmarks.harness import Scratch

    refused = CliRunner().invoke(table.main, ["import", "--against", str(tmp_path)])
    assert refused.exit_code == 2 and "has no app/dechaff" in refused.output
    (package := tmp_path / "app" / "dechaff").mkdir(parents=True)
    (package / "__init__.py").touch()
    (package / "__main__.py").write_text("print('the other')")
    assert Scratch(tmp_path).run("corpora").value == "the other\n"


def test_the_papers_section_is_rewritten_alone_and_names_what_has_not_been_run(table, tmp_path):
    page, kept = tmp_path / "figures.md", (ROOT / "docs" / "figures.md").read_text("utf-8") + "\n## Later\n\nMore.\n"
    page.write_text(kept, "utf-8")
    CliRunner().invoke(table.main, ["papers", "--no-run", "--folder", str(tmp_path), "--page", str(page)])
    written = page.read_text("utf-8")
    assert "| before cleaning | 86.1 ± 1.7 | not run |" in written
    assert written.startswith(kept.partition("## Beside the papers")[0]) and written.endswith(
        ".\n\n## Later\n\nMore.\n"
    )
    assert re.findall("^#.*", written, re.M) == re.findall("^#.*", kept, re.M)
