import html
import random
import re

import pytest

from dechaff.services.corpus import documents
from dechaff.services.review import decisions
from dechaff.services.review.card import context
from dechaff.services.shapes import TOKENIZERS, Choice
from dechaff.web.filters import numbered


@pytest.mark.parametrize("tokenizer", TOKENIZERS)
def test_the_parts_of_a_document_hold_its_text_and_number_its_tokens(instance, make_corpus, monkeypatch, tokenizer):
    monkeypatch.setattr(documents, "PART_TOKENS", 7)
    bits = ["red fox", " ", " ", "\r\n", "😀", "<b>", "&amp;", "日本", "3/4", "*very*", "don't", "...", "İ"]
    text = " " + "".join(random.Random(0).choices(bits, k=120)) + " red fox \n"
    make_corpus(["the first", text], tokenizer=tokenizer)
    decisions.decide(instance, "c", "noise", text="red fox")
    first = documents.get_document(instance, "c", "d1")
    parts = [documents.get_document(instance, "c", "d1", part) for part in range(-(-first.tokens // 7))]
    markup = "".join(str(piece.text) for part in parts for piece in numbered(part))
    assert html.unescape(re.sub("</?span.*?>", "", markup)) == text
    tokens = re.findall(r'<span id="t(\d+)">(.*?)</span>', markup, re.DOTALL)
    assert [int(number) for number, _ in tokens] == list(range(first.first_token, first.first_token + first.tokens))
    for number, written in tokens[::5]:
        shown = context(instance, "c", Choice(tokens=(int(number), int(number) + 1))).passage
        assert "".join(piece.text for piece in shown) == html.unescape(written)
