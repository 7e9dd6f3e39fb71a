// Comparing and changing plain data.

/** Whether two values would be saved as the same text. @param {unknown} one @param {unknown} other */
export function isSame(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** The list without `item` if it has it, and otherwise with it. @template T @param {T[]} list @param {T} item */
export function toggled(list, item) {
  return list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
}

/** @template T @template {keyof T} Key @param {T} whole @param {Key[]} keys @returns {Pick<T, Key>} */
export function pick(whole, keys) {
  return /** @type {Pick<T, Key>} */ (Object.fromEntries(keys.map((key) => [key, whole[key]])));
}
