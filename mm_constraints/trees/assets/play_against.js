// Playing against a strategy: the reader holds the secret, and gives the replies.
import { boardRow, drawCode, legend, palette, replyPad, wordList } from "./board.js";
import { button, counted, enable, fill, h, textForm, yesOrNo } from "./dom.js";
import { replyStyle } from "./replies.js";
import { verdictOnDeadEnd, verdictOnSecret } from "./verdict.js";

/** @import { Position, Row, Strategy } from "./strategy.js" */

/**
 * How a game stands after some replies. It "may be won" if the last reply is either the win or a
 * false hit. The secret is "known" when the goal is only to identify it. At a "dead end" no code fits.
 * @typedef {object} Progress
 * @property {"goes on" | "may be won" | "won" | "known" | "dead end"} state
 * @property {Position} position  The last one that was reached.
 * @property {Row[]} rows
 * @property {Mark[]} marks
 */

/** @type {(strategy: Strategy, replies: number[]) => Progress} */
function follow(strategy, replies) {
  let position = strategy.start;
  let mayBeWon = false;
  /** @type {Mark[]} */
  const marks = position.rows.map(() => ({}));
  for (const reply of replies) {
    if (position.guessesLeft === 0 || !(reply in strategy.data.replies)) break;
    const next = position.after(reply);
    mayBeWon = reply === strategy.hit && position.canHit;
    if (!next) {
      const rows = [...position.rows, strategy.lastRow(position.code, reply)];
      return { state: mayBeWon ? "won" : "dead end", position, rows, marks };
    }
    position = next;
    marks.push({ note: `${counted(next.candidates.length, "code")} left` });
  }
  const state = mayBeWon ? "may be won" : position.guessesLeft === 0 ? "known" : "goes on";
  return { state, position, rows: position.rows, marks };
}

/**
 * Settle a game that "may be won", once the reader has said whether the last guess was the code.
 * @type {(progress: Progress, isWon: boolean) => Progress}
 */
function decided(progress, isWon) {
  const { strategy, parent } = progress.position;
  if (!isWon || !parent) return { ...progress, state: "goes on" };
  const rows = [...parent.rows, strategy.lastRow(parent.code, strategy.hit)];
  return { ...progress, state: "won", position: parent, rows };
}

/**
 * Word the state of a game. If the reader has revealed the secret, judge the rows against it.
 * @type {(progress: Progress, revealed?: Code) => import("./verdict.js").PageVerdict}
 */
function standing({ state, position, rows, marks }, revealed) {
  const { strategy, code, certainLies } = position;
  if (revealed) return verdictOnSecret(strategy, rows, revealed);
  if (state === "won" || state === "known") {
    const { sentences, marks } = verdictOnSecret(strategy, rows, code);
    const solved = `Solved in ${counted(rows.length, "guess", "guesses")}.`;
    return { sentences: [solved, ...sentences], marks };
  }
  if (state === "dead end") {
    const { sentences, marks } = verdictOnDeadEnd(strategy, rows);
    return { sentences: [...sentences, "Undo, or tell me your code."], marks };
  }
  if (state === "may be won")
    return { sentences: [`Is ${rows.at(-1)?.hint.guess} your code?`], marks: marks.slice(0, -1) };
  const lied = certainLies ? [`I can tell that you have told ${counted(certainLies, "lie")}.`] : [];
  return {
    sentences: [...lied, `Guess ${rows.length + 1} is ${code}. What is your reply?`],
    marks,
  };
}

/**
 * @param {Strategy} strategy
 * @param {number[]} replies  The replies given so far, if a game is being resumed.
 * @param {(replies: number[]) => void} onChange
 */
export function playAgainst(strategy, replies, onChange) {
  const { rules, data } = strategy;
  const style = replyStyle(rules);
  const board = h("ol", { id: "board", class: "board" });
  const status = h("p", { id: "play-status", class: "status", role: "status", tabindex: -1 });
  /** @type {number[]} The replies that Start again has just wiped, which Undo brings back. */
  let wiped = [];
  const undo = button(
    { id: "undo" },
    () => play(wiped.length ? wiped : replies.slice(0, -1)),
    "Undo",
  );
  const restart = button({ id: "restart" }, () => play([], replies), "Start again");
  const pad = replyPad(rules, (reply) => {
    const index = data.replies.findIndex((other) => style.name(other) === style.name(reply));
    if (index < 0) fill(status, `No guess can get ${style.inWords(reply)}. What is your reply?`);
    else play([...replies, index]);
    if (pad.element.hidden) status.focus();
  });
  const reveal = textForm("reveal", "My code was", "Show me", (text) => {
    const read = strategy.readSecret(text);
    if ("secret" in read) show(follow(strategy, replies), read.secret);
    else fill(status, read.problem);
  });
  const isItWon = yesOrNo((isWon) => {
    show(decided(follow(strategy, replies), isWon));
    status.focus();
  });

  /** @type {(given: number[], justWiped?: number[]) => void} */
  function play(given, justWiped = []) {
    [replies, wiped] = [given, justWiped];
    onChange(replies);
    show(follow(strategy, replies));
  }

  /** @type {(progress: Progress, revealed?: Code) => void} */
  function show(progress, revealed) {
    const { state, position, rows } = progress;
    const { sentences, marks } = standing(progress, revealed);
    replies = replies.slice(0, rows.length - strategy.played.length);
    fill(
      board,
      ...rows.map(({ hint }, at) => boardRow(rules, at + 1, hint.guess, hint, marks[at])),
      state === "goes on" && boardRow(rules, rows.length + 1, position.code, null),
      state === "known" && h("li", { class: "win" }, drawCode(rules, position.code), "the secret"),
    );
    fill(status, sentences.join(" "));
    pad.ask(position.code);
    pad.element.hidden = state !== "goes on";
    isItWon.hidden = state !== "may be won";
    reveal.hidden = state !== "dead end";
    enable(undo, replies.length + wiped.length > 0);
    enable(restart, replies.length > 0);
  }

  show(follow(strategy, replies));
  // Undo is above the board, so that it does not move when rows are added or removed.
  return h(
    "section",
    { class: "card play-against" },
    h("h2", {}, "Play"),
    h(
      "p",
      {},
      `Think of a code, and answer each guess. ${rules.codeRule} `,
      h("strong", {}, data.lieRule),
    ),
    wordList(rules),
    palette(rules),
    legend(rules),
    h("p", { class: "actions" }, undo, restart),
    board,
    status,
    pad.element,
    isItWon,
    reveal,
  );
}
