import random
import re

from dechaff.services.accounts import users
from dechaff.services.review import decisions
from dechaff.services.shapes import Piece
from dechaff.web import create_app
from dechaff.web.filters import percent, two_ends


def test_every_link_of_the_corpus_pages_carries_the_path_prefix(instance, make_corpus):
    make_corpus(["a one two three b", "c one two three d", "e four five six", "f four five six"], labels=list("xyxy"))
    decisions.decide(instance, "c", "noise", text="one two three")
    client = create_app(instance).test_client()
    site = "http://localhost/tools/dechaff"
    secret = users.sign_in_secret(instance, users.add_user(instance, "ada", True))
    client.get(f"/sign-in/{secret}", base_url=site)

    paths = ["/", *(f"/corpora/c{end}" for end in ("", "/review", "/history", "/history/1", "/documents", "/reports"))]
    answers = [client.get(path, base_url=site) for path in paths]
    assert {answer.status_code for answer in answers} == {200}
    html = "".join(answer.text for answer in answers)
    token = re.search('name="csrf-token" content="(.*?)"', html)[1]
    html += client.post("/corpora/c/review/next", base_url=site, headers={"X-CSRFToken": token}).json["html"]
    links = re.findall('="(/.*?)"', html)
    assert len(links) > 50
    assert [link for link in links if not link.startswith("/tools/dechaff/")] == []


def test_a_share_is_never_rounded_to_nothing_or_everything():
    shares = [percent(part, 10**6) for part in (0, 1, 123_456, 10**6 - 1, 10**6)]
    assert shares == ["0%", "<0.1%", "12.3%", ">99.9%", "100%"]
    assert percent(0, 0) == "0%"


def test_a_shortened_passage_keeps_its_ends_and_their_cuts():
    def letters(pieces):
        return [(letter, piece.cut) for piece in pieces for letter in piece.text]

    rng = random.Random(0)
    for _ in range(200):
        alphabet = rng.choice(["ab ", "日本語"])
        pieces = [Piece("".join(rng.choices(alphabet, k=rng.randint(55, 120))), rng.random() < 0.5) for _ in range(4)]
        short = two_ends(pieces)
        gap = short.index(Piece(" […] "))
        head, tail = letters(short[:gap]), letters(short[gap + 1 :])
        assert 30 <= len(head) <= 70 and 30 <= len(tail) <= 70
        assert (head, tail) == (letters(pieces)[: len(head)], letters(pieces)[-len(tail) :])
    assert two_ends([Piece("short enough")]) == [Piece("short enough")]
