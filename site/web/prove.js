// The Prove screen: a proof for a small game, and links to the optimal strategies for Mastermind.
import { drawCode } from "./board.js";
import {
  download,
  loneButton,
  note,
  rescueFocus,
  shareButton,
  title,
  undoControls,
} from "./controls.js";
import { button, fill, h } from "./dom.js";
import { section } from "./findings.js";
import { planLinks } from "./plan.js";
import { ask, attempt, cancelRequests } from "./python.js";
import { describe, setupControls } from "./setup.js";

/** @returns {Setup} */
export const freshProve = () => ({ game: "classroom", lies: 0, honest_hits: false, hard: false });

/** @type {View<Setup>} */
export function proveScreen(saved) {
  const result = h("div", { id: "proof", class: "stack", role: "status", tabindex: -1 });
  const undo = undoControls(saved, show);
  const setup = setupControls("Lies allowed", (chosen) => {
    saved.change(chosen);
    show();
  });

  function show() {
    cancelRequests();
    undo.show();
    fill(result);
    attempt(result, async () => setup.show(saved.state, await describe(saved.state.game)));
  }

  /** @param {boolean} patient */
  async function prove(patient) {
    if (!(await setup.isReady())) return;
    cancelRequests();
    fill(result, note("Looking for the best strategy, and then checking it…"));
    rescueFocus(result);
    attempt(result, async () => {
      const { rules } = await describe(saved.state.game);
      const { isExact, headline, details, opening, file } = await ask("prove", {
        ...saved.state,
        patient,
      });
      fill(
        result,
        h(
          "div",
          { class: `verdict ${isExact ? "win" : "doubt"}` },
          h("h2", {}, headline),
          ...details.map((line) => h("p", {}, line)),
          opening !== null && h("p", {}, "The strategy starts with ", drawCode(rules, opening)),
        ),
        !isExact && !patient && loneButton("Think for up to five minutes", () => prove(true)),
        file !== null &&
          loneButton("Save the proof", () => download("proof.json", "application/json", file)),
      );
      result.scrollIntoView({ block: "nearest" });
    });
  }

  show();
  const proveIt = button({ class: "primary" }, () => prove(false), "Prove it");
  const own = section(
    "own-proof",
    "A small game of your own",
    h(
      "p",
      {},
      "I find the fewest guesses that always win, and prove that no strategy does better.",
    ),
    setup.element,
    h("p", { class: "actions wide" }, proveIt, undo.button, shareButton()),
    result,
  );
  const about =
    "A strategy says what to guess after every reply. These two break any Mastermind code in the fewest guesses that can be promised. Play against one, unfold it, or save its picture.";
  const plans = section(
    "plans",
    "The best way to play Mastermind",
    h("p", {}, about),
    h("p", { class: "actions wide" }, ...planLinks()),
  );
  return [title("How many guesses does it take?"), h("div", { class: "columns" }, own, plans)];
}
