from dechaff.services.review import double_review, history
from dechaff.services.review.decisions import decide, keep_one_of_exact_copies
from dechaff.services.review.policies import set_policy
from helpers import passages


def test_only_an_admin_changes_a_settled_conflict(instance, make_corpus, signed_in):
    set_policy(instance, make_corpus(["a one two three b", "c one two three d"]), double_share=1)
    admin, ann, bob = signed_in(admin=True), signed_in("ann"), signed_in("bob")
    item = passages(instance)[0].id
    won = decide(instance, "c", "noise", item=item, user_id=ann.user.id).id
    lost = decide(instance, "c", "relevant", item=item, user_id=bob.user.id).id

    def states():
        return [decision.state for decision in history.list_decisions(instance, "c")[1]]

    for change in ("undo", "redo"):
        assert bob.submit(f"/corpora/c/history/{lost}/{change}").status_code == 303
    double_review.settle(instance, "c", won, admin.user.id)
    headers = {"X-CSRFToken": bob.csrf()}
    refused = [bob.submit(f"/corpora/c/history/{end}") for end in (f"{lost}/redo", f"{lost}/undo", f"{won}/undo")]
    refused += [bob.post(f"/api/corpora/c/decisions/{lost}/redo", headers=headers)]
    refused += [bob.delete(f"/api/corpora/c/decisions/{won}", headers=headers)]
    assert ({answer.status_code for answer in refused}, states()) == ({403}, ["active", "overruled"])
    assert [f"{lost}/redo" in client.get("/corpora/c/history").text for client in (admin, bob)] == [True, False]
    admin.submit(f"/corpora/c/history/{lost}/redo")
    assert states() == ["disputed", "disputed"]
    assert "The settling is undone" in admin.get("/corpora/c/history").text


def test_history_numbers_its_rows_and_says_what_an_undone_keep_one_would_do(instance, make_corpus, signed_in):
    make_corpus(["one two three"] * 2)
    ann, made = signed_in("ann"), keep_one_of_exact_copies(instance, "c").id
    assert all(words in ann.get("/corpora/c/history").text for words in (f"Decision {made} ·", "Kept "))
    ann.submit(f"/corpora/c/history/{made}/undo")
    assert "Would keep " in ann.get("/corpora/c/history").text
