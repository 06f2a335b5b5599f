"""Commands that save, apply and load rules."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from dechaff.cli.common import (
    IN_FILE,
    IN_PATH,
    OUT_FILE,
    answer,
    as_imported_option,
    check_ending,
    command,
    exact_option,
    open_for_output,
    open_instance,
    progress_line,
    read_options,
    scheduler_option,
    tell,
)
from dechaff.cluster import on_cluster
from dechaff.util.files import write_whole
from dechaff.util.plural import counted

if TYPE_CHECKING:
    from dechaff.services.apply import Effect
    from dechaff.services.instance import Instance


_RULES_SHOWN = 20


def _write(corpus: str, out: Path, suffix: str, make: Callable[["Instance", str], bytes]) -> None:
    check_ending(out, suffix)
    write_whole(out, [make(open_for_output(corpus, out), corpus)])
    answer({"path": str(out)}, f"Wrote {out}.")


@command("rules")
@click.argument("corpus")
@click.argument("out", type=OUT_FILE)
def rules(corpus: str, out: Path) -> None:
    """Save the active decisions as a JSON file of rules."""
    from dechaff.services.rules.rules import save_rules

    _write(corpus, out, ".json", save_rules)


@command("load-rules")
@click.argument("corpus")
@click.argument("rules", type=IN_FILE)
def load_rules(corpus: str, rules: Path) -> None:
    """Add a file's rules to a corpus, as decisions that undo as one."""
    from dechaff.services.rules.rules import load_rules

    loaded = load_rules(open_instance(), corpus, rules.read_bytes())
    answer(loaded, loaded.sentence())


@command("apply")
@click.argument("rules", type=IN_FILE)
@click.argument("path", metavar="IN", type=IN_PATH)
@click.argument("out", type=click.Path())
@read_options
@scheduler_option
@exact_option
@as_imported_option
def apply(
    rules: Path, path: Path, out: str, scheduler: str | None, exact: bool, as_imported: bool, **options: Any
) -> None:
    """Clean a file or folder by a rules file, with no instance.

    OUT is one file, whose format follows its name, or a folder, which gets a file for each table. Run again after a
    failure, it does only what is left. With --scheduler, IN and OUT must be on storage that all workers share.
    """
    from dechaff.formats.options import ReadOptions
    from dechaff.services.apply import apply_rules

    reading, to_folder = ReadOptions(**options), out.endswith(("/", os.sep))
    with on_cluster(scheduler), progress_line() as progress:
        done = apply_rules(
            rules,
            [path],
            Path(out),
            reading,
            exact=exact,
            as_imported=as_imported,
            to_folder=to_folder,
            progress=progress,
        )
    tell(*done.notes)
    wrote = f"{counted(len(done.outputs), 'file')} in {out}" if Path(out).is_dir() else out
    answer(
        done,
        f"Of {counted(done.documents, 'document')}, removed {done.documents_removed:,} and cut {done.characters_cut:,} "
        f"characters from {done.documents_cut:,}. Wrote {wrote}.",
        *_effect_lines(done.rules),
    )


def _effect_lines(effects: Sequence["Effect"]) -> Iterator[str]:
    found = sorted((effect for effect in effects if effect.documents), key=lambda effect: -effect.characters)
    if found:
        yield f"{'rule':>6}  {'action':<8}  {'documents':>11}  {'characters':>15}  text"
    for each in found[:_RULES_SHOWN]:
        text = " ".join(each.text.split())
        text = text if len(text) <= 50 else f"{text[:49]}…"
        yield f"{each.rule:>6}  {each.action:<8}  {each.documents:>11,}  {each.characters:>15,}  {text}"
    if len(effects) > min(len(found), _RULES_SHOWN):
        yield f"{len(found):,} of {counted(len(effects), 'rule')} took something away. --json lists them all."


@command("appendix")
@click.argument("corpus")
@click.argument("out", type=OUT_FILE)
def appendix(corpus: str, out: Path) -> None:
    """Write the cleaning appendix, an HTML page with every rule, its counts and the settings."""
    from dechaff.services.rules.rules import appendix

    _write(corpus, out, ".html", appendix)
