import random
from collections import Counter
from itertools import product

import pytest

from dechaff import overlap
from dechaff.detect.overlap import search
from dechaff.detect.overlap.holds import Holds
from dechaff.detect.overlap.judge import judge
from dechaff.detect.overlap.rows import Rows
from dechaff.detect.overlap.words import TEXT, as_record, letters, offset_of, plain, split

WORDS = ["".join(letters) for letters in product("bdfgklmnpr", "aeiou", "stvxz", "aeiou")]


def prose(seed, length=30):
    return " ".join(random.Random(seed).choices(WORDS, k=length))


PROMPT = f"{prose('prompt', 200)}.\nQuestion: "


def found(train, test):
    return {row["test"]: row["train"] for row in overlap(train, test)}


def edited(text, *places):
    return " ".join("changed" if at in places else word for at, word in enumerate(text.split()))


def test_a_row_is_found_whole_edited_and_inside_with_its_share():
    test = [prose(n, 40) for n in range(5)]
    train = [prose("other"), f"{prose('a')} {test[2]} {prose('b')}", edited(test[1], 3, 20), test[0], test[3][:100]]
    assert overlap(iter(train), test) == [
        {"test": 0, "train": 3, "share": 1.0},
        {"test": 1, "train": 2, "share": 0.95},
        {"test": 2, "train": 1, "share": 1.0},
    ]


@pytest.mark.parametrize(
    ("test", "train"),
    [
        ("Ok", "OK!"),
        ("Don’t e-mail me", "dont  email\nme."),
        ("It costs 1,000.50", "it costs 100050"),
        ("Café İzmir straße", "CAFE\u0301 IZMIR STRASSE"),
        ("Где находится вокзал?", "Вопрос: где находится ВОКЗАЛ? Ответ: там."),
        ("很好吃！", "很 好吃"),
        ("送餐太慢了，等了两个小时，饭都凉了", "今天点的外卖送餐太慢了,等了两个小时,饭都凉了再也不点了"),
        ("Who wrote Hamlet?", as_record(["Be brief.", "who wrote hamlet", "Shakespeare did."])),
        ("What is 12 + 35?", "Q: what is 12+35? A: 47"),
        (f"{prose(1)}\n{prose(2)}", f"{prose(2)}\n{prose(1)}"),
        (as_record([prose(1), prose(2, 8)]), as_record([prose(1), prose(2, 8), prose(3)])),
    ],
)
def test_the_same_document_written_otherwise(test, train):
    assert found([prose("other"), train], [test]) == {0: 1}


APPLES = "Tom has {} apples and gives some of them to his sister, who had none before. He keeps {}. How many has she?"


@pytest.mark.parametrize(
    ("test", "train"),
    [
        ("", ""),
        ("Thanks", "Thanks. See you on Monday."),
        ("thank you very much", "I want to thank you very much for it"),
        ("What is the capital of Niger?", "What is the capital of Nigeria?"),
        ("What is 12 + 3?", "What is 12 - 3?"),
        ("What is 12 + 3?", "What is 1 + 23?"),
        ("Work out the value of 12 + 3", "Work out the value of 12 + 3 * 4"),
        (APPLES.format(9, 4), APPLES.format(9, 5)),
        (APPLES.format(9, 4), APPLES.format(4, 9)),
        (APPLES.format("nine", 4), APPLES.format("six", 4)),
        (f"{prose(1, 20)} for May shipment", f"{prose(1, 20)} for April shipment"),
        (as_record([prose(1, 200), prose(2, 8)]), as_record([prose(1, 200), prose(3, 8)])),
    ],
)
def test_another_document_that_looks_alike(test, train):
    assert found([train], [test]) == {}


@pytest.mark.parametrize("count", [4, 300])
@pytest.mark.parametrize("length", [3, 7, 25])
@pytest.mark.parametrize("prompts", [(PROMPT, PROMPT), ("", PROMPT), (PROMPT, ""), (prose("other", 90) + ": ", PROMPT)])
def test_a_prompt_neither_makes_overlap_nor_hides_it(prompts, length, count):
    questions = [f"{prose(n, length)}?" for n in range(2 * count)]
    train, test = (
        [f"{prompt}{question} Answer in a word or two." if prompt else question for question in side]
        for prompt, side in zip(prompts, (questions[count - 2 :], questions[:count]), strict=True)
    )
    assert found(train, test) == {count - 2: 0, count - 1: 1}


def test_a_row_is_found_without_its_prompt_and_its_punctuation_though_part_of_it_is_common():
    rows = [f"{n}.{n}, {n}.{n + 1}, {n}.{n + 2}. {'Blah blah blah, said Reuters' * (n < 12)}" for n in range(60)]
    assert found([rows[5].replace(".", "")], [PROMPT + row for row in rows]) == {5: 0}


def test_sums_in_one_template_are_found_only_with_the_same_numbers():
    rng = random.Random(0)
    sums = [(rng.randrange(20), rng.choice("+-*"), rng.randrange(300)) for _ in range(3000)]
    texts = [f"{PROMPT}What is {a} {sign} {b}? Give only the number." for a, sign, b in sums]
    assert found(texts[1000:], texts[:1000]).keys() == {at for at in range(1000) if sums[at] in sums[1000:]}


def test_a_footer_that_only_training_shows_to_be_shared():
    train = [f"{prose(n, 6)}. {PROMPT}" for n in range(100)]
    assert found(train, [f"{prose('new', 6)}. {PROMPT}", train[70]]) == {1: 70}


@pytest.mark.parametrize("copy", [lambda t, n: t, lambda t, n: edited(t, 9), lambda t, n: edited(t, n % 30)])
@pytest.mark.parametrize("inside", [False, True])
def test_a_row_that_is_copied_many_times_on_either_side_is_still_found(copy, inside):
    row = prose("row")
    train = [f"{prose(n)} {copy(row, n)} {prose(~n - 500)}" if inside else copy(row, n) for n in range(60)]
    assert found(train, [*[row] * 20, prose("other")]) == dict.fromkeys(range(20), 0)


def test_a_stock_phrase_and_a_row_that_is_only_the_prompt_are_in_no_longer_text():
    train = [f"{PROMPT}{prose(n)}. How are you? {prose(n + 500)}" for n in range(30)]
    test = [PROMPT, "How are you?", *(PROMPT + prose(n + 1000) for n in range(30))]
    assert found(train, test) == {}


def test_fields_are_found_in_any_order_and_far_apart():
    first, second = prose(1, 40), prose(2, 12)
    assert found([f"{second}? {prose(3, 300)}. {first}"], [as_record([first, second])]) == {0: 0}


def test_examples_drawn_into_each_prompt_do_not_hide_its_question():
    examples = [f"{prose(str(n), 15)}." for n in range(1, 21)]
    test = [" ".join([*random.Random(n).sample(examples, 5), prose(n, 10)]) for n in range(100)]
    assert found([prose(n, 10) for n in range(20)] + examples, test) == {n: n for n in range(20)}


def test_another_subject_under_the_same_headers_is_another_post():
    subject, thread = prose("subject", 7), [prose(n) for n in range(40)]
    test, train = (f"{prose('from', 7)}\n{each}\n{prose('site', 9)}" for each in (subject, prose("other", 3)))
    assert found([train], [test, *(f"{subject}\n{post}" for post in thread[:4]), *thread[4:]]) == {}


def test_only_texts_are_taken():
    with pytest.raises(TypeError, match="list of strings"):
        overlap("one text", ["another"])
    assert overlap([], []) == overlap(["a"], []) == overlap([], ["a"]) == []


def test_a_word_is_traced_to_its_character():
    assert [offset_of("  Één, 很好 x", word) for word in range(4)] == [2, 7, 8, 10]


def naive_weights(texts):
    rows = [split(text) for text in texts]
    runs = [[tuple(words[at : at + 4]) for at in range(len(words) - 3)] for words in rows]
    holders, many = Counter(run for own in runs for run in set(own)), min(10, max(3, len(rows) // 2))
    for words, own in zip(rows, runs, strict=True):
        counts = [max((holders[run] for run in own[max(at - 3, 0) : at + 1]), default=1) for at in range(len(words))]
        yield [min(counts) / count if count < many else 0 for count in counts]


@pytest.mark.parametrize("seed", range(12))
def test_the_search_agrees_with_comparing_every_pair(seed, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr(search, "_BATCH_BYTES", rng.choice([1, 700, 10**6]))
    footers = [f". {prose(n, rng.randint(5, 40))}" for n in range(3)] + [""] * 3
    test = list({prose(rng.random(), rng.choice([1, 2, 8, 30, 90])) + rng.choice(footers): 0 for _ in range(40)})
    train = [prose(rng.random()) + rng.choice(footers) for _ in range(20)]
    for text in rng.sample(test, 25):
        length = len(text.split())
        text = edited(text, *rng.sample(range(length), int(length * rng.choice([0, 0.04, 0.15, 0.5]))))
        train.append(rng.choice([text, text.upper(), f"{prose(rng.random(), 200)} {text} {prose(rng.random())}"]))

    rows, texts = Rows(zip(test)), [plain(text) for text in train]
    for at, weights in enumerate(naive_weights([plain(text) for text in test])):
        assert rows[at].weights == pytest.approx(weights) and rows.totals[at] == pytest.approx(sum(weights), abs=1e-4)
    slow = {}
    for (at, row), (other, text) in product(enumerate(map(rows.__getitem__, range(len(test)))), enumerate(texts)):
        if match := judge(row, text, TEXT * (letters(text) in (letters(row.text), letters(row.core_text))), text):
            slow[at, other] = match.share
    fast = {(hold.row, hold.train): hold.match.share for hold in search.Search(zip(test)).holds(enumerate(train))}
    # Seeds are a sample, so a pair near the least share may be passed over.
    assert set() < {pair for pair, share in slow.items() if share >= 0.92} <= fast.keys() <= slow.keys()
    assert fast == pytest.approx({pair: slow[pair] for pair in fast}, abs=0.04)


def test_a_stream_in_parts_keeps_few_holds_and_the_same_best():
    row = prose("row", 60)
    train = [edited(row, n % 60, n * 7 % 60, n * n % 60) for n in range(1, 400)]
    searching = search.Search([(row,)])
    holds = list(searching.holds(enumerate(train)))
    parts = Holds(hold for start in range(0, len(holds), 50) for hold in Holds(holds[start : start + 50]))
    assert len(list(parts)) <= 32 < len(holds)
    assert parts.of(0)[0] == Holds(holds, every=True).of(0)[0]
