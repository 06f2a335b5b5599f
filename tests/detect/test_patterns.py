import random
import re
from itertools import pairwise

import pytest

from dechaff.detect.patterns.detect import find_patterns
from dechaff.detect.patterns.pattern import SLOT, Pattern, match_patterns, parse_pattern
from dechaff.errors import InputError
from dechaff.text.structure import Structure
from dechaff.text.tokens import tokenize
from mails import mails, prose


def found(texts):
    return {pattern.describe(): extent for pattern, extent in find_patterns(tokenize(texts), 8).items()}


def test_the_shapes_of_mail_are_found_in_any_language_with_their_extents():
    assert found([mail for mail, _ in mails()]).items() >= {
        ("Headers (Name: value) that open a document", "paragraph"),
        ("Lines that start with “>”", "line"),
        ("Lines that hold only “--”", "document"),
    }


def test_the_lines_of_a_chat_log_are_found():
    rng = random.Random(0)
    logs = [
        "\n".join([prose(rng, 20), *(f"[12:{n:02}] {prose(rng, 1)}: {prose(rng, 6)}" for n in range(10, 15))])
        for _ in range(20)
    ]
    assert "Lines that start with “[<number>:<number>]”" in found(logs)


def test_a_stamp_that_opens_every_line_is_taken_whole_and_alone():
    rng = random.Random(0)
    chats = ["\n".join(f"{n}/3/21, 7:{n}0 - {prose(rng, 7)}" for n in range(1, 6)) for _ in range(20)]
    assert found(chats)["Lines that start with “<number>/<number>/<number>, <number>:<number> -”"] == "passage"


def test_a_rule_that_parts_many_entries_does_not_end_the_document():
    rng, names = random.Random(0), [f"{letter}x {letter}y" for letter in "abcdefghij"]
    logs = ["".join(f"{prose(rng, 9)}\n-- {name}\n" for name in rng.sample(names, 8)) for _ in range(30)]
    assert found(logs) and "document" not in found(logs).values()


def test_emphasis_that_happens_to_open_a_line_is_no_pattern():
    rng = random.Random(0)
    texts = [f"{prose(rng, 9)}.\n_ {prose(rng, 2)} _ {prose(rng, 9)} _ {prose(rng, 2)} _ a." for _ in range(40)]
    assert "Lines that start with “_”" not in found(texts)


def test_variants_of_a_sentence_are_one_pattern():
    rng, ways = random.Random(0), ["", "", "a long", "just", "a fast"]
    endings = (f"{prose(rng, 1)} runs {ways[n % 5]} 1:{n + 10}." for n in range(80))
    reviews = [
        " ".join([f"At 2:30 {prose(rng, 9)}.", *(prose(rng, 12) + "." for _ in range(8)), end]) for end in endings
    ]
    assert [name for name in found(reviews) if "runs" in name] == ["Sentences with “runs … <number>:<number>”"]


def test_a_sentence_with_slots_is_found_and_named_by_what_its_instances_share():
    rng = random.Random(0)
    ratings = (f"I give this {prose(rng, rng.randint(1, 2))} just {n % 5} out of 5." for n in range(40))
    reviews = [" ".join([*(prose(rng, 12) + "." for _ in range(8)), rating]) for rating in ratings]
    assert found(reviews) == {"Sentences with “i give this … just <number> out of <number>”": "sentence"}


@pytest.mark.parametrize("between", ["\n", " ", "\n\n"])
def test_the_ways_in_which_prose_opens_are_no_patterns(between):
    rng = random.Random(0)
    openings = ["However,", "In 1999,", '"Well,', "He said", ""]
    texts = [between.join(f"{rng.choice(openings)} {prose(rng, 14)}." for _ in range(9)) for _ in range(100)]
    assert found(texts) == {}


def test_how_short_texts_begin_is_no_pattern():
    rng = random.Random(0)
    assert found([f"Good morning, {prose(rng, 3)}" for _ in range(50)]) == {}


@pytest.mark.parametrize("texts", [[], [""], ["a"], ["", "a b", ""]])
def test_a_corpus_with_next_to_nothing_has_none(texts):
    assert found(texts) == {}


def naive(pattern, text, structure):
    def spelt(word):
        return " " + (".*?" if word == SLOT else re.escape(word) + "{1,2}" * (not word.isalnum()) + "(?= )")

    body = "".join(map(spelt, pattern.words)).replace(" .*?", r"(?: \S+)*?")
    form = {"line-start": f"^{body}", "line-end": f"{body} $", "line": f"^{body} $", "sentence": body}[pattern.shape]
    units = structure.sentences if pattern.shape == "sentence" else structure.lines
    for start, stop in pairwise(units.tolist()):
        if match := re.search(form, unit := f" {' '.join(text.words_at(start, stop))} "):
            first = start + len(unit[: match.start()].split())
            yield first, first + len(match[0].split())


@pytest.mark.parametrize("seed", range(20))
def test_patterns_match_as_a_regular_expression_on_each_line_or_sentence_does(seed):
    rng, words = random.Random(seed), ["a", "b", ">", ">>", ":"]
    text = tokenize([" ".join(rng.choices([*words, "\n", "\n", ". "], k=rng.randint(0, 40))) for _ in range(10)])
    patterns = [
        Pattern(shape, tuple(rng.choices(["a", "b", ">", ":", "absent"], k=rng.randint(1, 2))))
        for shape in ("line-start", "line-end", "line", "sentence") * 4
    ] + [Pattern("sentence", ("a", SLOT, "b", ":"))]
    structure = Structure(text)
    for stated in (patterns, [pattern.hashed() for pattern in patterns]):
        for pattern, (starts, stops) in zip(patterns, match_patterns(stated, structure), strict=True):
            assert list(zip(starts.tolist(), stops.tolist(), strict=True)) == list(naive(pattern, text, structure))


def test_a_typed_pattern_is_tokenised_and_a_hashed_one_quotes_no_word():
    pattern = parse_pattern("line-start: Sent on 3 May:")
    assert pattern == Pattern("line-start", ("sent", "on", "<number>", "may", ":"))
    assert parse_pattern(str(pattern.hashed())) == pattern.hashed()
    assert "sent" not in str(pattern.hashed())


@pytest.mark.parametrize("line", ["", "lines: a", "line-start", "fields: a", f"line: a {SLOT} b", f"sentence: {SLOT}"])
def test_a_pattern_that_cannot_be_read_is_refused(line):
    with pytest.raises(InputError, match="pattern"):
        parse_pattern(line)


@pytest.mark.parametrize(("blocks", "extent"), [(1, "from-paragraph"), (6, "paragraph")])
def test_a_block_of_fields_reaches_to_the_end_only_where_documents_have_few(blocks, extent):
    rng = random.Random(0)

    def block():
        return "\n".join(f"{name}: {prose(rng, 3)}" for name in ("Od", "Komu", "Vec")) + f"\n\n{prose(rng, 30)}"

    texts = ["\n\n".join([prose(rng, 30), *(block() for _ in range(blocks))]) for _ in range(20)]
    assert found(texts)["Headers (Name: value) inside a document"] == extent
