// What survives a reload. A browser may refuse storage, and the games then work without it.

/** @param {string} key */
export function storedText(key) {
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
    return true;
  } catch {
    return false;
  }
}
