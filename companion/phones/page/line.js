// The line to the companion. It answers pings, finds its way back, and sends unanswered questions again.

import { recall, remember } from "./storage.js";
import { openRequests, openSocket } from "./transports.js";

/**
 * @import {Message, Reply} from "./types.js"
 * @typedef {"up" | "down" | "replaced" | "new-link"} LineState
 */

const SILENCE = 2000; // milliseconds with no ping, after which the line counts as dead
const STALL = 700; // and with no welcome, after which the next way is tried
const RETRY = 250;
const LOST_TOUCH = 5000;

const secret = recall("secret") || remember("secret", randomHex(16));
const page = randomHex(6);
/** @type {Map<string, {question: object, answered: (reply: Reply) => void}>} */
const pending = new Map();
/** @type {import("./transports.js").Transport?} */
let transport = null;
/** @type {LineState} */
let state = "down";
/** @type {(messages: Message[]) => void} */
let deliver = () => {};
let questions = 0;
let failures = 0;
let byRequests = false;
let timer = 0;
let touchLostAt = -Infinity;
let touchUnconfirmed = false;

/** @param {number} bytes */
function randomHex(bytes) {
  const values = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(values, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function phoneSecret() {
  return secret;
}

export function lineState() {
  return state;
}

export function awaitsReply() {
  return pending.size > 0;
}

/** @param {typeof deliver} listener It is also called, with no messages, when the line's state changes. */
export function openLine(listener) {
  deliver = listener;
  // A sleeping phone's socket can die without a word, and its clock stops: so every waking starts afresh.
  document.addEventListener("visibilitychange", () => (document.hidden ? hangUp("down") : reconnect()));
  addEventListener("pageshow", (event) => event.persisted && reconnect());
  addEventListener("online", () => state === "down" && reconnect());
  reconnect();
}

function reconnect() {
  failures = 0;
  connect();
}

function connect() {
  hangUp("down");
  if (document.hidden) return;
  const listener = { opened, heard, lost };
  // The way that worked last time is tried first, and the other after two failures.
  byRequests = (failures % 3 === 2) !== (recall("transport") === "requests");
  transport = byRequests ? openRequests(listener, () => hangUp("new-link")) : openSocket(listener);
  // Every other round is patient, for a network that is only slow.
  timer = setTimeout(lost, failures % 6 < 3 ? STALL * (1 + (failures % 3)) : 2 * SILENCE);
}

/** @param {LineState} why */
function hangUp(why) {
  clearTimeout(timer);
  if (transport) transport.close();
  transport = null;
  if (touchUnconfirmed) touchLostAt = performance.now();
  touchUnconfirmed = false;
  if (state !== why) {
    state = why;
    deliver([]);
  }
}

function lost() {
  failures = state === "up" ? 0 : failures + 1;
  hangUp("down");
  timer = setTimeout(connect, RETRY);
}

/** @param {object} message */
function send(message) {
  if (transport) transport.send(message);
}

function opened() {
  send({ type: "hello", secret, lost_touch: performance.now() - touchLostAt < LOST_TOUCH });
}

/** @param {string} batch */
function heard(batch) {
  /** @type {Message[]} */
  const messages = JSON.parse(batch);
  clearTimeout(timer);
  timer = setTimeout(lost, SILENCE);
  touchUnconfirmed = false;
  for (const message of messages) {
    if (message.type === "ping") {
      send({ type: "pong", number: message.number, stamp: performance.now() });
    } else if (message.type === "welcome") {
      state = "up";
      remember("transport", byRequests ? "requests" : "socket");
      for (const { question } of pending.values()) send(question);
    } else if (message.type === "reply") {
      settle(message.id, message);
    } else if (message.type === "bye") {
      if (message.reason === "replaced" || message.reason === "new-link") hangUp(message.reason);
      else lost();
    }
  }
  if (messages.some((message) => message.type !== "ping")) deliver(messages);
}

/** @type {(id: string, reply: Reply) => void} */
function settle(id, reply) {
  const asked = pending.get(id);
  if (asked) asked.answered(reply);
  pending.delete(id);
}

/** @type {(message: object) => Promise<Reply>} */
export function ask(message) {
  const id = `${page}-${++questions}`;
  const question = { ...message, id };
  if (state === "up") send(question);
  return new Promise((answered) => pending.set(id, { question, answered }));
}

/**
 * A press is never sent again: late, it would mean something else. If one is lost, the table is told so.
 * @type {(table: string, seat: number, stamp: number?) => boolean}
 */
export function sendPress(table, seat, stamp) {
  if (state !== "up") {
    touchLostAt = performance.now();
    return false;
  }
  send({ type: "press", table, seat, stamp });
  touchUnconfirmed = true;
  return true;
}
