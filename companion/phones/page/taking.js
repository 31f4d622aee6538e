// Taking an offer, and answering one field after another on a sheet, all for the occasion of the first touch.

import { cameraButton } from "./camera.js";
import { printed } from "./cards.js";
import { h, redraw } from "./dom.js";
import { complain, cue } from "./feedback.js";
import { control, newDraft } from "./fields.js";
import { problemLine } from "./forms.js";
import { ask, lineState } from "./line.js";
import { links } from "./links.js";
import { enter, report, waitingRequests, whenAnsweredLate } from "./outbox.js";
import { closeSheet, prepareSheet, sheetNumber } from "./sheet.js";
import { findOffer, room, viewerAt } from "./state.js";
import { recallData, rememberData } from "./storage.js";

/**
 * @import {Field, Reply, Viewer} from "./types.js"
 * @import {Request} from "./outbox.js"
 * @typedef {{request: Request, words: string, field: Field, draft: import("./fields.js").Draft,
 *   before?: Question, isLate?: boolean, isSent?: boolean}} Question The one `before` comes back if this one
 *   is declined. A late one is about a match that the table had left when it was asked.
 */

/** @type {Question[]} The first is on the sheet. They outlive a reload. */
let questions = recallData("questions", []);
let questionSheet = 0;
/** @type {(request: Request) => void} */
let accepted = () => {};

/** @param {typeof accepted} listener */
export function whenAccepted(listener) {
  accepted = listener;
}

/** Whether it was not refused. @type {(seat: number?, offer: string, answers?: string[]) => Promise<boolean>} */
export async function take(seat, offer, answers = []) {
  const viewer = /** @type {Viewer} */ (viewerAt(seat));
  const request = {
    type: "take",
    table: room().table,
    seat,
    offer,
    answers,
    occasion: viewer.table.occasion,
  };
  const found = findOffer(viewer, offer);
  const words = inWords(found?.label ?? "", answers, viewer);
  const field = found && (found.field ?? found.opening);
  if (answers.length || !field) return submit(request, words);
  questions.push({ request, words, field, draft: newDraft(field) }); // it came with the view, so the table need not be asked
  redraw();
  return true;
}

/** An offer of a match that the table has left. @type {(table: string, offer: string) => void} */
export function takeInEarlierMatch(table, offer) {
  submit({ type: "take", table, seat: null, offer, answers: [], occasion: null }, "A late entry");
}

/** @type {(request: Request, words: string) => Promise<boolean>} */
async function submit(request, words) {
  const reply = await enter(request, words);
  if (reply?.refusal) complain(reply.refusal.message);
  else follow(request, words, reply ?? {});
  return !reply?.refusal;
}

/** A secret is not spelt out. @type {(what: string, answers: string[], viewer: Viewer?) => string} */
function inWords(what, answers, viewer) {
  const given = answers.filter((answer) => answer && answer !== "yes");
  return given.length && !viewer?.table.scene.sealed ? `${what}: ${given.join(", ")}` : what;
}

/** @type {(request: Request, words: string, reply: Reply, before?: Question) => void} */
export function follow(request, words, { field, next }, before) {
  const [viewer, isLate] = [viewerAt(request.seat), request.table !== room().table];
  if (field) {
    if (!isOvertaken(request, before))
      questions.push({ request, words, field, draft: newDraft(field), before, isLate });
  } else if (isLate) {
    // Nothing on this screen follows from it.
  } else if (next && findOffer(viewer, next)) {
    submit({ ...request, type: "take", offer: next, answers: [] }, findOffer(viewer, next)?.label ?? "");
  } else {
    accepted(request);
  }
  redraw();
}

/** @param {Request} request @param {Question} [answered] */
function isOvertaken({ table, seat, offer }, answered) {
  const open = questions.filter((question) => question !== answered);
  const later = [...waitingRequests(), ...open.map((question) => question.request)];
  return later.some((each) => each.table === table && each.seat === seat && each.offer === offer);
}

/** What is half entered stays even when its match is left. @param {Question} question */
function isWorthAsking({ request, field, draft, before, isLate }) {
  const isBegun = !!before || JSON.stringify(draft) !== JSON.stringify(newDraft(field));
  return request.table === room().table || isLate || isBegun;
}

/** One whose answer is on its way must not come back with a reload. */
function rememberQuestions() {
  rememberData(
    "questions",
    questions.filter((question) => !question.isSent),
  );
}

/** Call it before each painting. A question waits for any other sheet to close. */
export function followQuestions() {
  if (questionSheet && sheetNumber() !== questionSheet) questions.shift();
  else if (questionSheet && !isWorthAsking(questions[0])) closeSheet();
  questions = questions.filter(isWorthAsking);
  rememberQuestions();
  if (sheetNumber() !== questionSheet) questionSheet = 0;
  if (!sheetNumber() && questions.length) questionSheet = prepareSheet(sheetFor(questions[0]), true);
}

/** @type {(question: Question) => () => import("./sheet.js").Content?} */
function sheetFor(question) {
  const { request, draft } = question;
  const withAnswers = (/** @type {string[]} */ more) => ({
    ...request,
    answers: [...request.answers, ...more],
  });
  let problem = "";

  /** @param {string[]} more */
  async function answer(more) {
    if (question.isSent) return;
    question.isSent = true;
    rememberQuestions();
    const [whole, viewer] = [withAnswers(more), viewerAt(request.seat)];
    const words = inWords(question.words, more, viewer);
    const reply = (await enter(whole, words)) ?? {};
    question.isSent = false;
    // After these two the question has changed, so another answer to it would be refused as well.
    const isOver = ["stale", "cancelled"].includes(reply.refusal?.code ?? "");
    if (reply.refusal && question.field.kind !== "confirm" && !isOver) {
      problem = reply.refusal.message;
      cue("refused");
      return redraw();
    }
    if (reply.refusal) report(whole, words, reply.refusal.message);
    if (questions[0] === question) closeSheet();
    if (!reply.refusal) follow(whole, words, reply, question);
  }

  function cancel() {
    closeSheet();
    if (question.before?.field.kind === "cards") questions.push(question.before);
    redraw();
  }

  async function facesChanged() {
    const faces = draft.faces;
    if (lineState() !== "up") return;
    const reply = await ask(withAnswers(faces));
    if (faces !== draft.faces) return;
    problem = reply.refusal?.message ?? "";
    if (reply.field?.kind === "cards") question.field = reply.field;
    redraw();
  }

  if (question.field.kind === "cards") facesChanged();
  return () => {
    if (questions[0] !== question) return null;
    const { field } = question;
    const isLate = request.table !== room().table;
    const viewer = isLate ? null : viewerAt(request.seat);
    const { body, foot, typing } = control(field, { draft, answer, facesChanged, cancel });
    const [title, ...details] = (request.type === "count-cards" ? printed(field.text) : field.text).split(
      "\n",
    );
    const remarks = [
      isLate && h("p.problem", {}, "This is for the earlier match."),
      details.length > 0 && h("p.details", {}, details.join("\n").trim()),
      problemLine(problem),
    ];
    const isOwn = field.kind === "cards" && findOffer(viewer, request.offer)?.seat === request.seat;
    const camera = isOwn && draft.faces.join() === field.value.join() && cameraButton(viewer, request.offer);
    return { title, body: [...remarks, camera, ...[body].flat(2)], foot, typing };
  };
}

links.follow = (viewer, { offer, answers }) => {
  if (!questions.length) closeSheet();
  take(viewer.seat, offer, answers);
  redraw();
};

links.countOnItsWay = ({ seat }, offer) => {
  const own = waitingRequests().filter(
    (each) => each.table === room().table && each.seat === seat && each.offer === offer.id,
  );
  const answer = own.pop()?.answers[0];
  return answer === undefined ? undefined : Number(answer);
};

whenAnsweredLate((entry, reply) => follow(entry.request, entry.words, reply));
