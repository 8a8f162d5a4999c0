// Tapping in a row: a guess, on a keypad or the keyboard, and its reply if one is wanted.
import { peg, spell, symbolNamed, symbolsOf } from "./board.js";
import { button, enable, fill, h, ignoreSecondTap, range } from "./dom.js";
import { replyStyle } from "./replies.js";

const QWERTY = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
const MOST_KEYS_IN_A_LINE = 7;

/**
 * Lay the symbols out in lines: as on a keyboard if they are the alphabet.
 * @type {(rules: BoardRules) => string[][]}
 */
function keyLines(rules) {
  const keyboard = QWERTY.map((line) =>
    [...line].flatMap((letter) => symbolNamed(rules, letter) ?? []),
  );
  if (
    keyboard.flat().length === rules.symbols.length &&
    rules.symbols.length === QWERTY.join("").length
  )
    return keyboard;
  const lines = Math.ceil((rules.symbols.length + 1) / MOST_KEYS_IN_A_LINE);
  const length = Math.ceil((rules.symbols.length + 1) / lines);
  return range(lines).map((line) => rules.symbols.slice(line * length, (line + 1) * length));
}

/**
 * @param {BoardRules} rules
 * @param {boolean} hasReply
 * @param {(hint: Hint) => void} onSubmit
 */
export function rowEditor(rules, hasReply, onSubmit) {
  /** @type {string[]} */
  let symbols = [];
  /** The peg that the next key sets. */
  let cursor = 0;
  const reply = hasReply ? replyStyle(rules).editor(rules.pegs, true) : null;
  const slots = range(rules.pegs).map((at) => button({ class: "bare slot" }, () => moveTo(at)));
  const spoken = h("span", { class: "unseen", role: "status" });
  const submit = button({ class: "primary" }, (event) => {
    ignoreSecondTap(event);
    finish();
  });
  const actions = h("div", { class: "actions wide" });

  // Tab skips the keypad if its symbols can all be typed on a keyboard.
  const key = {
    class: "bare",
    tabindex: rules.symbols.every((symbol) => /^\w$/.test(symbol)) && -1,
  };
  const keys = new Map(
    rules.symbols.map((symbol) => [symbol, button(key, () => put(symbol), peg(rules, symbol))]),
  );
  const lines = keyLines(rules).map((line) => h("div", {}, ...line.map((each) => keys.get(each))));
  lines.at(-1)?.append(button({ ...key, class: "bare erase", "aria-label": "Erase" }, erase, "⌫"));
  const keypad = h("div", { class: "keypad", role: "group", "aria-label": "Symbols" }, ...lines);
  const parts = reply?.showGuess
    ? [reply.element, keypad]
    : [h("div", { class: "slots" }, ...slots), keypad, reply?.element];
  const element = h(
    "div",
    { class: "editor stack", role: "group", tabindex: -1 },
    ...parts,
    actions,
    spoken,
  );

  /** @param {number} at */
  function moveTo(at) {
    cursor = at;
    slots.forEach((slot, at) => {
      slot.ariaLabel = `Peg ${at + 1}: ${symbols[at] || "empty"}`;
      slot.ariaCurrent = at === cursor ? "true" : null;
      fill(slot, symbols[at] && peg(rules, symbols[at]));
    });
    reply?.showGuess?.(symbols);
    fill(spoken, symbols.join(" ").trim());
    enable(submit, !symbols.includes(""));
  }

  /** @param {string} symbol */
  function put(symbol) {
    if (cursor === rules.pegs) return;
    symbols[cursor] = symbol;
    moveTo(cursor + 1);
  }

  function erase() {
    const at = symbols[cursor] ? cursor : Math.max(cursor - 1, 0);
    symbols[at] = "";
    moveTo(at);
  }

  function finish() {
    if (!symbols.includes("")) onSubmit({ guess: spell(rules, symbols), ...reply?.read() });
  }

  /** Typing edits the row wherever the focus is, unless it is in another field or a dialog. */
  function onKey(/** @type {KeyboardEvent} */ event) {
    if (!element.isConnected) return removeEventListener("keydown", onKey);
    const target = /** @type {HTMLElement} */ (event.target);
    const isTyping = target.closest("dialog, select, textarea, input:not([type=checkbox])");
    const isMine = element.checkVisibility() && (element.contains(target) || !isTyping);
    if (!isMine || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const symbol = event.key.length === 1 && cursor < rules.pegs && symbolNamed(rules, event.key);
    const isOnButton = target.matches("button, a, summary") && !reply?.element.contains(target);
    if (symbol) put(symbol);
    else if (event.key === "Backspace") erase();
    else if (event.key === "Enter" && !isOnButton) finish();
    else return;
    event.preventDefault();
    const replyControl =
      symbol && cursor === rules.pegs && reply?.element.querySelector("input:checked, button");
    (replyControl instanceof HTMLElement ? replyControl : element).focus();
  }
  addEventListener("keydown", onKey);

  return {
    rules,
    element,
    /**
     * Color the keys by what the rows said of them. Against a liar, only show which were tried.
     * @type {(hints: Hint[], areTrue: boolean) => void}
     */
    colorKeys(hints, areTrue) {
      const shades = replyStyle(rules).shadesOfSymbols?.(
        hints.map((hint) => [hint, symbolsOf(rules, hint.guess)]),
      );
      for (const [symbol, control] of keys) {
        const shade = shades?.has(symbol) && (areTrue ? shades.get(symbol) : "tried");
        control.dataset.shade = shade || "";
        control.ariaLabel = shade ? `${symbol}, ${shade}` : null;
      }
    },
    /**
     * Start editing a row: this hint, or else an empty one.
     * @param {string} verb  What the main button says.
     * @param {Hint | null} hint
     * @param {HTMLElement[]} otherButtons
     */
    begin(verb, hint = null, ...otherButtons) {
      const given = hint ? symbolsOf(rules, hint.guess) : [];
      symbols = range(rules.pegs).map((at) => given[at] ?? "");
      reply?.write(hint && Object.keys(hint).length > 1 ? hint : null);
      element.ariaLabel = verb;
      fill(submit, verb);
      if (actions.firstChild !== submit) fill(actions, submit);
      while (submit.nextSibling) submit.nextSibling.remove();
      actions.append(...otherButtons);
      moveTo(hint ? rules.pegs : 0);
    },
  };
}
