// The list of the games and worksheets that are kept on this device.
import { note, title } from "./controls.js";
import { button, counted, fill, h } from "./dom.js";
import { decode } from "./links.js";
import {
  currentOf,
  entries,
  holdsWork,
  isStorageWorking,
  MOST_KEPT,
  put,
  remove,
} from "./saved.js";
import { MENU } from "./setup.js";

const GUESSES_NAMED = 4;

/** @type {Record<string, string>} */
const ACTIVITIES = {
  check: "Check",
  play: "Play",
  teach: "Worksheet",
  prove: "Proof",
  plan: "Strategy",
};

/** @type {Pick<CheckState & TeachState & PlanState, "game" | "hints" | "replies" | "set" | "is_made">} */
const BLANK = { game: "classic", hints: [], replies: [], set: null, is_made: false };

/** @param {typeof BLANK} state */
function contents({ hints, replies, set, is_made }) {
  if (is_made) return `set ${set}`;
  if (replies.length) return counted(replies.length, "reply", "replies");
  const guesses = hints.slice(0, GUESSES_NAMED).map(({ guess }) => guess);
  return [...guesses, ...(hints.length > GUESSES_NAMED ? ["…"] : [])].join(", ") || "no rows yet";
}

/** @param {import("./saved.js").Entry} entry */
function item(entry) {
  const state = decode(currentOf(entry), BLANK);
  // A board that was emptied stays on the list, since Undo can fill it again.
  const hadWork = entry.states.some((text) => holdsWork(decode(text, BLANK) ?? {}));
  if (!state || !(hadWork || typeof state.game !== "string")) return null;
  const game = (typeof state.game === "string" && MENU.get(state.game)?.title) || "Your own rules";
  const day = new Date(entry.time).toLocaleDateString("en", { day: "numeric", month: "short" });
  const href = `#${entry.screen}/${currentOf(entry)}`;
  const link = h(
    "a",
    { href },
    h("b", {}, `${ACTIVITIES[entry.screen]}: ${game}`),
    h("span", { class: "note" }, `${day} · ${contents(state)}`),
  );
  const toggle = button(
    {},
    () => {
      const isKept = link.hasAttribute("href");
      (isKept ? remove : put)(entry);
      if (isKept) link.removeAttribute("href");
      else link.setAttribute("href", href);
      fill(toggle, isKept ? "Put back" : "Remove");
    },
    "Remove",
  );
  return h("li", {}, link, toggle);
}

export function savedScreen() {
  const items = entries().flatMap((entry) => item(entry) ?? []);
  const where = isStorageWorking()
    ? `This device keeps the last ${MOST_KEPT.own} games that you worked on. To keep one for good, open it and use Share to get its link.`
    : "This browser will not keep your games once the page is closed. To keep one, open it and use Share to get its link.";
  return [
    title("Your games"),
    h(
      "section",
      { class: "card narrow" },
      items.length
        ? h("ul", { class: "saved stack" }, ...items)
        : h("p", {}, "There are none yet."),
      note(where),
    ),
  ];
}
