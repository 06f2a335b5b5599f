"""Every download of the real server succeeds on awkward text, and is the same after a kill."""

import random

from dechaff import reports
from dechaff.formats.writing import FORMATS, TABLES
from dechaff.services.review.decisions import decide
from dechaff.services.training.runs import train
from serving import Person, Served


def test_downloads_hold_a_vertical_tab_and_give_the_same_bytes_after_a_restart(instance, make_corpus, tmp_path):
    rng, labels = random.Random(0), ["=1+1", "b\x0bc"] * 15
    texts = [" ".join(rng.choices(["red", "green", "blue", "grey"], k=9)) for _ in labels]
    make_corpus([f"{text} click\x0bhere now" if n % 2 else text for n, text in enumerate(texts)], labels)
    decide(instance, "c", "noise", text="click\x0bhere now")
    decide(instance, "c", "remove", text=texts[0])
    run, admin = train(instance, "c").id, Person(instance, "ada", admin=True)
    names = [
        *(f"export.{format}" for format in FORMATS),
        *(f"removed.{format}" for format in TABLES),
        *(f"reports/{run}.{format}" for format in reports.FORMATS),
        "rules.json",
    ]

    def downloads():
        return {name: admin.get(f"/corpora/c/{name}") for name in names}

    with Served(instance.folder, tmp_path / "log") as served:
        assert admin.at(served).get("/corpora/c/appendix.html")
        first = downloads()
        assert all(first.values()) and downloads() == first
        served.kill()
        served.start()
        assert downloads() == first
