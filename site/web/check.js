// The Check screen: the rows of a game on one side, and the findings about them on the other.
import { boardRow, drawCode, legend, symbolsOf } from "./board.js";
import {
  loneButton,
  note,
  rescueFocus,
  shareButton,
  sharePicture,
  title,
  undoControls,
} from "./controls.js";
import { button, enable, fill, h, textForm } from "./dom.js";
import {
  drawQuestion,
  drawVerdict,
  explanations,
  firstSteps,
  fittingCodes,
  marksOf,
  section,
  showAdvice,
  VERDICT_CLASSES,
} from "./findings.js";
import { pasteDialog } from "./paste.js";
import { ask, attempt, cancelRequests } from "./python.js";
import { reviewCard } from "./review.js";
import { rowEditor } from "./row_editor.js";
import { describe, setupControls } from "./setup.js";

const noRows = () => ({ hints: [], secret: null, assumptions: [] });

/** @returns {CheckState} */
export const freshCheck = () => ({
  game: "classic",
  lies: 0,
  honest_hits: false,
  hard: false,
  ...noRows(),
});

/** Guesses at the code 4635, with a mistake in the fourth reply. */
const EXAMPLE = [
  { guess: "1122", black: 0, white: 0 },
  { guess: "3344", black: 0, white: 2 },
  { guess: "5566", black: 0, white: 2 },
  { guess: "4221", black: 2, white: 0 },
  { guess: "6262", black: 0, white: 1 },
];

/** @type {(state: CheckState, was: GameInfo, is: GameInfo) => boolean} */
const canKeepRows = ({ hints }, was, { options, rules }) =>
  hints.length > 0 &&
  was.options.feedback === options.feedback &&
  was.rules.pegs === rules.pegs &&
  hints.every(({ guess }) => symbolsOf(rules, guess).every((one) => rules.symbols.includes(one)));

/** @type {View<CheckState>} */
export function checkScreen(saved) {
  /** @type {GameInfo | undefined} */
  let info;
  /** @type {ReturnType<typeof rowEditor> | undefined} */
  let editor;
  /** The index of the row in the editor. Past the last row, it is a new one. */
  let editing = 0;

  const board = h("ol", { id: "board", class: "board" });
  const assumed = h("div", { id: "assumed", class: "stack" });
  const inputs = h("div", { class: "stack" });
  // On a phone the findings are out of sight, below the keypad.
  const shortVerdict = button({ hidden: true }, () => {
    summary.focus({ preventScroll: true });
    results.scrollIntoView({ behavior: "smooth" });
  });
  const summary = h("div", { id: "verdict", class: "stack", role: "status", tabindex: -1 });
  const more = h("div", { class: "stack" });
  const results = h("div", { class: "stack results" }, summary, more);
  const setup = setupControls("Lies allowed", (chosen, next) => {
    if (next === info && typeof chosen.game === typeof saved.state.game) change(chosen);
    else if (info && canKeepRows(saved.state, info, next)) change({ ...chosen, assumptions: [] });
    else begin({ ...chosen, ...noRows() });
  });
  const undo = undoControls(saved, show);
  const again = button({}, () => begin(noRows()), "New game");
  const paste = button(
    {},
    () => pasteDialog(saved.state, (read) => begin({ ...freshCheck(), ...read })),
    "Paste",
  );

  /** @param {Partial<CheckState>} changes */
  function change(changes) {
    saved.change({ ...saved.state, ...changes });
    show();
  }

  /** @param {Partial<CheckState>} changes */
  function begin(changes) {
    saved.begin({ ...saved.state, ...changes });
    show();
  }

  function show() {
    const { state } = saved;
    cancelRequests();
    undo.show();
    enable(again, state.hints.length > 0 || state.secret !== null);
    const draw = async () => {
      info = await describe(state.game);
      if (state !== saved.state) return;
      setup.show(state, info);
      if (editor?.rules !== info.rules) {
        editor = rowEditor(info.rules, true, (hint) =>
          change({ hints: saved.state.hints.toSpliced(editing, 1, hint) }),
        );
        fill(inputs, editor.element, legend(info.rules));
      }
      showRows(info.rules, []);
      edit(state.hints.length);
      if (!state.assumptions.length) fill(assumed);
      rescueFocus(editor.element);
      analyse(info, false);
    };
    attempt(summary, draw, show);
  }

  /** @type {(rules: BoardRules, marks: Mark[]) => void} */
  function showRows(rules, marks) {
    const { hints, secret } = saved.state;
    const focused = [...board.children].findIndex((row) => row.contains(document.activeElement));
    const rows = hints.map((hint, at) => {
      const row = boardRow(rules, at + 1, hint.guess, hint, marks[at]);
      row.classList.toggle("current", at === editing);
      row.append(
        button({ class: "bare cover", "aria-label": `Change row ${at + 1}` }, () => startOn(at)),
      );
      return row;
    });
    const forgetIt = button({}, () => change({ secret: null }), "Forget it");
    const code =
      secret !== null &&
      h("li", { class: "code" }, "The code is", drawCode(rules, secret), forgetIt);
    fill(board, ...rows, code);
    board.children[focused]?.querySelector("button")?.focus();
  }

  /** @type {(at: number, hint?: Hint) => void} */
  function edit(at, hint = saved.state.hints[at]) {
    const { hints } = saved.state;
    editing = at;
    for (const [index, row] of [...board.children].entries())
      row.classList.toggle("current", index === at && at < hints.length);
    if (at === hints.length) return editor?.begin(`Add row ${at + 1}`, hint);
    editor?.begin(
      `Save row ${at + 1}`,
      hint,
      button({}, () => change({ hints: hints.toSpliced(at, 1) }), "Remove"),
      button({}, () => startOn(hints.length), "Cancel"),
    );
  }

  /** @type {typeof edit} */
  function startOn(at, hint) {
    edit(at, hint);
    editor?.element.focus();
  }

  /** @type {(info: GameInfo, patient: boolean) => Promise<void>} */
  async function analyse(info, patient) {
    const { state } = saved;
    shortVerdict.hidden = !state.hints.length;
    shortVerdict.className = "short-verdict";
    fill(shortVerdict, "Checking…");
    if (!state.hints.length) return welcome();
    // The old findings stay, dimmed and disabled, so that the page does not jump.
    const hadFocus = results.contains(document.activeElement);
    results.inert = true;
    if (!summary.querySelector(".verdict"))
      fill(summary, h("p", { class: "card note" }, "Checking…"));
    const check = async () => {
      try {
        showFindings(info, await ask("check", { ...state, patient }));
      } catch (problem) {
        fill(shortVerdict, "This could not be checked.");
        fill(more);
        throw problem;
      } finally {
        results.inert = false;
        if (hadFocus) rescueFocus(summary);
        if (hadFocus && document.activeElement === summary)
          summary.scrollIntoView({ block: "nearest" });
      }
    };
    await attempt(summary, check, () => analyse(info, patient));
  }

  function welcome() {
    const how =
      "Tap or type each guess with the reply that it got. I will tell you whether they can all be true, and if not, why.";
    const example = loneButton("Show me an example", () =>
      begin({ ...freshCheck(), hints: EXAMPLE }),
    );
    results.inert = false;
    fill(summary, section("welcome", "Enter your game", h("p", {}, how), example));
    fill(more);
  }

  /** @param {Answer} answer */
  const take = ({ changes, row }) => (row ? startOn(row - 1) : change({ ...changes }));

  /** @type {import("./findings.js").OnFix} */
  function fix(row, reply) {
    const { hints } = saved.state;
    change({ hints: hints.with(row - 1, { guess: hints[row - 1].guess, ...reply }) });
  }

  /** @type {(info: GameInfo, findings: Findings) => void} */
  function showFindings(info, findings) {
    const [{ state }, { rules }, { verdict, questions }] = [saved, info, findings];
    const [why, next, problems] = [1, 2, 3].map(() => h("div", { class: "stack" }));
    const share = () =>
      attempt(problems, async () => sharePicture("board", await ask("draw", state)));
    const reasons = section("why", "Step by step", why);
    const onward = [
      findings.hasNextGuess && section("next", "A good next guess", next),
      fittingCodes(rules, findings),
    ];
    const review = reviewCard(rules, state);
    const isGood = verdict.tone === "good";
    showRows(rules, marksOf(verdict, state.secret !== null));
    fill(assumed, ...findings.assumed.map(note));
    const asked = questions[0]?.text ?? "";
    shortVerdict.className = `short-verdict ${VERDICT_CLASSES[isGood && asked ? "caution" : verdict.tone]}`;
    fill(shortVerdict, verdict.doubt && asked ? asked : `${verdict.opening} ${asked}`.trim());
    fill(
      summary,
      drawVerdict(verdict),
      ...questions.map((question) => drawQuestion(question, take)),
      findings.isCutShort && loneButton("Think longer", () => analyse(info, true)),
    );
    fill(
      more,
      explanations(info, findings, fix),
      findings.isOver && review,
      ...(isGood ? [...onward, reasons] : [reasons, ...onward]),
      !findings.isOver && secretCard(),
      !findings.isOver && review,
      loneButton("Share a picture of the board", share),
      problems,
    );
    // Python answers one request at a time, so ask first for what is higher on the page.
    if (!isGood) explain(why, false);
    if (findings.hasNextGuess)
      showAdvice(next, rules, { ...state, lies: findings.lies }, (guess) =>
        startOn(state.hints.length, { guess }),
      );
    if (isGood) explain(why, false);
  }

  /** @type {(place: HTMLElement, patient: boolean) => void} */
  function explain(place, patient) {
    fill(place, note("Thinking…"));
    if (patient) rescueFocus(summary);
    attempt(place, async () => {
      const { steps, steps_complete, conclusion } = await ask("reasons", {
        ...saved.state,
        patient,
      });
      fill(
        place,
        ...firstSteps(steps),
        h("p", { class: "status" }, conclusion),
        !steps_complete && !patient && loneButton("Think longer", () => explain(place, true)),
      );
    });
  }

  function secretCard() {
    const problems = h("div", { class: "stack" });
    const form = textForm("secret", "The code", "Check", (text) =>
      attempt(problems, async () =>
        change({ secret: await ask("secret", { ...saved.state, text }) }),
      ),
    );
    const help = note("Tell me, and I can say for certain which replies were wrong.");
    return section("known", "Do you know the code?", help, form, problems);
  }

  show();
  const tools = h("p", { class: "actions wide" }, again, undo.button, paste, shareButton());
  const parts = [setup.element, tools, undo.notice, board, assumed, shortVerdict, inputs];
  return [
    title("Which reply was wrong?"),
    h(
      "div",
      { class: "columns" },
      h("section", { class: "card", "aria-label": "Your board" }, ...parts),
      results,
    ),
  ];
}
