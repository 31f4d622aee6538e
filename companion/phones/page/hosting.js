// What the host does beside the match: seats, the joining code, the history, and the way to the next match.

import { button, h, redraw, submitting } from "./dom.js";
import { request, textInput, tickBox } from "./forms.js";
import { historyPage } from "./pages.js";
import { qrCode } from "./qr.js";
import { closeSheet, openSheet, sheetNumber } from "./sheet.js";
import { logAResult, playAgain, resume, startAMatch } from "./starting.js";
import { findOffer, onlooker, room } from "./state.js";
import { recallData, rememberData } from "./storage.js";
import { take, takeInEarlierMatch } from "./taking.js";

/** @import {Page, Place} from "./types.js" */

/** @type {{sheet: number, ending: object}?} What other screens show only while this sheet is open. */
let showing = null;
/** @type {Set<string>} Those who wait to play, and whom the host has put off. */
const putOff = new Set();

export function afterTheMatch() {
  return room().starts
    ? [button("Play again", playAgain, "primary"), button("Another game", startAMatch)]
    : [];
}

/** On any phone but the host's, at most a way to become the host. */
export function hostMenu() {
  const { is_host, starts, table, places, may_take_over } = room();
  const own = places.find((place) => place.mine);
  if (!is_host) {
    const takeOver = () => request({ type: "make-host", name: own?.name }).then(closeSheet);
    return [may_take_over && button("The host is away: take over", takeOver)];
  }
  return [
    starts && button(table ? "Another game" : "Start a match", startAMatch, table ? "" : "primary"),
    button("Show the joining code", invite),
    button("Seats and the host", showSeats),
    button("History and statistics", browse),
    button("Log only a result", logAResult),
  ];
}

/** Call it after each painting. */
export function endShowing() {
  if (showing && showing.sheet !== sheetNumber()) {
    request(showing.ending);
    showing = null;
  }
}

function invite() {
  request({ type: "invite", on: true });
  openSheet(
    () => ({ title: "The big screen shows it too", body: qrCode(room().invitation, "Scan this to join") }),
    true,
  );
  showing = { sheet: sheetNumber(), ending: { type: "invite", on: false } };
}

function showSeats() {
  /** @param {Place} place */
  const row = ({ name, held, awake, host, mine }) =>
    h(
      "div.labelled",
      { key: name },
      h(
        "span",
        {},
        h("bdi", {}, name),
        h("small.dim", {}, host ? " is the host" : !held ? " has no phone" : awake ? "" : " is away"),
      ),
      held && !host && button(`Make ${name} host`, () => request({ type: "make-host", name })),
      held && !mine && button(`Free ${name}'s seat`, () => request({ type: "unseat", name })),
    );
  openSheet(() => (room().is_host ? { title: "Seats and the host", body: room().places.map(row) } : null));
}

function browse() {
  let [what, words, forAll, play] = ["plays", "", false, ""];
  /** @type {Page | undefined} */
  let page;
  async function load() {
    page =
      (await request({ type: "browse", what: play ? "play" : what, words: play || words, for_all: forAll }))
        ?.page ?? page;
    redraw();
  }
  /** @type {(list: string, id?: string) => void} */
  const turnTo = (list, id = "") => {
    [what, play] = [list, id];
    load();
  };
  const shareOrNot = () => {
    forAll = !forAll;
    load();
  };
  const search = () =>
    textInput("Search", words, (text) => (words = text), { placeholder: "A game, player or place" });
  openSheet(
    () => ({
      title: page?.title ?? "History",
      typing: true,
      body: [
        h(
          "div.options",
          {},
          tickBox("Plays", what === "plays" && !play, () => turnTo("plays")),
          tickBox("Statistics", what === "statistics", () => turnTo("statistics")),
        ),
        !play &&
          h(
            "form.entry",
            { onsubmit: submitting(load) },
            search(),
            h("button.button", { type: "submit" }, "Find"),
          ),
        tickBox("Show this to everyone", forAll, shareOrNot),
        ...[page && historyPage(page, (id) => turnTo("plays", id))].flat(2),
      ],
    }),
    true,
  );
  showing = { sheet: sheetNumber(), ending: { type: "browse", what: "nothing" } };
  load();
}

/** Questions for this phone, which stand above whatever it shows. */
export function askings() {
  const { requests, places, is_host, shown, late } = room();
  /** @type {(words: string, ...buttons: (Element | false)[]) => Element} */
  const asking = (words, ...buttons) => h("div.asking", { key: words }, h("p", {}, words), buttons);
  const forSeats = requests.slice(0, 1).map((name) => {
    const decide = (/** @type {boolean} */ granted) => () => request({ type: "decide", name, granted });
    return asking(
      `Another phone asks for ${name}'s seat.`,
      button("No", decide(false)),
      button("Yes", decide(true)),
    );
  });
  const mayJoin = is_host && findOffer(onlooker(), "join");
  const waiting = places.filter(
    ({ name, seat, awake, host }) => mayJoin && seat === null && awake && !host && !putOff.has(name),
  );
  const forJoining = waiting.slice(0, 1).map(({ name }) => {
    const later = () => putOff.add(name) && redraw();
    return asking(
      `${name} would like to play.`,
      button("Later", later),
      button(`Add ${name}`, () => take(null, "join", [name])),
    );
  });
  /** @type {string[]} */
  const read = recallData("late-news", []);
  const forLateEntries = late.map(({ table, text, offer }) => {
    if (offer && is_host)
      return asking(
        text,
        button("Look at it", () => takeInEarlierMatch(table, offer)),
      );
    const mend = room().starts && button("Open that match", () => resume(table));
    const dismiss = () => {
      rememberData("late-news", [...read.slice(-20), table + text]);
      redraw();
    };
    return !read.includes(table + text) && asking(text, mend, button("OK", dismiss));
  });
  const look = () =>
    openSheet(() => {
      const page = room().shown;
      return page && { title: page.title, body: historyPage(page) };
    });
  return [
    ...forSeats,
    ...forJoining,
    ...forLateEntries,
    shown && asking(`The host shows: ${shown.title}`, button("Look", look)),
  ];
}
