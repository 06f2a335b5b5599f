"""Parquet, whose values arrive as the JSON values nearest to them."""

import glob
from collections.abc import Iterator

import duckdb

from dechaff.errors import InputError
from dechaff.formats.columns import SAMPLE
from dechaff.formats.document import Document
from dechaff.formats.jsonl import parse_lines
from dechaff.formats.options import ReadOptions
from dechaff.formats.records import to_documents
from dechaff.formats.sources import Source
from dechaff.formats.summary import ReadSummary
from dechaff.progress import Progress, silent

_FILE = "read_parquet($path, hive_partitioning = false)"
_CONFIG: dict[str, str | bool | int | float | list[str]] = {"autoinstall_known_extensions": False, "threads": 1}


def read(source: Source, options: ReadOptions, summary: ReadSummary, progress: Progress) -> Iterator[Document]:
    path = {"path": glob.escape(str(source.path.absolute()))}
    try:
        with duckdb.connect(config=_CONFIG) as con:
            [(total,)] = con.execute(f"SELECT count(*) FROM {_FILE}", path).fetchall()
            if not total:
                summary.skip(source.name, "it has no rows")
                return
            con.execute(_as_json(f"(FROM {_FILE} USING SAMPLE reservoir({SAMPLE} ROWS) REPEATABLE (0))"), path)
            sample = [record for _, record in parse_lines(source.name, _lines(con, total, silent), ReadSummary())]
            table = source.peers.choose(source.name, sample, options)
            table.unit = "row"
            con.execute(_as_json(_FILE), path)
            lines = _lines(con, total, lambda share, _: progress(share, f"Reading {source.name}"))
            yield from to_documents(table, parse_lines(source.name, lines, summary), summary)
    except duckdb.Error:
        raise InputError(f"{source.name} cannot be read as Parquet: it is damaged, cut off or encrypted.") from None


def _as_json(rows: str) -> str:
    return f"SELECT to_json(dechaff_row) FROM {rows} AS dechaff_row"


def _lines(con: duckdb.DuckDBPyConnection, total: int, progress: Progress) -> Iterator[tuple[int, str]]:
    done = 0
    while batch := con.fetchmany(2048):
        yield from enumerate([line for (line,) in batch], done + 1)
        done += len(batch)
        progress(done / total, "")
