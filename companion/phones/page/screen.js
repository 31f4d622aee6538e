// The big screen, which only watches. It and all that it imports must run on a television's Chromium 68.

import { stayAwake } from "./awake.js";
import { blocksBesidePad } from "./blocks.js";
import { h, paintWith, patchChildren, redraw } from "./dom.js";
import { brand, titles } from "./headings.js";
import { lineState, openLine } from "./line.js";
import { notice, say } from "./notice.js";
import { historyPage } from "./pages.js";
import { callBanner, pressers, prompt } from "./prompt.js";
import { qrCode } from "./qr.js";
import { padRounds, plot, ranking, result } from "./scores.js";
import { arrivals } from "./seats.js";
import { applyState, applyWelcome, greeted, onlooker, room, share } from "./state.js";
import { applyTheme } from "./theme.js";

/** @import {Message, Viewer} from "./types.js" */

const SCALES = [3, 2.5, 2.1, 1.8, 1.55, 1.35, 1.2, 1.05, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4];
const WIDE = ["areas", "columns", "meters"]; // blocks that need the whole width, with the ranking above them
const app = /** @type {HTMLElement} */ (document.getElementById("app"));
let tick = 0;
let shownMatch = "";

function screen() {
  if (lineState() === "new-link") return idle("This link has ended");
  if (!greeted()) return idle("Looking for the table…");
  const [{ invitation, shown }, viewer] = [room(), onlooker()];
  if (invitation.length) return h("main.idle", {}, qrCode(invitation, "Scan this to join"), arrivals());
  if (shown)
    return h(
      "main.big-screen",
      {},
      h("h1", {}, shown.title),
      h("div.fitted.columns", {}, historyPage(shown)),
    );
  return viewer
    ? match(viewer)
    : h("main.idle", {}, brand("Table Companion"), h("h1", {}, "Waiting for a match"), arrivals());
}

/** @param {string} words */
function idle(words) {
  return h("main.idle", {}, brand("Table Companion"), h("h1", {}, words));
}

/** @param {Viewer} viewer */
function match(viewer) {
  const { table } = viewer;
  const standing = h("div.fitted.standing", {}, ranking(table));
  const isWide = table.blocks.some((block) =>
    block.kind === "ledger"
      ? Math.max(block.rows.length - block.past, block.columns.length) > 8
      : WIDE.includes(block.kind),
  );
  const head = table.pad.finished ? result(table) : prompt(viewer);
  const trouble = lineState() !== "up" && h("p.offline", {}, "Looking for the table…");
  return h(
    "main.big-screen",
    {},
    titles(table),
    head,
    h("div.stage", { class: isWide && "wide" }, standing, stage(viewer)),
    trouble || notice(),
  );
}

/** @param {Viewer} viewer */
function stage(viewer) {
  const { table } = viewer;
  const sharing = share();
  if (table.pad.finished)
    return h("div.finale", {}, plot(table), sharing && qrCode(sharing.code, "Scan for BG Stats"));
  const { call } = table.scene;
  const raced = call && call.fresh ? [callBanner(viewer), pressers(table)] : [];
  const rest = [...raced, ...blocksBesidePad(viewer)].filter(Boolean);
  if (rest.length) return h("div.fitted", {}, rest);
  const latest = { ...table, pad: { ...table.pad, rounds: table.pad.rounds.slice(-1) } };
  const isBrief = latest.pad.rounds.some((round) => round.lines.every((lines) => lines.length < 8));
  return isBrief && h("div.fitted", {}, padRounds({ seat: null, table: latest }));
}

/** Nobody scrolls a television, so each part is drawn as large as fits. */
function fit() {
  for (const part of document.querySelectorAll(".fitted")) {
    for (const scale of SCALES) {
      /** @type {HTMLElement} */ (part).style.fontSize = `${scale}em`;
      if (part.scrollHeight <= part.clientHeight + 1 && part.scrollWidth <= part.clientWidth + 1) break;
    }
  }
}

function paint() {
  patchChildren(app, [screen()]);
  fit();
  clearTimeout(tick);
  const viewer = greeted() && onlooker();
  if (viewer && viewer.table.countdown) tick = setTimeout(redraw, 250);
}

/** @param {Message[]} messages */
function hear(messages) {
  const afresh = messages.some((message) => message.type === "welcome");
  for (const message of messages) {
    if (message.type === "welcome") applyWelcome(message);
    if (message.type === "state") applyState(message, afresh);
    if (message.type === "news") say(message.text);
  }
  if (greeted() && room().table !== shownMatch) {
    shownMatch = room().table;
    say("");
  }
  if (afresh) stayAwake();
  redraw();
}

applyTheme();
paintWith(paint);
addEventListener("resize", fit);
for (const kind of ["click", "keydown"]) addEventListener(kind, stayAwake);
redraw();
openLine(hear);
