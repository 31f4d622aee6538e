// A control for each kind of field. What is half entered lives in a Draft, which outlasts redraws.

import { cardStyle, isStandard, picture, printed } from "./cards.js";
import { button, h, redraw, submitting } from "./dom.js";
import { anyViewer } from "./state.js";

/**
 * @import {CardOption, Cards, Choice, Field, NumberField, Words} from "./types.js"
 * @import {Child} from "./dom.js"
 * @typedef {{text: string?, faces: string[], opened: string?}} Draft
 * @typedef {{draft: Draft, answer: (answers: string[]) => void, facesChanged: () => void,
 *   cancel?: () => void, submit?: string}} Form
 * @typedef {{body: Child, foot?: Child, typing?: boolean}} Control
 */

const THAT_IS_ALL = "";
const FEW = 12; // a number up to this is one touch, and not typed
const MANY_CARDS = 24;
const SHORT_LABEL = 14;

/** @type {(field?: Field?) => Draft} */
export function newDraft(field) {
  return { text: null, faces: field?.kind === "cards" ? field.value : [], opened: null };
}

/** @type {(field: Field, form: Form) => Control} */
export function control(field, form) {
  switch (field.kind) {
    case "choice":
      return { body: choices(field, form) };
    case "number":
      return field.most <= FEW ? { body: numbers(field, form) } : typed(field, "1234567890", form);
    case "words":
      return field.allowed?.length
        ? allowedWords(field, field.allowed, form)
        : typed(field, field.keypad, form);
    case "confirm":
      return {
        body: null,
        foot: [
          form.cancel && button("No", form.cancel),
          button(field.yes, () => form.answer(["yes"]), "primary"),
        ],
      };
    case "cards":
      return cards(field, form);
  }
}

/** @type {(field: Choice, form: Form) => Element} */
function choices(field, form) {
  const game = anyViewer()?.table.game ?? null;
  const isCard = (/** @type {string} */ label) => isStandard(label) || picture(game, label);
  if (field.labels.length > 2 && field.labels.filter(isCard).length * 2 > field.labels.length) {
    const isDense = field.labels.length > MANY_CARDS;
    const asCard = (/** @type {string} */ label) =>
      h(
        "button.card",
        {
          key: label,
          class: isDense && !isCard(label) && "wide",
          style: cardStyle(game, label),
          onclick: () => form.answer([label]),
        },
        picture(game, label),
        printed(label),
      );
    return h("div.cards", { class: isDense && "dense" }, field.labels.map(asCard));
  }
  const short = field.labels.every((label) => label.length <= SHORT_LABEL);
  const buttons = field.labels.map((label) => button(label, () => form.answer([label]), "option"));
  return h(short ? "div.options" : "div.list", { class: `of-${buttons.length}` }, buttons);
}

/** @type {(field: NumberField, form: Form) => Element} */
function numbers(field, form) {
  const all = Array.from({ length: field.most + 1 }, (_, number) => String(number));
  const look = (/** @type {string} */ text) => (text === String(field.value) ? "primary" : "option");
  return h(
    "div.keypad",
    {},
    all.map((text) => button(text, () => form.answer([text]), look(text))),
  );
}

/** @type {(field: Words, allowed: string[], form: Form) => Control} */
function allowedWords(field, allowed, form) {
  const option = (/** @type {string} */ text) =>
    button(text, () => form.answer([text]), text === field.value ? "primary" : "option");
  return {
    body: h("div.keypad", { class: allowed.length > FEW && "dense" }, allowed.map(option)),
    foot: field.value && button("Rub it out", () => form.answer([""])),
  };
}

/** @type {(field: NumberField | Words, keypad: string, form: Form) => Control} */
function typed(field, keypad, form) {
  const { draft } = form;
  const text = draft.text ?? String(field.value);
  const send = () => form.answer([(draft.text ?? text).trim()]);
  /** @param {string} changed */
  const write = (changed) => {
    draft.text = changed;
    redraw();
  };
  // A first key replaces the figure that was offered, unless it could not begin a number.
  const key = (/** @type {string} */ character) =>
    button(
      { "-": "−", "*": "×" }[character] ?? character,
      () => write((draft.text ?? ("+*/)".includes(character) ? text : "")) + character),
      "option",
    );
  const erase = h("button.button", { onclick: () => write(text.slice(0, -1)), "aria-label": "Erase" }, "⌫");
  const [digits, signs] = [/\d/g, /\D/g].map((kind) => keypad.match(kind) ?? []);
  const input = h("input", {
    value: text,
    "aria-label": field.text,
    inputmode: keypad ? "none" : "text",
    autocomplete: "off",
    autofocus: true,
    maxlength: 2000,
    oninput: (event) => write(event.target.value),
  });
  return {
    body: [
      h("form.entry", { onsubmit: submitting(send) }, input, keypad && erase),
      keypad &&
        h(
          "div.keys",
          {},
          h("div.keypad", {}, digits.map(key)),
          signs.length > 0 && h("div.signs", {}, signs.map(key)),
        ),
    ],
    foot: button(form.submit ?? "OK", send, "primary"),
    typing: !keypad,
  };
}

/** @type {(field: Cards, form: Form) => Control} */
function cards(field, form) {
  const { draft } = form;
  const game = anyViewer()?.table.game ?? null;
  const faceOf = (/** @type {CardOption} */ option) => `${option.name} ${option.variant}`.trim();
  /** @type {(faces: string[], opened?: string?) => void} */
  const change = (faces, opened = null) => {
    const differs = faces !== draft.faces;
    Object.assign(draft, { faces, opened });
    if (differs) form.facesChanged();
    redraw();
  };
  /** @type {(label: string, options: CardOption[], onclick: () => void) => Element} */
  const card = (label, options, onclick) => {
    const disabled = !options.some((option) => option.allowed);
    return h(
      "button.card",
      { key: label, style: cardStyle(game, options[0].name, options[0].colour), disabled, onclick },
      picture(game, label),
      printed(label),
    );
  };
  const adding = (/** @type {CardOption} */ option) => () => change([...draft.faces, faceOf(option)]);
  const named = (/** @type {string?} */ name) => field.options.filter((option) => option.name === name);
  const byName = [...new Set(field.options.map((option) => option.name))].map((name) => {
    const options = named(name);
    if (options.length === 1) return card(faceOf(options[0]), options, adding(options[0]));
    return card(name, options, () => change(draft.faces, name));
  });
  const initials = [...new Set(named(draft.opened).map((option) => option.variant.charAt(0)))];
  const variants = initials.map((initial) => {
    const alike = named(draft.opened).filter((option) => option.variant.charAt(0) === initial);
    return h(
      "div.variants",
      {},
      alike.map((option) => card(option.variant || option.name, [option], adding(option))),
    );
  });
  const chosen = draft.faces.map((face, index) => {
    const style = cardStyle(game, face, field.options.find((option) => faceOf(option) === face)?.colour);
    const onclick = () => change(draft.faces.filter((_, other) => other !== index));
    return h("button.chosen", { style, onclick, "aria-label": `Remove ${printed(face)}` }, printed(face));
  });
  const send = h(
    "button.button.primary",
    { disabled: draft.faces.length < field.least, onclick: () => form.answer([...draft.faces, THAT_IS_ALL]) },
    form.submit ?? "Done",
  );
  return {
    body: variants.length
      ? [
          h(
            "div.variant-head",
            {},
            h("strong", {}, `Which ${draft.opened}?`),
            button("Back", () => change(draft.faces)),
          ),
          ...variants,
        ]
      : h("div.cards", { class: byName.length > MANY_CARDS && "dense" }, byName),
    foot: [h("div.tray", {}, chosen.length ? chosen : h("span.dim", {}, "Touch each card")), send],
  };
}
