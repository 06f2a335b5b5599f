import random
import re
import unicodedata

import pytest

from dechaff.text.spans import cut
from dechaff.text.standard import word_of
from dechaff.text.tokens import Tokenizer, tokenize, words_of


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Don’t STOP, Straße", ["don't", "stop", ",", "strasse"]),
        ("1,200.50 on 3/4, w12", ["<number>", "on", "<number>", "/", "<number>", ",", "w12"]),
        ("(see https://a.example/x?y=1).", ["(", "see", "<url>", ")", "."]),
        ("www.example.org, a.b+c@mail.example.", ["<url>", ",", "<email>", "."]),
        ("见http://a.example/x版权", ["见", "<url>", "版", "权"]),
        ("a ------ b -- c?!", ["a", "--", "b", "--", "c", "?", "!"]),
        ("雨がふる", ["雨", "が", "ふ", "る"]),
        ("नमस्ते दुनिया", ["नमस्ते", "दुनिया"]),
        ("soft\u00adware\u200bnow\u00a0ﬁne", ["software", "now", "fine"]),
        (" \n\x0b", []),
    ],
)
def test_words(text, words):
    assert words_of(text) == words


def test_text_that_looks_the_same_has_the_same_words():
    text = "Été à 서울\nがんばれ, l'été"
    assert words_of(unicodedata.normalize("NFD", text).replace("\n", "\r\n")) == words_of(text)


def test_tokens_are_those_of_a_regular_expression():
    pattern = re.compile(r"(?:[abé1]|(?<=[abé])'(?=[abé])|(?<=1)[.,](?=1))+|雨|(\S)\1*")
    rng, tokenizer = random.Random(0), Tokenizer()
    for _ in range(300):
        texts = ["".join(rng.choices("abé11雨😀'.,-  \n", k=rng.randrange(30))) for _ in range(rng.randrange(4))]
        found = tokenizer(texts)
        matches = [list(pattern.finditer(text)) for text in texts]
        flat = [match for some in matches for match in some]
        assert list(zip(found.starts, found.ends, strict=True)) == [match.span() for match in flat]
        assert found.words_at(0, len(flat)) == [word_of(match[0]) for match in flat]
        assert (found.bounds[1:] - found.bounds[:-1]).tolist() == [len(some) for some in matches]


def test_a_vocabulary_larger_than_the_cache_holds_without_clashes_keeps_every_word():
    words = [f"w{number}" for number in range(60_000)] * 2
    found = tokenize([" ".join(words[at : at + 100]) for at in range(0, len(words), 100)])
    assert found.words_at(0, len(words)) == words


@pytest.mark.parametrize(
    ("text", "spans", "result"),
    [
        ("one(ad)two", [(3, 7)], "one two"),
        ("one(a)(b)two", [(3, 6), (6, 9)], "one two"),
        ("one  ad\ntwo", [(5, 7)], "one  \ntwo"),
        ("今天广告下雨", [(2, 4)], "今天下雨"),
    ],
)
def test_a_cut_changes_nothing_else_and_joins_no_words(text, spans, result):
    assert cut(text, spans) == result


def test_words_keep_their_numbers_as_the_table_of_spellings_grows(monkeypatch):
    monkeypatch.setattr("dechaff.text.tokens._CACHE_BITS", 2)
    tokenizer = Tokenizer()
    for count in (3, 10, 40, 300, 2000, 2000):
        words = [f"w{number}" for number in range(count)]
        assert tokenizer([" ".join(words)]).tokens.tolist() == list(range(count))
