// The big screen, which only watches.

import { blocks } from "./blocks.js";
import { h } from "./dom.js";
import { notice } from "./notice.js";
import { callBanner, prompt } from "./prompt.js";
import { padRounds, plot, result, totals } from "./scores.js";
import { seatStyle, symbol } from "./seats.js";
import { room, share } from "./state.js";

/** @import {Viewer} from "./types.js" */

const QUIET_ZONE = 4;
const SMALLEST = 0.5;

/** @param {Viewer?} viewer */
export function bigScreen(viewer) {
  if (!viewer) return idle();
  const { table } = viewer;
  const body = table.pad.finished
    ? [result(table), h("div.stage.finale", {}, plot(table), code(), padRounds(table))]
    : [prompt(viewer), callBanner(table), h("div.stage", {}, blocks(viewer))];
  return h(
    "main.big-screen",
    {},
    h("div.titles", {}, h("h1", {}, table.game.title), h("p", {}, table.scene.progress)),
    totals(viewer),
    body,
    notice(),
  );
}

/** Nobody scrolls a television, so a full table is drawn smaller. Only the pad's old rounds may be cut off. */
export function fitStage() {
  const stage = document.querySelector(".big-screen .stage");
  if (!(stage instanceof HTMLElement)) return;
  const tooTall = () =>
    [...stage.children].some((part) => part.scrollHeight > part.clientHeight + 2 && !part.matches(".pad"));
  for (let scale = 1; scale >= SMALLEST; scale -= 0.05) {
    stage.style.fontSize = `${scale}em`;
    if (stage.scrollHeight <= stage.clientHeight + 2 && !tooTall()) break;
  }
}

function idle() {
  const tags = room().places.map(
    (place, index) =>
      place.held && h("span.name-tag", { style: seatStyle(index) }, symbol(index), h("bdi", {}, place.name)),
  );
  return h(
    "main.lobby",
    {},
    h("p.brand", {}, h("img", { src: "icon.svg", alt: "" }), "Table Companion"),
    h("h1", {}, "Waiting for a match"),
    h("div.arrivals", {}, tags),
  );
}

function code() {
  const rows = share()?.code ?? [];
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1h-${run[0].length}z`),
  );
  const size = rows.length + 2 * QUIET_ZONE;
  const picture = {
    viewBox: `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`,
    role: "img",
    "aria-label": "QR code for BG Stats",
  };
  return (
    rows.length > 0 &&
    h(
      "section.panel.code",
      {},
      h("h2.caption", {}, "Scan for BG Stats"),
      h("svg", picture, h("path", { d: runs.join("") })),
    )
  );
}
