from types import SimpleNamespace

import pytest

from dechaff.learn.evaluation.report import CONDITIONS, Comparison, PairedTest
from dechaff.learn.evaluation.verdict import verdict


def paired(before, after, noise=0.02):
    return PairedTest(100, 100, before, after, after - before, 0.5, abs(after - before) > noise)


def said(*figures, unseen=None, alone=None, emptied=0, noise=0.02, cut=True):
    scores, pairs = dict(zip(CONDITIONS, figures, strict=True)), []
    for name, spec in CONDITIONS.items():
        for first in spec.baselines:
            before, after = scores[first], scores[name]
            beyond = abs(after - before) > noise
            pairs.append(
                Comparison(100, 100, before, after, after - before, 0.5, beyond, first, name, before != after, 0)
            )
    groups = [SimpleNamespace(column="author", score=unseen[1], comparison=paired(*unseen))] if unseen else []
    stripping = alone and SimpleNamespace(
        alone=alone, alone_interval=[alone - 0.02, alone + 0.02], majority=0.5, emptied=emptied, documents=100
    )
    return verdict("accuracy", pairs, stripping, groups, cut=cut)


def test_a_figure_is_truer_only_if_the_later_steps_agree():
    assert said(0.9, 0.8, 0.8, 0.795).endswith("90.0%. Without copies it falls to 80.0%, the truer figure.")
    assert said(0.9, 0.9, 0.82, 0.62).endswith("the text that was cut and likely boilerplate it falls to 62.0%.")
    assert said(0.9, 0.8, 0.8, 0.8, unseen=(0.78, 0.5)).endswith("80.0%, and on an unseen “author” it falls to 50.0%.")
    assert "truer" not in said(0.9, 0.8, 0.8, 0.785)
    assert "truer" not in said(0.9, 0.8, 0.8, 0.9)


def test_removed_documents_are_not_called_text_that_was_cut():
    assert "Without the removed documents it falls to 80.0%" in said(0.9, 0.9, 0.8, 0.8, cut=False)


def test_less_training_is_not_blamed_on_the_groups():
    assert "falls" not in said(0.9, 0.9, 0.9, 0.9, unseen=(0.8, 0.79))


def test_steps_within_noise_add_up():
    assert "falls to 85.5%" in said(0.9, 0.885, 0.87, 0.855)


def test_a_fall_under_a_point_raises_no_alarm_though_it_is_beyond_noise():
    assert said(0.99, 0.985, 0.985, 0.985, noise=0.001).endswith("98.5%, which is no clear change.")


@pytest.mark.parametrize(("alone", "alarm"), [(0.95, True), (0.6, False)])
def test_boilerplate_that_tells_the_label_is_named_though_nothing_falls(alone, alarm):
    assert ("gives the label away" in said(0.97, 0.97, 0.97, 0.965, alone=alone)) == alarm


def test_a_fall_is_qualified_if_stripping_empties_many_documents():
    assert said(0.9, 0.9, 0.9, 0.8, alone=0.5, emptied=12).endswith("80.0%, but that leaves 12 documents with no text.")
