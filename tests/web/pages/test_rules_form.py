from io import BytesIO

import pytest


@pytest.mark.parametrize(
    ("sent", "cause"), [(b"id,text", "not valid JSON"), (b"{}", "not a dechaff rules file"), (None, "Choose a rules")]
)
def test_a_wrong_rules_file_is_refused_on_the_page_that_has_the_form(signed_in, make_corpus, sent, cause):
    make_corpus(["one two"])
    answer = signed_in(admin=True).submit("/corpora/c/rules", **({"rules": (BytesIO(sent), "r.json")} if sent else {}))
    assert answer.status_code == 400
    assert cause in answer.text
    assert "Load rules" in answer.text
