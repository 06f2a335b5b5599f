import csv
import io
import random

import numpy as np
import pytest

from dechaff.reports import blocks, render, svg

HOSTILE = "=1+1<script>"


def report(*parts):
    said = dict.fromkeys(("study", "title", "question", "source", "finding"), "x")
    return said | {"blocks": list(parts), "notes": [], "transductive": []}


def test_text_stays_text_in_every_block():
    written = report(
        blocks.paragraph(HOSTILE),
        blocks.table(HOSTILE, {HOSTILE: "text", "n": "number"}, [(HOSTILE, np.float32("nan"))], HOSTILE),
        blocks.lines(HOSTILE, {HOSTILE: [(1, 0.5, 0.4, 0.6)]}, HOSTILE, HOSTILE, levels={HOSTILE: 0.5}),
        blocks.dots(HOSTILE, {HOSTILE: (0.5,)}, HOSTILE),
        blocks.scatter(HOSTILE, {HOSTILE: [(0, 0, HOSTILE)]}, HOSTILE, HOSTILE),
        blocks.words(HOSTILE, {HOSTILE: [(HOSTILE, -1.0)], "none": []}),
    )
    assert b"<script" not in render(written, "html") and b"NaN" not in render(written, "json")
    cells = [cell for row in csv.reader(io.StringIO(render(written, "csv").decode())) for cell in row]
    assert any(HOSTILE in cell for cell in cells) and not any(cell.startswith("=") for cell in cells)


@pytest.mark.parametrize("log", [False, True])
def test_every_point_falls_inside_the_axes(log):
    rng = random.Random(0)
    for _ in range(200):
        size = 10 ** rng.uniform(-6, 6)
        points = [(size * 10 ** rng.uniform(0, 3), size * rng.uniform(-1, 1)) for _ in range(rng.randint(1, 5))]
        layout = svg.lay_out(blocks.lines("t", {"s": points}, "x", "y", y_kind="number", log_x=log))
        for x, y in points:
            assert layout.x.start <= layout.x.place(x) <= layout.x.stop
            assert layout.y.stop <= layout.y.place(y) <= layout.y.start
        assert 1 <= len(layout.x.ticks) <= 12


def test_numbers_are_shown_by_kind():
    cases = {(0.0312, "points"): "+3.1", (-0.0001, "points"): "0.0", (0.0002, "p"): "< 0.001", (None, "p"): "–"}
    cases |= {(12345, "number"): "12,345", (0.002912, "number"): "0.00291", (-99.96, "number"): "−100"}
    assert {case: svg.shown(*case) for case in cases} == cases
