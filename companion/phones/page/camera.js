// Counting cards by photograph: the button, and the sheet on which they are checked, added to and confirmed.

import { printed } from "./cards.js";
import { button, h, icon } from "./dom.js";
import { enter } from "./outbox.js";
import { cardMark, outlined, stickerMark } from "./outlines.js";
import { PhotoSheet } from "./photo_sheet.js";
import { forget, openCamera } from "./pictures.js";
import { closeSheet, openSheet } from "./sheet.js";
import { faces, viewerAt } from "./state.js";
import { follow } from "./taking.js";
import { Tally } from "./tally.js";

/**
 * @import {Card, Found, Viewer} from "./types.js"
 * @import {Photo} from "./pictures.js"
 * @import {Content} from "./sheet.js"
 */

const [SAME, OTHERS, SOME] = ["Yes, the same cards", "No, other cards", "Only some of them"];
const [FROM_BEFORE, NEWER] = ["Yes, from before", "No, they are new"];

/** @type {Count?} */
let latest = null;

/**
 * @param {Viewer?} viewer
 * @param {string} [offer] The offer whose cards are wanted, if one is open.
 */
export function cameraButton(viewer, offer = "") {
  const [seat, subject] = [viewer?.seat ?? null, viewer?.table.photo_subject];
  return viewer && seat !== null && subject ? buttonFor(viewer, seat, offer ? "them" : subject, offer) : null;
}

/** @param {Viewer} viewer */
export function cameraButtonsForOthers(viewer) {
  return viewer.table.photos_for_others.map(([holder, subject]) => buttonFor(viewer, holder, subject, ""));
}

/** @type {(viewer: Viewer, holder: number, subject: string, offer: string) => Element} */
function buttonFor(viewer, holder, subject, offer) {
  const begin = (/** @type {File} */ file) => {
    latest?.forgetPhotos();
    latest = new Count(viewer, holder, offer);
    latest.open(file);
  };
  const problem = faces()?.problem;
  const explain = () => openSheet(() => ({ title: "No photographs yet", body: h("p", {}, problem) }));
  return button(
    [icon("camera"), `Photograph ${subject}`],
    problem ? explain : () => openCamera(begin),
    "camera",
  );
}

/** The cards of one entry, from any number of photographs. Nothing counts until it is confirmed. */
class Count extends PhotoSheet {
  /** @param {Viewer} viewer @param {number} holder @param {string} offer */
  constructor({ seat, table }, holder, offer) {
    super(seat);
    this.holder = holder;
    this.offer = offer;
    this.occasion = table.occasion;
    this.tally = new Tally();
    /** How many cards the player says there are, or 0. */
    this.said = 0;
  }

  /** @param {File} file */
  open(file) {
    this.show((problem) => this.draw(problem));
    this.action(() => this.addPhoto(file))();
  }

  forgetPhotos() {
    for (const { image } of this.tally.photos) forget(image);
  }

  /** @param {File} file */
  async addPhoto(file) {
    if (!(await this.isForTheSameRound())) return;
    const photo = await this.read(file, false);
    if (!photo) return;
    this.tally.steps.push(photo);
    if (!photo.found.length && !photo.cards.length) {
      this.complain("No card was found. Lay the cards apart, come closer, and hold still.");
    }
    const fresh = photo.found.filter((found) => !this.tally.stickers.has(found.marker));
    for (const found of fresh) this.tally.stickers.set(found.marker, found);
    for (const found of fresh) if (found.status === "blank") await this.nameSticker(found);
    await this.settle();
  }

  /** A review may be left open while play goes on, and newer cards must not go into its round. */
  async isForTheSameRound() {
    const now = viewerAt(this.from.seat)?.table.occasion ?? this.occasion;
    if (now.round === this.occasion.round) return true;
    const text = "Play has moved on since you began. Are these cards from before that?";
    const answer = (await this.answerTo({ kind: "choice", text, labels: [FROM_BEFORE, NEWER] }))?.[0];
    if (answer !== NEWER) return !!answer;
    if (this.tally.steps.length)
      this.complain("First count or drop the earlier cards. Then add the new ones.");
    else this.occasion = now;
    return !this.tally.steps.length;
  }

  /** @param {Found} found */
  async nameSticker(found) {
    const shows = (/** @type {Photo} */ photo) => photo.found.find(({ marker }) => marker === found.marker);
    const photo = /** @type {Photo} */ (this.tally.photos.find(shows));
    const { around } = /** @type {Found} */ (shows(photo));
    const { card } = await this.askAboutCard({ type: "name-card", marker: found.marker }, photo, around);
    if (card) this.tally.stickers.set(found.marker, { ...found, status: "card", text: card.face });
  }

  async addMissed() {
    if (!(await this.isForTheSameRound())) return;
    const { card } = await this.askAbout({ type: "add-card" });
    if (card) this.tally.steps.push(card);
  }

  /** @param {Photo} photo */
  async throwAway(photo) {
    this.tally.drop(photo);
    forget(photo.image);
    this.said = 0;
    await this.askAbout({ type: "drop-photo", photo: photo.key });
  }

  /** @param {Photo} photo */
  isOpen(photo) {
    return photo.cards.some((card) => card.state === "doubtful") || this.tally.unexplained(photo).length > 0;
  }

  async settle() {
    for (const photo of this.tally.photos.reverse()) {
      if (!(await this.nameDoubtful(photo))) return;
      if (!this.tally.unexplained(photo).length) continue;
      const old = await this.askWhichRepeat(photo);
      if (!old) return;
      this.tally.repeats.set(photo, old);
    }
    if (this.isMiscounted && this.tally.count > this.said) await this.askHowMany();
  }

  /** @param {Photo} photo @returns {Promise<Card[] | "all" | null>} */
  async askWhichRepeat(photo) {
    const ask = async (/** @type {string} */ text, /** @type {string[]} */ labels) =>
      (await this.answerTo({ kind: "choice", text, labels }, photo.image.src))?.[0];
    const alike = this.tally.unexplained(photo);
    // The player cannot see which cards their stickers give away, so the question is about those too.
    const sure = this.tally
      .stickersAround(photo)
      .again.filter(({ face }) => alike.some((card) => card.face === face));
    const all = [...alike, ...sure].map((card) => card.face);
    const again = [...new Set(all)].map((face) => copiesOf(face, all)).join(", ");
    const text = `${again} came up before. Does this photograph show the same cards again?`;
    const answer = await ask(text, all.length > 1 ? [SAME, OTHERS, SOME] : [SAME, OTHERS]);
    if (answer !== SOME) return answer === SAME ? "all" : answer ? [] : null;
    const old = [];
    for (const face of new Set(all)) {
      const copies = alike.filter((card) => card.face === face);
      const numbers = [...Array(all.filter((each) => each === face).length + 1).keys()].map(String);
      const count = await ask(`How many ${printed(face)} cards here were in an earlier photograph?`, numbers);
      if (!count) return null;
      const known = sure.filter((card) => card.face === face).length;
      old.push(...copies.slice(0, Math.max(0, Number(count) - known)));
    }
    return old;
  }

  get isMiscounted() {
    return this.tally.photos.some((photo) => photo.needs_counting) && this.said !== this.tally.count;
  }

  async askHowMany() {
    const where = this.tally.photos.length > 1 ? "these photographs together" : "this photograph";
    const text = `So that none is missed: how many cards do you count in ${where}?`;
    const answer = await this.answerTo({ kind: "words", text, value: "", keypad: "1234567890" });
    this.said = Number(answer?.[0]) || this.said;
  }

  async confirm() {
    const markers = this.tally.stickered.map((found) => found.marker);
    const { from, holder, offer, occasion } = this;
    const added = this.tally.unstickered();
    const request = { type: "count-cards", ...from, holder, markers, added, offer, occasion, answers: [] };
    const words = "The cards in your photograph";
    const reply = (await this.wait("One moment…", enter(request, words))) ?? {};
    if (reply.refusal) return this.complain(reply.refusal.message);
    this.forgetPhotos();
    closeSheet();
    follow(request, words, reply);
  }

  /** @type {(problem: Element | "") => Content} */
  draw(problem) {
    const [newest, ...older] = this.tally.photos.map((photo) => this.drawPhoto(photo));
    const remarks = this.tally.photos.map(({ remark }) => remark && h("p.details", {}, printed(remark)));
    const [title, onward] = this.nextStep();
    return {
      title: this.busy || title,
      body: [
        problem,
        newest,
        ...this.drawStrays(),
        this.drawChips(),
        this.drawEntered(),
        ...remarks,
        ...older,
      ],
      foot: h(
        "div.camera-foot",
        {},
        this.button("Another photograph", () =>
          openCamera((file) => this.action(() => this.addPhoto(file))()),
        ),
        this.button("Add a missed card", () => this.addMissed()),
        onward,
      ),
    };
  }

  /** The sheet's title, and its main button. @returns {[string, Element]} */
  nextStep() {
    const { count } = this.tally;
    const { said } = this;
    const cards = count === 1 ? "1 card" : `${count} cards`;
    const isOpen = this.tally.photos.some((photo) => this.isOpen(photo));
    if (isOpen || (this.isMiscounted && !said)) {
      const title = isOpen ? "Some cards are not sure" : "Some cards may be missing";
      return [title, this.button("Answer the questions", () => this.settle(), "primary")];
    }
    if (this.isMiscounted) {
      return [
        `${cards} here, but you counted ${said}`,
        this.button("Change my number", () => this.askHowMany(), "whole"),
      ];
    }
    const onward = this.button(`Count ${cards}`, () => this.confirm(), "primary");
    if (!count) onward.toggleAttribute("disabled", true);
    return [count ? `${cards}. Is that all?` : "No cards yet", onward];
  }

  /** @param {Photo} photo */
  drawPhoto(photo) {
    const stickers = photo.found.map((each) => {
      const found = { ...(this.tally.stickers.get(each.marker) ?? each), corners: each.corners };
      return stickerMark(
        photo,
        found,
        this.tally.counts(found),
        this.action(() => this.tally.leaveOutOrPutBack(found)),
      );
    });
    const change = (/** @type {number} */ index) => this.action(() => this.nameFace(photo, index));
    const cards = photo.cards.map((card, index) => cardMark(photo, card, change(index)));
    const advice = h(
      "p.details.stray",
      { key: photo.image.src },
      "Touch a card to change it.",
      this.button("Drop this photograph", () => this.throwAway(photo)),
    );
    return [outlined(photo, [...cards, ...stickers]), cards.length + stickers.length > 0 && advice];
  }

  drawEntered() {
    const entered = viewerAt(this.from.seat)?.table.cards_entered ?? [];
    const counts = [...new Set(entered)].map((face) => copiesOf(face, entered));
    return counts.length > 0 && h("p.details", {}, `Entered before: ${counts.join(", ")}.`);
  }

  drawStrays() {
    const strays = [...this.tally.stickers.values()].filter((found) => found.status !== "card");
    return strays.map((found) =>
      h(
        "p.warning.stray",
        { key: found.marker },
        `Sticker ${found.marker} is not counted: ${found.text}.`,
        found.status !== "foreign" && this.button("Name it", () => this.nameSticker(found)),
      ),
    );
  }

  /** One for each face, which a touch makes one fewer; and one for each sticker that was taken out. */
  drawChips() {
    const all = [
      ...this.tally.stickered.map((found) => found.text),
      ...this.tally.unstickered().map((card) => card.face),
    ];
    /** @type {(label: string, text: string, sign: string, change: () => unknown) => Element} */
    const chip = (label, text, sign, change) =>
      h(
        "button.chosen",
        { key: label, class: sign === "+" && "left-out", "aria-label": label, onclick: this.action(change) },
        text,
        h("span", {}, sign),
      );
    const counted = [...new Set(all)]
      .sort()
      .map((face) =>
        chip(`Remove one of ${copiesOf(face, all)}`, copiesOf(face, all), "−", () => this.removeOne(face)),
      );
    const leftOut = [...this.tally.leftOut].map((marker) => {
      const face = printed(this.tally.stickers.get(marker)?.text ?? "");
      return chip(`Put back ${face}`, face, "+", () => this.tally.leftOut.delete(marker));
    });
    return h("div.chips", {}, counted, leftOut);
  }

  /** A card that was known by its face is shown and asked about, since it may be some other card. @param {string} face */
  async removeOne(face) {
    const marker = await this.whichSticker(face);
    if (typeof marker === "number") return void this.tally.leftOut.add(marker);
    if (!marker || this.tally.removeAdded(face)) return;
    for (const photo of this.tally.photos) {
      const index = photo.cards.findIndex(({ card, state }) => state !== "doubtful" && card?.face === face);
      if (index >= 0) return void (await this.nameFace(photo, index));
    }
  }

  /**
   * A sticker that stays is trusted from then on, so it is never guessed. Null if the player goes back.
   * @param {string} face
   * @returns {Promise<number | "none" | null>}
   */
  async whichSticker(face) {
    /** @type {Map<string, number | "none">} */
    const choices = new Map();
    for (const { text, marker } of this.tally.stickered)
      if (text === face) choices.set(`Sticker ${marker}`, marker);
    if (this.tally.unstickered().some((card) => card.face === face))
      choices.set("One with no sticker", "none");
    const labels = [...choices.keys()];
    const text = `Which ${printed(face)} is left out? You can also go back, and touch its sticker in the picture.`;
    const answer = labels.length > 1 ? await this.answerTo({ kind: "choice", text, labels }) : labels;
    return choices.get(answer?.[0] ?? "") ?? null;
  }
}

/** @type {(face: string, all: string[]) => string} */
function copiesOf(face, all) {
  return `${all.filter((each) => each === face).length} × ${printed(face)}`;
}
