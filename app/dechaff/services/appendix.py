"""The cleaning appendix: what was done to a corpus, as a page that a paper can cite."""

import time
from dataclasses import replace
from hashlib import sha256
from importlib.metadata import version

from dechaff.reports.page import render_page
from dechaff.rules import file
from dechaff.services.instance import Instance
from dechaff.services.rules import quotations, rules_of
from dechaff.services.snapshot import snapshot_of
from dechaff.services.view import viewing


def appendix(instance: Instance, corpus: str) -> bytes:
    with viewing(instance, corpus) as (view, db):
        snapshot, rules = snapshot_of(instance, view, db), rules_of(view, db)
        active = {made.id for made, _ in snapshot.decisions}
        listed = [
            (made, ruling)
            for made, ruling in snapshot.decisions
            if made.action != "skip" and (made.action != "spare" or made.about in active)
        ]
        # A keep-one is shown by the ids of its documents.
        decided = [(made.id, made.kind, "" if made.action == "keep-one" else made.text) for made, _ in listed]
        texts = quotations(db, view.corpus, decided)
    rows = [
        {
            "decision": replace(made, text=text),
            "documents": len(ruling.documents),
            "places": len(ruling.starts),
            "tokens": snapshot.tokens_taken(ruling),
        }
        for (made, ruling), text in zip(listed, texts, strict=True)
    ]
    return render_page(
        "appendix.html",
        corpus=snapshot.corpus,
        status=snapshot.status,
        documents_cut=snapshot.documents_cut,
        rows=rows,
        checksum=sha256(file.dumps(rules)).hexdigest(),
        software=f"dechaff {version('dechaff')}",
        date=time.strftime("%Y-%m-%d", time.gmtime()),
    )
