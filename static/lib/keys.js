// Single-key shortcuts.

/** The key a press stands for. On a keyboard in another script, a letter is known by its place. */
function keyOf(event) {
  if (/^[\x20-\x7e]$/.test(event.key)) return event.key.toLowerCase();
  return event.code.match(/^Key([A-Z])$/)?.[1].toLowerCase();
}

/**
 * While `enabled()`, a key clicks the button whose `data-key` names it, or calls `others[key]`.
 * An open dialog has the keys to itself, and a held key counts once.
 */
export function bindKeys(enabled, others = {}) {
  document.addEventListener("keydown", (event) => {
    if (event.repeat) {
      // The browser would click a focused button again and again.
      if (event.key === "Enter") event.preventDefault();
      return;
    }
    if (!enabled() || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.matches("input:not([type=checkbox]), textarea, select")) return;
    const key = keyOf(event);
    const dialog = document.querySelector("dialog[open]");
    const button = [...document.querySelectorAll("[data-key]")].find(
      (candidate) => candidate.dataset.key === key && candidate.closest("dialog") === dialog,
    );
    const act = button ? () => button.click() : !dialog && others[key];
    if (!act) return;
    event.preventDefault();
    act();
  });
}
