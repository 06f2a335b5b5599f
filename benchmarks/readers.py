"""Documents a second for each reader, on a small and a large generated input.

    python benchmarks/readers.py [--small 200] [--large 20000] [FORMAT...]

Only reading is timed, in this process and after its libraries have loaded. A document is about 600 characters, and
one in ten is not ASCII. Writing xls and ods needs xlwt and odfpy; without them those two are left out.
"""

import argparse
import csv
import gc
import json
import quopri
import random
import shutil
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import duckdb
import xlsxwriter

from dechaff.formats.options import ReadOptions
from dechaff.formats.reading import read_documents
from dechaff.formats.summary import ReadSummary

Rows = list[tuple[str, str, str]]
HEADER = ("id", "text", "label")


def generate(count: int) -> Rows:
    rng = random.Random(count)
    words = ["".join(rng.choices("etaoinshrdlucm", k=rng.randint(2, 8))) for _ in range(5000)]
    return [
        (f"d{n}", " ".join(rng.choices(words, k=100)) + (", café." if n % 10 == 0 else ", too."), "abc"[n % 3])
        for n in range(count)
    ]


def delimited(path: Path, rows: Rows, delimiter: str = ",") -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows([HEADER, *rows])


def objects(rows: Rows) -> list[str]:
    return [json.dumps(dict(zip(HEADER, row, strict=True)), ensure_ascii=False) for row in rows]


def parquet(path: Path, rows: Rows) -> None:
    delimited(path.with_suffix(".source"), rows)
    duckdb.read_csv(str(path.with_suffix(".source")), header=True).write_parquet(str(path))


def xlsx(path: Path, rows: Rows) -> None:
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([HEADER, *rows]):
            sheet.write_row(number, 0, row)


def xls(path: Path, rows: Rows) -> None:
    import xlwt

    book = xlwt.Workbook()
    sheet = book.add_sheet("data")
    for number, row in enumerate([HEADER, *rows]):
        for column, cell in enumerate(row):
            sheet.write(number, column, cell)
    book.save(path)


def ods(path: Path, rows: Rows) -> None:
    from odf import opendocument, table, text

    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="data")
    for row in [HEADER, *rows]:
        sheet.addElement(line := table.TableRow())
        for value in row:
            line.addElement(cell := table.TableCell(valuetype="string"))
            cell.addElement(text.P(text=value))
    book.spreadsheet.addElement(sheet)
    book.save(path)


def markup(path: Path, rows: Rows) -> None:
    records = (f'<doc id="{name}"><text>{text}</text><label>{label}</label></doc>\n' for name, text, label in rows)
    path.write_text(f"<docs>\n{''.join(records)}</docs>", "utf-8")


def message(text: str) -> str:
    headers = "Subject: A note\nContent-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: quoted-printable"
    return f"{headers}\n\n{quopri.encodestring(text.encode()).decode()}\n"


def mbox(path: Path, rows: Rows) -> None:
    path.write_text("".join(f"From - Mon Jan  1 00:00:00 2001\n{message(text)}\n" for _, text, _ in rows), "utf-8")


def folder(path: Path, rows: Rows, wrap: Callable[[str], str] = str) -> None:
    for name, text, label in rows:
        (path / label).mkdir(parents=True, exist_ok=True)
        (path / label / f"{name}{path.suffix}").write_text(wrap(text), "utf-8")


def archive(path: Path, rows: Rows, kind: str) -> None:
    folder(path.with_name("plain.txt"), rows)
    shutil.make_archive(str(path.with_name("data")), kind, path.with_name("plain.txt"))


WRITERS: dict[str, Callable[[Path, Rows], object]] = {
    "csv": delimited,
    "tsv": partial(delimited, delimiter="\t"),
    "jsonl": lambda path, rows: path.write_text("\n".join(objects(rows)), "utf-8"),
    "json": lambda path, rows: path.write_text("[" + ",\n".join(objects(rows)) + "]", "utf-8"),
    "parquet": parquet,
    "xlsx": xlsx,
    "xls": xls,
    "ods": ods,
    "xml": markup,
    "sgml": markup,
    "mbox": mbox,
    "eml": partial(folder, wrap=message),
    "txt": folder,
    "html": partial(folder, wrap="<html><body><h1>A page</h1><p>{}</p></body></html>".format),
    "zip": partial(archive, kind="zip"),
    "tar.gz": partial(archive, kind="gztar"),
}


def rate(kind: str, count: int, runs: int) -> float:
    """Return the best of `runs`, by processor time."""
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, f"data.{kind}")
        WRITERS[kind](path, generate(count))
        gc.collect()
        seconds = []
        for _ in range(runs):
            start = time.process_time()
            found = sum(1 for _ in read_documents([path], ReadOptions(), ReadSummary()))
            seconds.append(time.process_time() - start)
            assert found == count, f"{kind}: {found} documents, not {count}"
    return count / min(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("formats", nargs="*", default=list(WRITERS))
    parser.add_argument("--small", type=int, default=200)
    parser.add_argument("--large", type=int, default=20_000)
    arguments = parser.parse_args()
    print(f"| Format | {arguments.small:,} documents | {arguments.large:,} documents |\n|---|--:|--:|")
    for kind in arguments.formats:
        try:
            small, large = rate(kind, arguments.small, 3), rate(kind, arguments.large, 1)
        except ModuleNotFoundError as error:
            print(f"| {kind} | needs {error.name} | |")
        else:
            print(f"| {kind} | {small:,.0f} | {large:,.0f} |", flush=True)


if __name__ == "__main__":
    main()
