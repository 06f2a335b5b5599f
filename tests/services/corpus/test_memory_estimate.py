from dechaff.services.review.turn import turn
from dechaff.services.shapes import Choice


def test_trimming_drops_the_neighbours_punctuation_first(instance, make_corpus):
    make_corpus(["end.) -- Sent by me. (x", "。版权所有"])
    for text, expected in ((".) -- Sent by me. (", ["-- Sent by me.", "Sent by me."]), ("。版权", ["版权"]), (".", [])):
        found, steps = turn(instance, "c", Choice(text=text)), []
        while found.trimmed:
            found = turn(instance, "c", Choice(tokens=found.trimmed))
            steps.append(found.context.item.text)
        assert steps == expected
