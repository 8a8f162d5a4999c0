// Exploring an optimal strategy. The build extracts each from its proof, so this needs no Python.
import { shareButton, title } from "./controls.js";
import { fill, h } from "./dom.js";
import { explorer } from "./explorer.js";
import { linkTo } from "./links.js";

/** The label of each strategy, by the name of its file in results/proofs. */
const PLANS = new Map([
  ["4x6-0", "With no lie"],
  ["4x6-1", "With one lie"],
]);

/** @returns {PlanState} */
export const freshPlan = () => ({ plan: "4x6-0", replies: [] });

export const planLinks = () =>
  [...PLANS].map(([plan, label]) =>
    h("a", { class: "button", href: linkTo("plan", { plan, replies: [] }) }, label),
  );

/** @type {View<PlanState>} */
export function planScreen(saved) {
  const { plan, replies } = saved.state;
  const heading = title("The best way to play");
  const place = h("div", { class: "stack" }, h("p", { class: "note", role: "status" }, "Loading…"));
  if (!PLANS.has(plan)) return [heading, h("p", { class: "actions" }, ...planLinks())];

  async function load() {
    try {
      /** @type {StrategyData} */
      const data = await (await fetch(`plans/${plan}.json`)).json();
      fill(heading, data.guarantee);
      fill(
        place,
        explorer(data, replies, (given) =>
          given.length
            ? saved.advance({ plan, replies: given })
            : saved.begin({ plan, replies: [] }),
        ),
      );
    } catch {
      fill(
        place,
        h("p", { class: "problem", role: "alert" }, "This strategy could not be loaded."),
      );
    }
  }

  load();
  const picture = h(
    "a",
    { class: "button", href: `plans/${plan}.svg`, download: true },
    "Save a picture",
  );
  const claim = `Mastermind ${PLANS.get(plan)?.toLowerCase()}. It is proven that no strategy can promise fewer.`;
  return [
    heading,
    h("p", { class: "lead" }, claim),
    h("p", { class: "actions" }, picture, shareButton()),
    place,
  ];
}
