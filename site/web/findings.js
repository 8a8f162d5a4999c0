// What a check found: the verdict, the reasons, the codes that fit, and a next guess.
import { drawCode, drawReply } from "./board.js";
import { loneButton, note } from "./controls.js";
import { button, counted, fill, h } from "./dom.js";
import { ask, attempt } from "./python.js";
import { replyStyle } from "./replies.js";

const CORRECTIONS_AT_FIRST = 3;

/** The class that colors each tone of a verdict. */
export const VERDICT_CLASSES = { good: "win", caution: "doubt", bad: "false" };

/** @type {(verdict: Verdict) => HTMLElement} */
export const drawVerdict = ({ tone, opening, headline, accounts, details }) =>
  h(
    "div",
    { class: `verdict ${VERDICT_CLASSES[tone]}` },
    h("h2", {}, opening),
    ...[...accounts, headline, ...details]
      .filter((line) => line !== opening)
      .map((line) => h("p", accounts.includes(line) ? { class: "status" } : {}, line)),
  );

/** @type {(question: Question, onAnswer: (answer: Answer) => void) => HTMLElement} */
export const drawQuestion = ({ text, answers }, onAnswer) =>
  h(
    "div",
    { class: "question stack", role: "group", "aria-label": text },
    h("p", { class: "status" }, text),
    h(
      "p",
      { class: "actions wide" },
      ...answers.map((answer) => button({}, () => onAnswer(answer), answer.label)),
    ),
  );

/**
 * Return what to show beside each row. If the secret is known, the true reply replaces the note.
 * @type {(verdict: Verdict, isSecretKnown: boolean) => Mark[]}
 */
export const marksOf = ({ rows }, isSecretKnown) =>
  rows.map(({ status, in_conflict, corrections, note }) =>
    isSecretKnown
      ? { status, truth: corrections[0]?.reply }
      : { status, inConflict: in_conflict, note },
  );

/** @type {(id: string, heading: string, ...children: import("./dom.js").Child[]) => HTMLElement} */
export const section = (id, heading, ...children) =>
  h("section", { id, class: "card" }, h("h2", {}, heading), ...children);

/** @typedef {(row: number, reply: Reply) => void} OnFix */

/** @type {(rules: BoardRules, row: Verdict["rows"][number], onFix: OnFix | null) => HTMLElement} */
function correctionsOfRow(rules, { row, corrections }, onFix) {
  const items = corrections.map(({ reply, codes, example }) =>
    h(
      "li",
      {},
      h("span", { class: "due" }, drawReply(rules, reply)),
      h(
        "span",
        { class: "if note" },
        codes > 1 ? `for ${counted(codes, "code")}, such as ` : "for ",
        drawCode(rules, example),
      ),
      onFix &&
        button(
          { "aria-label": `Fix row ${row}: ${replyStyle(rules).inWords(reply)}` },
          () => onFix(row, reply),
          "Fix",
        ),
    ),
  );
  const later = items.splice(CORRECTIONS_AT_FIRST);
  return h(
    "div",
    { class: "stack", "data-row": row },
    h("p", {}, `Row ${row} could have been:`),
    h("ul", { class: "ways" }, ...items),
    later.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, `${later.length} more`),
        h("ul", { class: "ways" }, ...later),
      ),
  );
}

/**
 * List what each false row could have been. In Fibble every row is meant to be false, so there are
 * no Fix buttons, and the list is left out once the code is known.
 * @type {(info: GameInfo, findings: Findings, onFix: OnFix) => HTMLElement | false}
 */
export function explanations({ rules, mustLie }, { verdict, alternatives, isOver }, onFix) {
  const rows = isOver && mustLie ? [] : verdict.rows.filter((row) => row.corrections.length > 0);
  return (
    rows.length + alternatives.length > 0 &&
    section(
      "explanations",
      "What may have happened",
      ...rows.map((row) => correctionsOfRow(rules, row, mustLie ? null : onFix)),
      alternatives.length > 0 && h("p", {}, "An honest mistake would also explain the rows:"),
      alternatives.length > 0 &&
        h("ul", { class: "lines" }, ...alternatives.map((text) => h("li", {}, text))),
    )
  );
}

/** @type {(rules: BoardRules, findings: Findings) => HTMLElement | false} */
export const fittingCodes = (rules, { codes }) =>
  codes !== null &&
  section(
    "codes",
    codes.title,
    codes.shown.length > 0 &&
      h("ul", { class: "codes" }, ...codes.shown.map((code) => h("li", {}, drawCode(rules, code)))),
    codes.note !== "" && note(codes.note),
  );

/** @type {(steps: Step[]) => HTMLElement} */
export function stepList(steps) {
  const items = steps.map(({ text, cases = [] }) =>
    h(
      "li",
      {},
      text,
      ...cases.map((each) => h("details", {}, h("summary", {}, each.text), stepList(each.steps))),
    ),
  );
  return h("ol", { class: "lines" }, ...items);
}

const STEPS_AT_FIRST = 6;

/**
 * List the steps, and fold away all but the first few of a long list.
 * @type {(steps: Step[]) => HTMLElement[]}
 */
export function firstSteps(steps) {
  if (steps.length <= STEPS_AT_FIRST + 2) return steps.length ? [stepList(steps)] : [];
  const later = stepList(steps.slice(STEPS_AT_FIRST));
  later.setAttribute("start", String(STEPS_AT_FIRST + 1));
  const summary = h("summary", {}, `${steps.length - STEPS_AT_FIRST} more steps`);
  return [stepList(steps.slice(0, STEPS_AT_FIRST)), h("details", {}, summary, later)];
}

/**
 * Show a next guess in `place`, with what it guarantees.
 * @param {HTMLElement} place
 * @param {BoardRules} rules
 * @param {Jobs["advise"][0]} request
 * @param {(guess: Code) => void} onUse
 */
export function showAdvice(place, rules, request, onUse) {
  fill(place, note("Thinking…"));
  return attempt(place, async () => {
    const { guess, text, isCutShort } = await ask("advise", request);
    const thinkLonger = () => {
      place.tabIndex = -1;
      place.focus();
      showAdvice(place, rules, { ...request, patient: true }, onUse);
    };
    fill(
      place,
      guess !== null &&
        h(
          "p",
          { class: "actions suggestion" },
          drawCode(rules, guess),
          button({}, () => onUse(guess), "Use it"),
        ),
      note(text),
      isCutShort && loneButton("Think longer", thinkLonger),
    );
  });
}
