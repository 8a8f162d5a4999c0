// The form for a player's own rules. A change applies as soon as its field is left, so the rules in
// force are always those on the screen.
import { checkbox, field, menu } from "./controls.js";
import { h, range } from "./dom.js";

const RANGE = /^(\d{1,2}|\p{L}) ?(?:[-–—]|\.{2,3}|…| to ) ?(\d{1,2}|\p{L})$/u;

/**
 * Read a number of colors, a range such as "0-9" or "A to F", or names.
 * @type {(text: string) => Options}
 */
function colorsIn(text) {
  if (/^[1-9]\d?$/.test(text)) return { colors: Number(text) };
  const ends = text.match(RANGE)?.slice(1) ?? [];
  const numbers = ends.filter((end) => /\d/.test(end)).length;
  const [first, last] = ends.map((end) => (numbers ? Number(end) : Number(end.codePointAt(0))));
  if (numbers === 1 || !(first < last)) return { symbols: text };
  const name = numbers ? String : String.fromCodePoint;
  return { symbols: range(last - first + 1).map((step) => name(first + step)) };
}

/** @param {string} text */
const wordsIn = (text) => text.split(/[,\n]/.test(text) ? /\s*[,\n]\s*/ : /\s+/).filter(Boolean);

/**
 * @param {Options} options
 * @param {(options: Options) => void} onRules
 * @param {() => void} onDone
 */
export function rulesForm(options, onRules, onDone) {
  const pegs = h("input", { name: "pegs", type: "number", min: 1, required: true });
  const symbols = h("input", { name: "symbols", required: true, autocapitalize: "off" });
  const replies = menu(
    "feedback",
    [
      ["black-white", "Right place and wrong place"],
      ["black-only", "Right place only"],
      ["tiles", "Tiles, as in Wordle"],
      ["shared", "Symbols in common, as in Jotto"],
    ],
    options.feedback,
  );
  const lies = menu(
    "lie_model",
    [
      ["any", "can be any reply"],
      ["near", "changes one peg or tile"],
      ["always", "changes one peg or tile, in every row"],
    ],
    options.lie_model,
  );
  const element = h(
    "form",
    { class: "stack" },
    h(
      "div",
      { class: "fields narrow-first" },
      field("Places", pegs),
      field("Colors, as “8”, “0-9” or “red blue”", symbols),
    ),
    field("Replies", replies),
    field("A lie", lies),
    checkbox("repeats", "The code may repeat a color", options.repeats ?? true),
    checkbox("repeat_guesses", "A guess may repeat a color", options.repeat_guesses ?? true),
    checkbox("leading_zero", "The code may start with 0", options.leading_zero ?? true),
    field(
      "Only these words can be the code (optional)",
      h("textarea", { name: "words", rows: 2 }, (options.words ?? []).join(", ")),
    ),
    h("button", {}, "Done"),
  );
  /** A word list sets the places and the colors by itself, until the player changes them. */
  let isSizedByList = false;

  /** @param {Options} read */
  function writeSize(read) {
    pegs.value = String(read.pegs);
    symbols.value = [read.symbols ?? []].flat().join(" ");
  }

  element.addEventListener("change", ({ target }) => {
    const data = new FormData(element);
    const words = wordsIn(String(data.get("words")).trim());
    if (target instanceof HTMLTextAreaElement) isSizedByList = words.length > 0;
    if (target === pegs || target === symbols) isSizedByList = false;
    const size = { pegs: Number(pegs.value), ...colorsIn(symbols.value.trim()) };
    onRules({
      ...options,
      pegs: undefined,
      symbols: undefined,
      ...(isSizedByList ? {} : size),
      words: words.length ? words : null,
      feedback: replies.value,
      lie_model: lies.value,
      repeats: data.has("repeats"),
      repeat_guesses: data.has("repeats") || data.has("repeat_guesses"),
      leading_zero: data.has("leading_zero"),
    });
  });
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    onDone();
  });
  writeSize(options);
  return {
    element,
    /** @param {Options} read  The rules as Python read them. */
    showSize: (read) => isSizedByList && writeSize(read),
  };
}
