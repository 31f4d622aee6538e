// Nothing moves under a finger: a button that has only just appeared, changed or moved takes no touch.

const SETTLES = 400; // milliseconds, after a change that somebody else caused
const DOUBLE_TAP = 750; // and after one's own touch, for whatever has come under that finger
const LOOKS_THE_SAME = 1500; // or if that reads as before, so that nothing shows the first touch took
const FINGER = 12; // pixels

/** @typedef {{meaning: string, x: number, y: number, changed: number, settles: number}} Sighting */

/** @type {Map<HTMLElement, Sighting>} */
let buttons = new Map();
let touch = { x: 0, y: 0, at: -Infinity, words: "" };
let beganUnsettled = false;
let timer = 0;

/** Its place in the layout, which neither scrolling nor an animation changes. @param {HTMLElement} element */
function placeOf(element) {
  let [x, y] = [0, 0];
  for (let each = /** @type {Element?} */ (element); each instanceof HTMLElement; each = each.offsetParent) {
    [x, y] = [x + each.offsetLeft, y + each.offsetTop];
  }
  return { x, y };
}

/** Call it after every painting. @param {boolean} byOthers Whether this came without the player's doing. */
export function noteButtons(byOthers) {
  const [before, now] = [buttons, performance.now()];
  buttons = new Map();
  for (const element of document.querySelectorAll("button")) {
    if (element.closest("[inert]")) continue;
    const meaning = element.dataset.means ?? `${element.getAttribute("aria-label")} ${element.textContent}`;
    const [old, { x, y }] = [before.get(element), placeOf(element)];
    const same = old?.meaning === meaning && Math.hypot(old.x - x, old.y - y) <= FINGER;
    // A race is fair only if its button counts from the first moment.
    const waits = byOthers && before.size > 0 && meaning !== "race";
    buttons.set(element, same ? old : { meaning, x, y, changed: now, settles: waits ? now + SETTLES : now });
  }
  mark();
}

function mark() {
  const now = performance.now();
  let next = Infinity;
  for (const [element, { changed, settles }] of buttons) {
    const isTwin = !!element.dataset.means && element.textContent === touch.words;
    const free = touch.at + (isTwin ? LOOKS_THE_SAME : DOUBLE_TAP);
    const underFinger = now < free && changed >= touch.at && covers(element, touch);
    const until = Math.max(settles, underFinger ? free : 0);
    if (now < until) {
      element.setAttribute("aria-disabled", "true");
      next = Math.min(next, until);
    } else element.removeAttribute("aria-disabled");
  }
  clearTimeout(timer);
  if (next < Infinity) timer = setTimeout(mark, next - now + 1);
}

/** @type {(element: Element, point: {x: number, y: number}) => boolean} */
function covers(element, { x, y }) {
  const box = element.getBoundingClientRect();
  // A sheet rises into place, so what is below the finger now will be under it in a moment.
  return (
    box.left - FINGER <= x && x <= box.right + FINGER && box.top - 3 * FINGER <= y && y <= box.bottom + FINGER
  );
}

/** @param {MouseEvent} event */
function guard(event) {
  const unsettled = event.target instanceof Element && !!event.target.closest("[aria-disabled]");
  const refused = unsettled || (event.type === "click" && beganUnsettled);
  beganUnsettled = event.type === "pointerdown" && unsettled;
  if (refused) {
    event.stopPropagation();
    event.preventDefault();
  } else if (event.type === "click" && event.detail > 0) {
    const words = (event.target instanceof Element && event.target.closest("button")?.textContent) || "";
    touch = { x: event.clientX, y: event.clientY, at: performance.now(), words };
  }
}

export function guardTouches() {
  addEventListener("pointerdown", guard, true);
  addEventListener("click", guard, true);
}
