"""The figures that the papers give in their text and tables."""

YANG_LIU_COLUMNS = {
    "micro_recall": "micro-recall",
    "micro_precision": "micro-precision",
    "micro_f1": "micro-F1",
    "macro_f1": "macro-F1",
    "pair_error": "error",
}
YANG_LIU = {
    "svm": (0.8120, 0.9137, 0.8599, 0.5251, 0.00365),
    "knn": (0.8339, 0.8807, 0.8567, 0.5242, 0.00385),
    "llsf": (0.8507, 0.8489, 0.8498, 0.5008, 0.00414),
    "neural-net": (0.7842, 0.8785, 0.8287, 0.3765, 0.00447),
    "naive-bayes": (0.7688, 0.8245, 0.7956, 0.3886, 0.00544),
}
YANG_LIU_TESTS = {
    "svm knn": "> ~ ~ ~",
    "svm llsf": ">> ~ ~ ~",
    "knn llsf": ">> ~ ~ ~",
    "svm neural-net": ">> >> >> >>",
    "knn neural-net": ">> >> >> >>",
    "llsf neural-net": "~ >> >> >>",
    "knn naive-bayes": ">> >> >> >>",
    "llsf naive-bayes": ">> >> >> >>",
    "svm naive-bayes": ">> >> >> >>",
    "neural-net naive-bayes": ">> ~ ~ ~",
}
"""The paper puts naive Bayes first in its four pairs; they are turned round here."""

CLASSES = ("earn", "acq", "money-fx", "grain", "crude", "trade", "interest", "ship", "wheat", "corn")
DUMAIS = {
    "rocchio": (92.9, 64.7, 46.7, 67.5, 70.1, 65.1, 63.4, 49.2, 68.9, 48.2, 61.7),
    "naive-bayes": (95.9, 87.8, 56.6, 78.8, 79.5, 63.9, 64.9, 85.4, 69.7, 65.3, 75.2),
    "tree": (97.8, 89.7, 66.2, 85.0, 85.0, 72.5, 67.1, 74.2, 92.5, 91.8, None),
    "svm": (98.2, 92.8, 74.0, 92.4, 88.3, 73.5, 76.3, 78.0, 89.7, 91.1, 86.4),
}
"""Break-even for each of `CLASSES`, then over all classes."""
JOACHIMS = {
    "naive-bayes": 72.0,
    "rocchio": 79.9,
    "tree": 79.4,
    "knn": 82.3,
    "svm": 84.2,
    "svm-poly": 85.1,
    "svm-rbf": 86.3,
}
"""Micro-averaged break-even. The polynomial has degree 2, and the radial basis kernel a width of 1."""

TOP_WORDS = {
    "pos": "hilarious fun life most also terrific others very excellent great especially well performances makes "
    "perfectly true sometimes deserves works back",
    "neg": "bad plot worst nothing supposed unfortunately only boring ? poor script attempt awful have waste "
    "ridiculous stupid flat reason looks",
}
PROJECTED_WORDS = {
    "pos": "hilarious makes especially life true back most light others great sometimes fun wonderful pace also "
    "something excellent credit performances easy",
    "neg": "worst plot only nothing bad poor have boring ? supposed attempt unfortunately reason dull falls worse "
    "could name fails potential",
}
