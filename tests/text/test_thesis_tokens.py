import random

import pytest

from dechaff.text.thesis import scan


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            '<p>[This appeared in the 11/14/96 "Town Voice", at <a> desk@example.org</A>]<br/>',
            '<p> [ this appeared in the <number/> / <number/> / <number/> " town voice " , at <a> <email/> </a> ] <br>',
        ),
        ("***1/2 (out of ****) 3.5 *", "<number/> / <number/> ( out of ) <number/>"),
        ("A film: B+ or A- or C. D", "a film : or or ."),
        ("B-movie E's F", "b-movie e's f"),
        ("*really* f**k **not** this", "<em> really </em> f**k not this"),
        ("what? no?? yes!!!! eh?! oh!?", "what ? no ?? yes !! eh ?! oh !?"),
        ("Don't say 'no'", "don't say ' no '"),
        ("co-occur well-to-do 9-to-5 a--b 2nd", "co-occur well to do <number/> to <number/> a - - b 2nd"),
        ("see http://example.org/a?b=1, or (www.example.org).", "see <url/> , or ( <url/> ) ."),
        ("“Don’t”\xa0go\x85\x93on\x94 ©1996", '" don\'t " go " on " <copyright/> <number/>'),
        ("a café, <b>naïve</b> 日本 ©é b", "a <b> </b> b"),
        ("<div>", "< div >"),
        (" \n", ""),
    ],
)
def test_tokens_follow_the_thesis(text, words):
    assert scan(text)[0] == words.split()


def test_offsets_are_code_points_of_the_text_as_written():
    text = "😀😀 It’s *so* up-to-date"
    _, starts, ends = scan(text)
    assert [text[a:b] for a, b in zip(starts, ends, strict=True)] == ["It’s", "*", "so", "*", "up", "to", "date"]


def test_tokens_are_in_order_and_are_what_stands_in_the_text():
    rng = random.Random(0)
    pieces = [*"aB1 \n*-'.?!@<>/+é©\0", "<p>", "www.", "word", "\u2003"]
    for _ in range(2000):
        text = "".join(rng.choices(pieces, k=20))
        end = 0
        for word, start, stop in zip(*scan(text), strict=True):
            assert end <= start < stop <= len(text)
            assert word.split() == [word]
            assert word.startswith("<") or text[start:stop].lower().startswith(word)
            end = stop


@pytest.mark.parametrize("unit", ["a", "a.", "a-", "1.", "a@", "*a", "a'", " ", "www.", "<", "a©", "http://."])
def test_a_long_run_is_scanned_to_its_end(unit):
    # Long enough that a rule that went back over the run from each position would never finish.
    assert scan(unit * 100_000 + " é end")[0][-1] == "end"
