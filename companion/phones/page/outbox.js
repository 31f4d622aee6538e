// What was entered stays here until the table has it: through an outage, a reload and a restart.

import { button, h, redraw } from "./dom.js";
import { ask, lineState } from "./line.js";
import { greeted, room } from "./state.js";
import { recallData, rememberData } from "./storage.js";

/**
 * @import {Occasion, Reply} from "./types.js"
 * @typedef {{type: string, table: string, seat: number?, offer: string, answers: string[],
 *   occasion: Occasion?}} Request
 * @typedef {{request: Request, serial: number, words: string, made: number, refusal?: string}} Entry
 */

const SLOW = 800; // milliseconds after which an entry shows as waiting
const RETRY = 1000;

/** @type {Entry[]} In the order in which they were made. Refused ones stay until they have been read. */
let entries = recallData("outbox", []);
/** @type {Map<Entry, (reply: Reply) => void>} */
const listeners = new Map();
/** @type {Entry?} */
let onItsWay = null;
/** @type {(entry: Entry, reply: Reply) => void} */
let answeredLate = () => {};

/** @param {typeof answeredLate} listener For an entry that has waited, so that whoever made it has moved on. */
export function whenAnsweredLate(listener) {
  answeredLate = listener;
}

/** @param {Entry[]} changed */
function keep(changed) {
  entries = changed;
  rememberData("outbox", entries);
}

/** @param {Entry} entry */
function hasWaited(entry) {
  return lineState() !== "up" || Date.now() - entry.made >= SLOW;
}

export function waitingRequests() {
  return entries.filter((entry) => !entry.refusal).map((entry) => entry.request);
}

/**
 * The table's reply, or null if it does not come at once. A request that is waiting already is not sent twice.
 * @param {Request} request
 * @param {string} words What it says, for its author to see while it waits.
 * @returns {Promise<Reply?>}
 */
export function enter(request, words) {
  if (JSON.stringify(waitingRequests().pop()) === JSON.stringify(request)) return Promise.resolve(null);
  const serial = Math.max(Date.now(), recallData("serial", 0) + 1);
  rememberData("serial", serial);
  const entry = { request, serial, words, made: Date.now() };
  keep([...entries, entry]);
  return new Promise((resolve) => {
    listeners.set(entry, resolve);
    const letGo = () => {
      if (listeners.delete(entry)) resolve(null);
      redraw();
    };
    setTimeout(letGo, lineState() === "up" ? SLOW : 0);
    sendNext();
  });
}

/** One at a time, so that they arrive in order. Call it whenever the table may have become reachable. */
export async function sendNext() {
  if (onItsWay || lineState() !== "up" || !greeted()) return;
  // What waits for an earlier match must not hold up this one.
  const waiting = entries.filter((each) => !each.refusal);
  const entry = waiting.find((each) => each.request.table === room().table) ?? waiting[0];
  if (!entry) return;
  onItsWay = entry;
  const reply = await ask({ ...entry.request, serial: entry.serial });
  onItsWay = null;
  if (reply.refusal?.code === "closed") return void setTimeout(sendNext, RETRY);
  keep(entries.filter((each) => each !== entry));
  const listener = listeners.get(entry);
  listeners.delete(entry);
  if (listener) listener(reply);
  else if (reply.refusal) report(entry.request, entry.words, reply.refusal.message);
  else answeredLate(entry, reply);
  redraw();
  sendNext();
}

/** It stays on the screen until its author has read it. @type {(request: Request, words: string, refusal: string) => void} */
export function report(request, words, refusal) {
  keep([...entries, { request, serial: 0, words, made: 0, refusal }]);
}

export function outbox() {
  const waiting = entries.filter((entry) => !entry.refusal && hasWaited(entry));
  // Of several counts for one thing, only the last matters.
  const latest = new Map(waiting.map(({ request, words }) => [`${request.seat} ${request.offer}`, words]));
  const refused = entries.find((entry) => entry.refusal);
  const dismiss = () => {
    keep(entries.filter((entry) => entry !== refused));
    redraw();
  };
  return [
    latest.size > 0 &&
      h("p.unsent", { role: "status" }, `Waiting to be sent: ${[...latest.values()].join("; ")}`),
    refused &&
      h(
        "div.refused",
        { role: "alert" },
        h("p", {}, h("strong", {}, refused.words), h("br"), refused.refusal),
        button("OK", dismiss),
      ),
  ];
}
