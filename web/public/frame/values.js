// Comparing plain data.

/** Whether two values would be saved as the same text. @param {unknown} one @param {unknown} other */
export function isSame(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}
