"""The speed of each reader and writer, and of `apply`."""

import csv
import gc
import gzip
import io
import json
import os
import quopri
import random
import resource
import shutil
import sys
import tempfile
import textwrap
import zipfile
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

import click
import docx
import duckdb
import psutil
import xlsxwriter

from benchmarks.harness import ROOT, Lines, Scratch, case, prepared, read_corpus, table, timed
from dechaff.formats.options import ReadOptions
from dechaff.formats.reading import read_documents
from dechaff.formats.sources.archives import zstd
from dechaff.formats.summary import ReadSummary
from dechaff.formats.writers.workbook import LONGEST_CELL
from dechaff.formats.writing import FORMATS, write_documents
from dechaff.util.files import digest_of

Rows = list[tuple[str, str, str]]
HEADER = ("id", "text", "label")
SAMPLE = 50_000
WORKERS = 2
MOST_PAPERS = 1000
PAGE = "<html><body><h1>A page</h1><p>{}</p></body></html>"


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


def folder(path: Path, rows: Rows, wrap: Callable[[str], str | bytes] = str) -> None:
    for name, text, label in rows:
        (path / label).mkdir(parents=True, exist_ok=True)
        content = wrap(text)
        (path / label / f"{name}{path.suffix}").write_bytes(content.encode() if isinstance(content, str) else content)


def parallel(path: Path, rows: Rows) -> None:
    path.mkdir()
    for name, column in (("text.txt", 1), ("labels.txt", 2)):
        (path / name).write_text("".join(f"{row[column]}\n" for row in rows), "utf-8")


def crawl(path: Path, rows: Rows, kind: str, content_type: str, form: str) -> None:
    with path.open("wb") as file:
        for name, text, _ in rows:
            block = form.format(text).encode()
            headers = (
                f"WARC-Type: {kind}\r\nWARC-Target-URI: http://site.example/{name}\r\nContent-Type: {content_type}"
            )
            record = f"WARC/1.0\r\n{headers}\r\nContent-Length: {len(block)}\r\n\r\n".encode() + block + b"\r\n\r\n"
            file.write(gzip.compress(record))


def as_pdf(text: str) -> bytes:
    sys.path.append(str(ROOT / "tests" / "support"))
    from pdfs import pdf

    sys.path.pop()
    return pdf(textwrap.wrap(text))


@cache
def _word_parts() -> dict[str, bytes]:
    (document := docx.Document()).add_paragraph("TEXT")
    document.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as parts:
        return {name: parts.read(name) for name in parts.namelist()}


def as_word(text: str) -> bytes:
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as parts:
        for name, content in _word_parts().items():
            parts.writestr(name, content.replace(b">TEXT<", f">{text}<".encode()))
    return out.getvalue()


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
    "html": partial(folder, wrap=PAGE.format),
    "mail": partial(folder, wrap=lambda text: f"From: a@site.example\n{message(text)}"),
    "fasttext": lambda path, rows: path.write_text("".join(f"__label__{c} {text}\n" for _, text, c in rows), "utf-8"),
    "parallel": parallel,
    "jsonl.zst": lambda path, rows: path.write_bytes(zstd.compress("\n".join(objects(rows)).encode())),
    "wet.gz": partial(crawl, kind="conversion", content_type="text/plain", form="{}"),
    "warc.gz": partial(
        crawl,
        kind="response",
        content_type="application/http",
        form=f"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n{PAGE}",
    ),
    "pdf": partial(folder, wrap=as_pdf),
    "docx": partial(folder, wrap=as_word),
    "zip": partial(archive, kind="zip"),
    "tar.gz": partial(archive, kind="gztar"),
}


def _rate(kind: str, count: int, runs: int) -> str:
    """Return the best of `runs`, by processor time. PDFs are read in another process, and so go by the clock."""
    scratch, count = Scratch(), min(count, MOST_PAPERS) if kind in ("pdf", "docx") else count
    path = scratch.folder / f"data.{kind}"
    try:
        WRITERS[kind](path, generate(count))
    except ModuleNotFoundError as error:
        return f"needs {error.name}"
    gc.collect()
    taken = [timed(lambda: sum(1 for _ in read_documents([path], ReadOptions(), ReadSummary()))) for _ in range(runs)]
    assert all(run.value == count for run in taken), f"{kind}: not {count} documents"
    return f"{count / min(run.seconds if kind == 'pdf' else run.processor for run in taken):,.0f}"


@case(choices=WRITERS)
@click.option("--small", default=200)
@click.option("--large", default=20_000)
def readers(names: Sequence[str], small: int, large: int) -> Lines:
    """Documents a second for each reader, on a small and a large generated input.

    Only reading is timed, in this process and after its libraries have loaded. A document is about 600 characters, and
    one in ten is not ASCII. Writing xls and ods needs xlwt and odfpy; without them those two are left out. `mail` is
    messages with no extension of mail's, and `parallel` is lines with a file of labels. Of pdf and docx, there are at
    most 1,000 files.
    """
    rows = ((kind, _rate(kind, small, 3), _rate(kind, large, 1)) for kind in names)
    return table(("Format", f"{small:,} documents", f"{large:,} documents"), rows, figures=True)


@case("sms-spam", "mixed")
def writers(names: Sequence[str]) -> Lines:
    """Documents a second for each writer.

    The documents are already in memory, so this times the writer alone, as the best of three runs on a small corpus and
    one run on a large one. Texts too long for a workbook's cell are left out, for every format alike.
    """
    for name in names:
        documents = [d for d in read_corpus(name) if len(d.text.encode("utf-16-le")) <= 2 * LONGEST_CELL]
        yield f"{name}: {len(documents):,} documents, {sum(len(d.text.encode()) for d in documents) / 1e6:.1f} MB"
        for format in FORMATS:
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder, f"out.{format}")
                runs = [timed(write_documents, documents, path) for _ in range(3 if len(documents) < 10_000 else 1)]
                best = min(runs, key=lambda run: run.seconds)
                yield (
                    f"  {format:8}{len(documents) / best.seconds:10,.0f} documents/s {best.seconds:6.2f} s"
                    f" ({best.processor:.2f} s of processor) {path.stat().st_size / 1e6:6.1f} MB"
                )


def processor_seconds() -> float:
    """Of this process, which may hold the scheduler, and of all its children, running or ended."""
    ended = resource.getrusage(resource.RUSAGE_CHILDREN)
    running = [psutil.Process(), *psutil.Process().children(recursive=True)]
    return ended.ru_utime + ended.ru_stime + sum(sum(process.cpu_times()[:2]) for process in running)


def _apply(scratch: Scratch, rules: Path, path: Path, digests: set[str], *options: str) -> str:
    out, before = scratch.folder / "applied.jsonl", processor_seconds()
    run = scratch.run("apply", rules, path, out, *options)
    used, megabytes = processor_seconds() - before, path.stat().st_size / 1e6
    digests.add(digest_of(out))
    out.unlink()
    return (
        f"{run.seconds:.1f} s, {used:.1f} processor s, {megabytes / used:.1f} MB a processor second, "
        f"largest process of the command {run.peak_gb:.2f} GB; 1 TB is {1e6 / megabytes * used / 3600:.1f} core-hours"
    )


@case("mixed")
def apply(names: Sequence[str]) -> Lines:
    """Time `apply` to JSON Lines, alone and on two Dask workers. The rules are a sample's 1,000 commonest passages."""
    from distributed import LocalCluster

    settings = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    for name in names:
        scratch, path, digests = Scratch(), prepared(name), set()
        added, rules = scratch.json("import", "c", path, "--sample", SAMPLE)["added"], scratch.folder / "rules.json"
        items = scratch.json("queue", "c", "--kind", "passage", "--order", "frequent", "--limit", 1000)
        noise = [{"action": "noise", "text": item["text"]} for item in items]
        rules.write_text(json.dumps({"format": "dechaff rules", "version": 2, "tokenizer": "standard", "rules": noise}))
        yield f"{name}: {path.stat().st_size / 1e6:,.0f} MB, {len(noise):,} rules from {added:,} documents"
        yield f"  this machine: {_apply(scratch, rules, path, digests)}"
        # See docs/exporting.md.
        os.environ.update(MALLOC_TRIM_THRESHOLD_="67108864", MALLOC_MMAP_THRESHOLD_="33554432")
        with LocalCluster(n_workers=WORKERS, scheduler_kwargs={"dashboard": False}, **settings) as cluster:
            remotely = _apply(scratch, rules, path, digests, "--scheduler", cluster.scheduler_address)
        yield f"  {WORKERS} workers: {remotely}"
        if added < SAMPLE:
            scratch.run("load-rules", "c", rules)
            digests.add(digest_of(scratch.exported()))
        yield f"  same bytes{', and as export' * (added < SAMPLE)}: {len(digests) == 1}"
