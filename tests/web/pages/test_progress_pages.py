from dechaff.services.review.decisions import decide
from dechaff.services.review.progress import Prospect, outlook, prospect
from helpers import passages

FOOTER = "sent from my pocket telephone today"


def test_variants_of_an_ignored_passage_are_open_but_not_worth_doing(signed_in, make_corpus, instance):
    make_corpus([f"a {FOOTER} b", f"c {FOOTER} d", "e from my pocket telephone f", "g from my pocket telephone h"])
    assert prospect(instance, "c") == Prospect(16, worthwhile=True)
    decide(instance, "c", "ignore", item=passages(instance, order="gain")[0].id)
    assert passages(instance) and prospect(instance, "c") == Prospect(0, worthwhile=False)
    client = signed_in()
    shown = client.post("/corpora/c/review/next", json={"order": "gain"}, headers={"X-CSRF-Token": client.csrf()})
    assert "only repeats text that was ignored" in shown.json["html"]
    assert "Little is left to gain" in client.get("/corpora/c").text


def test_an_item_that_is_tiny_for_its_corpus_is_not_worth_doing(make_corpus, instance):
    filler = [" ".join(f"w{n}x{k}" for k in range(150)) for n in range(500)]
    make_corpus([*filler, f"a {FOOTER} b", f"c {FOOTER} d", "e see you soon f", "g see you soon h"])
    assert outlook(instance, "c").worthwhile == 1 and prospect(instance, "c").worthwhile
    decide(instance, "c", "noise", text=FOOTER)
    assert outlook(instance, "c").worthwhile == 0 and prospect(instance, "c") == Prospect(6, worthwhile=False)


def test_the_overview_and_the_api_say_what_was_found_and_link_to_its_card(signed_in, make_corpus):
    make_corpus(["the same text twice over", "the same text twice over", "another"])
    client = signed_in()
    (found,) = client.get("/api/corpora/c/findings").json
    assert found["sentence"] == "1 document is a copy of another."
    assert f'href="/corpora/c/review?item={found["item"]}">{found["sentence"]}</a>' in client.get("/corpora/c").text
