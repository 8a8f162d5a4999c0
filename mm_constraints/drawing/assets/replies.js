// How each kind of feedback is drawn, worded and entered. No other script looks inside a reply.
import { button, counted, fill, h, picture, range } from "./dom.js";

/**
 * @typedef {object} ReplyEditor
 * @property {HTMLElement} element
 * @property {() => Reply} read
 * @property {(reply: Reply | null) => void} write  Null clears it.
 * @property {(symbols: string[]) => void} [showGuess]  Only where the reply is drawn on the guess.
 *
 * @typedef {object} ReplyStyle
 * @property {(reply: Reply) => string} name  As on the command line.
 * @property {(reply: Reply) => string} inWords
 * @property {(reply: Reply, pegs: number) => HTMLElement} draw
 * @property {(reply: Reply, symbols: string[], truth?: Reply) => HTMLElement} [drawOnGuess]
 * @property {(rows: [Reply, string[]][]) => Map<string, string>} [shadesOfSymbols]  For a keypad.
 * @property {(pegs: number, mayBeUnknown: boolean) => ReplyEditor} editor
 * @property {() => HTMLElement[]} legend
 */

const MOST_KEY_PEGS = 10;
const UNKNOWN = "?";
const KEY_MEANINGS = { black: "right place", white: "wrong place" };
const ANIMALS = { black: "bull", white: "cow" };
/** @type {Record<string, string>} */
const SHADES = { "-": "gray", Y: "yellow", G: "green", [UNKNOWN]: "unknown" };

let groupsMade = 0;

/**
 * A row of radio buttons.
 * @template {number | "hit" | null} Value
 * @param {(Node | string)[]} label
 * @param {Value[]} values
 */
function choices(label, values) {
  const name = `choices-${++groupsMade}`;
  const title = h("span", { id: name }, ...label);
  const options = h("span", { class: "options" });
  let offered = values;
  // Typing a number picks it, and moves on to the next row of choices.
  options.addEventListener("keydown", (event) => {
    const at = offered.findIndex((value) => String(value ?? UNKNOWN) === event.key);
    if (at < 0) return;
    event.preventDefault();
    options.querySelectorAll("input")[at].click();
    const nextRow = options.parentElement?.nextElementSibling;
    (nextRow?.matches(".choices") ? nextRow : options)
      .querySelector(/** @type {"input"} */ ("input:checked"))
      ?.focus();
  });
  return {
    element: h(
      "div",
      { class: "choices", role: "radiogroup", "aria-labelledby": name },
      title,
      options,
    ),
    read: () => offered[[...options.querySelectorAll("input")].findIndex((input) => input.checked)],
    /** A pasted row may hold an impossible number. It is added to the choices, so it is not lost. */
    write(/** @type {Value} */ chosen) {
      offered = values.includes(chosen) ? values : [...values, chosen];
      const labels = offered.map((value) => {
        const said = value ?? "not known";
        const input = h("input", {
          type: "radio",
          name,
          checked: value === chosen,
          "aria-label": said,
        });
        return h(
          "label",
          {},
          input,
          h("span", { "aria-hidden": "true" }, String(value ?? UNKNOWN)),
        );
      });
      fill(options, ...labels);
    },
  };
}

/** @type {(kind: string) => HTMLElement} */
const key = (kind) => h("i", { class: `key ${kind}` });

/** @type {(kind: string) => HTMLElement} */
const loneKey = (kind) => h("span", { class: "keys lone" }, key(kind));

/** @type {(sample: HTMLElement, meaning: string) => HTMLElement} */
const entry = (sample, meaning) => h("span", {}, sample, meaning);

/**
 * A row of choices for each count.
 * @param {("black" | "white")[]} kinds
 * @param {(kind: "black" | "white") => (Node | string)[]} label
 * @returns {ReplyStyle["editor"]}
 */
const countsEditor = (kinds, label) => (pegs, mayBeUnknown) => {
  const counts = [...range(pegs + 1), ...(mayBeUnknown ? [null] : [])];
  const rows = kinds.map((kind) => ({ kind, ...choices(label(kind), counts) }));
  return {
    element: h("div", { class: "stack" }, ...rows.map((row) => row.element)),
    read: () => Object.fromEntries(rows.map((row) => [row.kind, row.read()])),
    write(reply) {
      for (const row of rows) row.write(reply ? (reply[row.kind] ?? null) : 0);
    },
  };
};

/** @type {(kinds: ("black" | "white")[]) => ReplyStyle} */
function keyPegs(kinds) {
  /** @type {ReplyStyle["inWords"]} */
  const inWords = (reply) => kinds.map((kind) => `${reply[kind] ?? UNKNOWN} ${kind}`).join(", ");
  return {
    name: (reply) => kinds.map((kind) => reply[kind] ?? UNKNOWN).join(","),
    inWords,
    draw(reply, pegs) {
      const placed = kinds.reduce((sum, kind) => sum + (reply[kind] ?? Infinity), 0);
      if (placed > pegs || pegs > MOST_KEY_PEGS)
        return h("span", { class: "count" }, inWords(reply));
      const marks = kinds.flatMap((kind) => range(reply[kind] ?? 0).map(() => kind));
      const holes = picture(
        "keys",
        inWords(reply),
        ...range(pegs).map((hole) => key(marks[hole] ?? "empty")),
      );
      holes.style.setProperty("--across", String(pegs <= 3 ? pegs : Math.ceil(pegs / 2)));
      return holes;
    },
    editor: countsEditor(kinds, (kind) => [loneKey(kind), KEY_MEANINGS[kind]]),
    legend: () =>
      kinds.map((kind) => entry(loneKey(kind), `${kind}: right symbol, ${KEY_MEANINGS[kind]}`)),
  };
}

/** @type {("black" | "white")[]} */
const BOTH = ["black", "white"];

/** @type {(count: number | null | undefined, animal: string) => string} */
const animalCount = (count, animal) =>
  count == null ? `${UNKNOWN} ${animal}s` : counted(count, animal);

/** @type {ReplyStyle} */
const bullsAndCows = {
  name: keyPegs(BOTH).name,
  inWords: (reply) => BOTH.map((kind) => animalCount(reply[kind], ANIMALS[kind])).join(", "),
  draw: (reply) =>
    h("span", { class: "count" }, bullsAndCows.inWords(reply).replace(/(?<!,) /g, "\u00a0")),
  editor: countsEditor(BOTH, (kind) => [`${ANIMALS[kind]}s`]),
  legend: () =>
    BOTH.map((kind) => h("span", {}, `${ANIMALS[kind]}: right digit, ${KEY_MEANINGS[kind]}`)),
};

/** @type {(shade: string, symbol?: string, isFalse?: boolean) => HTMLElement} */
const tile = (shade, symbol = "", isFalse = false) =>
  h("span", { class: `tile ${SHADES[shade]}${isFalse ? " is-false" : ""}` }, symbol);

/** @type {ReplyStyle} */
const tiles = {
  name: (reply) => reply.tiles ?? "",
  inWords: (reply) => [...tiles.name(reply)].map((shade) => SHADES[shade]).join(", "),
  draw: (reply) =>
    picture("tiles", tiles.inWords(reply), ...[...tiles.name(reply)].map((shade) => tile(shade))),
  drawOnGuess(reply, symbols, truth = reply) {
    const [shades, trueShades] = [tiles.name(reply), tiles.name(truth)];
    const said = symbols.map((symbol, at) => `${symbol} ${SHADES[shades[at]]}`).join(", ");
    /** @type {(at: number) => boolean} */
    const isFalse = (at) => shades[at] !== UNKNOWN && shades[at] !== trueShades[at];
    return picture(
      "tiles large",
      said,
      ...symbols.map((symbol, at) => tile(shades[at], symbol, isFalse(at))),
    );
  },
  shadesOfSymbols(rows) {
    const shades = new Map();
    // Gray comes first and green last, so that each symbol ends with the best shade that it got.
    for (const [shade, name] of Object.entries(SHADES).filter(([shade]) => shade !== UNKNOWN))
      for (const [reply, symbols] of rows)
        for (const [at, symbol] of symbols.entries())
          if (tiles.name(reply)[at] === shade) shades.set(symbol, name);
    return shades;
  },
  editor(pegs, mayBeUnknown) {
    const cycle = Object.keys(SHADES).filter((shade) => mayBeUnknown || shade !== UNKNOWN);
    /** @type {string[]} */
    let shades = [];
    /** @type {string[]} */
    let symbols = [];
    const buttons = range(pegs).map((at) =>
      button({ class: "bare" }, () => {
        shades[at] = cycle[(cycle.indexOf(shades[at]) + 1) % cycle.length];
        show();
      }),
    );
    // Typing G, Y or - sets a tile, and moves on to the next.
    buttons.forEach((control, at) => {
      control.addEventListener("keydown", (event) => {
        if (!cycle.includes(event.key.toUpperCase()) || symbols.includes("")) return;
        event.preventDefault();
        shades[at] = event.key.toUpperCase();
        show();
        buttons[at + 1]?.focus();
      });
    });
    function show() {
      buttons.forEach((control, at) => {
        control.ariaLabel = `Tile ${at + 1}, ${symbols[at] || "empty"}: ${SHADES[shades[at]]}`;
        fill(control, tile(shades[at], symbols[at]));
      });
    }
    const help = h("p", { class: "note" }, "Tap a tile to change its color.");
    return {
      element: h("div", { class: "tile-editor" }, h("div", { class: "tiles" }, ...buttons), help),
      read: () => ({ tiles: shades.join("") }),
      write(reply) {
        shades = range(pegs).map((at) => reply?.tiles?.[at] ?? cycle[0]);
        show();
      },
      showGuess(shown) {
        symbols = shown;
        show();
      },
    };
  },
  legend: () => [
    entry(tile("G"), "green: right place"),
    entry(tile("Y"), "yellow: wrong place"),
    entry(tile("-"), "gray: not in the code, or not that often"),
  ],
};

/** @type {ReplyStyle} */
const shared = {
  name: (reply) => String(reply.shared ?? UNKNOWN),
  inWords: (reply) => (reply.shared === "hit" ? "that is it" : `${shared.name(reply)} in common`),
  draw: (reply) => h("span", { class: "count" }, shared.inWords(reply)),
  editor(pegs, mayBeUnknown) {
    /** @type {(number | "hit" | null)[]} */
    const counts = [...range(pegs + 1), "hit", ...(mayBeUnknown ? [null] : [])];
    const row = choices(["in common"], counts);
    return {
      element: row.element,
      read: () => ({ shared: row.read() }),
      write: (reply) => row.write(reply ? (reply.shared ?? null) : 0),
    };
  },
  legend: () => [
    h("span", {}, "A reply counts the symbols that the guess shares with the code, in any place."),
  ],
};

/** @type {Record<BoardRules["feedback"], ReplyStyle>} */
const REPLY_STYLES = {
  "black-white": keyPegs(BOTH),
  "bulls-cows": bullsAndCows,
  "black-only": keyPegs(["black"]),
  tiles,
  shared,
};

/** @type {(rules: BoardRules) => ReplyStyle} */
export const replyStyle = (rules) => REPLY_STYLES[rules.feedback];

/**
 * Say whether data from outside, such as a link, has the form of a reply.
 * @type {(reply: Record<string, unknown>) => boolean}
 */
export function isReply({ black, white, shared, tiles = "" }) {
  const counts = [black, white, shared === "hit" ? null : shared];
  const isCount = (/** @type {unknown} */ count) =>
    count == null || (Number.isInteger(count) && Number(count) >= 0);
  return counts.every(isCount) && typeof tiles === "string";
}
