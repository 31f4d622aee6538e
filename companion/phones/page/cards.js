// How a card looks: as the deck's own picture of it, by its suit, or with its game's drawing.

import { drawing, h } from "./dom.js";
import { faces, shadeOf } from "./state.js";

/** @import {Game, TaughtFace} from "./types.js" */

const STANDARD = /\b(10|[2-9AJQK])([SHDC])\b/g;

/** Cards of the standard deck as they are printed, and not as they are typed. @param {string} text */
export function printed(text) {
  return text.replace(STANDARD, (_, rank, suit) => `${rank}${"♠♥♦♣"["SHDC".indexOf(suit)]}\uFE0E`);
}

/** @param {string} name */
export function isStandard(name) {
  return printed(name) !== name && !name.includes(" ");
}

/** @type {(game: Game?, name: string) => Game["pictures"][string] | null} */
function pictureFor(game, name) {
  return game && Object.keys(game.pictures).includes(name) ? game.pictures[name] : null;
}

/** @type {(game: Game?, name: string) => Element | null} */
export function picture(game, name) {
  const taught = (faces() || { taught: [] }).taught;
  const face = taught.find((each) => each.name === name) || taught.find((each) => each.kind === name);
  if (face) return facePicture(face);
  const found = pictureFor(game, name);
  return found && h("span.picture", {}, drawing(found.path));
}

/** @param {TaughtFace} face */
export function facePicture({ id }) {
  return h("span.picture", {}, h("img", { src: `face/${id}`, alt: "" }));
}

/** @param {string?} colour */
export function tint(colour) {
  const shade = colour && shadeOf(colour);
  return shade ? `--card:${shade};--on-card:#000` : null;
}

/** @type {(game: Game?, name: string, colour?: string?) => string?} */
export function cardStyle(game, name, colour = null) {
  if (isStandard(name)) {
    return `--card:#fff;--on-card:${/[HD]$/.test(name) ? "#b3261e" : "#000"}`;
  }
  const found = pictureFor(game, name);
  return tint(colour || (found && found.colour));
}
