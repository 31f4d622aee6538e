// Teaching the deck its faces: the sheet on which cards are photographed and named, and looked at later.

import { cardStyle, facePicture, picture, printed } from "./cards.js";
import { h } from "./dom.js";
import { problemLine } from "./forms.js";
import { cardMark, outlined } from "./outlines.js";
import { PhotoSheet } from "./photo_sheet.js";
import { forget, openCamera } from "./pictures.js";
import { faces, viewerAt } from "./state.js";

/**
 * @import {Faces, TaughtFace} from "./types.js"
 * @import {Photo} from "./pictures.js"
 * @import {Content} from "./sheet.js"
 */

const AT_ONCE = 9;
const ADVICE = "Lay cards face up and apart, on a table of another colour. Photograph them from above.";

/** @param {number?} seat */
export function teachCards(seat) {
  const lesson = new Lesson(seat);
  lesson.show((problem) => lesson.draw(problem));
}

class Lesson extends PhotoSheet {
  /** @param {number?} seat */
  constructor(seat) {
    super(seat);
    /** @type {Photo?} */
    this.photo = null;
    /** @type {string[]} The cards that were asked for, until the player says whether they lie so. */
    this.proposed = [];
  }

  /** @param {string[]} kinds The cards that should lie there in order, or none. */
  photograph(kinds) {
    openCamera((file) => this.action(() => this.addPhoto(file, kinds))());
  }

  /** @param {File} file @param {string[]} kinds */
  async addPhoto(file, kinds) {
    if (this.photo) forget(this.photo.image);
    [this.photo, this.proposed] = [null, []];
    const photo = (this.photo = await this.read(file, true));
    if (!photo) return;
    if (!kinds.length) await this.nameDoubtful(photo);
    else if (kinds.length === photo.cards.length) this.proposed = kinds;
    else await this.teachInOrder(photo, kinds); // the table says what is wrong
  }

  /** @param {Photo} photo @param {string[]} kinds */
  async teachInOrder(photo, kinds) {
    Object.assign(photo, (await this.askAbout({ type: "teach-in-order", photo: photo.key, kinds })).photo);
    this.proposed = [];
  }

  /** @param {Photo} photo */
  nameEach(photo) {
    this.proposed = [];
    return this.nameDoubtful(photo);
  }

  /** @type {(problem: Element | "") => Content} */
  draw(problem) {
    const { taught, next, varied, problem: missing } = /** @type {Faces} */ (faces());
    const { photo } = this;
    if (missing) return { title: "Teach the cards", body: problemLine(missing) };
    if (photo && this.proposed.length) return this.drawProposal(photo);
    const kinds = next.slice(0, AT_ONCE);
    const unnamed = photo?.cards.filter((card) => card.state === "doubtful").length;
    const marks = photo?.cards.map((card, index) =>
      cardMark(
        photo,
        card,
        this.action(() => this.nameFace(photo, index)),
      ),
    );
    const isDone = taught.length > 0 && !next.length && !varied.length;
    const rest = `Teach the other cards, such as each ${varied[0]}, with Photograph any cards.`;
    return {
      title: this.busy || (isDone ? "The cards are taught" : "Teach the cards"),
      body: [
        problem,
        photo && (unnamed || !kinds.length) ? outlined(photo, marks ?? []) : null,
        photo && !!unnamed && this.button("Name them one by one", () => this.nameEach(photo)),
        h("p", {}, ADVICE),
        kinds.length > 0 && this.drawWanted(kinds),
        varied.length > 0 && h("p", {}, rest),
        taught.length > 0 && this.drawTaught(taught),
      ],
      foot: h(
        "div.camera-foot",
        {},
        kinds.length > 0 && this.button("Photograph these", () => this.photograph(kinds), "primary"),
        this.button("Photograph any cards", () => this.photograph([]), kinds.length ? "whole" : "primary"),
      ),
    };
  }

  /** Cards that lie in another order would all be taught wrongly. @type {(photo: Photo) => Content} */
  drawProposal(photo) {
    const { proposed } = this;
    const nameEach = () => this.nameEach(photo);
    const marks = photo.cards.map((card, index) =>
      cardMark(photo, card, this.action(nameEach), printed(proposed[index])),
    );
    return {
      title: this.busy || "Is every name right?",
      body: outlined(photo, marks),
      foot: [
        this.button("No, name each", nameEach),
        this.button("Yes, learn them", () => this.teachInOrder(photo, proposed), "primary"),
      ],
    };
  }

  /** @param {string[]} kinds */
  drawWanted(kinds) {
    const game = viewerAt(this.from.seat)?.table.game ?? null;
    const cards = kinds.map((kind) =>
      h("span.card", { key: kind, style: cardStyle(game, kind) }, picture(game, kind), printed(kind)),
    );
    return [h("h3", {}, "Next, in this order"), h("div.cards.wanted", {}, cards)];
  }

  /** @param {TaughtFace[]} taught */
  drawTaught(taught) {
    const cards = taught.map((face) => {
      const onclick = this.action(() =>
        this.askAbout({ type: "change-face", face: face.id }, `face/${face.id}`),
      );
      return h("button.card", { key: face.id, onclick }, facePicture(face), printed(face.name));
    });
    return [
      h("h3", {}, `${taught.length} learnt. Touch one to rename or forget it`),
      h("div.cards.taught", {}, cards),
    ];
  }
}
