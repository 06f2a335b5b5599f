"""Made-up web sites, whose pages say which of their words are real text."""

import random


def sentence(rng, stem, length=14):
    return " ".join(stem + "".join(rng.choices("abcdefghijklm", k=5)) for _ in range(length)) + "."


def story(rng, paragraphs=6):
    """Words of real text start with `real`, and no others do."""
    return sentence(rng, "real", 5)[:-1], [sentence(rng, "real", 30) for _ in range(paragraphs)]


def links(rng, count):
    return "".join(f'<li><a href="/x">{sentence(rng, "link", 6)}</a></li>' for _ in range(count))


def modern(number, comments=3):
    rng = random.Random(number)
    title, paragraphs = story(rng)
    body = [f"<p>{paragraph}</p>" for paragraph in paragraphs]
    body.insert(2, f'<div class="also"><ul>{links(rng, 2)}</ul></div>')
    body.insert(4, f"<h2>{sentence(rng, 'real', 3)[:-1]}</h2>")
    said = "".join(
        f'<div class="said" id="c{number}{n}"><p>{sentence(rng, "said", 40)}</p></div>' for n in range(comments)
    )
    return f"""<title>{title} | Daily Owl</title><body class="page-{number}">
        <nav id="owl-menu"><a href="/">Home</a> <a href="/w">World</a></nav>
        <article id="post-{number}" class="post topic-{rng.choice("abc")}"><h1>{title}</h1>
        <span class="byline">By {sentence(rng, "name", 2)[:-1]}</span><div class="entry">{"".join(body)}</div></article>
        <section id="talk">{said}</section><aside class="trending"><ul>{links(rng, 8)}</ul></aside>
        <footer class="owl-foot">Daily Owl Limited</footer>"""


def flat(number):
    """Tables and line breaks, without a class or an id."""
    rng = random.Random(-number)
    title, paragraphs = story(rng)
    return f"""<title>Gazette: {title}</title><table><tr><td>The Gazette</td></tr><tr><td><ul>{links(rng, 5)}</ul></td>
        <td><b>{title}</b><br>By {sentence(rng, "name", 2)[:-1]}<br><br>{"<br><br>".join(paragraphs)}<br>
        <a href="/n">Next: {sentence(rng, "link", 4)}</a></td><td>{sentence(rng, "advert")}</td></tr></table>"""


def save(folder, pages):
    folder.mkdir()
    for number, page in enumerate(pages):
        (folder / f"{folder.name}{number:02}.html").write_text(page, encoding="utf-8")
    return folder
