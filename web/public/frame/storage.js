// What survives a reload. A browser may refuse storage, and the games then work without it.

/** @type {Map<string, string>} What the browser would not take, which then lasts as long as the page. */
const unsaved = new Map();

/** @param {string} key */
export function storedText(key) {
  const kept = unsaved.get(key);
  if (kept !== undefined) return kept;
  try {
    return localStorage.getItem(`tablero.${key}`);
  } catch {
    return null;
  }
}

/** @param {string} key @returns {any} Null if there is nothing that can be read. */
export function load(key) {
  try {
    return JSON.parse(storedText(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {string} json @returns {boolean} Whether it was stored. */
export function store(key, json) {
  try {
    localStorage.setItem(`tablero.${key}`, json);
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, json);
    return false;
  }
}

/** @param {string} key */
export function forget(key) {
  unsaved.delete(key);
  try {
    localStorage.removeItem(`tablero.${key}`);
  } catch {
    // Nothing can have been stored.
  }
}
