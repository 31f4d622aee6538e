// Taking a seat: touch a name, or type one for the next match.

import { button, h, redraw, submitting } from "./dom.js";
import { complain } from "./feedback.js";
import { problemLine } from "./forms.js";
import { brand } from "./headings.js";
import { hostMenu } from "./hosting.js";
import { ask } from "./line.js";
import { notice } from "./notice.js";
import { arrivals, seatStyle, symbol } from "./seats.js";
import { closeSheet, openSheet } from "./sheet.js";
import { room } from "./state.js";

/** @import {Place} from "./types.js" */

const FEW_SEATS = 4;
let typed = "";

/** @param {string} name */
async function sit(name) {
  const { refusal } = await ask({ type: "sit", name });
  if (!refusal) typed = "";
  closeSheet();
  if (refusal) complain(refusal.message);
}

/** @param {string} name */
export function stand(name) {
  closeSheet();
  ask({ type: "stand", name });
}

function anySeatFree() {
  return room().places.some((place) => !place.held);
}

/** A name that is taken keeps its place: everyone chooses at once, and no other may slide under a finger. */
function seatButtons() {
  const seats = room().places.map(({ name, held }, index) => {
    const attributes = { key: name, style: seatStyle(index) };
    const face = [symbol(index), h("bdi", {}, name)];
    return held
      ? h("p.seat-button.taken", attributes, face, h("small", {}, "taken"))
      : h("button.seat-button", { ...attributes, onclick: () => sit(name) }, face);
  });
  return seats.length > 0 && h("div.seat-buttons", { class: seats.length > FEW_SEATS && "many" }, seats);
}

function nameForm() {
  return h(
    "form.entry",
    { onsubmit: submitting(() => sit(typed)) },
    h("input", {
      value: typed,
      "aria-label": "Your name",
      placeholder: "Type your name",
      autocomplete: "off",
      autofocus: true,
      autocapitalize: "words",
      enterkeyhint: "go",
      maxlength: 60,
      oninput: (event) => {
        typed = event.target.value;
        redraw();
      },
    }),
    h("button.button.primary", { type: "submit", disabled: !typed.trim() }, "Join"),
  );
}

function others() {
  const taken = () => room().places.filter((place) => place.held && !place.mine);
  const askFor = () =>
    openSheet(() => ({
      title: "Which seat is yours?",
      body: [
        h("p.details", {}, "The host must then say yes."),
        h(
          "div.list",
          {},
          taken().map(({ name }) => button(`Ask for ${name}'s seat`, () => sit(name), "option")),
        ),
      ],
    }));
  const waitForNext = () => openSheet(() => ({ title: "Ask to play", body: nameForm(), typing: true }), true);
  return h(
    "div.lobby-links",
    {},
    taken().length > 0 && button("My seat is taken", askFor, "quiet"),
    room().table && button("I am not on the list", waitForNext, "quiet"),
  );
}

function request() {
  const { asked_for: name, turned_down } = room();
  if (turned_down) return problemLine(`The answer is no: ${turned_down}'s seat stays where it is.`);
  if (name === null) return null;
  return h(
    "div.panel.waiting",
    { role: "status" },
    h("p", {}, `Waiting for the host, to take ${name}'s seat.`),
    button("Never mind", () => stand(name)),
  );
}

/** For a tablet in the middle, or a phone that two share. */
export function addPlayer() {
  openSheet(
    () => ({
      title: "Who else plays on this device?",
      body: [seatButtons(), !room().table && nameForm(), others()],
    }),
    true,
  );
}

/** @param {Place[]} own */
function waiting(own) {
  const { table, is_host, places } = room();
  const host = places.find((place) => place.host)?.name ?? "Whoever is at the computer";
  const lead = table ? `${host} can add you, now or for the next match.` : `${host} starts the match.`;
  return [
    h("h1", {}, table ? "You are not in this match yet" : "You are in!"),
    h("p.lead", {}, is_host ? "You are the host." : lead),
    arrivals(),
    table && anySeatFree() && seatButtons(),
    h(
      "div.list",
      {},
      hostMenu(),
      button("Add a player on this device", addPlayer),
      own.map(({ name }) => button(`I am not ${name}`, () => stand(name), "quiet")),
    ),
  ];
}

export function lobby() {
  const { places, table, title } = room();
  const own = places.filter((place) => place.mine);
  const choosing = [
    h("h1", {}, "Who are you?"),
    h(
      "p.lead",
      {},
      anySeatFree() ? "Touch your name." : table ? "Every seat is taken." : "Say who is playing.",
    ),
    seatButtons(),
    !table && nameForm(),
    others(),
  ];
  return h(
    "main.lobby",
    {},
    brand(title || "Table Companion"),
    request(),
    own.length ? waiting(own) : choosing,
    notice(),
  );
}
