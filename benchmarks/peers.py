"""The plain ways to the same ends. Each loads its own libraries, so that a case pays only for those it uses."""

from pathlib import Path
from typing import Any

from benchmarks.harness import TOOLS, Timed, python, read_rows

# A pipeline's own tokeniser takes a Chinese clause for one word, so the peers get each character as a token.
TOKENS = r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+|[^\w\s]"
PAIRS = {"ngram_range": (1, 2), "min_df": 2}
TUNED = PAIRS | {"sublinear_tf": True, "token_pattern": TOKENS}
CLEANLAB_METHODS = ("self_confidence", "normalized_margin")

_COPY = """
import json, sys
with open(sys.argv[1], encoding="utf-8") as lines, open(sys.argv[2], "w", encoding="utf-8") as out:
    for line in lines:
        out.write(json.dumps(json.loads(line), ensure_ascii=False) + "\\n")
"""
_PIPELINE = """
import json, sys
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

rows = [json.loads(line) for line in open(sys.argv[1], encoding="utf-8")]
pipeline = make_pipeline(TfidfVectorizer(ngram_range=(1, 2), min_df=2), LinearSVC())

def side(fold=None):
    return [[row[key] for row in rows if fold in (None, row.get("fold"))] for key in ("text", "label")]
"""


def suffix_array(path: Path) -> Timed[str]:
    return python(TOOLS / "plain-repeats", path)


def cross_validation(path: Path) -> Timed[str]:
    return python("-c", f"{_PIPELINE}cross_val_score(pipeline, *side(), cv=10, n_jobs=-1)", path)


def one_fit(path: Path) -> Timed[str]:
    """It prints its accuracy on the test part."""
    return python("-c", f"{_PIPELINE}print(pipeline.fit(*side('train')).score(*side('test')))", path)


def json_loop(path: Path, out: Path) -> Timed[str]:
    return python("-c", _COPY, path, out)


def pipeline(one_vs_rest: bool = False, **options: Any) -> Any:
    """Return `TfidfVectorizer` with these options, and `LinearSVC`."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.multiclass import OneVsRestClassifier
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    return make_pipeline(TfidfVectorizer(**options), OneVsRestClassifier(LinearSVC()) if one_vs_rest else LinearSVC())


def plain(texts: list[str], truth: Any, test: list[str], **options: Any) -> Any:
    """Return a score for each test text and class, as `nbsvm` does."""
    return pipeline(one_vs_rest=True, **options).fit(texts, truth).decision_function(test)


def nbsvm(texts: list[str], truth: Any, test: list[str]) -> Any:
    """Wang and Manning (2012), with their settings, for two classes."""
    import numpy as np
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.svm import LinearSVC

    counter = CountVectorizer(ngram_range=(1, 2), binary=True, token_pattern=TOKENS)
    counts, members = counter.fit_transform(texts), truth[:, 0]
    inside, outside = (1 + np.asarray(counts[rows].sum(axis=0)).ravel() for rows in (members, ~members))
    ratios = np.log(inside / inside.sum()) - np.log(outside / outside.sum())
    svm = LinearSVC(C=1).fit(counts.multiply(ratios).tocsr(), members)
    weights = 0.75 * np.abs(svm.coef_).mean() + 0.25 * svm.coef_[0]
    scores = counter.transform(test) @ (ratios * weights) + 0.25 * svm.intercept_[0]
    return np.column_stack([scores, -scores])


def cleanlab_vectors(texts: list[str], ngrams: int) -> Any:
    """Text that is written without spaces is taken by characters."""
    import numpy as np
    from sklearn.feature_extraction.text import TfidfVectorizer

    unspaced = sum(text.count(" ") for text in texts) < sum(map(len, texts)) / 20
    analyzer = "char" if unspaced else "word"
    shared = {"sublinear_tf": True, "min_df": 2, "max_features": 50_000, "dtype": np.float32}
    return TfidfVectorizer(analyzer=analyzer, ngram_range=(1, ngrams), **shared).fit_transform(texts)


def cleanlab_ranking(vectors: Any, labels: Any, cost: float) -> dict[str, Any]:
    """Return the documents, the worst label first, by each of cleanlab's methods."""
    from cleanlab.rank import get_label_quality_scores
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import StratifiedKFold, cross_val_predict

    model, folds = LogisticRegression(C=cost, max_iter=300), StratifiedKFold(5, shuffle=True, random_state=0)
    chances = cross_val_predict(model, vectors, labels, cv=folds, method="predict_proba")
    return {method: get_label_quality_scores(labels, chances, method=method).argsort() for method in CLEANLAB_METHODS}


def rank_file(path: str, ngrams: int, cost: float) -> None:
    import numpy as np

    texts, labels = zip(*((row["text"], int(row["label"])) for row in read_rows(Path(path))), strict=True)
    cleanlab_ranking(cleanlab_vectors(list(texts), ngrams), np.array(labels), cost)


def cleanlab(path: Path, ngrams: int, cost: float) -> Timed[str]:
    return python("-c", f"from benchmarks.peers import rank_file; rank_file{str(path), ngrams, cost}")
