// Drawing a board: its codes, its rows with their labels, and the controls for giving a reply.
import { button, fill, h, ignoreSecondTap, picture } from "./dom.js";
import { replyStyle } from "./replies.js";

/** @type {(rules: BoardRules) => string} */
const joinerOf = (rules) => (rules.symbols.some((symbol) => [...symbol].length > 1) ? " " : "");

/** @type {(rules: BoardRules, code: Code) => string[]} */
export const symbolsOf = (rules, code) => (joinerOf(rules) ? code.split(" ") : [...code]);

/** @type {(rules: BoardRules, symbols: string[]) => Code} */
export const spell = (rules, symbols) => symbols.join(joinerOf(rules));

/**
 * Return the symbol that some text names, in any case, if there is one.
 * @type {(rules: BoardRules, text: string) => string | undefined}
 */
export const symbolNamed = (rules, text) =>
  rules.symbols.includes(text)
    ? text
    : rules.symbols.find((symbol) => symbol.toLowerCase() === text.toLowerCase());

/** Words are easier to read without a color for each letter. */
const MOST_COLORS = 16;

/** @type {(rules: BoardRules) => boolean} */
const hasColors = (rules) => rules.symbols.length <= MOST_COLORS && !replyStyle(rules).drawOnGuess;

/** @type {(rules: BoardRules, symbol: string) => HTMLElement} */
export function peg(rules, symbol) {
  const made = h("span", { class: hasColors(rules) ? "peg" : "peg plain" }, symbol);
  const colors = rules.colors[rules.symbols.indexOf(symbol)];
  if (colors && hasColors(rules)) [made.style.background, made.style.color] = colors;
  return made;
}

/** @type {(rules: BoardRules, code: Code) => HTMLElement} */
export const drawCode = (rules, code) =>
  picture("pegs", code, ...symbolsOf(rules, code).map((symbol) => peg(rules, symbol)));

/**
 * Show each symbol in its color. Screen readers skip this, since the rules list the symbols too.
 * @type {(rules: BoardRules) => HTMLElement | false}
 */
export const palette = (rules) =>
  hasColors(rules) &&
  h(
    "p",
    { class: "pegs", "aria-hidden": "true" },
    ...rules.symbols.map((symbol) => peg(rules, symbol)),
  );

const MOST_WORDS_UNFOLDED = 100;

/** @type {(rules: BoardRules) => HTMLElement | null} */
export const wordList = ({ words }) =>
  words &&
  h(
    "details",
    { class: "word-list", open: words.length <= MOST_WORDS_UNFOLDED },
    h("summary", {}, "The words"),
    h("p", { tabindex: words.length > MOST_WORDS_UNFOLDED && 0 }, words.join(", ")),
  );

/** @type {(rules: BoardRules, reply: Reply) => HTMLElement} */
export const drawReply = (rules, reply) => replyStyle(rules).draw(reply, rules.pegs);

/** @type {(rules: BoardRules) => HTMLElement} */
export const legend = (rules) => h("p", { class: "legend" }, ...replyStyle(rules).legend());

/** @type {Record<RowStatus, string | null>} The class that colors a row. */
const TONES = {
  clear: null,
  won: "win",
  suspect: "doubt",
  "likely-false": "false",
  false: "false",
  forbidden: "false",
};

/** @type {(mark: Mark) => string | null} */
const toneOf = ({ status = "clear", inConflict }) => TONES[status] ?? (inConflict ? "doubt" : null);

/** @type {(rules: BoardRules, mark: Mark) => HTMLElement} */
export function drawMark(rules, { status = "clear", inConflict, truth, note }) {
  const isAccused = status !== "clear" && status !== "won";
  const tags = [isAccused && status.replace("-", " "), inConflict && "conflict"];
  const trueReply = truth && h("span", { class: "due" }, drawReply(rules, truth));
  // On a phone the true tiles do not fit beside the words "should be", so they go below them.
  const isBelow = Boolean(replyStyle(rules).drawOnGuess);
  return h(
    "span",
    { class: "mark" },
    h(
      "span",
      { class: "words" },
      ...tags.map((tag) => tag && h("span", { class: "tag" }, tag)),
      truth && " should be ",
      isBelow && trueReply,
    ),
    !isBelow && trueReply,
    !!note && h("span", { class: "note" }, note),
  );
}

/**
 * One row of a board, which is an `ol` of class "board". The reply is null until it is given.
 * @param {BoardRules} rules
 * @param {number} number
 * @param {Code} guess
 * @param {Reply | null} reply
 * @param {Mark} mark
 */
export function boardRow(rules, number, guess, reply, mark = {}) {
  const merged =
    reply && replyStyle(rules).drawOnGuess?.(reply, symbolsOf(rules, guess), mark.truth);
  return h(
    "li",
    { class: toneOf(mark) ?? (!reply && "current"), "data-guess": guess },
    h("span", { class: "number" }, String(number)),
    ...(merged ? [merged] : [drawCode(rules, guess), reply && drawReply(rules, reply)]),
    drawMark(rules, mark),
  );
}

/**
 * The controls for replying to a guess. They stay the same from one guess to the next.
 * @param {BoardRules} rules
 * @param {(reply: Reply) => void} onReply
 */
export function replyPad(rules, onReply) {
  const style = replyStyle(rules);
  const element = h("div", { class: "pad", role: "group", "aria-label": "Your reply" });
  // The second click of a double click, or a key held down, would answer a guess not yet seen.
  element.addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && event.preventDefault(),
  );
  /** @type {(read: () => Reply) => (event: MouseEvent) => void} */
  const once = (read) => (event) => {
    ignoreSecondTap(event);
    onReply(read());
  };

  const editor = style.editor(rules.pegs, false);
  if (rules.buttons && !editor.showGuess) {
    const buttons = rules.buttons.map((reply) => {
      const attributes = { "data-reply": style.name(reply) };
      const drawn = drawReply(rules, reply);
      return button(
        attributes,
        once(() => reply),
        drawn,
        !drawn.textContent && style.name(reply),
      );
    });
    fill(element, h("div", { class: "buttons" }, ...buttons));
  } else {
    fill(element, editor.element, button({ class: "primary" }, once(editor.read), "Reply"));
  }
  return {
    element,
    /** @param {Code} guess */
    ask(guess) {
      editor.write(null);
      editor.showGuess?.(symbolsOf(rules, guess));
    },
  };
}
