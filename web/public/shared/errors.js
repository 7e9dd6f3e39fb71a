// Shows failures in words.

/**
 * Runs something that the user asked for. Being overtaken by a later action is not a failure.
 * @param {() => unknown} action
 */
export async function report(action) {
  const banner = /** @type {HTMLElement} */ (document.getElementById("error"));
  banner.hidden = true;
  try {
    await action();
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    const message = error instanceof Error ? error.message : String(error);
    banner.textContent = `⚠ ${message[0].toUpperCase()}${message.slice(1)}`;
    banner.hidden = false;
  }
}
