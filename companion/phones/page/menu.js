// The sheets behind a screen's tools: the scores, a race's times, the rules and the menu.

import { blocksBesidePad } from "./blocks.js";
import { button, h, redraw } from "./dom.js";
import { muted, toggleSound } from "./feedback.js";
import { hostMenu } from "./hosting.js";
import { addPlayer, stand } from "./lobby.js";
import { offerButtons } from "./offers.js";
import { pressers } from "./prompt.js";
import { padRounds, ranking } from "./scores.js";
import { closeSheet, openSheet } from "./sheet.js";
import { faces, room, viewerAt } from "./state.js";
import { take } from "./taking.js";
import { teachCards } from "./teaching.js";
import { toggleTheme } from "./theme.js";

/** @import {Game, Viewer} from "./types.js" */

export const OWN_UNDO = "undo-own";

/** @type {(seat: number?, draw: (viewer: Viewer) => import("./sheet.js").Content) => void} */
function openFor(seat, draw) {
  openSheet(() => {
    const viewer = viewerAt(seat);
    return viewer && viewer.seat === seat ? draw(viewer) : null;
  });
}

/** @param {number?} seat @param {boolean} withTable The blocks too, while the button has their room. */
export function showScores(seat, withTable) {
  openFor(seat, (viewer) => ({
    title: "Scores",
    body: [ranking(viewer.table), withTable && blocksBesidePad(viewer), padRounds(viewer)],
  }));
}

/** As the race ended, though the next may have begun. @param {number?} seat */
export function showTimes(seat) {
  const { table } = /** @type {Viewer} */ (viewerAt(seat));
  const margin = `${table.race.verdict?.margin}. An ms is a thousandth of a second, and after ± stands how far the clocks may be off.`;
  openFor(seat, () => ({ title: "Who pressed when", body: [pressers(table), h("p.details", {}, margin)] }));
}

/** @param {number?} seat */
export function showOffers(seat) {
  openFor(seat, (viewer) => ({
    title: "What happens?",
    body: h("div.list", { onclick: closeSheet }, offerButtons(viewer).others),
  }));
}

/** The text is wrapped for a terminal. An indented line is a row of a table, whose cells two spaces part. @param {Game} game */
function rules({ rule_sheet, rules: inForce }) {
  const lines = rule_sheet.replace(/\n {4,}/g, " ").replace(/^(\S.*[^:\n])\n(?=\S)(?!House rules)/gm, "$1 ");
  return lines.split(/\n+/).map((line) => {
    if (!line.startsWith(" ")) return h("p", {}, line);
    const cells = line.trim().split(/ {2,}|(?:: )/);
    const isOn = inForce.includes(cells[0]);
    return h(
      "p.rule-row",
      {},
      cells.map((cell, index) => h(index % 2 ? "span" : "strong", {}, cell)),
      isOn && h("strong", {}, "(on)"),
    );
  });
}

/** @param {number?} seat */
function showRules(seat) {
  openFor(seat, ({ table: { game } }) => ({
    title: game.title,
    body: [game.setup && h("p.panel", {}, game.setup), rules(game)],
  }));
}

/** @param {number?} seat */
export function showMenu(seat) {
  openFor(seat, ({ table }) => {
    const offers = table.offers.filter(
      ({ id, place, is_idle }) => place === "menu" && !is_idle && id !== OWN_UNDO,
    );
    const name = seat === null ? null : table.seats[seat].name;
    /** @param {string} offer */
    const closeAndTake = (offer) => () => {
      closeSheet();
      take(seat, offer);
    };
    const own = [
      button(muted() ? "Turn the sound on" : "Turn the sound off", () => {
        toggleSound();
        redraw();
      }),
      button("Switch between light and dark", toggleTheme),
      button("Add a player on this device", addPlayer),
      name !== null && button(`Give up ${name}'s seat`, () => stand(name)),
    ];
    /** @type {[string, (Element | false)[]][]} */
    const groups = [
      [
        "The match",
        [
          button("The rules", () => showRules(seat)),
          ...offers.map((offer) => button(offer.words || offer.label, closeAndTake(offer.id))),
          !!faces() && (seat !== null || room().is_host) && button("Teach the cards", () => teachCards(seat)),
        ],
      ],
      ["The evening", hostMenu()],
      ["This device", own],
    ];
    const body = groups
      .filter(([, buttons]) => buttons.some(Boolean))
      .map(([title, buttons]) => [h("h3", {}, title), h("div.list.menu", { key: title }, buttons)]);
    return { title: "Menu", body };
  });
}
