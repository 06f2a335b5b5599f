"""An instance in which every page has something to show, and everything that people supply holds markup."""

import csv
import html
import io
import shutil
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import sites
from dechaff.formats.options import ReadOptions
from dechaff.services import explore, studies
from dechaff.services.accounts import users
from dechaff.services.corpus import uploads
from dechaff.services.corpus.corpora import Settings
from dechaff.services.instance import Instance
from dechaff.services.jobs import jobs
from dechaff.services.jobs.worker import run_job
from dechaff.services.labelling import suspects
from dechaff.services.labelling.assign import give_label
from dechaff.services.review import double_review
from dechaff.services.review.decisions import decide
from dechaff.services.review.policies import set_policy
from dechaff.services.review.queue import list_items
from dechaff.services.shapes import Filter
from dechaff.services.training import batch_predict, runs
from suspects_data import plain_corpus

INJECTED = "planted, [planted]"
"""Selects what `marked` text would make if it were taken for markup, as an element or inside an attribute."""
FOOTERS = ["sent from the north desk", "subscribe today and win a holiday", "all rights are reserved here"]
FOOTERS += ["please do not reply to this", "printed on recycled paper only"]


def marked(word):
    """A formula to a spreadsheet, and markup to a browser. It can name a file."""
    return f"=1+1\" planted=\"' planted='><planted>{word}"


ADMIN, ANN, BOB = map(marked, ("ada", "ann", "bob"))
TABLE, COLUMN = marked("file") + ".csv", marked("column")
DOCUMENT = marked("d0")


def table():
    texts, labels, _ = plain_corpus(45)
    closing = "</textarea></title></script></style>" + marked("closing")
    texts = [f"{marked(at)} {text} {FOOTERS[at % 5]} {closing} {FOOTERS[at % 5]}" for at, text in enumerate(texts)]
    rows = [(marked(f"d{at}"), text, marked(labels[at]), marked("cell")) for at, text in enumerate(texts)]
    rows += [(marked("copy"), *rows[9][1:]), (marked("new"), f"{marked('new')} apple", "", "")]
    written = io.StringIO()
    csv.writer(written).writerows([("id", "text", "label", COLUMN), *rows])
    return written.getvalue().encode()


def work(instance):
    """Do what the worker would."""
    while waiting := jobs.unfinished_jobs(instance, background=True):
        run_job(instance, waiting[0])
        assert jobs.get_job(instance, waiting[0].id).state == "done", jobs.get_job(instance, waiting[0].id).message


def _import(instance, corpus, files, user):
    upload = uploads.begin(instance)
    uploads.save(instance, upload, [(name, io.BytesIO(content)) for name, content in files])
    uploads.start_import(instance, upload, corpus, Settings(min_length=4), ReadOptions(), user.id)
    work(instance)


@cache
def _original():
    folder = TemporaryDirectory()
    instance = Instance(Path(folder.name))
    admin, ann, bob = (users.add_user(instance, name, name == ADMIN) for name in (ADMIN, ANN, BOB))
    _import(instance, "c", [(TABLE, table())], admin)
    pages = [sites.modern(n).replace("Owl", html.escape(marked("owl"))).encode() for n in range(6)]
    pages = [page.replace(b'class="trending"', f'class="{html.escape(marked(""))}"'.encode()) for page in pages]
    _import(instance, "site", [(f"{marked('folder')}/{marked(n)}.html", page) for n, page in enumerate(pages)], admin)

    decide(instance, "c", "noise", text=f"{marked('closing')} {FOOTERS[0]}", user_id=ann.id)
    decide(instance, "c", "remove", text=f"{marked(30)} {plain_corpus(45)[0][30]}", user_id=bob.id, confirm=True)
    give_label(instance, "c", marked("d1"), [marked("tool")], asked="suspect", user_id=ann.id)
    set_policy(instance, "c", guidelines=f"</textarea>{marked('guidelines')}", double_share=1)
    for item in list_items(instance, "c", "longest", Filter("passage", min_count=5), limit=2)[1]:
        first = decide(instance, "c", "relevant", item=item.id, user_id=ann.id)
        decide(instance, "c", "ignore", item=item.id, user_id=bob.id)
    double_review.settle(instance, "c", first.id, admin.id)
    set_policy(instance, "c", double_share=0)

    for model in ("thesis", "naive-bayes"):
        runs.start(instance, "c", model=model, user_id=admin.id)
    studies.start(instance, "c", "lsa", user_id=admin.id)
    suspects.start(instance, "c", admin.id)
    explore.start(instance, "c", admin.id)
    work(instance)
    batch_predict.start(instance, "c", [(TABLE, io.BytesIO(table()))], words=True, user_id=admin.id)
    work(instance)
    instance.db.close()
    return folder


def furnish(folder):
    """Make a copy. The corpus `c` has runs 1 and 2, the study 3 and every other result; `site` has web pages."""
    shutil.copytree(_original().name, folder)
    return folder
