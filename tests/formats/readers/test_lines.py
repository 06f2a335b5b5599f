"""Plain text that holds a record on each line, and options that must not be ignored."""

import json

import pytest

from dechaff.errors import InputError
from importing import pairs, read, read_file, write

ROWS = [(f'Row {n} says "this", and {"more " * (n % 7)}ends.', ("billing", "login")[n % 2]) for n in range(30)]
TEXTS = "".join(f"{text}\n" for text, _ in ROWS)
LABELS = "".join(f"{label}\n" for _, label in ROWS)


def lines(form):
    return "".join(form.format(text=text, label=label) for text, label in ROWS)


@pytest.mark.parametrize("name", ["all.txt", "all.train", "data/deep/all.txt"])
@pytest.mark.parametrize(
    "content",
    [
        lines("__label__{label} {text}\n"),
        lines("{text}\t__label__{label}\r\n"),
        lines("{label}\t{text}\n"),
        ("Review\tClass\r\n" + lines("{text}\t{label}\r\n")).encode("utf-16"),
        "text|label\n" + lines("{text}|{label}\n"),
        "\n".join(json.dumps({"text": text, "label": label}) for text, label in ROWS),
    ],
    ids=["fasttext", "labels last", "tabs", "excel", "header", "jsonl"],
)
def test_plain_text_that_shows_its_records_gives_a_document_each(tmp_path, name, content):
    assert pairs(read(write(tmp_path, {name: content}))[0]) == ROWS
    assert pairs(read(tmp_path / name)[0]) == ROWS


def test_several_fasttext_prefixes_are_several_labels(tmp_path):
    documents, _ = read_file(tmp_path, "a.txt", "__label__a __label__b One  two\n\n__label__a Three\nFour\n")
    assert pairs(documents) == [("One  two", ["a", "b"]), ("Three", "a"), ("Four", None)]


@pytest.mark.parametrize("names", [("text.txt", "labels.txt"), ("x", "y"), ("texts/all.txt", "classes/all.txt")])
def test_a_list_of_labels_goes_with_the_file_of_as_many_lines(tmp_path, names):
    assert pairs(read(write(tmp_path, {names[0]: TEXTS, names[1]: LABELS + "\n"}))[0]) == ROWS


def test_the_tags_of_the_words_are_not_taken_for_the_text(tmp_path):
    files = {"sentences.txt": TEXTS, "labels.txt": LABELS, "tags.txt": "O O B-row I-row O\n" * len(ROWS)}
    documents, summary = read(write(tmp_path, files))
    assert (pairs(documents), [skip.file for skip in summary.skipped]) == (ROWS, ["tags.txt"])


def test_each_side_of_a_split_takes_its_own_labels(tmp_path):
    files = {"train_text.txt": TEXTS, "train_labels.txt": LABELS, "test_text.txt": TEXTS.upper()}
    documents, _ = read(write(tmp_path, files | {"test_labels.txt": LABELS.upper()}))
    assert pairs(documents) == [(text.upper(), label.upper()) for text, label in ROWS] + ROWS
    assert [document.fold for document in documents] == ["test"] * 30 + ["train"] * 30


def test_labels_that_do_not_match_the_lines_are_never_applied(tmp_path):
    write(tmp_path, {"text.txt": TEXTS, "labels.txt": LABELS + "login\n"})
    with pytest.raises(InputError, match="--delimiter none"):
        read(tmp_path)
    documents, summary = read(tmp_path, delimiter="none")
    assert pairs(documents) == [(text, None) for text, _ in ROWS]
    assert (
        "Skipped labels.txt: it is a list of labels, and no text file beside it has as many lines." in summary.lines()
    )


@pytest.mark.parametrize("files", [{"a.txt": TEXTS}, {"a.pos": TEXTS * 4, "a.neg": TEXTS.upper() * 4}])
def test_many_bare_lines_are_refused_until_the_user_says_what_they_are(tmp_path, files):
    with pytest.raises(InputError, match=r"^a\.\w+ may be one document, or hold one on each line"):
        read(write(tmp_path, files))
    whole = [content for _, content in sorted(files.items())]
    assert [document.text for document in read(tmp_path, delimiter="file")[0]] == whole
    assert [document.text for document in read(tmp_path, delimiter="none")[0]] == "".join(whole).splitlines()


@pytest.mark.parametrize(
    "content",
    [
        TEXTS.replace("\n", "\n\n"),
        "a line that was wrapped at the margin and so it goes on in the next\n" * 40,
        "<html><p>Markup\n",
        "Text, as they say, is data.\nAnd so on.\n",
        "\tAn indented paragraph.\n" * 5,
    ],
    ids=["paragraphs", "wrapped", "markup", "starts with text", "indented"],
)
def test_a_lone_ordinary_document_is_kept_whole(tmp_path, content):
    assert pairs(read_file(tmp_path, "a.txt", content)[0]) == [(content, None)]


def test_a_folder_of_documents_gives_one_for_each_file(tmp_path):
    files = {"a/1.txt": TEXTS, "a/2.txt": "x\ty\n" * 40, "b/3.txt": TEXTS * 3, "b/4.txt": "la la\nla la la\n" * 15}
    assert {document.id: document.text for document in read(write(tmp_path, files))[0]} == files


@pytest.mark.parametrize("name", ["a.txt", "a.md", "deep/er/a.dat"])
def test_a_delimiter_makes_any_plain_text_a_table(tmp_path, name):
    write(tmp_path, {name: "text~label\nOne, two~a\nThree~b\n"})
    assert pairs(read(tmp_path, delimiter="~")[0]) == [("One, two", "a"), ("Three", "b")]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.jsonl", {"delimiter": ";"}),
        ("a.html", {"delimiter": "none"}),
        ("a.csv", {"delimiter": "file"}),
        ("a.txt", {"text_column": "body"}),
        ("a.eml", {"label_column": "subject"}),
    ],
)
def test_an_option_that_no_file_can_use_is_refused(tmp_path, name, options):
    with pytest.raises(InputError, match=f"^--{next(iter(options)).replace('_', '-')} is for .* Leave it out"):
        read_file(tmp_path, name, '{"text": "a"}\n', **options)


@pytest.mark.parametrize("form", ["Agent:\t{text}\n", "1.\t{text}\n", "\t{text}\n"])
def test_prose_with_a_tab_in_each_line_is_no_table(tmp_path, form):
    write(tmp_path, {f"{label}/{n}.txt": lines(form) for label in ("bad", "good") for n in range(2)})
    assert pairs(read(tmp_path)[0]) == [(lines(form), label) for label in ("bad", "bad", "good", "good")]


def test_bare_columns_in_class_folders_are_asked_about(tmp_path):
    write(tmp_path, {f"{label}/1.txt": lines("{label}\t{text}\n") for label in ("bad", "good")})
    with pytest.raises(InputError, match="--delimiter file"):
        read(tmp_path)


def test_many_indented_paragraphs_are_one_document(tmp_path):
    assert len(read_file(tmp_path, "a.txt", lines("\t{text}\n"))[0]) == 1


def test_the_names_of_the_classes_beside_a_list_of_labels_are_skipped(tmp_path):
    documents, summary = read(write(tmp_path, {"text.txt": TEXTS, "y.txt": LABELS, "mapping.txt": "0\ta\n1\tb\n2\tc"}))
    assert pairs(documents) == ROWS
    assert [skip.file for skip in summary.skipped] == ["mapping.txt"]
