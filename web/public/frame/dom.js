// Views describe elements, and `render` changes the page to match. Elements that stay keep their focus and their
// transitions. Text always goes in as text, so nothing that a user typed can become markup.

/**
 * Attributes, handlers such as `onclick`, and these.
 * @typedef {{ key?: string | number, style?: Record<string, string | number>, mounted?: (element: any) => void,
 *   unmounting?: (element: any) => void, [name: string]: unknown }} Props
 */
/** @typedef {{ tag: string, props: Props, children: Child[] }} View */
/** @typedef {View | string | number | false | null | undefined} Child */

const SVG = "http://www.w3.org/2000/svg";
const NOT_ATTRIBUTES = ["key", "mounted", "unmounting"];

/** @type {WeakMap<Node, {identity: string, props: Props}>} */
const drawn = new WeakMap();

/** @param {string} tag @param {Props} props @param {(Child | Child[])[]} children @returns {View} */
export function h(tag, props = {}, ...children) {
  return { tag, props, children: children.flat() };
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Element} parent @param {Child[]} children */
export function render(parent, children) {
  /** @type {(() => void)[]} */
  const hooks = [];
  patchChildren(parent, children, hooks);
  for (const hook of hooks) hook();
}

/** @param {Element} parent @param {Child[]} children @param {(() => void)[]} hooks */
function patchChildren(parent, children, hooks) {
  /** @type {Map<string, View | string>} */
  const wanted = new Map();
  for (const [place, child] of children.entries()) {
    if (child === false || child === null || child === undefined || child === "") continue;
    if (typeof child !== "object") wanted.set(`text ${place}`, String(child));
    else wanted.set(`${child.tag} ${"key" in child.props ? `#${child.props.key}` : place}`, child);
  }
  /** @type {Map<string, ChildNode>} */
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const identity = drawn.get(node)?.identity ?? "";
    if (wanted.has(identity)) kept.set(identity, node);
    else remove(node);
  }
  let next = parent.firstChild;
  for (const [identity, child] of wanted) {
    const node = kept.get(identity) ?? create(parent, child, hooks);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    if (typeof child !== "string") {
      const element = /** @type {HTMLElement} */ (node);
      patchChildren(element, child.children, hooks);
      patchProps(element, drawn.get(node)?.props ?? {}, child.props);
    } else if (node.nodeValue !== child) {
      node.nodeValue = child;
    }
    drawn.set(node, { identity, props: typeof child === "string" ? {} : child.props });
  }
}

/** @param {ChildNode} node */
function remove(node) {
  drawn.get(node)?.props.unmounting?.(node);
  node.remove();
}

/** @param {Element} parent @param {View | string} child @param {(() => void)[]} hooks */
function create(parent, child, hooks) {
  if (typeof child === "string") return document.createTextNode(child);
  const isSvg = child.tag === "svg" || parent.namespaceURI === SVG;
  const element = isSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
  const { mounted } = child.props;
  if (mounted) hooks.push(() => mounted(element));
  return element;
}

/** @param {HTMLElement} element @param {Props} before @param {Props} after */
function patchProps(element, before, after) {
  for (const name of Object.keys({ ...before, ...after })) {
    const value = after[name];
    if (NOT_ATTRIBUTES.includes(name) || value === before[name]) continue;
    if (name === "style") {
      for (const [property, text] of Object.entries(after.style ?? {})) element.style.setProperty(property, `${text}`);
    } else if (name.startsWith("on") || name === "value" || name === "checked") {
      if (Reflect.get(element, name) !== value) Reflect.set(element, name, value ?? null);
    } else if (value === undefined || (value === false && !name.startsWith("aria-"))) {
      element.removeAttribute(name);
    } else {
      element.setAttribute(name, String(value));
    }
  }
}

/** The names that are not false, for a `class`. @param {(string | false | null | undefined)[]} names */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}
