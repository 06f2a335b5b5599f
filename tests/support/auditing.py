"""Checks that any page must pass: the rules of axe-core, and no sideways scrolling."""

import os
from pathlib import Path

AXE = Path(os.environ.get("DECHAFF_AXE") or Path(__file__).parents[2] / "node_modules" / "axe-core")
AXE = AXE if AXE.suffix == ".js" else AXE / "axe.min.js"
LAPTOP, PHONE = {"width": 1280, "height": 720}, {"width": 375, "height": 667}

_RUN = """async (only) => {
  const options = only ? { runOnly: only } : { rules: { "target-size": { enabled: true } } };
  const { violations } = await axe.run(document, { ...options, resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 120)}`));
}"""
_OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
ON_A_PHONE = ["color-contrast", "link-in-text-block", "scrollable-region-focusable", "target-size"]
"""The rules whose answer depends on colours or on the layout."""


def settle(page):
    page.wait_for_function("() => !document.querySelector('.review[aria-busy=true]')")


def check(page, size, scheme, only=None):
    """Return what is wrong with the page as it stands, at this size and in this colour scheme."""
    page.set_viewport_size(size)
    page.emulate_media(color_scheme=scheme)
    if page.evaluate("typeof axe") == "undefined":
        page.evaluate(AXE.read_text(encoding="utf-8"))
    faults = page.evaluate(_RUN, only)
    if (beyond := page.evaluate(_OVERFLOW)) > 0:
        faults.append(f"overflow: {beyond} px")
    return faults
