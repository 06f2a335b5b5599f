import json

from training_data import random_texts


def test_options_reach_the_report(cli, tmp_path):
    rows = [{"text": text, "label": "ab"[at % 2]} for at, text in enumerate(random_texts(24, words=50))]
    (tmp_path / "in.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    cli("import", "c", tmp_path / "in.jsonl")
    flags = ["--model", "svm", "--pairs", "--no-unit-length", "--min-df", "3", "--cost", "0.5"]
    report = json.loads(cli("train", "c", *flags, "--json").stdout)
    assert report["options"] == {"min_df": 3, "pairs": True, "unit_length": False, "cost": 0.5}
    assert "Transductive: the feature steps" in cli("train", "c", "--transductive").stdout
