// What survives a reload. A browser may refuse storage, and the games then work without it.

/**
 * @template T
 * @param {string} key
 * @param {T} fallback
 * @returns {T}
 */
export function load(key, fallback) {
  try {
    return JSON.parse(localStorage.getItem(`tablero.${key}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function save(key, value) {
  try {
    localStorage.setItem(`tablero.${key}`, JSON.stringify(value));
  } catch {
    // Nothing depends on it.
  }
}
