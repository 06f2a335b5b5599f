from dechaff.services.corpus.documents import get_document
from dechaff.services.review.card import context, occurrences
from dechaff.services.review.decisions import decide
from helpers import cleaned, passages


def cut_first(instance):
    decide(instance, "c", "noise", item=passages(instance)[0].id)
    return list(cleaned(instance).values())


def written(pieces):
    return "".join(piece.text for piece in pieces)


def test_offsets_count_code_points(instance, make_corpus):
    make_corpus(["😀😀 click here now A", "B click here now"])
    (item,) = passages(instance)
    total, (first, _) = occurrences(instance, "c", item.id)
    assert (total, first.document, first.start, first.end, first.text) == (2, "d0", 3, 17, "click here now")
    shown = context(instance, "c", item.id).excerpts[0]
    assert [written(p) for p in (shown.before, shown.passage, shown.after)] == ["😀😀 ", "click here now", " A"]
    assert cut_first(instance) == ["😀😀  A", "B "]
    pieces = get_document(instance, "c", "d0").pieces
    assert [(piece.text, piece.cut) for piece in pieces] == [("😀😀 ", False), ("click here now", True), (" A", False)]


def test_chinese_repeats_without_spaces(instance, make_corpus):
    make_corpus(["今天下雨版权所有请勿转载", "股价上涨版权所有请勿转载"])
    assert [(item.text, item.length) for item in passages(instance)] == [("版权所有请勿转载", 8)]
    assert cut_first(instance) == ["今天下雨", "股价上涨"]


def test_words_that_share_a_first_letter_stay_whole(instance, make_corpus):
    make_corpus(["раз два три дом", "раз два три дым"])
    assert cut_first(instance) == [" дом", " дым"]


def test_no_item_crosses_the_end_of_a_document(instance, make_corpus):
    make_corpus(["p a b", "c d q", "r a b", "c d s"])
    assert passages(instance) == []


def test_a_passage_that_ends_the_corpus_is_found(instance, make_corpus):
    make_corpus(["x all rights reserved", "y all rights reserved"])
    assert [item.text for item in passages(instance)] == ["all rights reserved"]


def test_one_word_a_million_times_does_not_flood_the_queue(instance, make_corpus):
    make_corpus(["a " * 500_000] * 2)
    (item,) = passages(instance)
    assert (item.length, item.occurrences) == (500_000, 2)
    shown = context(instance, "c", item.id).passage
    assert len(written(shown).replace(" ", "")) + sum(piece.omitted for piece in shown) == 500_000
    assert len(written(shown)) < 1000


def test_a_template_is_one_passage_shown_in_both_spellings(instance, make_corpus):
    make_corpus(["net 1 vs 2 cts", "net 30 vs 45 cts"])
    (item,) = passages(instance)
    shown = context(instance, "c", item.id).excerpts
    assert [written(excerpt.passage) for excerpt in shown] == ["net 1 vs 2 cts", "net 30 vs 45 cts"]


def test_cuts_that_make_a_new_repeat_leave_the_text_round_them(instance, make_corpus):
    make_corpus(["a b buy it now c d", "a b call us today c d"])
    decide(instance, "c", "noise", text="buy it now")
    decide(instance, "c", "noise", text="Call us  TODAY")
    assert list(cleaned(instance).values()) == ["a b  c d"] * 2


def test_the_space_between_two_cuts_stays(instance, make_corpus):
    make_corpus(["x one two three\n\none two three y"])
    assert cut_first(instance) == ["x \n\n y"]


def test_the_thesis_tokeniser_matches_across_ratings(instance, make_corpus):
    make_corpus(["Good. Rated *** by the film club", "Bad! Rated ** by the film club"], tokenizer="thesis")
    assert cut_first(instance) == ["Good. ", "Bad! "]
