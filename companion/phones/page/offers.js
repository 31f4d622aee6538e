// A viewer's offers on the screen: the next step, which may be answered in place, and a button for each other.

import { cameraButton, cameraButtonsForOthers } from "./camera.js";
import { h, redraw } from "./dom.js";
import { control, newDraft } from "./fields.js";
import { players, room } from "./state.js";
import { recallData, rememberData } from "./storage.js";
import { take } from "./taking.js";

/**
 * @import {Field, Offer, Viewer} from "./types.js"
 * @import {Draft} from "./fields.js"
 */

/** @type {Record<string, Draft>} What is half entered in place. */
let drafts = recallData("drafts", {});

/** @type {(viewer: Viewer, offer: Offer) => string} */
function draftKey({ seat, table }, offer) {
  return `${room().table} ${table.occasion.round} ${seat} ${offer.id}`;
}

/** @type {{seats: number[], event: number}} Those for whom the host has chosen to enter, until play moves on. */
let standingIn = { seats: [], event: 0 };

/** @param {Viewer} viewer */
export function standInForTheAwaited({ table }) {
  standingIn = { seats: table.scene.waiting_for, event: table.occasion.event };
}

/**
 * With the whole table before them, the host speaks for themselves and for whoever has no phone.
 * @type {(viewer: Viewer, offer: Offer) => boolean}
 */
export function isTheirsToTake({ seat, table }, { seat: owner }) {
  if (seat !== null || owner === null) return true;
  const isChosen = standingIn.event === table.occasion.event && standingIn.seats.includes(owner);
  return isChosen || table.seats[owner].phone !== "up" || players().some((player) => player.seat === owner);
}

/** @param {Viewer} viewer */
function barOffers(viewer) {
  return viewer.table.offers.filter((offer) => offer.place === "bar" && isTheirsToTake(viewer, offer));
}

/** The offer that is answered right on the page, if the next step is one. @param {Viewer} viewer */
export function openOffer(viewer) {
  return barOffers(viewer).find((offer) => offer.is_main && offer.field);
}

/** @type {(viewer: Viewer, offer: Offer) => string} */
export function whose({ seat, table }, offer) {
  return seat === null && offer.seat !== null ? `${table.seats[offer.seat].name}: ` : "";
}

/** @type {(viewer: Viewer, offer: Offer) => Element} */
export function question(viewer, offer) {
  const key = draftKey(viewer, offer);
  const field = /** @type {Field} */ (offer.field);
  const draft = (drafts[key] = drafts[key] ?? newDraft(field));
  const answer = async (/** @type {string[]} */ answers) => {
    if (await take(viewer.seat, offer.id, answers)) Object.assign(draft, newDraft(field));
    redraw();
  };
  const { body, foot } = control(field, { draft, answer, facesChanged() {}, submit: offer.label });
  const title = (field.kind === "cards" ? "" : whose(viewer, offer)) + field.text;
  return h("section.question", { key }, h("h2", {}, title), body, foot && h("div.question-foot", {}, foot));
}

/** What is half entered outlives a reload, but must not come back with the next round. @param {Viewer[]} viewers */
export function keepDrafts(viewers) {
  const open = viewers.flatMap((viewer) => barOffers(viewer).map((offer) => draftKey(viewer, offer)));
  if (viewers.length)
    drafts = Object.fromEntries(Object.entries(drafts).filter(([key]) => open.includes(key)));
  rememberData("drafts", drafts);
}

/** Whether a card in the middle stands for it, under the same name. @type {(viewer: Viewer, offer: Offer) => boolean} */
function isOnACard({ table }, offer) {
  const cards = table.blocks.flatMap((block) => (block.kind === "card-row" ? block.cards : []));
  return cards.some(
    (card) => card.link?.offer === offer.id && card.text.toLowerCase() === offer.label.toLowerCase(),
  );
}

/** Its meaning changes with each event, though it may look the same. @type {(viewer: Viewer, offer: Offer, isMain: boolean) => Element} */
function offerButton(viewer, offer, isMain) {
  const means = `${offer.id} ${offer.at_once ? viewer.table.occasion.event : ""}`;
  const onclick = () => take(viewer.seat, offer.id);
  return h(
    "button.button",
    { key: offer.id, class: isMain && "primary", "data-means": means, onclick },
    whose(viewer, offer) + (offer.words || offer.label),
  );
}

/** @type {(viewer: Viewer) => {main: Element[], others: Element[]}} */
export function offerButtons(viewer) {
  const open = openOffer(viewer);
  const offers = barOffers(viewer).filter((offer) => offer !== open && !isOnACard(viewer, offer));
  // Of several players' next steps, the host takes one at a time.
  const first = offers.find((offer) => offer.is_main);
  const main = offers.filter((offer) => !open && offer.is_main && offer.seat === first?.seat);
  const others = offers
    .filter((offer) => !main.includes(offer))
    .map((offer) => offerButton(viewer, offer, false));
  const camera = cameraButton(viewer);
  return {
    main: main.map((offer) => offerButton(viewer, offer, true)),
    others: [...(camera ? [camera] : []), ...cameraButtonsForOthers(viewer), ...others],
  };
}
