// The strategy page: a game against the strategy, beside its tree. A branch of the tree is built
// only when the reader first unfolds it.
import { boardRow, drawCode, drawMark, drawReply } from "./board.js";
import { button, counted, fill, h, textForm } from "./dom.js";
import { playAgainst } from "./play_against.js";
import { Strategy } from "./strategy.js";
import { verdictOnSecret } from "./verdict.js";

/** @import { Position } from "./strategy.js" */

class Branch {
  /** @type {Branch[]} */
  children = [];
  /** @type {Position} */
  position;

  /**
   * @param {Position} position
   * @param {Branch | null} parent
   */
  constructor(position, parent) {
    const { rules } = position.strategy;
    const { isEnd, certainLies, candidates, guessesLeft } = position;
    const reply = parent && position.rows.at(-1)?.hint;
    const left = `${counted(candidates.length, "code")} left, ${counted(guessesLeft, "guess", "guesses")} at most`;
    const showsLie = parent && certainLies > parent.position.certainLies;
    this.position = position;
    this.parent = parent;
    this.verdict = h("span");
    this.list = h("ul", { hidden: true });
    this.row = button(
      {
        class: isEnd ? "row win" : "row",
        "aria-expanded": !isEnd && "false",
        tabindex: parent && -1,
      },
      () => this.setOpen(!this.isOpen),
      reply && h("span", { class: "reply" }, drawReply(rules, reply)),
      drawCode(rules, position.code),
      h("span", { class: "note" }, isEnd ? "the secret" : left),
      showsLie && h("span", { class: "count" }, `${counted(certainLies, "lie")} somewhere so far`),
      this.verdict,
    );
    this.element = h("li", {}, this.row, this.list);
  }

  get isOpen() {
    return !this.list.hidden;
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    if (this.position.isEnd) return;
    if (isOpen && !this.children.length) {
      this.children = this.position.children.map((child) => new Branch(child, this));
      fill(this.list, ...this.children.map((child) => child.element));
    }
    this.list.hidden = !isOpen;
    this.row.ariaExpanded = String(isOpen);
  }

  /** @returns {Branch[]} This branch, and those below it that can be seen. */
  visible() {
    return [this, ...(this.isOpen ? this.children.flatMap((child) => child.visible()) : [])];
  }

  /** Fold every branch below this one, and remove the highlighted path. */
  reset() {
    this.children = [];
    this.row.removeAttribute("aria-current");
    this.setOpen(true);
  }
}

/** @type {(root: Branch, event: KeyboardEvent) => void} */
function moveInTree(root, event) {
  const branches = root.visible();
  const at = branches.findIndex((branch) => branch.row === event.target);
  const branch = branches[at];
  const action = {
    ArrowDown: () => branches[at + 1]?.row.focus(),
    ArrowUp: () => branches[at - 1]?.row.focus(),
    ArrowRight: () => (branch.isOpen ? branches[at + 1].row.focus() : branch.setOpen(true)),
    ArrowLeft: () => (branch.isOpen ? branch.setOpen(false) : branch.parent?.row.focus()),
    Home: () => root.row.focus(),
    End: () => branches.at(-1)?.row.focus(),
  }[event.key];
  if (action && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    action();
  }
}

/** @param {Strategy} strategy */
function tree(strategy) {
  const { rules, data, start } = strategy;
  const root = new Branch(start, null);
  const list = h("ul", { id: "tree" }, root.element);
  const status = h("p", { id: "search-status", class: "status", role: "status" });
  const found = h("div", { id: "found", class: "stack" });
  list.addEventListener("keydown", (event) => moveInTree(root, event));

  /** @param {string} message */
  function reset(message) {
    root.reset();
    fill(status, message);
    fill(found);
  }

  /** Highlight a secret's path. It is also shown under the search field, where it is in sight. */
  function showPath(/** @type {Code} */ secret, /** @type {number[]} */ given) {
    const path = start.pathTo(secret, given);
    const rows = [
      ...path[path.length - 1].rows,
      ...(data.endsWithHit ? [strategy.lastRow(secret, strategy.hit)] : []),
    ];
    const { sentences, marks } = verdictOnSecret(strategy, rows, secret);
    const takes = `${secret} takes ${counted(rows.length, "guess", "guesses")}.`;
    reset([takes, ...(data.lies || data.mustLie ? sentences : [])].join(" "));
    let branch = root;
    root.row.ariaCurrent = "step";
    for (const position of path.slice(1)) {
      branch.setOpen(true);
      branch = branch.children.find((child) => child.position === position) ?? branch;
      branch.row.ariaCurrent = "step";
      fill(branch.verdict, drawMark(rules, marks[position.rows.length - 1]));
    }
    fill(
      found,
      h(
        "ol",
        { class: "board" },
        ...rows.map(({ hint }, at) => boardRow(rules, at + 1, hint.guess, hint, marks[at])),
      ),
      h(
        "p",
        {},
        button({}, () => branch.row.focus(), "Show it in the tree"),
      ),
    );
  }

  /** @param {string} text */
  function find(text) {
    const read = strategy.readSecret(text);
    if ("problem" in read) reset(read.problem);
    else if (start.holds(read.secret)) showPath(read.secret, []);
    else {
      const { sentences } = verdictOnSecret(strategy, start.rows, read.secret);
      reset([`${read.secret} cannot be the secret here.`, ...sentences].join(" "));
    }
  }

  if (data.secret) showPath(data.secret, data.path);
  else reset("");
  const search = textForm("secret", "Find a code", "Find", find);
  search.append(button({ id: "fold" }, () => reset(""), "Fold all"));
  const colors = h(
    "p",
    { class: "legend" },
    h("span", {}, h("i", { class: "swatch win" }), "the code is known"),
    h("span", {}, h("i", { class: "swatch current" }), "the path to the code that you looked for"),
  );
  const help =
    "Each line is a reply, and the guess that follows it. Tap one to unfold it, or use the arrow keys.";
  return h(
    "section",
    { class: "card" },
    h("h2", {}, "The whole strategy"),
    search,
    status,
    found,
    h("p", { class: "note" }, help),
    colors,
    list,
  );
}

/**
 * @param {StrategyData} data
 * @param {number[]} replies  The replies given so far, if a game is being resumed.
 * @param {(replies: number[]) => void} onChange
 */
export function explorer(data, replies, onChange) {
  const strategy = new Strategy(data);
  return h("div", { class: "columns" }, playAgainst(strategy, replies, onChange), tree(strategy));
}
