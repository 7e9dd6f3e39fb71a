// A tap often replaces the button under the finger, and the second tap of a double tap would then press the new one.
// So a control that takes the place of the one just pressed is off for a moment. Pressing one button again always works.

const DOUBLE_TAP_MS = 500;
/** A second tap lands within this many pixels of the first. */
const STRAY_PIXELS = 12;
const CONTROLS = "button, a, summary, select, textarea, input, label, [role=button]";

/** @type {{ control: Element, label: string | null, points: number[][], until: number } | null} */
let lastTap = null;

/** @param {MouseEvent} event */
function onClick(event) {
  const control = event.target instanceof Element && event.target.closest(CONTROLS);
  if (!control) return;
  if (control.ariaDisabled === "true") {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  const points = pointsAround(event, control.getBoundingClientRect());
  lastTap = { control, label: control.textContent, points, until: performance.now() + DOUBLE_TAP_MS };
}

/** Where on a control the second tap may land. @param {MouseEvent} event @param {DOMRect} box */
function pointsAround(event, { left, right, top, bottom }) {
  // A click by keyboard has no place of its own.
  const [x, y] = event.detail === 0 ? [(left + right) / 2, (top + bottom) / 2] : [event.x, event.y];
  const around = [
    [x - STRAY_PIXELS, y],
    [x + STRAY_PIXELS, y],
    [x, y - STRAY_PIXELS],
    [x, y + STRAY_PIXELS],
  ];
  return [[x, y], ...around.filter(([x, y]) => x > left + 1 && x < right - 1 && y > top + 1 && y < bottom - 1)];
}

/** To be called whenever the page has been drawn. */
export function guardAgainstDoubleTap() {
  const msLeft = (lastTap?.until ?? 0) - performance.now();
  if (!lastTap || msLeft <= 0) return;
  for (const [x, y] of lastTap.points) {
    const control = document.elementFromPoint(x, y)?.closest(CONTROLS);
    // A label and its field are one control.
    if (
      !control ||
      (control.closest("label")?.contains(lastTap.control) ?? false) ||
      (control === lastTap.control && control.textContent === lastTap.label)
    )
      continue;
    control.ariaDisabled = "true";
    setTimeout(() => control.removeAttribute("aria-disabled"), msLeft);
  }
}

/** A field takes the focus, or opens its list, before there is a click. @param {MouseEvent} event */
function onMouseDown(event) {
  if (event.target instanceof Element && event.target.closest("[aria-disabled=true]")) event.preventDefault();
}

addEventListener("mousedown", onMouseDown, { capture: true });
addEventListener("click", onClick, { capture: true });
