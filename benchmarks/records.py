"""Records with several texts, and with columns of their own."""

import json
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path

import click

from benchmarks.harness import ROOT, Lines, Scratch, case, read_corpus, read_rows, table, write_rows


def _no_rules(scratch: Scratch) -> Path:
    content = {"format": "dechaff rules", "version": 2, "tokenizer": "standard", "rules": []}
    (path := scratch.folder / "rules.json").write_text(json.dumps(content))
    return path


@click.command()
@click.option("--rows", default=10_000)
@click.option("--checkout", type=click.Path(exists=True, path_type=Path), default=ROOT, show_default=False)
@click.argument("formats", nargs=-1)
def wide(rows: int, checkout: Path, formats: Sequence[str]) -> Lines:
    """The whole `apply` command, writing rows that each have a column of their own."""
    scratch = Scratch(checkout)
    made = ({"text": f"Row {n} of many", "label": n % 2, f"c{n}": n} for n in range(rows))
    path, found = write_rows(scratch.folder / "wide.jsonl", made), []
    for name in formats or ("jsonl", "csv", "xlsx", "parquet", "zip"):
        run = scratch.run("apply", _no_rules(scratch), path, scratch.folder / f"out.{name}")
        found.append((name, f"{run.seconds:.1f}", f"{run.peak_gb:.2f}"))
    return table(("format", "seconds", "peak GB"), found, figures=True)


@case("bbc-news")
def as_imported(names: Sequence[str]) -> Lines:
    """Whole commands on 20,000 chats of four turns, made of a corpus's paragraphs, and whether the chats come back."""
    for name in names:
        turns = [line for document in read_corpus(name) for line in document.text.splitlines() if line]
        said = zip(cycle(("user", "assistant")), cycle(turns))
        chats = [
            {"n": n, "messages": [{"role": role, "content": f"{text} {n}"} for role, text in islice(said, 4)]}
            for n in range(20_000)
        ]
        scratch = Scratch()
        path, out = write_rows(scratch.folder / "chats.jsonl", chats), scratch.folder / "out.jsonl"
        yield f"{name}: {len(chats):,} chats, {path.stat().st_size / 1e6:.0f} MB"
        yield f"  import {scratch.run('import', 'c', path).seconds:.1f} s"
        for command in (("export", "c"), ("apply", _no_rules(scratch), path)):
            ordinary, own = (scratch.run(*command, out, *option).seconds for option in ((), ("--as-imported",)))
            yield f"  {command[0]} {ordinary:.1f} s; as imported {own:.1f} s, equal: {list(read_rows(out)) == chats}"
