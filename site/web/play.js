// Playing against the computer, as the one who breaks the code or the one who holds it.
import { boardRow, drawCode, legend, palette, replyPad } from "./board.js";
import {
  field,
  loneButton,
  menu,
  note,
  rescueFocus,
  shareButton,
  title,
  undoControls,
} from "./controls.js";
import { button, enable, fill, h, textForm } from "./dom.js";
import { drawQuestion, drawVerdict, marksOf, section, showAdvice, stepList } from "./findings.js";
import { ask, attempt, cancelRequests } from "./python.js";
import { reviewCard } from "./review.js";
import { rowEditor } from "./row_editor.js";
import { describe, setupControls } from "./setup.js";

const newRound = () => ({
  seed: crypto.getRandomValues(new Uint32Array(1))[0],
  is_seed_of_version_1: false,
  hints: [],
  secret: null,
  pending: null,
  gave_up: false,
  scores: [],
});

/** @returns {PlayState} */
export const freshPlay = () => ({
  game: "classic",
  lies: 0,
  honest_hits: false,
  hard: false,
  mode: "break",
  ...newRound(),
});

/** @type {View<PlayState>} */
export function playScreen(saved) {
  /** @type {Round | null} Python's latest answer about the round, or null while it works. */
  let round = null;
  /** @type {{info: GameInfo, editor: ReturnType<typeof rowEditor>, pad: ReturnType<typeof replyPad>} | undefined} */
  let controls;
  /** @type {Step[] | undefined} What follows from the rows, once a hint has been asked for. */
  let steps;
  /** Guesses are sent one at a time, since each request needs the rows of the one before. */
  let guesses = Promise.resolve();

  const board = h("ol", { id: "board", class: "board" });
  const status = h("div", { id: "play-status", class: "stack", role: "status", tabindex: -1 });
  const problems = h("div", { class: "stack" });
  const inputs = h("div", { class: "stack" });
  const ending = h("div", { class: "stack" });
  const review = h("div", { class: "stack" });
  const playRules = h("div", { id: "play-rules", class: "stack" });
  const marks = h("div", { class: "stack" });
  const tips = h("div", { id: "tips", class: "stack tip", "aria-live": "polite", tabindex: -1 });
  const setup = setupControls("Lies allowed", begin);
  const role = menu(
    "mode",
    [
      ["break", "You do"],
      ["make", "The computer does"],
    ],
    saved.state.mode,
    (mode) => begin({ mode: mode === "make" ? "make" : "break" }),
  );
  const undo = undoControls(saved, () => refresh());
  const hint = button({}, () => guesses.then(giveHint), "Hint");
  const giveUp = button({}, () => change({ gave_up: true }), "Give up");
  const help = h("p", { class: "actions wide" }, hint, giveUp);
  const reveal = textForm("reveal", "My code was", "Show me", (text) =>
    attempt(problems, async () =>
      change({ secret: await ask("secret", { ...saved.state, text }) }),
    ),
  );

  /** @param {Partial<PlayState>} changes */
  function begin(changes) {
    saved.begin({ ...saved.state, ...newRound(), ...changes });
    refresh();
  }

  /** @param {Move} move */
  function change({ denies_hit, ...changes }) {
    // Giving up shows the code, so there is no way back from it.
    if (changes.gave_up) saved.advance({ ...saved.state, ...changes });
    else saved.change({ ...saved.state, ...changes });
    refresh({ denies_hit });
  }

  /**
   * Show the saved round, and ask Python what happens next.
   * @param {Move} move
   */
  function refresh(move = {}) {
    const { state } = saved;
    round = null;
    cancelRequests();
    role.value = state.mode;
    const draw = async () => {
      const info = await describe(state.game);
      if (state !== saved.state) return;
      setup.show(state, info);
      if (controls?.info !== info) buildControls(info);
      controls?.editor.begin("Guess");
      show();
      round = await ask("play", { ...state, ...move });
      saved.amend({ ...state, ...round.state });
      show();
    };
    guesses = attempt(status, draw, () => refresh());
  }

  /** @param {Code} guess */
  function play(guess) {
    controls?.editor.begin("Guess");
    const send = async () => {
      try {
        round = await ask("play", { ...saved.state, guess });
      } catch (problem) {
        controls?.editor.begin("Guess", { guess }); // Put it back, so that it can be corrected.
        throw problem;
      }
      saved.advance({ ...saved.state, ...round.state });
      show();
    };
    guesses = guesses.then(() => attempt(problems, send));
  }

  /**
   * Ask for a row's reply again. The later rows are dropped, since that reply led to their guesses.
   * @param {number} row
   */
  function fix(row) {
    const { hints } = saved.state;
    change({ hints: hints.slice(0, row - 1), pending: hints[row - 1].guess, secret: null });
  }

  /** @param {GameInfo} info */
  function buildControls(info) {
    const editor = rowEditor(info.rules, false, ({ guess }) => play(guess));
    const pad = replyPad(info.rules, (reply) => {
      const { hints, pending } = saved.state;
      if (pending) change({ hints: [...hints, { guess: pending, ...reply }], pending: null });
    });
    controls = { info, editor, pad };
    fill(inputs, editor.element, pad.element, reveal, help);
    fill(marks, palette(info.rules), legend(info.rules));
  }

  /** Each press shows one more step. A guess is given when they run out, or on request. */
  function giveHint() {
    const inSight = () => tips.scrollIntoView({ block: "nearest" });
    const suggest = async (/** @type {HTMLElement} */ place) => {
      if (controls) await showAdvice(place, controls.info.rules, saved.state, play);
      rescueFocus(place.querySelector("button"));
      inSight();
    };
    attempt(tips, async () => {
      steps ??= (await ask("hint", saved.state)).steps;
      const shown = steps.slice(0, tips.querySelectorAll(":scope > ol > li").length + 1);
      const guess = h("div", { class: "stack" });
      fill(
        guess,
        loneButton("Suggest a guess", () => suggest(guess)),
      );
      fill(tips, shown.length > 0 && stepList(shown), guess);
      enable(hint, shown.length < steps.length);
      inSight();
      if (shown.length === steps.length) await suggest(guess);
    });
  }

  /** @param {BoardRules} rules */
  function showBoard(rules) {
    const { hints, pending, mode } = saved.state;
    const code = round?.code;
    const rowMarks = round?.verdict ? marksOf(round.verdict, Boolean(code)) : [];
    const rows = hints.map((hint, at) => {
      const row = boardRow(rules, at + 1, hint.guess, hint, rowMarks[at]);
      const cover = { class: "bare cover", "aria-label": `Fix reply ${at + 1}` };
      if (mode === "make") row.append(button(cover, () => fix(at + 1)));
      return row;
    });
    const isFound = code === hints.at(-1)?.guess;
    fill(
      board,
      ...rows,
      pending !== null && boardRow(rules, hints.length + 1, pending, null),
      !!code && !isFound && h("li", { class: "code" }, "The code was", drawCode(rules, code)),
    );
  }

  /** @param {Round} round */
  function showStatus({ awaits, text, outcome, standing, verdict, questions }) {
    const result = {
      class: `verdict ${outcome === "won" ? "win" : "false"}`,
      "data-outcome": outcome,
    };
    const take = (/** @type {Answer} */ { changes, row }) =>
      row ? fix(row) : change({ pending: null, ...changes });
    const said = outcome
      ? h("div", result, h("h2", {}, text), standing !== "" && h("p", {}, standing))
      : h("p", { class: "status" }, text);
    const judged = verdict && drawVerdict(verdict);
    const asked = questions.map((question) => drawQuestion(question, take));
    if (outcome) return fill(status, said, judged);
    if (awaits === "answer") return fill(status, judged, said, ...asked);
    const canFix = !verdict && saved.state.mode === "make" && saved.state.hints.length > 0;
    fill(
      status,
      judged,
      ...asked,
      said,
      canFix && note("Made a mistake? Tap a row to fix its reply."),
      standing !== "" && note(standing),
    );
  }

  /** @param {Round} round */
  function showEnding({ score }) {
    const { mode, scores } = saved.state;
    const other = mode === "make" ? "break" : "make";
    const swap = () => begin({ mode: other, scores: score === null ? [] : [...scores, score] });
    fill(
      ending,
      h(
        "p",
        { class: "actions wide" },
        button({ class: "primary" }, () => begin({}), "Play again"),
        button({}, swap, "Swap roles"),
      ),
    );
  }

  function show() {
    if (!controls) return;
    const [{ state }, { info, editor, pad }] = [saved, controls];
    const awaits = round?.awaits ?? (state.mode === "break" ? "guess" : "reply");
    showBoard(info.rules);
    undo.show();
    for (const part of [problems, tips, ending, review]) fill(part);
    steps = undefined;
    if (round) showStatus(round);
    else fill(status, h("p", { class: "status" }, "One moment…"));
    if (round) fill(playRules, ...round.rules.map((rule) => h("p", {}, rule)));
    if (round?.outcome) showEnding(round);
    if (round?.outcome && state.hints.length) fill(review, reviewCard(info.rules, state));
    if (state.pending) pad.ask(state.pending);
    editor.colorKeys(state.hints, state.lies === 0 && !info.mustLie);
    pad.element.ariaBusy = String(!round);
    editor.element.hidden = help.hidden = awaits !== "guess";
    pad.element.hidden = awaits !== "reply";
    reveal.hidden = awaits !== "secret";
    for (const field of reveal.querySelectorAll("input")) field.value = "";
    enable(hint, true);
    rescueFocus(awaits === "guess" ? editor.element : status);
    // The board has grown, and may have pushed what comes next off the screen.
    const hasFocus = [status, inputs].some((part) => part.contains(document.activeElement));
    if (round && hasFocus) (round.outcome ? ending : inputs).scrollIntoView({ block: "nearest" });
  }

  refresh();
  const again = button({}, () => begin({}), "New game");
  const table = h(
    "section",
    { class: "card", "aria-label": "The game" },
    field("Who guesses?", role),
    setup.element,
    h("p", { class: "actions wide" }, again, undo.button, shareButton()),
    undo.notice,
    board,
    status,
    problems,
    inputs,
    tips,
    ending,
  );
  return [
    title("Play the computer"),
    h(
      "div",
      { class: "columns" },
      table,
      h("div", { class: "stack" }, review, section("how", "The rules", playRules, marks)),
    ),
  ];
}
