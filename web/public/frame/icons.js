// Small pictures, drawn here so that they need no font.

import { h } from "./dom.js";

const STROKES = {
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  last: "M18 5v14M6 5l8 7-8 7",
  flip: "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
  close: "M6 6l12 12M18 6L6 18",
  up: "M12 20V5M5 11l7-7 7 7",
  down: "M12 4v15M5 13l7 7 7-7",
  left: "M20 12H5M11 5l-7 7 7 7",
  right: "M4 12h15M13 5l7 7-7 7",
  turnLeft: "M18 21v-7a5 5 0 0 0-5-5H5M10 4L5 9l5 5",
  turnRight: "M6 21v-7a5 5 0 0 1 5-5h8M14 4l5 5-5 5",
  paint: "M12 3c4 5 6 8 6 11a6 6 0 0 1-12 0c0-3 2-6 6-11z",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  pencil: "M4 20l1-5L16 4l4 4L9 19z",
  crown: "M5 18h14l2-10-5.5 4L12 5l-3.5 7L3 8z",
};

/** @param {keyof STROKES} name */
export function icon(name) {
  return h(
    "svg",
    { class: `icon ${name}`, viewBox: "0 0 24 24", "aria-hidden": true },
    h("path", { d: STROKES[name] }),
  );
}

/** A five-pointed star, for use inside a drawing. @param {number} x @param {number} y @param {number} radius */
export function star(x, y, radius) {
  const points = Array.from({ length: 10 }, (_, index) => {
    const [reach, angle] = [index % 2 ? radius * 0.48 : radius, (index * Math.PI) / 5];
    return `${x + reach * Math.sin(angle)},${y - reach * Math.cos(angle)}`;
  });
  return h("polygon", { class: "star", points: points.join(" ") });
}
