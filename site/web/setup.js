// Choosing a game: one from the menu, or the player's own rules, and how many lies it allows.
import { wordList } from "./board.js";
import { checkbox, field, menu, note } from "./controls.js";
import { fill, h, range } from "./dom.js";
import { ask, attempt } from "./python.js";
import { rulesForm } from "./rules_form.js";

const OWN = "own";
const MOST_LIES_OFFERED = 3;

/** The build describes the games on the menu, so that they can be shown before Python starts. */
export const MENU = /** @type {Map<string, GameInfo>} */ (
  new Map(Object.entries(await (await fetch("games.json")).json()))
);
const described = new Map([...MENU].map(([name, info]) => [JSON.stringify(name), info]));

/** @param {Game} game */
export async function describe(game) {
  const info = described.get(JSON.stringify(game)) ?? (await ask("describe", { game }));
  described.set(JSON.stringify(game), info);
  return info;
}

/**
 * The controls, with the rules in words below them.
 * @param {string} liesLabel
 * @param {(setup: Setup, info: GameInfo) => void} onChange
 * @param {boolean} offersHardMode
 */
export function setupControls(liesLabel, onChange, offersHardMode = true) {
  /** @type {Setup & {info?: GameInfo}} */
  let shown = { game: "", lies: 0, honest_hits: false, hard: false };
  /** @type {GameInfo | undefined} The rules that the form shows. */
  let typed;
  /** Whether Python accepted the player's last choice. */
  let isAccepted = Promise.resolve(true);
  const problem = h("div", { class: "stack" });
  const inWords = h("div", { id: "rules", class: "stack" });
  const summary = h("summary", {}, "Change the rules");
  const own = h("details", { class: "own", hidden: true });
  /** @type {[string, string][]} */
  const games = [...MENU].map(([name, { title }]) => [name, title]);
  const game = menu("game", [...games, [OWN, "Your own rules"]], null, (name) => {
    own.open = name === OWN;
    const { options } = shown.info ?? [...MENU.values()][0];
    if (name === OWN && shown.info) described.set(JSON.stringify(options), shown.info);
    typed = undefined;
    choose(
      name === OWN ? { game: options } : { game: name, lies: 0, honest_hits: false, hard: false },
    );
  });
  game.value = ""; // Until `show` knows of a game.
  const lies = menu("lies", [], null, (count) => choose({ lies: Number(count) }));
  const falseHits = checkbox("false_hits", "", true);
  const falseHitRule = h("span");
  falseHits.append(falseHitRule);
  falseHits.hidden = true;
  falseHits.addEventListener("change", () => choose({ honest_hits: !shown.honest_hits }));
  const hardMode = checkbox(
    "hard",
    "Hard mode: every guess must use what the rows have shown",
    false,
  );
  hardMode.hidden = true;
  hardMode.addEventListener("change", () => choose({ hard: !shown.hard }));

  /** @type {(changes: Partial<Setup>, onRead?: (info: GameInfo) => void) => void} */
  function choose(changes, onRead) {
    const take = async () => {
      const info = await describe(changes.game ?? shown.game);
      const { game, lies, honest_hits, hard } = { ...shown, ...changes };
      fill(problem);
      onRead?.(info);
      onChange({ game, lies: info.mustLie ? 0 : lies, honest_hits, hard }, info);
    };
    isAccepted = attempt(problem, take).then(() => !problem.hasChildNodes());
  }

  /** @param {GameInfo} info */
  function showForm(info) {
    const form = rulesForm(
      info.options,
      (game) =>
        choose({ game, honest_hits: false }, (read) => {
          typed = read;
          form.showSize(read.options);
        }),
      async () => {
        if (!(await isAccepted)) return;
        own.open = false;
        summary.focus();
      },
    );
    typed = info;
    fill(problem);
    fill(own, summary, form.element);
  }

  const fields = h("div", { class: "fields" }, field("Game", game), field(liesLabel, lies));
  return {
    element: h("div", { class: "stack" }, fields, own, problem, inWords, falseHits, hardMode),
    /** Wait for rules that were just typed, and say whether they could be used. */
    isReady: () => isAccepted,
    /** @type {(setup: Setup, info: GameInfo) => void} */
    show(setup, info) {
      const counts = new Set([...range(MOST_LIES_OFFERED + 1), setup.lies]);
      const labels = info.mustLie
        ? [h("option", { value: 0 }, "Always")]
        : [...counts].map((count) => h("option", { value: count }, count ? String(count) : "None"));
      fill(lies, ...labels);
      lies.value = String(setup.lies);
      game.value = typeof setup.game === "string" ? setup.game : OWN;
      own.hidden = game.value !== OWN;
      if (info !== typed) showForm(info);
      if (info !== shown.info)
        fill(inWords, note(`${info.rules.codeRule} ${info.lieRule}`), wordList(info.rules));
      // Outside Fibble only a paste or a link can set this. Show it then, since it affects the verdict.
      falseHits.hidden = !info.mustLie && !setup.honest_hits;
      fill(
        falseHitRule,
        info.mustLie ? info.falseHitRule : "A reply that shows the win may be a lie.",
      );
      for (const box of falseHits.querySelectorAll("input")) box.checked = !setup.honest_hits;
      const isUsual = info.rules.feedback === "tiles";
      const isHonest = setup.lies === 0 && !info.mustLie;
      hardMode.hidden = !(offersHardMode && isHonest && (isUsual || setup.hard));
      for (const box of hardMode.querySelectorAll("input")) box.checked = setup.hard;
      shown = { ...setup, info };
    },
  };
}
