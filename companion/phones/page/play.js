// The screen of a match: one seat's, or for the host the whole table's.

import { blocks } from "./blocks.js";
import { buzzer, racing } from "./buzzer.js";
import { button, h, redraw } from "./dom.js";
import { titles, tool } from "./headings.js";
import { afterTheMatch } from "./hosting.js";
import { OWN_UNDO, showMenu, showOffers, showScores, showTimes } from "./menu.js";
import { notice } from "./notice.js";
import { isTheirsToTake, offerButtons, openOffer, question, standInForTheAwaited, whose } from "./offers.js";
import { callBanner, prompt } from "./prompt.js";
import { padRounds, plot, ranking, result, totals } from "./scores.js";
import { seatStyle } from "./seats.js";
import { findOffer, onlooker, players, room, share } from "./state.js";
import { recall, remember } from "./storage.js";
import { take } from "./taking.js";

/** @import {Viewer} from "./types.js" */

const FEW_OFFERS = 3;

export function keepsWholeTable() {
  return room().is_host && (!players().length || recall("whole-table") === "yes");
}

/** @param {boolean} whole */
function keepWholeTable(whole) {
  remember("whole-table", whole ? "yes" : "no");
  redraw();
}

/** @param {Viewer} viewer @param {() => void} [back] To the middle of a tablet. */
export function playScreen(viewer, back) {
  const { seat, table } = viewer;
  const huge = seat !== null && racing(table);
  const undo = findOffer(viewer, seat === null ? "undo" : OWN_UNDO);
  const hasBothViews = room().is_host && players().length > 0 && !back && !table.pad.finished;
  const head = h(
    "header.top",
    {},
    back && tool("back", "Back", back),
    titles(table),
    hasBothViews &&
      (seat === null
        ? tool("me", "Only me", () => keepWholeTable(false))
        : tool("table", "Everyone", () => keepWholeTable(true))),
    undo && tool("undo", "Undo", () => take(seat, undo.id)),
    tool("scores", "Scores", () => showScores(seat, huge)),
    tool("menu", "Menu", () => showMenu(seat)),
  );
  const body = table.pad.finished ? ending(viewer) : playing(viewer, huge);
  return h("div.seat", { style: seat !== null && seatStyle(seat), key: String(seat) }, head, body);
}

/** @type {(viewer: Viewer, huge: boolean) => Element} */
function playing(viewer, huge) {
  const { seat, table } = viewer;
  const open = openOffer(viewer);
  const [drawn, first] = [blocks(viewer), table.blocks[0]];
  const leading = first?.kind === "note" && first.phrases[0]?.text === table.game.setup ? 1 : 0;
  // A new question starts at the top, wherever the last was scrolled to.
  const content = h(
    "div.content",
    { tabindex: 0, key: open?.id },
    !(open && table.scene.call) && callBanner(viewer),
    drawn.slice(0, leading),
    open && question(viewer, open),
    drawn.slice(leading),
  );
  const player = seat === null ? players()[0] : { seat, table };
  const verdictOnly = huge && !table.scene.race;
  const { main, others } = verdictOnly ? { main: [], others: [] } : offerButtons(viewer);
  const times = table.scene.call?.fresh && table.race.verdict && button("How close?", () => showTimes(seat));
  const aid = !huge && player && table.scene.race && !table.scene.race.word && buzzer(player, "buzzer");
  const next = main.length || open ? main : [nextCell(viewer) || forThoseAwaited(viewer)].filter(Boolean);
  const few =
    others.length <= FEW_OFFERS
      ? others
      : [...others.slice(0, FEW_OFFERS - 1), button("More…", () => showOffers(seat))];
  return h(
    "main.play",
    {},
    h("div.status", {}, totals(viewer), prompt(viewer, times)),
    huge ? buzzer(player, "buzzer") : content,
    h(
      "div.choices",
      {},
      notice(),
      next.length > 0 && h("div.offers", { key: "next" }, next),
      h("div.offers", {}, few, aid),
    ),
  );
}

/** The cell whose turn it is, or if its player has a phone, another blank one in its row. @param {Viewer} viewer */
function comingCell(viewer) {
  const ledger = viewer.table.blocks.find((block) => block.kind === "ledger");
  const row = ledger?.rows.find(({ cells }) =>
    cells.some(({ link }) => link && link.offer === ledger.next?.offer),
  );
  const { waiting_for: awaited } = viewer.table.scene;
  const blanks = (row?.cells ?? []).filter((cell) => !cell.text).map((cell) => cell.link);
  for (const link of [ledger?.next, ...blanks]) {
    const offer = findOffer(viewer, link?.offer);
    const isDue = link === ledger?.next || awaited.some((seat) => seat === offer?.seat);
    if (link && offer && isDue && isTheirsToTake(viewer, offer)) return { link, offer, row };
  }
  return null;
}

/** The way to that cell. @param {Viewer} viewer */
function nextCell(viewer) {
  const { seat, table } = viewer;
  const coming = comingCell(viewer);
  if (!coming?.offer.words || (seat !== null && !table.scene.waiting_for.includes(seat))) return null;
  const { link, offer } = coming;
  return button(whose(viewer, offer) + offer.words, () => take(seat, link.offer, link.answers), "primary");
}

/** @param {Viewer} viewer */
function forThoseAwaited(viewer) {
  const { seat, table } = viewer;
  const { waiting_for: awaited } = table.scene;
  const all = awaited.map((each) => table.seats[each]);
  const absent = all.filter(({ phone }) => phone !== "up");
  const names = absent.length ? absent : all;
  const isFree = seat !== null && room().is_host && onlooker() && !awaited.includes(seat) && !racing(table);
  const enter = () => {
    if (!absent.length) standInForTheAwaited(viewer);
    keepWholeTable(true);
  };
  const label = `Enter for ${names.map(({ name }) => name).join(", ")}`;
  return isFree && names.length > 0 ? button(label, enter, absent.length ? "primary" : "") : null;
}

/** Along a row of the whole pad, one cell leads to the next. @type {(seat: number?, offer: string) => void} */
export function goOnAlongTheRow(seat, offer) {
  const viewer = seat === null && onlooker();
  const coming = viewer && comingCell(viewer);
  if (coming && coming.row?.cells.some((cell) => cell.link?.offer === offer && cell.text))
    take(null, coming.link.offer, coming.link.answers);
}

/** @param {Viewer} viewer */
function ending(viewer) {
  const { table } = viewer;
  const link = share()?.link;
  const { main, others } = offerButtons(viewer);
  const offers = [...main, ...afterTheMatch(), ...others];
  const host = room().places.find((place) => place.host);
  return h(
    "main.ending",
    {},
    h(
      "div.content",
      { tabindex: 0 },
      result(table),
      ranking(table),
      plot(table),
      padRounds(viewer),
      link &&
        h("a.button", { href: link, rel: "noreferrer", target: "_blank" }, "Log this match in BG Stats"),
    ),
    h(
      "div.choices",
      {},
      notice(),
      host && !host.mine && h("p.details", {}, `${host.name} is the host, and chooses what comes next.`),
      offers.length > 0 && h("div.offers", {}, offers),
    ),
  );
}
