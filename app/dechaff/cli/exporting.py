"""The command that writes the cleaned corpus."""

from pathlib import Path

import click

from dechaff.cli.common import answer, command, open_instance
from dechaff.errors import check_choice
from dechaff.files import write_whole


@command("export")
@click.argument("corpus")
@click.argument("out", type=click.Path(dir_okay=False, path_type=Path))
def export(corpus: str, out: Path) -> None:
    """Write the cleaned corpus as JSONL."""
    from dechaff.services.exporting import export_jsonl

    check_choice("export format", out.suffix.lower(), [".jsonl"])
    write_whole(out, export_jsonl(open_instance(), corpus))
    answer({"path": str(out)}, f"Wrote {out}.")
