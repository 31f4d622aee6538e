// The host finds a game, and starts it or logs only its result.

import { button, h, redraw, submitting } from "./dom.js";
import { labelledInput, problemLine, request, textInput, tickBox, toggled } from "./forms.js";
import { ask } from "./line.js";
import { say } from "./notice.js";
import { listedPlay } from "./pages.js";
import { closeSheet, openSheet } from "./sheet.js";
import { anyViewer, room } from "./state.js";
import { remember } from "./storage.js";

/**
 * @import {Catalogue, Playable} from "./types.js"
 * @typedef {(game: Playable, catalogue: Catalogue) => void} Chosen
 */

/** @param {string} text */
function plain(text) {
  return text.trim().toLowerCase();
}

/** @param {Playable} game */
function playerCounts({ least, most }) {
  if (least === most) return most === 1 ? "1 player" : `${most} players`;
  return `${least} to ${most} players`;
}

/** @type {(chosen: Chosen, withResume: boolean) => Promise<void>} */
async function chooseGame(chosen, withResume) {
  const catalogue = (await request({ type: "catalogue" }))?.catalogue;
  if (!catalogue) return;
  let typed = "";
  /** @type {(game: Playable, label?: string) => Element} */
  const choice = (game, label = game.title) =>
    h(
      "button.button.option.row",
      { key: label, onclick: () => chosen(game, catalogue) },
      label,
      h("small.dim", {}, playerCounts(game)),
    );
  openSheet(() => {
    const found = catalogue.games.filter((game) => plain(game.title).includes(plain(typed)));
    const pad = catalogue.games.find((game) => game.is_plain);
    const isNew = pad && plain(typed) && !found.some((game) => plain(game.title) === plain(typed));
    const unfinished = withResume && !typed ? catalogue.unfinished.filter(([id]) => id !== room().table) : [];
    const search = textInput("Which game?", typed, (text) => (typed = text), {
      placeholder: "Type any game's name",
    });
    return {
      title: "Which game?",
      typing: true,
      body: [
        h("div.entry", {}, search),
        unfinished.length > 0 && [
          h("h3", {}, "Go on with"),
          ...unfinished.map((play) => listedPlay(play, resume)),
          h("h3", {}, "Or start"),
        ],
        h(
          "div.list",
          {},
          found.slice(0, 60).map((game) => choice(game)),
          isNew &&
            choice(
              { ...pad, title: typed.trim(), rules: [], play_to: 0, highest_wins: true },
              `New: ${typed.trim()}`,
            ),
        ),
      ],
    };
  }, true);
}

/** What must be said before the match that is open is left. */
function leaving() {
  const table = anyViewer()?.table;
  const isUnderWay = table && !table.pad.finished && table.occasion.mark > 0;
  return isUnderWay ? `${table.game.title} is not finished. It is kept, to go on with later.` : "";
}

/** The refusal, if there is one. @param {object} wish */
async function start(wish) {
  const { refusal } = await ask({ type: "start", table: room().table, ...wish });
  if (!refusal || refusal.code === "stale") closeSheet();
  return refusal?.code === "stale" ? "" : (refusal?.message ?? "");
}

/** @param {string} id */
export function resume(id) {
  const go = () => request({ type: "start", table: room().table, resume: id }).then(closeSheet);
  if (!leaving()) go();
  else
    openSheet(() => ({
      title: "Leave this match?",
      body: h("p", {}, leaving()),
      foot: [button("No", closeSheet), button("Yes, leave it", go, "primary")],
    }));
}

/** Who is ticked, in the order of their seats, and a way to add someone who has no phone. */
class Company {
  /** @param {Catalogue} catalogue */
  constructor({ players }) {
    this.known = [...new Set([...room().places.map((place) => place.name), ...players])];
    this.chosen = room()
      .places.filter((place) => place.seat !== null || place.awake)
      .map((place) => place.name);
    this.arrived = new Set(
      room()
        .places.filter((place) => place.awake)
        .map((place) => place.name),
    );
    this.typed = "";
  }

  /** @param {string} name */
  add(name) {
    const spelt = this.known.find((each) => plain(each) === plain(name)) ?? name.trim();
    this.known = [...new Set([...this.known, spelt])];
    this.chosen = [...new Set([...this.chosen, spelt])];
  }

  /** With a name that is typed and not yet added, which is surely meant. */
  get names() {
    const isNew = this.typed.trim() && !this.chosen.some((name) => plain(name) === plain(this.typed));
    return isNew ? [...this.chosen, this.typed.trim()] : this.chosen;
  }

  draw() {
    for (const { name, awake } of room().places) {
      if (awake && !this.arrived.has(name)) this.add(name);
      if (awake) this.arrived.add(name);
    }
    const addTyped = () => {
      if (this.typed.trim()) this.add(this.typed);
      this.typed = "";
      redraw();
    };
    const boxes = this.known.map((name) =>
      tickBox(
        name,
        this.chosen.includes(name),
        () => (this.chosen = toggled(this.chosen, name)),
        this.chosen.indexOf(name) + 1,
      ),
    );
    const input = textInput("Another player", this.typed, (text) => (this.typed = text), {
      placeholder: "Another player",
      maxlength: 60,
    });
    return [
      h("div.options", {}, boxes),
      h(
        "form.entry",
        { onsubmit: submitting(addTyped) },
        input,
        h("button.button", { type: "submit" }, "Add"),
      ),
    ];
  }
}

/** @type {(highestWins: boolean, set: (highestWins: boolean) => void) => Element} */
function whoWins(highestWins, set) {
  return h(
    "div.options",
    {},
    tickBox("Highest wins", highestWins, () => set(true)),
    tickBox("Lowest wins", !highestWins, () => set(false)),
  );
}

/** @type {Chosen} */
function setUp(game, catalogue) {
  const company = new Company(catalogue);
  let [rules, playTo, problem] = [game.rules, game.play_to ? String(game.play_to) : "", ""];
  let highestWins = game.highest_wins;
  async function begin() {
    const players = company.names;
    const othersHavePhones = room().places.some(
      (place) => place.held && !place.mine && players.includes(place.name),
    );
    if (!/^\d{0,9}$/.test(playTo.trim())) problem = "The score to play to must be a whole number.";
    else {
      remember("whole-table", othersHavePhones ? "no" : "yes");
      const scoring = game.is_plain ? { highest_wins: highestWins, play_to: Number(playTo) } : {};
      problem = await start({ game: game.game, title: game.title, players, rules, ...scoring });
    }
    redraw();
  }
  openSheet(() => {
    const fits = game.least <= company.names.length && company.names.length <= game.most;
    const houseRules = Object.entries(game.house_rules).map(([name, meaning]) =>
      tickBox(meaning, rules.includes(name), () => (rules = toggled(rules, name))),
    );
    return {
      title: `Who plays ${game.title}?`,
      typing: true,
      body: [
        h("p.details", {}, `Touch them in the order in which they sit. It is for ${playerCounts(game)}.`),
        company.draw(),
        game.is_plain && [
          whoWins(highestWins, (highest) => (highestWins = highest)),
          labelledInput("Ends at this score", playTo, (text) => (playTo = text), {
            inputmode: "numeric",
            placeholder: "any",
          }),
        ],
        !game.is_plain &&
          houseRules.length > 0 && [h("h3", {}, "House rules"), h("div.list", {}, houseRules)],
        leaving() && h("p.warning", {}, leaving()),
        problemLine(problem),
      ],
      foot: h(
        "button.button.primary",
        { disabled: !fits, onclick: begin },
        leaving() ? "Yes, leave it and start" : "Start",
      ),
    };
  }, true);
}

/** @type {Chosen} */
function logResult(game, catalogue) {
  const company = new Company(catalogue);
  /** @type {Map<string, string>} */
  const scores = new Map();
  let [highestWins, location, note, problem] = [game.highest_wins, "", "", ""];
  /** @type {string[]} */
  let winners = [];
  let busy = false;
  async function save() {
    const { names } = company;
    const outcome = {
      title: game.title,
      scores: names.map((name) => [name, scores.get(name) ?? ""]),
      winners: winners.filter((name) => names.includes(name)),
      highest_wins: highestWins,
      location,
      note,
    };
    busy = true;
    problem = (await ask({ type: "log-result", outcome })).refusal?.message ?? "";
    busy = false;
    if (problem) return redraw();
    say(`${game.title} is in the history.`);
    closeSheet();
  }
  openSheet(
    () => ({
      title: `How did ${game.title} end?`,
      typing: true,
      body: [
        company.draw(),
        company.chosen.map((name) =>
          labelledInput(`${name}'s score`, scores.get(name) ?? "", (text) => scores.set(name, text)),
        ),
        game.is_plain && whoWins(highestWins, (highest) => (highestWins = highest)),
        h("h3", {}, "Who won, unless the scores say"),
        h(
          "div.options",
          { key: "winners" },
          company.chosen.map((name) =>
            tickBox(`${name} won`, winners.includes(name), () => (winners = toggled(winners, name))),
          ),
        ),
        labelledInput("Place", location, (text) => (location = text)),
        labelledInput("Note", note, (text) => (note = text)),
        problemLine(problem),
      ],
      foot: button("Save", () => busy || save(), "primary"),
    }),
    true,
  );
}

export function startAMatch() {
  chooseGame(setUp, true);
}

export function logAResult() {
  chooseGame(logResult, false);
}

/** With someone waiting to play, the players are chosen anew. */
export async function playAgain() {
  const isAnyoneWaiting = room().places.some((place) => place.seat === null && place.awake && !place.host);
  const catalogue = isAnyoneWaiting && (await request({ type: "catalogue" }))?.catalogue;
  const game = catalogue && catalogue.games.find(({ title }) => title === room().title);
  if (game) setUp({ ...game, rules: anyViewer()?.table.game.rules ?? [] }, catalogue);
  else request({ type: "start", table: room().table });
}
