// Preferences that last in this browser, for one person. With storage switched off they last for the visit.

const prefix = `dechaff.${document.querySelector("meta[name=user]").content}.`;

export function recall(name) {
  try {
    return localStorage.getItem(prefix + name);
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(prefix + name, value);
  } catch {
    // See above.
  }
}
