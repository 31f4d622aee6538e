// A photograph, with each card outlined and named.

import { printed } from "./cards.js";
import { h } from "./dom.js";
import { inPixels } from "./pictures.js";

/**
 * @import {Photo} from "./pictures.js"
 * @import {Found, Pictured, Point} from "./types.js"
 */

const OUTLINE = 1.35; // of the marker's size, to go round its sticker

/** @type {(photo: Photo, marks: Element[]) => Element} */
export function outlined(photo, marks) {
  const { naturalWidth: width, naturalHeight: height, src } = photo.image;
  return h(
    "div.photo",
    { key: src },
    h("img", { src, alt: "Your photograph", width, height }),
    h("svg", { viewBox: `0 0 ${width} ${height}` }, marks),
  );
}

/**
 * Its card's name runs down the card.
 * @type {(photo: Photo, found: Found, counted: boolean, onclick: () => void) => Element}
 */
export function stickerMark(photo, found, counted, onclick) {
  const corners = inPixels(photo, found.corners);
  const [x, y] = middle(corners);
  const around = corners.map(([cx, cy]) => [x + (cx - x) * OUTLINE, y + (cy - y) * OUTLINE]);
  const down = [corners[3][0] - corners[0][0], corners[3][1] - corners[0][1]];
  const side = Math.hypot(down[0], down[1]);
  const backwards = down[0] < -side / 2; // the name would stand on its head
  const degrees = (Math.atan2(down[1], down[0]) * 180) / Math.PI + (backwards ? 180 : 0);
  const lettering = {
    transform: `translate(${x + down[0]} ${y + down[1]}) rotate(${degrees})`,
    "text-anchor": backwards ? "end" : "start",
    "font-size": fontSize(photo, side * 0.8),
  };
  return h(
    "g.mark",
    { key: `sticker ${found.marker}`, class: !counted && "left-out", "aria-hidden": "true", onclick },
    outline(around),
    h("text", lettering, found.status === "card" ? printed(found.text) : `no. ${found.marker}`),
  );
}

/** @type {(photo: Photo, card: Pictured, onclick: () => void, name?: string) => Element} */
export function cardMark(photo, card, onclick, name = nameOf(card)) {
  const corners = inPixels(photo, card.corners);
  const [x, y] = middle(corners);
  const [width, height] = [1, 3].map((to) => Math.hypot(...corners[to].map((v, i) => v - corners[0][i])));
  const room = (1.5 * Math.min(width, height)) / Math.max(name.length, 5);
  const isCounted = card.state === "sure" || card.state === "answered";
  return h(
    "g.mark",
    { class: !isCounted && "left-out", role: "button", "aria-label": `Change ${name}`, onclick },
    outline(corners),
    h("text", { x, y, "text-anchor": "middle", "font-size": fontSize(photo, room) }, name),
  );
}

/** @param {Pictured} pictured */
function nameOf({ state, card }) {
  if (state === "left out") return "left out";
  return `${card ? printed(card.face) : ""}${state === "doubtful" ? "?" : ""}`;
}

/** @param {number[][]} corners */
function outline(corners) {
  return h("path", { d: `M${corners.map(([x, y]) => `${x} ${y}`).join("L")}Z` });
}

/** @param {Point[]} corners */
function middle(corners) {
  return [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length);
}

/** As large as fits, and never too small to read. @type {(photo: Photo, fitting: number) => number} */
function fontSize({ image: { naturalWidth: width, naturalHeight: height } }, fitting) {
  return Math.max(Math.max(width, height) / 36, Math.min(fitting, width / 16));
}
