// A drawing for each kind of block. A link to an offer that the viewer lacks is drawn plain.

import { cardStyle, picture, printed, tint } from "./cards.js";
import { button, h } from "./dom.js";
import { links } from "./links.js";
import { padRounds } from "./scores.js";
import { nameTag, ownFirst, seatStyle, symbol } from "./seats.js";
import { findOffer, isTelevision } from "./state.js";

/**
 * @import {Areas, Block, Grid, GridCell, Ledger, Link, Meld, Meter, MeterRow, Meters, NumberField, Offer,
 *   Phrase, SeatColumns, Switches, Viewer} from "./types.js"
 * @import {Child, Value} from "./dom.js"
 */

const MOST_ROWS = 9; // on a television, a longer ledger goes on in a second column
const PAST_ROWS = 6;
const MOST_PIPS = 20;
/** @type {Element?} */
let revealed = null;

/** @param {Viewer} viewer */
export function blocks(viewer) {
  return viewer.table.blocks.map((each) => block(viewer, each));
}

/** For a screen that has a place of its own for the pad. @param {Viewer} viewer */
export function blocksBesidePad(viewer) {
  return viewer.table.blocks.filter((each) => each.kind !== "pad").map((each) => block(viewer, each));
}

/** @type {(viewer: Viewer, shown: Block) => Element | false} */
function block(viewer, shown) {
  switch (shown.kind) {
    case "note":
      return h(
        "p.note",
        {},
        phrases(viewer, shown.phrases),
        shown.aside && h("small.aside", {}, shown.aside),
      );
    case "steps":
      return h(
        "ol.steps",
        {},
        shown.names.map((name) => h("li", { "aria-current": name === shown.current && "step" }, name)),
      );
    case "pad":
      return (!shown.aside || viewer.seat === null) && padRounds(viewer);
    case "card-row":
      return h(
        "div.card-row",
        {},
        shown.cards.map((card) => phrase(viewer, card, "laid")),
      );
    case "grid":
      return shown.seats.length === 1 ? hand(viewer, shown) : grid(viewer, shown);
    case "ledger":
      return ledger(viewer, shown);
    case "areas":
      return areas(viewer, shown);
    case "columns":
      return columns(viewer, shown);
    case "meters":
      return meters(viewer, shown);
    case "switches":
      return switches(viewer, shown);
  }
}

/** @type {(viewer: Viewer, link: Link?, look: string, attributes: Record<string, Value>, ...children: Child[]) => Element} */
function linked(viewer, link, look, attributes, ...children) {
  if (!link || !findOffer(viewer, link.offer)) return h(`span.${look}`, attributes, ...children);
  const onclick = () => links.follow(viewer, link);
  return h(`button.${look}.touch`, { ...attributes, onclick, key: JSON.stringify(link) }, ...children);
}

/** @type {(viewer: Viewer, link: Link?) => Element | undefined} */
function linkButton(viewer, link) {
  const offer = offerOf(viewer, link);
  return link && offer ? button(offer.words || offer.label, () => links.follow(viewer, link)) : undefined;
}

/** @type {(viewer: Viewer, link: Link?) => Offer | undefined} */
function offerOf(viewer, link) {
  return link ? findOffer(viewer, link.offer) : undefined;
}

/** Then the player has a button for it already. @type {(viewer: Viewer, link: Link?) => boolean} */
function offerInBar(viewer, link) {
  const offer = offerOf(viewer, link);
  return viewer.seat !== null && !!offer && offer.place === "bar";
}

/** @type {(viewer: Viewer, link: Link?, known: number) => number} */
function countOf(viewer, link, known) {
  const offer = offerOf(viewer, link);
  const coming = offer && links.countOnItsWay(viewer, offer);
  return coming === undefined ? known : coming;
}

/** @type {(viewer: Viewer, said: Phrase, look?: string) => Element | false} */
function phrase(viewer, { text, tone, link, seat, colour }, look = "phrase") {
  const marks = [tone, colour !== null && "tinted", seat !== null && "inked"].filter(Boolean).join(" ");
  const style = seat === null ? tint(colour) : seatStyle(seat);
  const drawn = look === "laid" && picture(viewer.table.game, text);
  return text !== "" && linked(viewer, link, look, { class: marks, style }, drawn, text);
}

/** @type {(viewer: Viewer, said: Phrase[]) => (Element | false)[]} */
function phrases(viewer, said) {
  return said.map((each) => phrase(viewer, each));
}

/** @param {number} count */
function columnsOf(count) {
  return { style: count > 1 && `--columns:${count}` };
}

/** @type {(viewer: Viewer, shown: Grid) => Element} */
function grid(viewer, shown) {
  const tails = shown.rows.some((row) => row.tail.text);
  const heads = shown.seats.map((seat) => h("th", { scope: "col" }, nameTag(viewer.table, seat)));
  const rows = shown.rows.map(({ label, detail, cells, tail }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, phrase(viewer, label), detail && h("small.dim", {}, detail)),
      cells.map((cell, column) =>
        h("td", {}, gridCell(viewer, cell, `${viewer.table.seats[shown.seats[column]].name}, ${label.text}`)),
      ),
      tails && h("td.tail", {}, phrase(viewer, tail)),
    ),
  );
  const head = h("tr", {}, h("td"), heads, tails && h("td.tail.dim", {}, shown.tail_heading));
  return h(
    "div.panel.grid",
    {},
    h("table", columnsOf(shown.seats.length), h("thead", {}, head), h("tbody", {}, rows)),
  );
}

/** @type {(viewer: Viewer, cell: GridCell, label: string) => Element} */
function gridCell(viewer, cell, label) {
  return linked(viewer, cell.link, "count", {}, h("span.unseen", {}, `${label}: `), counted(viewer, cell));
}

/** @type {(viewer: Viewer, cell: GridCell) => (Element | "")[]} */
function counted(viewer, cell) {
  const count = countOf(viewer, cell.link, cell.count);
  return [h("strong", { class: !count && "none" }, count), cell.note && h("small", {}, cell.note)];
}

/** One player's column, as cards. @type {(viewer: Viewer, shown: Grid) => Element} */
function hand(viewer, { rows }) {
  const { game } = viewer.table;
  const cards = rows.map(({ label, detail, cells: [cell] }) =>
    linked(
      viewer,
      cell.link,
      "held",
      { style: cardStyle(game, label.text), class: label.tone === "bad" && "singled-out" },
      h("span.held-name", {}, picture(game, label.text), label.text, h("span.unseen", {}, ": ")),
      h("span.held-count", {}, counted(viewer, cell)[0], h("small", {}, ` ${detail}`)),
    ),
  );
  return h("div.hand", {}, cards);
}

/** @type {(viewer: Viewer, offer: Offer, count: number, middle: Element) => Element} */
function stepper(viewer, offer, count, middle) {
  const { text, most } = /** @type {NumberField} */ (offer.field);
  /** @type {(sign: string, words: string, next: number) => Element} */
  const step = (sign, words, next) =>
    h(
      "button.step",
      {
        key: sign,
        disabled: next < 0 || next > most,
        "aria-label": `${text}: ${words}`,
        onclick: () => links.follow(viewer, { offer: offer.id, answers: [String(next)] }),
      },
      sign,
    );
  return h("div.stepper", {}, step("−", "one fewer", count - 1), middle, step("+", "one more", count + 1));
}

/** @type {(viewer: Viewer, shown: Ledger) => Element} */
function ledger(viewer, { columns, rows, next, past }) {
  const nameOf = (/** @type {number} */ column) => viewer.table.seats[columns[column].seat].name;
  const heads = () =>
    columns.map(({ seat, heading }) => h("th", { scope: "col" }, nameTag(viewer.table, seat, heading)));
  // Past rounds come first, and a television has room for the latest only.
  const hidden = isTelevision() ? Math.max(0, past - PAST_ROWS) : 0;
  const lines = rows.slice(hidden).map(({ label, cells }) => {
    const drawn = cells.map(({ text, note, link }, column) => {
      const coming = link !== null && JSON.stringify(link) === JSON.stringify(next);
      const attributes = { class: `${coming ? "coming" : ""} ${text || note ? "" : "blank"}` };
      const cell = linked(
        viewer,
        link,
        "cell",
        attributes,
        h(
          "span.unseen",
          {},
          columns.length > 1 && cells.length > 1 ? `${nameOf(column)}, ${label}: ` : `${label}: `,
        ),
        text && h("strong", { class: cells.length > 3 && /\p{L}{4}/u.test(text) && "worded" }, printed(text)),
        note && h("small", {}, note),
      );
      return h("td", { colspan: cells.length < columns.length && columns.length }, cell);
    });
    return h("tr", { key: label }, h("th", { scope: "row" }, label), drawn);
  });
  const half = isTelevision() && lines.length > MOST_ROWS ? Math.ceil(lines.length / 2) : lines.length;
  const tables = [lines.slice(0, half), lines.slice(half)]
    .filter((part) => part.length)
    .map((part) =>
      h(
        "table",
        columnsOf(columns.length),
        h("thead", {}, h("tr", {}, h("td"), heads())),
        h("tbody", {}, part),
      ),
    );
  return h("div.panel.grid.ledger", {}, tables);
}

/** Brings the cell whose turn it is into sight, once. */
export function revealNextCell() {
  const cell = document.querySelector(".content .cell.coming");
  if (cell && cell !== revealed) cell.scrollIntoView({ block: "nearest" });
  revealed = cell;
}

/** @type {(viewer: Viewer, seat: number, head: Child, ...body: Child[]) => Element} */
function seatPanel(viewer, seat, head, ...body) {
  return h(
    "section.panel.seat-panel",
    { key: seat, style: seatStyle(seat), class: seat === viewer.seat && "own" },
    h("div.seat-head", {}, nameTag(viewer.table, seat), head),
    ...body,
  );
}

/** @type {(viewer: Viewer, shown: Areas) => Element} */
function areas(viewer, shown) {
  /** @param {Meld} meld */
  const drawn = (meld) =>
    linked(
      viewer,
      meld.link,
      "meld",
      { style: tint(meld.colour), class: meld.colour === null && "in-hand" },
      h("strong.meld-name", {}, picture(viewer.table.game, meld.name), `${meld.name} ${meld.count}`),
      h(
        "span.meld-detail",
        {},
        meld.detail.map((part) => h("span", {}, part.seat !== null && symbol(part.seat), part.text)),
      ),
      h("span.meld-value", {}, h("small", {}, meld.marks), meld.value),
    );
  const panels = ownFirst(shown.areas, viewer.seat).map(({ seat, melds, link }) =>
    seatPanel(
      viewer,
      seat,
      !offerInBar(viewer, link) && linkButton(viewer, link),
      h("div.melds", {}, melds.length ? melds.map(drawn) : h("span.dim", {}, "No cards")),
    ),
  );
  return h("div.panels.wide", {}, panels);
}

/** @type {(viewer: Viewer, shown: SeatColumns) => Element} */
function columns(viewer, shown) {
  const panels = ownFirst(shown.columns, viewer.seat).map(({ seat, figure, status, holdings, link }) =>
    seatPanel(
      viewer,
      seat,
      figure && h("strong.big-figure", {}, figure),
      h("p.note", {}, phrases(viewer, status)),
      holdings.length > 0 && h("p.note", {}, phrases(viewer, holdings)),
      !offerInBar(viewer, link) && linkButton(viewer, link),
    ),
  );
  return h("div.panels", {}, panels);
}

/** @type {(viewer: Viewer, shown: Meters) => Element} */
function meters(viewer, shown) {
  const panels = ownFirst(shown.rows, viewer.seat).map((row) =>
    seatPanel(
      viewer,
      row.seat,
      phrase(viewer, row.role),
      row.meters.map((each) => meter(viewer, each, shown)),
      wagers(viewer, row, shown.sides),
    ),
  );
  return h(
    "div.meters",
    {},
    h("p.note", {}, phrases(viewer, shown.title), h("span.note", {}, phrases(viewer, shown.sides))),
    h("div.panels.wide", {}, panels),
  );
}

/** @type {(viewer: Viewer, shown: Meter, all: Meters) => Element} */
function meter(viewer, { label, count: known, shape, link }, { target, edit_key }) {
  const [offer, count] = [offerOf(viewer, link), countOf(viewer, link, known)];
  const pips = Array.from({ length: Math.min(target, MOST_PIPS) }, (_, index) =>
    h("i", { class: index < count && "full" }),
  );
  const drawn = linked(
    viewer,
    link,
    "meter",
    {},
    h("span.meter-count", {}, h("strong", {}, count), ` ${label}`),
    h("span.pips", { class: shape, "aria-hidden": "true" }, pips),
  );
  return offer && !edit_key ? stepper(viewer, offer, count, drawn) : drawn;
}

/** @type {(viewer: Viewer, row: MeterRow, sides: Phrase[]) => (Element | false)[]} */
function wagers(viewer, row, sides) {
  return row.wagers.map(({ chips, remark }, side) => {
    const shown = chips.filter((chip) => chip.seat !== null || offerOf(viewer, chip.link));
    const drawn = shown.map((chip) =>
      linked(
        viewer,
        chip.link,
        "chip",
        { class: chip.seat !== null && "placed" },
        h("span.unseen", {}, `${sides[side].text}: `),
        chip.text,
      ),
    );
    const any = drawn.length > 0 || remark.text !== "";
    return (
      any &&
      h(
        "div.wager",
        {},
        drawn.length > 0 && h("strong.side", {}, sides[side].text),
        drawn,
        phrase(viewer, remark),
      )
    );
  });
}

/** @type {(viewer: Viewer, shown: Switches) => Element | false} */
function switches(viewer, shown) {
  const groups = shown.groups.map(([title, settings]) => [
    title && h("h3", {}, title),
    h("p.note", {}, phrases(viewer, settings)),
  ]);
  const inForce = shown.groups.some(([, settings]) => settings.some((each) => each.tone === "dim"));
  const mayChange = shown.groups.some(([, settings]) => settings.some((each) => offerOf(viewer, each.link)));
  return (inForce || mayChange) && h("section.panel.switches", {}, h("h2.caption", {}, shown.title), groups);
}
