import gzip
import json

import pytest

from dechaff.errors import InputError
from dechaff.services.overlap.files import check_files
from importing import read, write

QUESTIONS = ["Which river flows through the city of Prague?", "Who wrote Hamlet?", "Who painted the Night Watch?"]


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def chat(question):
    turns = ("system", "You are a helpful assistant."), ("user", question), ("assistant", "I would have to look it up.")
    return {"messages": [{"role": role, "content": content} for role, content in turns]}


@pytest.fixture
def files(tmp_path):
    shards = {"train/a.jsonl": lines(chat("Is it raining?"), chat(QUESTIONS[1].upper()))}
    shards["train/b.jsonl.gz"] = gzip.compress(lines(chat(f"Tell me: {QUESTIONS[0]} Be brief.")).encode())
    table = "id;question\n" + "".join(f"={n}+1;{question}\n" for n, question in enumerate(QUESTIONS))
    return write(tmp_path, shards | {"test.csv": table, "empty.jsonl": ""})


def test_plain_questions_are_found_in_shards_of_chats(cli, files):
    done = cli("overlap", files / "train", files / "test.csv", "--json", "--out", files / "out.csv")
    assert json.loads(done.stdout) == [
        {"test": "=0+1", "train": "b.jsonl:1", "share": 1.0},
        {"test": "=1+1", "train": "a.jsonl:2", "share": 1.0},
    ]
    assert (files / "out.csv").read_text().splitlines()[:2] == ["test,train,share", "'=0+1,b.jsonl:1,1.0"]
    said = cli("overlap", files / "train", files / "test.csv", "--test-column", "question").stdout
    assert said.startswith("2 of 3 test documents (66.7%) occur in the 3 training documents.")


@pytest.mark.parametrize(
    ("paths", "refusal"),
    [
        (("empty.jsonl", "test.csv"), "No documents were found in empty.jsonl"),
        (("train", "empty.jsonl"), "No documents were found in empty.jsonl"),
        (("train", "train/a.jsonl"), "found in itself"),
        (("train", "test.csv", "test.csv"), "one of the inputs"),
        (("train", "test.csv", "out.txt"), "jsonl"),
    ],
)
def test_a_check_that_would_mislead_or_lose_a_file_is_refused(files, paths, refusal):
    with pytest.raises(InputError, match=refusal):
        check_files(*(files / path for path in paths))


ANSWER = "It is the one that any good book on the subject names on its very first page."
STOCK = "Which of the following statements is true?"


@pytest.mark.parametrize(
    ("record", "asked", "count"),
    [
        ({"question": QUESTIONS[0], "answer": ANSWER}, QUESTIONS[0], 1),
        ({"question": QUESTIONS[0], "answer": ANSWER}, ANSWER, 0),
        ({"prompt": QUESTIONS[0], "chosen": ANSWER, "rejected": ANSWER[::-1]}, QUESTIONS[0], 1),
        ({"dialog": [{"from": "human", "value": QUESTIONS[0]}, {"from": "gpt", "value": ANSWER}]}, QUESTIONS[0], 1),
        ({"query": QUESTIONS[0], "pos": [ANSWER], "neg": [ANSWER[::-1]]}, QUESTIONS[0], 1),
        ({"question1": QUESTIONS[0], "question2": ANSWER}, QUESTIONS[0], 0),
        ({"passage": ANSWER, "question": QUESTIONS[0]}, QUESTIONS[0], 0),
        ({"title": QUESTIONS[0], "body": ANSWER}, ANSWER, 1),
        ({"title": QUESTIONS[0], "body": ANSWER}, QUESTIONS[0], 0),
        ({"premise": ANSWER, "hypothesis": QUESTIONS[0]}, ANSWER, 0),
        ({"context": ANSWER, "question": QUESTIONS[0], "answer": "The old river"}, ANSWER, 0),
        ({"question": QUESTIONS[0], "choices": ["The old Vltava", "The blue Danube"]}, QUESTIONS[0], 1),
        ({"question": STOCK, "choices": ["Ice is hot", "Snow is white"]}, STOCK, 0),
        ({"question": STOCK, "choices": ["Ice is hot", "Snow is white"]}, f"{STOCK} A. Ice is hot B. Snow is white", 1),
    ],
)
def test_a_question_counts_whatever_its_answer_or_title(tmp_path, record, asked, count):
    write(tmp_path, {"train.jsonl": lines(chat(asked)), "test.jsonl": lines(record)})
    assert len(check_files(tmp_path / "train.jsonl", tmp_path / "test.jsonl").found) == count


def test_any_file_can_be_named_as_the_test_side(files):
    paths = files / "train" / "a.jsonl", files / "test.csv"
    assert [d.fold for d in read(*paths, test_file=str(paths[0]))[0]] == ["test", "test", "train", "train", "train"]
    with pytest.raises(InputError, match="names none of these files"):
        read(*paths, test_file="other.csv")


def test_a_corpus_is_previewed_and_then_rid_of_its_overlap(cli, make_corpus):
    make_corpus([QUESTIONS[0], *QUESTIONS], folds=["train", "test", "test", "train"])
    assert "would take out 1 document and 9 tokens" in cli("remove-overlap", "c", "--preview").stdout
    assert cli("remove-overlap", "c").stdout == "Decision 1: Remove takes out 1 document and 9 tokens.\n"
    assert "No test document occurs" in cli("remove-overlap", "c").stderr
