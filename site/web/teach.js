// The Teach screen. The worksheet is part of the page, so the browser's own Print command prints it.
import {
  checkbox,
  download,
  field,
  menu,
  note,
  rescueFocus,
  shareButton,
  title,
  undoControls,
} from "./controls.js";
import { button, fill, h } from "./dom.js";
import { ask, attempt, cancelRequests } from "./python.js";
import { describe, setupControls } from "./setup.js";

const PUZZLE_COUNTS = [2, 4, 6, 8, 12];

/** @returns {TeachState} */
export const freshTeach = () => ({
  game: "classroom",
  lies: 0,
  honest_hits: false,
  hard: false,
  puzzles: 6,
  difficulty: "easy",
  set: null,
  has_key: true,
  is_made: false,
});

/** Short enough to copy from paper. */
const newSet = () => Math.floor(Math.random() * 1e6);

/** @type {Map<string, Sheet>} The sheets of this visit, since some take long to make. */
const made = new Map();

/** @param {TeachState} state */
async function sheetFor({ has_key, ...settings }) {
  const name = JSON.stringify(settings);
  const sheet = made.get(name) ?? (await ask("worksheet", settings));
  made.set(name, sheet);
  return sheet;
}

/**
 * A shadow tree keeps the sheet's style and the site's apart.
 * @param {string} html  The package's page, in which a player's text is escaped.
 */
function sheetOf(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const host = h("div", { id: "sheet", role: "region", "aria-label": "The worksheet" });
  host.attachShadow({ mode: "open" }).append(...page.querySelectorAll("head > style, .worksheet"));
  return host;
}

/** @type {View<TeachState>} */
export function teachScreen(saved) {
  /** @type {Sheet | null} The sheet for the settings that are shown, once it is made. */
  let sheet = null;
  /** The settings that were shown last. An answer about earlier ones is dropped. */
  let asked = saved.state;
  let shownSheet = h("div", { hidden: true });

  const status = h("div", { id: "sheet-status", class: "stack", role: "status", tabindex: -1 });
  const setup = setupControls("False clues", choose, false);
  const undo = undoControls(saved, show);
  const difficulty = menu(
    "difficulty",
    [
      ["easy", "Easy"],
      ["medium", "Medium"],
      ["hard", "Hard"],
      ["", "Mixed"],
    ],
    null,
    (difficulty) => choose({ difficulty }),
  );
  const hard = difficulty.options[2];
  const counts = [...new Set([...PUZZLE_COUNTS, saved.state.puzzles])];
  const puzzles = menu(
    "puzzles",
    counts.map((count) => [count, String(count)]),
    null,
    (count) => choose({ puzzles: Number(count) }),
  );
  const set = h("input", {
    name: "set",
    inputmode: "numeric",
    pattern: "\\s*\\d{1,15}\\s*",
    title: "The number on a printed sheet",
    placeholder: "Any",
    autocomplete: "off",
  });
  set.addEventListener("change", () => {
    if (set.reportValidity()) choose({ set: set.value.trim() ? Number(set.value) : null });
  });
  set.addEventListener("keydown", ({ key }) => key === "Enter" && setTimeout(make));
  const key = checkbox("key", "With the answers and worked solutions", true);
  key.addEventListener("change", () => {
    saved.amend({ ...saved.state, has_key: !saved.state.has_key });
    showSheet();
  });
  const makeIt = button({ class: "primary" }, make, "Make a worksheet");
  const others = button({}, () => choose({ set: newSet(), is_made: true }), "Other puzzles");
  const printIt = button({ class: "primary" }, () => print(), "Print");
  const saveIt = button({}, () => download("worksheet.html", "text/html", html()), "Save");
  const share = shareButton();

  const html = () => (saved.state.has_key ? sheet?.withKey : sheet?.withoutKey) ?? "";

  /** @param {Partial<TeachState>} changes */
  function choose(changes) {
    saved.begin({ ...saved.state, is_made: false, ...changes });
    show();
  }

  async function make() {
    if (!(await setup.isReady()) || !set.reportValidity() || saved.state.is_made) return;
    saved.change({ ...saved.state, set: saved.state.set ?? newSet(), is_made: true });
    show();
  }

  function show() {
    const { state } = saved;
    [asked, sheet] = [state, null];
    cancelRequests();
    undo.show();
    showSheet();
    puzzles.value = String(state.puzzles);
    set.value = String(state.set ?? "");
    fill(status, state.is_made && note("Making the puzzles…"));
    rescueFocus(status);
    const draw = async () => {
      const info = await describe(state.game);
      if (state !== asked) return;
      setup.show(state, info);
      // With tiles nearly all puzzles have the same difficulty, which in Fibble is "hard".
      difficulty.disabled = info.rules.feedback === "tiles";
      difficulty.value = difficulty.disabled ? (info.mustLie ? "hard" : "") : state.difficulty;
      // With three digits and no false clue, hardly any puzzle is hard.
      hard.disabled = state.game === "classroom" && state.lies === 0;
      if (hard.disabled && hard.selected) difficulty.value = "medium";
      if (!state.is_made) return;
      try {
        sheet = await sheetFor({ ...state, difficulty: difficulty.value });
        fill(status, h("p", {}, sheet.text));
      } finally {
        saved.amend({ ...saved.state, is_made: sheet !== null });
        showSheet();
      }
    };
    attempt(status, draw);
  }

  function showSheet() {
    const { is_made, has_key } = saved.state;
    const next = sheet ? sheetOf(html()) : h("div", { hidden: true });
    shownSheet.replaceWith(next);
    shownSheet = next;
    for (const box of key.querySelectorAll("input")) box.checked = has_key;
    makeIt.hidden = is_made;
    for (const control of [printIt, saveIt, share, others]) control.hidden = !sheet;
  }

  show();
  const card = h(
    "section",
    { class: "card narrow" },
    h(
      "p",
      {},
      "A worksheet of puzzles that each have one answer, with the rules and a game to play in pairs.",
    ),
    setup.element,
    h("div", { class: "fields" }, field("Difficulty", difficulty), field("Puzzles", puzzles)),
    field("Set number, to get the same puzzles again", set),
    key,
    status,
    h("p", { class: "actions wide" }, printIt, saveIt, share),
    h("p", { class: "actions wide" }, makeIt, others, undo.button),
    undo.notice,
  );
  return [title("For the classroom"), card, shownSheet];
}
