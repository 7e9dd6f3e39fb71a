// What a player can do once a match is over.

import { classes } from "../frame/dom.js";
import { link } from "../frame/widgets.js";
import { t } from "../text/index.js";

/** @param {boolean} isMain Whether it is the only way on. */
export function anotherMatch(isMain = true) {
  return link(t("match.another"), "#friends", { class: classes("button", isMain && "primary") });
}
