import pytest

from dechaff.services.review.double_review import nominal_alpha


def test_the_published_example_with_four_observers_and_missing_values():
    """Krippendorff (2011), Computing Krippendorff's Alpha-Reliability: 0.743."""
    observers = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
    units = [[value for value in unit if value != "."] for unit in zip(*observers, strict=True)]
    assert nominal_alpha(units) == pytest.approx(0.743, abs=0.0005)


@pytest.mark.parametrize(
    ("units", "alpha"), [([], None), (["aa", "aa", "b"], None), (["aa", "bb"], 1), (["ab"], 0), (["ab", "ab"], -0.5)]
)
def test_the_ends_of_the_scale(units, alpha):
    assert nominal_alpha(units) == alpha
