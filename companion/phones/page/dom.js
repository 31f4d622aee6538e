// Building elements, and bringing the page in line with them. Text only ever becomes a text node.

/**
 * @typedef {Node | string | number | null | undefined | false} Leaf
 * @typedef {Leaf | (Leaf | (Leaf | Leaf[])[])[]} Child
 * @typedef {string | number | boolean | null | undefined | ((event: any) => void)} Value
 */

const SVG_TAGS = new Set(["svg", "path", "polyline", "text", "line", "g"]);
const HANDLERS = ["onclick", "onpointerdown", "oninput", "onsubmit"];
/** @type {(byOthers: boolean) => void} */
let paint = () => {};

/**
 * `shape` is a tag with classes, such as "button.primary". A `key` keeps an element apart from its siblings.
 * @param {string} shape
 * @param {Record<string, Value>} [attributes]
 * @param {Child[]} children
 */
export function h(shape, attributes = {}, ...children) {
  const [tag, ...classes] = shape.split(".");
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  if (tag === "button") element.setAttribute("type", "button");
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (typeof value === "function" || name === "value") Reflect.set(element, name, value);
    else if (name === "class") classes.push(String(value));
    else setAttribute(element, name === "key" ? "data-key" : name, value === true ? "" : String(value));
  }
  if (classes.length) element.setAttribute("class", classes.join(" "));
  append(element, children);
  return element;
}

/** @type {(element: Element, child: Child | Child[]) => void} */
function append(element, child) {
  if (Array.isArray(child)) for (const each of child) append(element, each);
  else if (child || child === 0) element.append(typeof child === "object" ? child : String(child));
}

/** @type {(element: Element, name: string, value: string) => void} */
function setAttribute(element, name, value) {
  // The content security policy allows styles through the object model only.
  if (name === "style") /** @type {HTMLElement} */ (element).style.cssText = value;
  else element.setAttribute(name, value);
}

/**
 * Elements that stay are kept, so that another player's move costs nobody a touch, the focus or their scrolling.
 * @param {Element} parent
 * @param {Node[]} wanted
 */
export function patchChildren(parent, wanted) {
  const spare = [...parent.childNodes];
  const nodes = wanted.map((node) => {
    const index = spare.findIndex((old) => identity(old) === identity(node));
    return index < 0 ? node : patch(spare.splice(index, 1)[0], node);
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] || null);
  });
}

/** @param {Node} node */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  return `${node.nodeName} ${node.classList[0]} ${node.getAttribute("data-key")}`;
}

/** @type {(old: Node, fresh: Node) => Node} */
function patch(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old;
  }
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) setAttribute(old, name, value);
  }
  for (const name of HANDLERS) Reflect.set(old, name, Reflect.get(fresh, name));
  if (old instanceof HTMLInputElement && fresh instanceof HTMLInputElement && old.value !== fresh.value) {
    old.value = fresh.value;
  }
  patchChildren(old, [...fresh.childNodes]);
  return old;
}

/** @param {typeof paint} painter */
export function paintWith(painter) {
  paint = painter;
}

export function redraw() {
  paint(false);
}

/** For a change that the player did not cause, and so may not have seen coming. */
export function redrawUnasked() {
  paint(true);
}

/**
 * @param {Child} label
 * @param {() => void} onclick
 * @param {string} [look] Its classes.
 */
export function button(label, onclick, look = "") {
  return h("button.button", { class: look, onclick, key: typeof label === "string" && label }, label);
}

/** @type {(send: () => void) => (event: Event) => void} */
export function submitting(send) {
  return (event) => {
    event.preventDefault();
    send();
  };
}

const ICONS = {
  undo: "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  scores: "M5 20v-7M12 20V4M19 20V9",
  menu: "M4 6h16M4 12h16M4 18h16",
  close: "M6 6l12 12M18 6 6 18",
  back: "M15 5l-7 7 7 7",
  camera: "M3 7h4l2-3h6l2 3h4v13H3zM12 9.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7",
  table: "M3 5h18v14H3zM3 10h18M9 5v14M15 5v14",
  me: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4 21c1-8 15-8 16 0",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 4 2 5 4 5M17 6h4c0 4-2 5-4 5M12 15v5M8 20h8",
};

/** @param {keyof ICONS} name */
export function icon(name) {
  return drawing(ICONS[name]);
}

/** @param {string} path In a square of 24. */
export function drawing(path) {
  return h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d: path }));
}
