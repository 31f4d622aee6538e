// The one sheet that can lie over the page: a question, the menu, or something to read.

import { h, icon, redraw } from "./dom.js";

/**
 * @typedef {{title: string, body: import("./dom.js").Child, foot?: import("./dom.js").Child,
 *   typing?: boolean, about?: string}} Content With `typing` it stands at the top, clear of the keyboard.
 *   Once it is `about` something else, it is shown from its top again.
 * @typedef {{draw: () => Content?, asking: boolean, number: number}} Sheet
 */

/** @type {Sheet?} */
let current = null;
let opened = 0;
let focused = 0;

/**
 * @param {() => Content?} draw Called at every redraw. With null, the sheet has lost its point and closes.
 * @param {boolean} [asking] It holds what a player is entering, so a race does not sweep it away.
 */
export function openSheet(draw, asking = false) {
  prepareSheet(draw, asking);
  redraw();
}

/** It opens at the next painting. Returns its number. @type {(draw: () => Content?, asking: boolean) => number} */
export function prepareSheet(draw, asking) {
  current = { draw, asking, number: ++opened };
  return opened;
}

/** Call it after each painting. The browser's Back then closes the sheet, and does not leave the table. */
export function focusNewSheet() {
  if (focused === sheetNumber()) return;
  focused = sheetNumber();
  if (focused && !history.state) history.pushState("sheet", "");
  const sheet = document.querySelector(".sheet");
  /** @type {HTMLElement?} */ (sheet?.querySelector("input[autofocus]") ?? sheet)?.focus();
}

export function closeSheet() {
  current = null;
  redraw();
}

/** Which sheet is open, if any. No two have the same number. */
export function sheetNumber() {
  return current?.number ?? 0;
}

export function makeWayForRace() {
  if (!current?.asking) current = null;
}

export function sheet() {
  const content = current?.draw();
  if (!current || !content) return (current = null);
  const asking = current.asking;
  /** @param {Event} event */
  const dismiss = (event) => {
    if (event.target === event.currentTarget && !asking) closeSheet();
  };
  return h(
    "div.veil",
    { onclick: dismiss, class: content.typing && "typing" },
    h(
      "div.sheet",
      { role: "dialog", "aria-modal": "true", "aria-labelledby": "asked", tabindex: -1, key: current.number },
      h(
        "div.sheet-head",
        {},
        h("h2", { id: "asked" }, content.title),
        h("button.tool", { onclick: closeSheet, "aria-label": "Close" }, icon("close")),
      ),
      h("div.sheet-body", { tabindex: 0, key: content.about ?? "" }, content.body),
      content.foot && h("div.sheet-foot", {}, content.foot),
    ),
  );
}
