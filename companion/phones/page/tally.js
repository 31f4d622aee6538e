// Which cards several photographs of one hand add up to, when some of them show the same cards.

/**
 * @import {Photo} from "./pictures.js"
 * @import {Card, Found} from "./types.js"
 */

export class Tally {
  constructor() {
    /** @type {(Photo | Card)[]} Photographs, and cards that were added by hand, as they came. */
    this.steps = [];
    /** @type {Map<Photo, Card[] | "all">} Which earlier cards it shows again, once that has been asked. */
    this.repeats = new Map();
    /** @type {Map<number, Found>} */
    this.stickers = new Map();
    /** @type {Set<number>} Markers that the player has taken out. */
    this.leftOut = new Set();
  }

  /** The newest first. */
  get photos() {
    return this.steps.filter((step) => "image" in step).reverse();
  }

  get count() {
    return this.stickered.length + this.unstickered().length;
  }

  /** @param {Found} found */
  counts(found) {
    return found.status === "card" && !this.leftOut.has(found.marker);
  }

  get stickered() {
    return [...this.stickers.values()].filter((found) => this.counts(found));
  }

  /** Whether there was one. @param {string} face */
  removeAdded(face) {
    const index = this.steps.findIndex((step) => "face" in step && step.face === face);
    if (index >= 0) this.steps.splice(index, 1);
    return index >= 0;
  }

  /** @param {Photo} photo */
  drop(photo) {
    this.steps = this.steps.filter((step) => step !== photo);
    const shown = this.photos.flatMap(({ found }) => found.map(({ marker }) => marker));
    for (const { marker } of photo.found.filter((each) => !shown.includes(each.marker))) {
      this.stickers.delete(marker);
      this.leftOut.delete(marker);
    }
    this.repeats.clear();
  }

  /** @param {Found} found */
  leaveOutOrPutBack({ marker, status }) {
    if (!this.leftOut.delete(marker) && status === "card") this.leftOut.add(marker);
  }

  /** The cards with no sticker, in all steps or in those before one. @param {Photo} [before] */
  unstickered(before) {
    /** @type {Card[]} */
    let cards = [];
    for (const step of this.steps.slice(0, before && this.steps.indexOf(before))) {
      const old = "face" in step ? [] : (this.repeats.get(step) ?? []);
      const again = old === "all" ? this.alike(/** @type {Photo} */ (step), cards) : old;
      cards = beyond([...cards, ...("face" in step ? [step] : named(step))], again);
    }
    return cards;
  }

  /** The cards whose stickers are only in this photograph, only in earlier ones, and in both. @param {Photo} photo */
  stickersAround(photo) {
    const shows = (/** @type {Photo | Card} */ step, /** @type {number} */ marker) =>
      "found" in step && step.found.some((each) => each.marker === marker);
    const earlier = this.steps.slice(0, this.steps.indexOf(photo));
    const where = (/** @type {boolean} */ isHere, /** @type {boolean} */ wasBefore) =>
      this.stickered
        .filter(({ marker }) => shows(photo, marker) === isHere)
        .filter(({ marker }) => earlier.some((step) => shows(step, marker)) === wasBefore)
        .map(({ text }) => ({ face: text, details: {} }));
    return { fresh: where(true, false), unseen: where(false, true), again: where(true, true) };
  }

  /**
   * Cards that may be earlier ones again. A sticker may be hidden in one photograph, but two are never one card.
   * @param {Photo} photo @param {Card[]} earlier Those with no sticker.
   */
  alike(photo, earlier) {
    const [bare, { fresh, unseen }] = [named(photo), this.stickersAround(photo)];
    return shared(shared([...bare, ...fresh], [...earlier, ...unseen]), [...bare, ...earlier]);
  }

  /** Only the player can tell whether they are. @param {Photo} photo */
  unexplained(photo) {
    return this.repeats.has(photo) ? [] : this.alike(photo, this.unstickered(photo));
  }
}

/** @param {Photo} photo */
function named(photo) {
  return photo.cards.flatMap(({ card, state }) => (card && state !== "doubtful" ? [card] : []));
}

/** Those that `known` does not account for, copy by copy. @type {(cards: Card[], known: Card[]) => Card[]} */
function beyond(cards, known) {
  const left = known.map((card) => card.face);
  return cards.filter(({ face }) => !(left.includes(face) && left.splice(left.indexOf(face), 1)));
}

/** @type {(cards: Card[], others: Card[]) => Card[]} */
function shared(cards, others) {
  return beyond(cards, beyond(cards, others));
}
