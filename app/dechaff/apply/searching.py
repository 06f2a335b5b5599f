"""Searches training files for test rows in the parts that cleaning would divide them into, as independent tasks."""

import secrets
from contextlib import ExitStack
from copy import copy
from functools import partial
from pathlib import Path
from typing import Any

from dechaff.apply.checkpoints import Checkpoints, opened
from dechaff.apply.plan import Part, Plan
from dechaff.apply.run import check_workers, merge
from dechaff.cluster.tasks import own_version
from dechaff.detect.overlap.holds import Hold, Holds
from dechaff.detect.overlap.search import Search
from dechaff.detect.overlap.words import as_record
from dechaff.errors import InputError
from dechaff.formats.options import ReadOptions
from dechaff.formats.reading import check_options_apply
from dechaff.formats.sources.source import find_sources
from dechaff.formats.summary import ReadSummary
from dechaff.formats.tables.schema import Peers
from dechaff.util.parallel import run_all
from dechaff.util.progress import Progress, stage


def search_in_parts(
    search: Search, path: Path, options: ReadOptions, summary: ReadSummary, beside: Path, progress: Progress
) -> tuple[Holds[str], int]:
    """Return the holds and the number of documents, and fill in `summary`. A scratch folder in `beside` is shared."""
    with opened(beside / f".{secrets.token_hex(8)}.dechaff") as ledger, ExitStack() as cleanup:
        cleanup.callback(ledger.keep_only, ())
        check_workers([path], ledger)
        sources = find_sources([path], summary, cleanup, progress, scratch=ledger.folder, options=options)
        check_options_apply(sources, options, summary)
        plan = Plan(sources, options, ledger, own_version())
        parts = plan.parts(stage(progress, 0, 0.3))
        work = partial(_search, search, options, ledger, plan.surveyed_peers())
        results = run_all(work, parts, lambda done: progress(0.3 + 0.7 * done / len(parts), "Searching"))
        plan.check_unchanged()
    for part, (_, _, read) in zip(parts, results, strict=True):
        if part.noted:
            merge(summary, part.noted)
        merge(summary, read, goes_on=bool(part.piece and part.piece.start))
    return Holds(hold for holds, _, _ in results for hold in holds), sum(count for _, count, _ in results)


def _search(
    search: Search, options: ReadOptions, ledger: Checkpoints, peers: Peers, part: Part
) -> tuple[list[Hold[str]], int, dict[str, Any]]:
    ledger.check_shared((source.location, source.size) for source in part.sources)
    summary, count, peers = ReadSummary(), 0, copy(peers)
    peers.survey = lambda: None
    documents = enumerate(part.documents(options, summary, peers), 1)
    records = ((document.id, as_record(document.texts)) for at, document in documents if (count := at))
    try:
        return list(Holds(search.holds(records))), count, summary.as_json()
    except InputError as error:
        raise InputError(str(error)) from None  # Not every kind of it can pass between processes.
