// What the companion has told this page.

/** @import {Faces, Look, Offer, Player, Room, Share, State, Viewer, Welcome} from "./types.js" */

/** @type {Record<string, any>} */
let feeds = {};
/** @type {Look[]} */
let looks = [];
/** @type {Record<string, string>} */
let shades = {};
let hostClockAhead = 0;

/** @param {State} state Only what has changed, unless `afresh`. @param {boolean} afresh */
export function applyState(state, afresh) {
  if (afresh) feeds = {};
  for (const [name, parts] of Object.entries(state.feeds)) {
    if (parts) feeds[name] = { ...feeds[name], ...parts };
    else delete feeds[name];
  }
}

/** @param {Welcome} welcome */
export function applyWelcome(welcome) {
  ({ looks, shades } = welcome);
  hostClockAhead = welcome.now - performance.now() / 1000;
}

export function greeted() {
  return "room" in feeds;
}

/** @returns {Room} */
export function room() {
  return feeds.room;
}

export function isTelevision() {
  return room().screen;
}

/** @returns {Player[]} The seats that this device holds. */
export function players() {
  const seats = Object.keys(feeds).filter((name) => /^\d+$/.test(name));
  return seats.map((seat) => ({ seat: Number(seat), table: feeds[seat] }));
}

/** @returns {Viewer?} */
export function onlooker() {
  return feeds.public ? { seat: null, table: feeds.public } : null;
}

/** For what is the same in every view. @returns {Viewer?} */
export function anyViewer() {
  return players()[0] || onlooker();
}

/** @param {number?} seat */
export function viewerAt(seat) {
  return players().find((player) => player.seat === seat) || onlooker();
}

/** @type {(viewer: Viewer?, id: string | undefined) => Offer | undefined} */
export function findOffer(viewer, id) {
  return viewer ? viewer.table.offers.find((offer) => offer.id === id) : undefined;
}

/** What the deck has been taught, if the game has cards. @returns {Faces | undefined} */
export function faces() {
  return feeds.faces;
}

/** @returns {Share | undefined} */
export function share() {
  return feeds.share;
}

/** @param {number} hostTime */
export function secondsUntil(hostTime) {
  return Math.max(0, hostTime - hostClockAhead - performance.now() / 1000);
}

/** @param {number} seat */
export function lookOf(seat) {
  return looks[seat % looks.length];
}

/** @param {string} colour A deck's word for it, which is matched by its last known part. */
export function shadeOf(colour) {
  const words = colour.match(/[a-z]+/g) || [];
  return words
    .map((word) => shades[word])
    .filter((shade) => typeof shade === "string")
    .pop();
}
