import numpy as np
import pytest

from dechaff.text.structure import Structure
from dechaff.text.tokens import tokenize

MAIL = """Dear all,

Subject: a long one
   that goes on
Note: it rained. We saw HERE a heron (at last!) Then we left.
   And came back.

Bye"""


def reached(texts, word, extent):
    text = tokenize(texts)
    at = np.flatnonzero(text.tokens == text.words.index(word))[:1].astype(np.int32)
    (start,), (stop,) = Structure(text).reach(at, at + 1, extent)
    return texts[text.bounds.searchsorted(start, "right") - 1][text.starts[start] : text.ends[stop - 1]]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("extent", "first", "last"),
    [
        ("passage", "HERE", "HERE"),
        ("sentence", "We saw", "last!)"),
        ("line", "HERE", "we left."),
        ("whole-line", "Note", "came back."),
        ("paragraph", "Subject", "came back."),
        ("document", "HERE", "Bye"),
        ("from-paragraph", "Subject", "Bye"),
        ("from-start", "Dear", "HERE"),
    ],
)
def test_each_extent_reaches_as_its_name_says(extent, first, last, line_end):
    mail = MAIL.replace("\n", line_end)
    expected = mail[mail.index(first) : mail.index(last) + len(last)]
    assert reached(["before.", "", mail, ") after"], "here", extent) == expected


@pytest.mark.parametrize(
    ("text", "word", "sentence"),
    [
        ("It is at example.org now. Go.", "now", "It is at example.org now."),
        ("今天下雨。明天晴。后天雪", "晴", "明天晴。"),
        ("Rating: good\nThe film is long.", "good", "Rating: good"),
        ("One. " + "word " * 12 + "\nwrapped here. Two.", "here", "word " * 12 + "\nwrapped here."),
    ],
)
def test_a_sentence_ends_at_a_stop_or_an_unwrapped_line(text, word, sentence):
    assert reached([text], word, "sentence") == sentence


def test_a_stop_takes_no_bracket_from_the_next_document():
    text = tokenize(["a.", "  ) b"])
    assert Structure(text).sentences.tolist() == [0, 2, 4]


def test_an_indented_line_does_not_take_the_line_above_it():
    assert reached(["Profit rose.\n Reuter"], "reuter", "whole-line") == "Reuter"
