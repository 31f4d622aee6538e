// The totals, how they were made, and the end of a match.

import { printed } from "./cards.js";
import { h, icon } from "./dom.js";
import { MEND, links } from "./links.js";
import { nameTag, seatStyle, symbol } from "./seats.js";
import { findOffer, lookOf, room } from "./state.js";

/** @import {PadLine, Round, Table, Viewer} from "./types.js" */

/** @param {number} points */
function figure(points) {
  return String(Number(points.toFixed(6))).replace("-", "−");
}

/** @param {number} points */
function signed(points) {
  return (points > 0 ? "+" : "") + figure(points);
}

/** A tile for each seat. @param {Viewer} viewer */
export function totals({ seat: own, table }) {
  const tiles = table.seats.map(({ name, phone }, seat) => {
    const note = phone === "down" ? "away" : table.scene.notes[seat];
    const marks = [seat === own && "own", table.scene.waiting_for.includes(seat) && "awaited"];
    return h(
      "li.tile",
      { style: seatStyle(seat), class: marks.filter(Boolean).join(" ") },
      h("span.tile-name", {}, symbol(seat), h("bdi", {}, name)),
      h(
        "span.tile-score",
        {},
        h("strong", {}, figure(table.pad.totals[seat])),
        isHost(seat) && h("span.host", {}, "host"),
      ),
      h("small", {}, unbroken(note)),
    );
  });
  const style = `--narrow:${evenColumns(tiles.length, 4)}`;
  return h(
    "ul.totals",
    { "aria-label": "Totals", class: tiles.length > 4 && "many", style, tabindex: 0 },
    tiles,
  );
}

/** A number stays beside its name. @param {string} [note] */
function unbroken(note) {
  return note && note.replace(/ (-?[\d.]+( ·|$))/g, "\u00a0$1");
}

/** @param {number} seat */
function isHost(seat) {
  return room().places.some((place) => place.seat === seat && place.host);
}

/** From first to last. @param {Table} table */
export function ranking({ seats, pad, scene }) {
  const order = seats
    .map((_, seat) => seat)
    .sort((one, other) => pad.places[one] - pad.places[other] || one - other);
  const rows = order.map((seat) =>
    h(
      "li.rank",
      { key: seat, style: seatStyle(seat) },
      pad.places.some((place) => place > 1) && h("span.place", {}, pad.places[seat]),
      symbol(seat),
      h("span.rank-name", {}, h("bdi", {}, seats[seat].name), h("small", {}, unbroken(scene.notes[seat]))),
      h("strong", {}, figure(pad.totals[seat])),
    ),
  );
  return h("ol.ranking", { "aria-label": "Ranking" }, rows);
}

/** The columns that spread so many tiles evenly over the fewest rows. @type {(tiles: number, most: number) => number} */
function evenColumns(tiles, most) {
  return Math.ceil(tiles / Math.ceil(tiles / most));
}

/** Every line of every round, the latest first. A touch on an entry opens it. @param {Viewer} viewer */
export function padRounds(viewer) {
  const { rounds, warnings } = viewer.table.pad;
  return h(
    "div.pad",
    {},
    rounds.length
      ? [...rounds].reverse().map((round) => padRound(viewer, round))
      : h("p.empty", {}, "Nothing is scored yet."),
    rounds.length > 0 && findOffer(viewer, MEND) && h("p.hint", {}, "Is something wrong? Touch it."),
    warnings.map((warning) => h("p.warning", {}, warning)),
  );
}

/** @type {(viewer: Viewer, round: Round) => Element} */
function padRound(viewer, round) {
  const { table } = viewer;
  const mendable = !!findOffer(viewer, MEND);
  /** @param {number} seat */
  const mend = (seat) => () =>
    links.follow(viewer, { offer: MEND, answers: [String(round.number), table.seats[seat].name] });
  /** @type {(lines: PadLine[], seat: number) => Element} */
  const entry = (lines, seat) =>
    h(
      mendable ? "button.pad-entry" : "div.pad-entry",
      { onclick: mendable && mend(seat) },
      h(
        "span.pad-sum",
        {},
        nameTag(table, seat),
        h("strong", {}, signed(lines.reduce((sum, line) => sum + line.points, 0))),
      ),
      lines.map((line) =>
        h(
          "span.pad-line",
          {},
          h("span", {}, line.label === String(line.points) ? "" : printed(line.label)),
          h("span", {}, signed(line.points)),
        ),
      ),
    );
  return h(
    "section.panel",
    { key: round.number },
    table.game.round_word && h("h2.caption", {}, `${table.game.round_word} ${round.number}`),
    h("div.pad-entries", {}, round.lines.map(entry)),
  );
}

/** @param {Table} table */
export function result(table) {
  const { winners, result: words } = table.pad;
  const alone = winners.length === 1;
  return h(
    "section.result",
    { style: alone && seatStyle(winners[0]), class: !alone && "shared" },
    icon("trophy"),
    h("h2", {}, `${words}!`),
    table.pad.tie_break && h("p", {}, `${table.seats[winners[0]].name} ${table.pad.tie_break}`),
    table.changes_asked && h("p", {}, "This may still change: the host is asked for a correction."),
  );
}

/** Running totals, round by round. @param {Table} table */
export function plot(table) {
  const { progress, seats } = table;
  if (progress.length < 2) return null;
  const [width, height, left, margin] = [320, 170, 34, 14];
  const low = Math.min(...progress.map((totals) => Math.min(...totals)));
  const high = Math.max(...progress.map((totals) => Math.max(...totals)));
  const x = (/** @type {number} */ step) => left + (step * (width - left - margin)) / (progress.length - 1);
  const y = (/** @type {number} */ total) =>
    margin + ((high - total) * (height - 2 * margin)) / (high - low || 1);
  const levels = [...new Set([low, high])].map((level) =>
    h(
      "g.level",
      {},
      h("line", { x1: left, x2: width - margin, y1: y(level), y2: y(level) }),
      h("text", { x: left - 5, y: y(level) + 4 }, figure(level)),
    ),
  );
  const last = progress[progress.length - 1];
  const lines = seats.map((_, seat) => {
    const level = last.slice(0, seat).filter((total) => total === last[seat]).length; // ties stand side by side
    const points = progress.map((totals, step) => `${x(step)},${y(totals[seat] || 0)}`).join(" ");
    return h(
      "g.course",
      { style: seatStyle(seat) },
      h("polyline", { points }),
      h("text", { x: width - margin - 14 * level, y: y(last[seat]) + 5 }, `${lookOf(seat).symbol}\uFE0E`),
    );
  });
  const label = "How the match went";
  return h(
    "section.panel.plot",
    {},
    h("h2.caption", {}, label),
    h("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label }, levels, lines),
  );
}
