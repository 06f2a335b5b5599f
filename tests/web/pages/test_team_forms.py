from dechaff.services.jobs import jobs
from dechaff.services.review.decisions import decide
from dechaff.services.review.double_review import settle
from dechaff.services.review.policies import Policy, get_policy, set_policy
from helpers import passages


def test_bad_settings_are_refused_and_what_was_typed_stays(instance, signed_in, make_corpus):
    make_corpus(["a one two three b", "c one two three d"])
    admin = signed_in(admin=True)
    for form, field, value in [
        ("double", "percent", "101"),
        ("double", "percent", "nan"),
        ("double", "percent", "half"),
        ("sizes", "min_count", "1"),
        ("sizes", "min_length", "-3"),
        ("guidelines", "guidelines", "x" * 20_001),
    ]:
        answer = admin.submit(f"/corpora/c/settings/{form}", **{field: value})
        assert answer.status_code == 400 and 'role="alert"' in answer.text and value in answer.text
    assert (get_policy(instance, "c"), jobs.unfinished_jobs(instance)) == (Policy(), [])


def test_a_waiting_resize_shows_on_the_settings_and_the_overview(signed_in, make_corpus):
    make_corpus(["a one two three b", "c one two three d"])
    admin = signed_in(admin=True)
    admin.submit("/corpora/c/settings/sizes", min_length=2)
    for path in ("/corpora/c", "/corpora/c/settings"):
        assert '<progress value="0.0" aria-label="Finding the passages again">' in admin.get(path).text


def test_the_team_page_explains_a_stale_or_bad_request(signed_in, make_corpus):
    make_corpus(["", "nothing repeats"])
    admin = signed_in(admin=True)
    stale = admin.submit("/corpora/c/team/conflicts/7/settle")
    assert stale.status_code == 409 and "is in no open conflict" in stale.text
    assert "is not a time" in admin.get("/corpora/c/team/undo?person=ada&since=noon").text
    assert admin.submit("/corpora/c/team/undo/7/take-back").status_code == 404
    assert "nothing to review" in admin.get("/corpora/c").text


def test_no_list_shows_a_first_opinion_to_whoever_may_give_the_second(instance, signed_in, make_corpus):
    set_policy(instance, make_corpus(["a one two three b", "c one two three d"]), double_share=1)
    ann, bob = signed_in("ann"), signed_in("bob")
    made = decide(instance, "c", "noise", item=passages(instance)[0].id, user_id=ann.user.id)
    for path in ("/corpora/c", "/corpora/c/history", f"/corpora/c/history/{made.id}", "/api/corpora/c/decisions"):
        assert ["one two three" in client.get(path).text for client in (ann, bob)] == [True, False], path


def test_history_counts_the_first_opinions_that_it_hides(instance, signed_in, make_corpus):
    set_policy(instance, make_corpus(["a one two three b", "c one two three d"]), double_share=1)
    decide(instance, "c", "noise", item=passages(instance)[0].id, user_id=signed_in("ann").user.id)
    page = signed_in(admin=True).get("/corpora/c/history").text
    assert "1 decision." in page and "1 decision is hidden" in page and "No decisions yet" not in page


def test_history_says_what_a_decision_took_and_who_undid_it(instance, signed_in, make_corpus):
    make_corpus(["a one two three b", "c one two three d"])
    made = decide(instance, "c", "remove", item=passages(instance)[0].id, user_id=signed_in("ann").user.id)
    bob, pages = signed_in("bob"), ("/corpora/c/history", f"/corpora/c/history/{made.id}")
    assert all("takes out 2 documents and 10 tokens" in bob.get(page).text for page in pages)
    bob.submit(f"/corpora/c/history/{made.id}/undo")
    assert "That brings back 2 documents and 10 tokens." in bob.get(pages[0]).text
    assert all("undone by <bdi>bob</bdi>" in bob.get(page).text for page in pages)


def test_history_offers_no_undo_of_a_settled_conflict_but_to_an_admin(instance, signed_in, make_corpus):
    set_policy(instance, make_corpus(["a one two three b", "c one two three d"]), double_share=1)
    ann, bob, ada, item = signed_in("ann"), signed_in("bob"), signed_in(admin=True), passages(instance)[0].id
    won = decide(instance, "c", "noise", item=item, user_id=ann.user.id).id
    decide(instance, "c", "relevant", item=item, user_id=bob.user.id)
    settle(instance, "c", won)
    for page in ("/corpora/c/history", f"/corpora/c/history/{won}"):
        assert [f"/history/{won}/undo" in client.get(page).text for client in (ann, ada)] == [False, True]
