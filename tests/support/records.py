"""Records with several texts, in the shapes that other tools write."""

import csv
import io
import json
import random

_WORDS = "parcel order late refund card account help please never arrived broken again week still waiting answer thanks"
_WORDS += " screen login password charged twice driver door box missing colour size return store phone email letter"
KINDS = ["billing", "delivery", "login"]


def sentence(seed, length=9):
    return " ".join(random.Random(seed).sample(_WORDS.split(), length)).capitalize() + "."


def turn(role, content, speaker="role", says="content"):
    return {speaker: role, says: content}


def _messages(n, a, b):
    return {
        "id": n,
        "messages": [turn("system", "You are a helpful assistant."), turn("user", a), turn("assistant", b)],
    }


def _tools(n, a, b):
    call = {"id": f"call_{n}", "type": "function", "function": {"name": "find", "arguments": json.dumps({"q": a})}}
    parts = [{"type": "image_url", "image_url": {"url": f"https://example.org/{n}"}}, {"type": "text", "text": a}]
    calling = {"role": "assistant", "content": None, "tool_calls": [call]}
    tool = {"type": "function", "function": {"name": "find", "description": sentence(n + 0.5)}}
    return {"messages": [turn("user", parts if n % 2 else a), calling, turn("assistant", b)], "tools": [tool]}


def _preferences(n, a, b):
    chats = [[turn("user", a), turn("assistant", reply)] for reply in (b, sentence(n + 0.5))]
    return {"prompt": a, "chosen": chats[0], "rejected": chats[1], "score": n / 4}


def _squad(n, a, b):
    answer = {"text": " ".join(a.split()[1:7]), "answer_start": a.index(" ") + 1}
    return {"paragraphs": [{"context": a, "qas": [{"id": f"q{n}", "question": b, "answers": [answer]}]}]}


def _label_studio(n, a, b):
    result = [{"value": {"choices": [KINDS[n % 3]]}, "from_name": "topic"}, {"value": {"text": [sentence(n + 0.5)]}}]
    return {"id": n, "annotations": [{"id": n, "result": result}], "data": {"question": a, "answer": b}, "meta": {}}


def _snli(n, a, b):
    parse = "(ROOT " + " ".join(f"(NN {word})" for word in a.split()) + ")"
    return {"sentence1": a, "sentence1_parse": parse, "sentence2": b, "gold_label": KINDS[n % 3], "pairID": f"{n}#e"}


SHAPES = {
    "messages": (_messages, ["system", "user", "assistant"]),
    "tools": (_tools, ["user", "assistant"]),
    "sharegpt": (
        lambda n, a, b: {"conversations": [turn("human", a, "from", "value"), turn("gpt", b, "from", "value")]},
        ["human", "gpt"],
    ),
    "alpaca": (
        lambda n, a, b: {"instruction": "Write a reply to this customer.", "input": a if n % 2 else "", "output": b},
        ["instruction", "input", "output"],
    ),
    "pairs": (
        lambda n, a, b: {"prompt": a, "chosen": f"{a} {b}", "rejected": f"{a} {b} No."},
        ["prompt", "chosen", "rejected"],
    ),
    "preferences": (
        _preferences,
        ["prompt", "chosen: user", "chosen: assistant", "rejected: user", "rejected: assistant"],
    ),
    "nli": (lambda n, a, b: {"premise": a, "hypothesis": b, "label": n % 3}, ["premise", "hypothesis"]),
    "snli": (_snli, ["sentence1", "sentence2"]),
    "news": (lambda n, a, b: {"id": n, "title": a[:20], "body": b, "topic": KINDS[n % 3]}, ["title", "body"]),
    "squad": (_squad, ["paragraphs.context", "paragraphs.qas.question"]),
    "batch": (lambda n, a, b: {"body": {"messages": [turn("user", a), turn("assistant", b)]}}, ["user", "assistant"]),
    "history": (lambda n, a, b: {"history": [[a, b]]}, ["history", "history"]),
    "dialogue": (lambda n, a, b: {"dialog": [a, b], "lang": "en"}, ["dialog", "dialog"]),
    "label studio": (_label_studio, ["data.question", "data.answer"]),
}
"""How each record is made from its number and two texts, and the names of the fields of record 1."""


def records(shape, count=24, footer=""):
    return [SHAPES[shape][0](n, sentence(2 * n), sentence(2 * n + 1) + footer) for n in range(count)]


def as_jsonl(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def as_csv(rows, spell=json.dumps, **dialect):
    writer = csv.DictWriter(out := io.StringIO(), rows[0], **dialect)
    writer.writeheader()
    writer.writerows({k: spell(v) if isinstance(v, list | dict) else v for k, v in row.items()} for row in rows)
    return out.getvalue()
