from dechaff.services.corpus.documents import cleaned_document, get_document, list_documents
from dechaff.services.review.card import concordance, context, occurrences
from dechaff.services.review.decisions import decide
from dechaff.services.review.queue import list_items
from dechaff.services.shapes import Choice, Filter
from dechaff.services.view.session import viewing
from several_texts import import_records

CHATS = [
    [("system", "Be very kind"), ("user", "Hi there"), ("tool", ""), ("assistant", "Hello. Be very kind too")],
    [("system", "Be very kind"), ("user", "Bye")],
    [("system", "Be very kind"), ("user", "Bye")],
]


def shown(pieces):
    return "".join(f"<{p.field}>" if p.field else f"[{p.text}]" if p.cut else p.text for p in pieces).replace("\n", "")


def test_a_card_names_the_fields_of_its_occurrences_and_of_the_text_round_them(instance):
    import_records(instance, CHATS)
    card = context(instance, "c", Choice(text="be very kind"))
    assert (card.item.fields, card.whole_fields, card.within) == ({"system": 3, "assistant": 1}, 3, (0, 3))
    first, second, *_ = concordance(instance, "c", Choice(text="be very kind"))[1]
    assert (first.field, shown(first.passage)) == ("system", "Be very kind")
    assert shown(first.after) == "<user>Hi there<tool><assistant>Hello. Be very kind too"
    assert (second.field, shown(second.before)) == (
        "assistant",
        "<system>Be very kind<user>Hi there<tool><assistant>Hello. ",
    )
    named = [each.field for each in occurrences(instance, "c", card.item.id)[1]]
    assert named == ["system", "assistant", "system", "system"]


def test_copies_and_documents_are_shown_field_by_field(instance):
    import_records(instance, CHATS)
    (group,) = list_items(instance, "c", "longest", Filter("copies"))[1]
    assert shown(context(instance, "c", group.id).passage) == "<system>Be very kind<user>Bye"
    decide(instance, "c", "noise", item=group.id, confirm=True), decide(instance, "c", "noise", text="there")
    assert shown(get_document(instance, "c", "d1").pieces) == "<system>[Be very kind]<user>[Bye]"
    assert list_documents(instance, "c")[1][1].opening == "system: Be very kind · user: Bye"
    with viewing(instance, "c") as (view, db):
        text = "system: Be very kind\n\nuser: Hi \n\nassistant: Hello. Be very kind too"
        assert cleaned_document(view, db, 0) == ("d0", text)


def test_a_lone_nested_text_is_not_named(instance):
    import_records(instance, [{"data.text": "one two three four"}, {"data.text": "one two three five"}])
    card = context(instance, "c", Choice(text="one two three"))
    assert (card.item.fields, card.excerpts[0].field) == ({}, None)
    assert shown(get_document(instance, "c", "d0").pieces) == "one two three four"
