import json
import random

import pytest
from click.testing import CliRunner
from selectolax.lexbor import LexborHTMLParser

from dechaff.cli.common import cli
from dechaff.services.review.decisions import decide
from dechaff.services.training.runs import train
from training_data import FOOTERS, random_texts

PAGE = "/corpora/c/comparison"


@pytest.fixture
def two_runs(instance, make_corpus):
    """The footers give the label away in the first run, and are cut in the second."""
    labels = random.Random(1).choices("ab", k=80)
    make_corpus([f"{text}\n{FOOTERS[label]}" for text, label in zip(random_texts(80), labels, strict=True)], labels)
    train(instance, "c")
    for footer in FOOTERS.values():
        decide(instance, "c", "noise", text=footer)
    train(instance, "c")


def test_the_page_compares_the_latest_two_runs_or_says_why_not(signed_in, two_runs):
    client = signed_in()

    def shown(query, selector):
        return LexborHTMLParser(client.get(PAGE + query).text).css_first(selector).text()

    assert shown("", ".finding").endswith("run 1 (default) is right more often, beyond noise.")
    assert shown("?first=2&second=1&condition=imported", ".finding").endswith("within noise.")
    assert "two different runs" in shown("?first=1&second=1", ".notice.error")
    statuses = [client.get(f"{PAGE}?{query}").status_code for query in ("first=9", "first=x", "condition=x")]
    assert statuses == [404, 400, 400]


def test_without_two_runs_the_page_says_so(signed_in, make_corpus):
    make_corpus(random_texts(4), list("abab"))
    assert "needs two runs" in signed_in().get(PAGE).text


def test_the_command_gives_the_runs_own_figures_and_four_tests(instance, two_runs):
    command = ["--instance", str(instance.folder), "compare", "c", "2", "1"]
    compared = json.loads(CliRunner().invoke(cli, [*command, "--json"]).stdout)
    assert [test["mark"] for test in compared["tests"].values()] == ["<<"] * 4
    assert compared["figures"]["accuracy"][0]["value"] == train(instance, "c").scores["cleaned"]
    assert CliRunner().invoke(cli, command).stdout.startswith(compared["finding"])
