import json
import re

from dechaff.services.corpus.importing import import_files
from dechaff.services.review.queue import list_items
from dechaff.services.shapes import Filter
from sites import flat, modern, save


def test_gain_order_puts_a_byline_before_a_headline_that_has_more_tokens(instance, tmp_path):
    import_files(instance, "c", [save(tmp_path / "pages", map(modern, range(6)))])
    items = list_items(instance, "c", "gain", Filter("region"), limit=100)[1]
    byline, headline = (next(i for i in items if part in i.description) for part in ("byline", "The headline"))
    assert byline.gain < headline.gain and items.index(byline) < items.index(headline)


def test_rules_carry_regions_to_new_pages_as_export_cleans_them(cli, tmp_path):
    def run(*arguments):
        done = cli(*arguments, "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def texts(*command):
        run(*command, out := tmp_path / f"{len(list(tmp_path.iterdir()))}.jsonl")
        return {row["id"]: row["text"] for row in map(json.loads, out.read_text().splitlines())}

    old = save(tmp_path / "old", map(modern, range(6)))
    new = save(tmp_path / "new", [modern(20), modern(21), flat(0)])
    run("import", "old", old)
    items = run("queue", "old", "--kind", "region", "--limit", 100)
    chosen = [item["id"] for item in items if "real" not in item["text"]]
    run("decide", "old", "noise", *(part for item in chosen for part in ("--item", item)))
    run("rules", "old", rules := tmp_path / "rules.json")

    applied = texts("apply", rules, old) | texts("apply", rules, new)
    for name, text in applied.items():
        stems = {word[:4] for word in re.findall(r"\w+", text)}
        assert {"link", "adve", "real"} <= stems if name.endswith("new02.html") else stems == {"real"}

    run("import", "new", new)
    run("load-rules", "new", rules)
    assert sorted((texts("export", "old") | texts("export", "new")).values()) == sorted(applied.values())

    run("import", "old", new)
    assert sorted(texts("export", "old").values()) == sorted(applied.values())
