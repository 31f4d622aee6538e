// What counting and teaching share: waiting for the table, and answering its questions about one card.

import { printed } from "./cards.js";
import { button, h, redraw } from "./dom.js";
import { cue } from "./feedback.js";
import { control, newDraft } from "./fields.js";
import { problemLine } from "./forms.js";
import { ask } from "./line.js";
import { cardPicture, forget, readPhoto } from "./pictures.js";
import { openSheet } from "./sheet.js";
import { room, viewerAt } from "./state.js";

/**
 * @import {Field, Point, Reply} from "./types.js"
 * @import {Photo} from "./pictures.js"
 * @import {Content} from "./sheet.js"
 * @typedef {{field: Field, picture: string, form: import("./fields.js").Form}} Question
 */

export class PhotoSheet {
  /** @param {number?} seat */
  constructor(seat) {
    this.from = { table: room().table, seat };
    /** @type {Question?} */
    this.question = null;
    this.busy = "";
    this.problem = "";
    /** How many cards are asked about after this one. */
    this.waiting = 0;
  }

  /** @param {(problem: Element | "") => Content} draw For as long as no question is open. */
  show(draw) {
    openSheet(() => {
      if (this.from.table !== room().table || viewerAt(this.from.seat)?.seat !== this.from.seat) return null;
      const problem = problemLine(this.problem);
      return this.question ? drawQuestion(this.question, problem, this.waiting) : draw(problem);
    }, true);
  }

  /** @param {string} problem */
  complain(problem) {
    this.problem = problem;
    cue("refused");
  }

  /** @type {<T>(doing: string, work: Promise<T>) => Promise<T>} */
  async wait(doing, work) {
    [this.busy, this.problem] = [doing, ""];
    redraw();
    try {
      return await work;
    } finally {
      this.busy = "";
    }
  }

  /** Null if it is refused. @type {(file: File, isLesson: boolean) => Promise<Photo?>} */
  async read(file, isLesson) {
    try {
      return await this.wait("Looking for cards…", readPhoto(file, isLesson));
    } catch (error) {
      this.complain(/** @type {Error} */ (error).message);
      return null;
    }
  }

  /** One field after another. The last reply has a field still, or a refusal, unless all is settled. @type {(about: object, picture?: string) => Promise<Reply>} */
  async askAbout(about, picture = "") {
    const send = (/** @type {string[]} */ answers) =>
      this.wait("One moment…", ask({ ...about, ...this.from, answers }));
    /** @type {string[]} */
    let answers = [];
    let reply = await send(answers);
    if (reply.refusal) this.complain(reply.refusal.message);
    while (reply.field) {
      const more = await this.answerTo(reply.field, picture);
      if (!more) break;
      const next = await send([...answers, ...more]);
      if (next.refusal) this.complain(next.refusal.message);
      else [reply, answers] = [next, [...answers, ...more]];
    }
    return reply;
  }

  /** The card is shown beside each question. @type {(about: object, photo: Photo, corners: Point[]) => Promise<Reply>} */
  async askAboutCard(about, photo, corners) {
    const picture = await this.wait("One moment…", cardPicture(photo, corners));
    const reply = await this.askAbout(about, picture.src);
    forget(picture);
    return reply;
  }

  /** Whether it was answered. The table may then know others of its cards too. @type {(photo: Photo, index: number) => Promise<boolean>} */
  async nameFace(photo, index) {
    const about = { type: "name-face", photo: photo.key, index };
    this.waiting = photo.cards.filter((card, i) => i > index && card.state === "doubtful").length;
    const reply = await this.askAboutCard(about, photo, photo.cards[index].corners);
    this.waiting = 0;
    Object.assign(photo, reply.photo);
    return !!reply.photo;
  }

  /** Until none is left, or the player goes back. @param {Photo} photo */
  async nameDoubtful(photo) {
    for (let index; (index = photo.cards.findIndex((card) => card.state === "doubtful")) >= 0;) {
      if (!(await this.nameFace(photo, index))) return false;
    }
    return true;
  }

  /** Null if the player goes back. @type {(field: Field, picture?: string) => Promise<string[]?>} */
  answerTo(field, picture = "") {
    return new Promise((resolve) => {
      const answer = (/** @type {string[]?} */ answers) => {
        this.question = null;
        resolve(answers);
      };
      const form = { draft: newDraft(), answer, facesChanged() {}, cancel: () => answer(null) };
      this.question = { field, picture, form };
      redraw();
    });
  }

  /** For a touch, which does nothing while the table is being waited for. @param {() => unknown} work */
  action(work) {
    return async () => {
      if (this.busy) return;
      await work();
      redraw();
    };
  }

  /** @type {(label: string, work: () => unknown, look?: string) => Element} */
  button(label, work, look = "") {
    const attributes = { key: label, class: look, disabled: !!this.busy, onclick: this.action(work) };
    return h("button.button", attributes, label);
  }
}

/** @type {(question: Question, problem: Element | "", waiting: number) => Content} */
function drawQuestion({ field, picture, form }, problem, waiting) {
  const { body, foot } = control(field, form);
  const card = picture && h("img.card-picture", { key: picture, src: picture, alt: "The card in question" });
  const more = waiting > 0 && h("p.details", {}, `${waiting} more to name after this one.`);
  return {
    title: printed(field.text),
    about: field.text + picture,
    body: [card, more, problem, ...[body].flat(2)],
    foot: [field.kind !== "confirm" && button("Back", () => form.cancel?.()), ...[foot].flat(2)],
  };
}
