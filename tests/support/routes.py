"""Every route of the application, with an address that reaches it."""

WORDS = {"corpus": "c", "change": "undo", "suffix": "json", "format": "csv"}


def routes(app, leaving_out=(), **words):
    """Yield the endpoint, method and path of each. A number in a path is 1, unless `words` gives another."""
    urls, words = app.url_map.bind("localhost"), WORDS | words
    for rule in app.url_map.iter_rules():
        if rule.endpoint not in leaving_out:
            path = urls.build(rule.endpoint, {name: words.get(name, 1) for name in rule.arguments})
            yield from ((rule.endpoint, method, path) for method in rule.methods - {"HEAD", "OPTIONS"})
