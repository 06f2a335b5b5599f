"""Commands that save, apply and load rules."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from dechaff.cli.common import answer, command, open_instance, progress_line, tell
from dechaff.cli.corpora import read_options
from dechaff.counting import counted
from dechaff.errors import InputError
from dechaff.files import write_whole

if TYPE_CHECKING:
    from dechaff.services.instance import Instance

_IN_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_OUT_FILE = click.Path(dir_okay=False, path_type=Path)


def _write(corpus: str, out: Path, suffix: str, make: Callable[["Instance", str], bytes]) -> None:
    from dechaff.services.originals import refuse_to_overwrite

    if out.suffix.lower() != suffix:
        raise InputError(f"Give {out.name} a name that ends in {suffix}.")
    instance = open_instance()
    refuse_to_overwrite(instance, corpus, out)
    write_whole(out, [make(instance, corpus)])
    answer({"path": str(out)}, f"Wrote {out}.")


@command("rules")
@click.argument("corpus")
@click.argument("out", type=_OUT_FILE)
def rules(corpus: str, out: Path) -> None:
    """Save the active decisions as a JSON file of rules."""
    from dechaff.services.rules import save_rules

    _write(corpus, out, ".json", save_rules)


@command("load-rules")
@click.argument("corpus")
@click.argument("rules", type=_IN_FILE)
def load_rules(corpus: str, rules: Path) -> None:
    """Add a file's rules to a corpus, as decisions that undo as one."""
    from dechaff.services.rules import load_rules

    loaded = load_rules(open_instance(), corpus, rules.read_bytes())
    answer(loaded, loaded.sentence())


@command("apply")
@click.argument("rules", type=_IN_FILE)
@click.argument("path", metavar="IN", type=click.Path(exists=True, path_type=Path))
@click.argument("out", type=_OUT_FILE)
@read_options
@click.option("--exact", is_flag=True, help="In a CSV, do not mark text that a spreadsheet would run as a formula.")
def apply(rules: Path, path: Path, out: Path, exact: bool, **options: Any) -> None:
    """Clean a file or folder by a rules file, with no instance. The format of OUT follows its name."""
    from dechaff.formats.options import ReadOptions
    from dechaff.services.applying import apply_rules

    with progress_line() as progress:
        done = apply_rules(rules, [path], out, ReadOptions(**options), exact=exact, progress=progress)
    tell(*done.notes)
    answer(
        done,
        f"Of {counted(done.documents, 'document')}, removed {done.documents_removed:,} and cut {done.characters_cut:,} "
        f"characters from {done.documents_cut:,}. Wrote {out}.",
    )


@command("appendix")
@click.argument("corpus")
@click.argument("out", type=_OUT_FILE)
def appendix(corpus: str, out: Path) -> None:
    """Write the cleaning appendix, an HTML page with every rule, its counts and the settings."""
    from dechaff.services.appendix import appendix

    _write(corpus, out, ".html", appendix)
