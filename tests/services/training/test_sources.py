import json

import pytest

from dechaff.services.corpus.importing import import_files
from dechaff.services.corpus.snapshot import take_snapshot
from dechaff.services.training.sources import sources_of


@pytest.fixture
def found(instance, tmp_path):
    def find(*rows):
        path = tmp_path / "rows.jsonl"
        path.write_text(
            "".join(
                json.dumps({"id": at, "text": f"text {at}", "label": "pos"} | row) + "\n" for at, row in enumerate(rows)
            )
        )
        import_files(instance, "c", [path])
        return {
            (source.column, source.kind): [source.values[code] if code >= 0 else None for code in source.codes]
            for source in sources_of(take_snapshot(instance, "c"))
        }

    return find


def test_letter_case_and_spaces_part_no_group(found):
    rows = [{"author": "Ann"}, {"author": " ann"}, {"author": ""}, {}, {"author": 0}]
    assert found(*rows) == {("author", "value"): ["Ann", "Ann", None, None, "0"]}


def test_a_number_is_one_group_with_or_without_a_point(found):
    assert found({"author": 7}, {"author": 7.0}, {"author": "7.0"}) == {("author", "value"): ["7"] * 3}


def test_urls_are_grouped_by_site(found):
    urls = ["https://www.a.example/1", "http://A.example:80/2?x", "www.b.example"]
    sites = ["a.example", "a.example", "b.example"]
    assert found(*({"id": url, "link": url} for url in urls)) == {("id", "site"): sites, ("link", "site"): sites}


@pytest.mark.parametrize(
    "dates",
    [
        ("2020-03-04T10:00:00Z", "2020-04-25"),
        ("3/4/2020", "4/25/2020 10:00"),
        ("4.3.2020", "25.4.2020"),
        ("Wed, 4 Mar 2020 10:00:00 +0100", "25-APR-2020"),
        ("March 4, 2020", "Sat Apr 25 10:00:00 +0000 2020"),
    ],
)
def test_dates_are_grouped_by_month(found, dates):
    assert found(*({"when": date} for date in dates)) == {("when", "month"): ["2020-03", "2020-04"]}


def test_a_folder_is_the_path_less_the_label_and_the_fold(found):
    names = ["train/Pos/north/1.txt", "train/pos/2.txt", "test/box.mbox:3"]
    rows = [{"id": name, "fold": name.split("/")[0]} for name in names]
    assert found(*rows)["folder", "folder"] == ["north", None, "box.mbox"]


def test_senders_and_lists_come_from_the_headers_alone(found):
    texts = [
        "From x Mon Jan 1\r\nFrom: Ann\r\n <ann@a.example>\r\nList-Id: Talk <talk.a.example>\r\n\r\nHello",
        "Subject: hi\nfrom: ANN@a.example (Ann)\n\nList-Id: quoted",
        "She wrote this.\nFrom: bob@b.example\nTo: me\n",
    ]
    assert found(*({"text": text} for text in texts)) == {
        ("sender", "sender"): ["ann@a.example", "ann@a.example", None],
        ("list", "list"): ["talk.a.example", None, None],
    }
