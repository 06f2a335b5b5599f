"""Writing files and reading them back, for the readers' tests."""

from dechaff.formats.options import ReadOptions
from dechaff.formats.reading import read_documents
from dechaff.formats.summary import ReadSummary


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def read(*paths, known=(), **options):
    summary = ReadSummary()
    return list(read_documents(paths, ReadOptions(**options), summary, known=known)), summary


def read_file(folder, name, content, **options):
    return read(write(folder, {name: content}) / name, **options)


def pairs(documents):
    return [(document.text, document.label) for document in documents]
