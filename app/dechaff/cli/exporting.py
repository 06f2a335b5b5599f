"""The command that writes the cleaned corpus."""

from pathlib import Path

import click

from dechaff.cli.common import answer, command, open_instance, tell
from dechaff.counting import counted

_FILE = click.Path(dir_okay=False, path_type=Path)


@command("export")
@click.argument("corpus")
@click.argument("out", type=_FILE)
@click.option("--cuts", is_flag=True, help="Add a column with each cut's offsets and the decisions behind it.")
@click.option("--removed", type=_FILE, help="Also list the removed documents, with the copy that was kept, here.")
@click.option("--exact", is_flag=True, help="Write a CSV for programs: text that looks like a formula is not marked.")
def export(corpus: str, out: Path, cuts: bool, removed: Path | None, exact: bool) -> None:
    """Write the cleaned corpus. OUT's ending gives the format: .jsonl, .csv, .xlsx, .parquet or .zip."""
    from dechaff.services.exporting import export
    from dechaff.services.originals import refuse_to_overwrite

    instance = open_instance()
    refuse_to_overwrite(instance, corpus, out, removed)
    written, listed = export(instance, corpus, out, cuts=cuts, exact=exact, removed=removed)
    result = {"path": str(out), **vars(written)}
    lines = [f"Wrote {counted(written.documents, 'document')} to {out}."]
    tell(*written.notes)
    if listed:
        result["removed"] = {"path": str(removed), **vars(listed)}
        lines.append(f"Listed {listed.documents:,} removed documents in {removed}.")
        tell(*(f"{removed}: {note}" for note in listed.notes))
    answer(result, *lines)
