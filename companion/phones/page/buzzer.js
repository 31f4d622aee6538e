// A seat's button in a race, where it also gives the verdict.

import { h, redraw } from "./dom.js";
import { cue } from "./feedback.js";
import { lineState, sendPress } from "./line.js";
import { doubt, whoWasFirst } from "./prompt.js";
import { seatStyle, symbol } from "./seats.js";
import { room } from "./state.js";

/**
 * @import {Player, Table} from "./types.js"
 * @typedef {{mood: string, headline: string, detail?: string | false}} Face
 */

const HELD_DOWN = 250;
const OLDEST_STAMP = 500;
/** @type {Set<number>} */
const down = new Set();

/** Whether the button fills the screen. A verdict stays up for a moment, so that late fingers land on it. @param {Table} table */
export function racing({ scene, race }) {
  if (scene.race) return !!scene.race.word || race.asking;
  return race.asking || (race.guarded && !!race.verdict && !!scene.call);
}

/** @type {(seat: number, event: Event) => void} */
function press(seat, event) {
  const now = performance.now();
  // The event's stamp is the system's time of the touch, but iOS has been known to give nonsense.
  const sane = event.timeStamp <= now + 2 && now - event.timeStamp < OLDEST_STAMP;
  cue(sendPress(room().table, seat, sane ? event.timeStamp : null) ? "press" : "refused");
  down.add(seat);
  setTimeout(() => down.delete(seat) && redraw(), HELD_DOWN);
  document.querySelector(`.buzzer[data-key="${seat}"]`)?.classList.add("down");
}

/** @type {(player: Player, id: string) => Element} */
export function buzzer(player, id) {
  const { seat, table } = player;
  const isHuge = racing(table);
  const { mood, headline, detail } = faceOf(player);
  return h(
    "button.buzzer",
    {
      id,
      key: seat,
      style: seatStyle(seat),
      class: `${mood} ${isHuge ? "huge" : "small"} ${down.has(seat) ? "down" : ""}`,
      "data-means": "race",
      onpointerdown: (event) => {
        if (event.button === 0) press(seat, event);
      },
      // A keyboard or a screen reader clicks with no pointer.
      onclick: (event) => {
        if (event.detail === 0 && !event.pointerType) press(seat, event);
      },
    },
    symbol(seat),
    h("span.headline", {}, headline),
    isHuge && detail && h("span.detail", {}, detail),
  );
}

/** @type {(player: Player) => Face} */
function faceOf(player) {
  const { seat, table } = player;
  const { scene, race, seats } = table;
  if (lineState() !== "up") return { mood: "wait", headline: "No connection" };
  if (race.asking) {
    const { contends } = race;
    const detail = contends && "If you all agree that it was you, press";
    return { mood: contends ? "live" : "wait", headline: "Photo finish", detail };
  }
  if (scene.call && !race.armed) {
    return {
      mood: scene.call.seat === seat ? "won" : "lost",
      headline: whoWasFirst(player),
      detail: doubt(table),
    };
  }
  if (scene.race?.locked_out.includes(seat)) return { mood: "wait", headline: "Sit this one out" };
  if (seats[seat].barred) return { mood: "wait", headline: "Let go", detail: "Too many presses" };
  if (!race.armed) return { mood: "wait", headline: "Wait…" };
  const word = scene.race?.word;
  return {
    mood: word ? "live" : "ready",
    headline: word ? `${word}!` : "Buzzer",
    detail: whoWasFirst(player) || seats[seat].name,
  };
}
