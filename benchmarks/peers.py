"""The plain ways to the same ends. Each loads its own libraries, so that a case pays only for those it uses."""

from pathlib import Path

from benchmarks.harness import TOOLS, Timed, python

_CROSS_VALIDATE = """
import json, sys
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

rows = [json.loads(line) for line in open(sys.argv[1], encoding="utf-8")]
pipeline = make_pipeline(TfidfVectorizer(ngram_range=(1, 2), min_df=2), LinearSVC())
cross_val_score(pipeline, [row["text"] for row in rows], [row["label"] for row in rows], cv=10, n_jobs=-1)
"""


def suffix_array(path: Path) -> Timed[str]:
    return python(TOOLS / "plain-repeats", path)


def cross_validation(path: Path) -> Timed[str]:
    return python("-c", _CROSS_VALIDATE, path)
