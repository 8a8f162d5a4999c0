// Positions in a strategy. True replies and their costs are looked up in tables that Python made.
import { spell, symbolNamed, symbolsOf } from "./board.js";

/**
 * A row of a game. Given the index of the true reply, `cost` returns the lies that the row spends,
 * and `agrees` says whether the row is true.
 * @typedef {object} Row
 * @property {Hint} hint
 * @property {(truth: number) => Cost} cost
 * @property {(truth: number) => boolean} agrees
 *
 * @typedef {{code: Code, lies: number}} Candidate  A code, and the lies that it needs so far.
 */

export class Strategy {
  /** @param {StrategyData} data */
  constructor(data) {
    this.data = data;
    this.rules = data.rules;
    this.hit = data.replies.length - 1;
    this.symbols = new Map(data.secrets.map((code) => [code, symbolsOf(data.rules, code)]));
    /** @type {Row[]} */
    this.played = data.played.map(({ hint, costs, agrees }) => ({
      hint,
      cost: (truth) => costs[truth],
      agrees: (truth) => agrees.includes(truth),
    }));
    this.start = new Position(this, data.root, this.fitting(this.played, data.lies), this.played);
  }

  /**
   * Return a function that looks up a secret's true reply to this guess.
   * @param {Code} guess
   */
  truthsOf(guess) {
    const { states, entries } = this.data.truths;
    const { start, order } = entries[guess];
    const symbols = symbolsOf(this.rules, guess);
    const distinct = [...new Set(order.map((peg) => symbols[peg]))];
    return (/** @type {Code} */ secret) => {
      const held = this.symbols.get(secret) ?? [];
      return order.reduce((state, peg) => states[state][distinct.indexOf(held[peg]) + 1], start);
    };
  }

  /**
   * Make a row after which the game went on, so that its guess was not the secret.
   * @type {(guess: Code, reply: number) => Row}
   */
  row(guess, reply) {
    return {
      hint: { guess, ...this.data.replies[reply] },
      cost: (truth) => {
        const { usual, others } = this.data.costs[truth];
        return reply in others ? others[reply] : usual;
      },
      agrees: (truth) => truth === reply,
    };
  }

  /**
   * Make the last row of a game, which may be the win.
   * @type {(guess: Code, reply: number) => Row}
   */
  lastRow(guess, reply) {
    const row = this.row(guess, reply);
    return {
      ...row,
      cost: (truth) => (truth === this.hit && reply === truth ? 0 : row.cost(truth)),
    };
  }

  /**
   * Return the candidates that need at most `budget` lies, once these rows are counted too.
   * @param {Row[]} rows
   * @param {number} budget
   * @param {Candidate[]} candidates
   */
  fitting(rows, budget, candidates = this.data.secrets.map((code) => ({ code, lies: 0 }))) {
    return rows.reduce((left, row) => {
      const truthOf = this.truthsOf(row.hint.guess);
      return left
        .map(({ code, lies }) => ({ code, lies: lies + (row.cost(truthOf(code)) ?? Infinity) }))
        .filter(({ lies }) => lies <= budget);
    }, candidates);
  }

  /**
   * Read a secret that the reader has typed, or say what is wrong with it.
   * @type {(text: string) => {secret: Code} | {problem: string}}
   */
  readSecret(text) {
    const { rules } = this;
    const hasCommaSymbol = rules.symbols.some((symbol) => symbol.includes(","));
    const words = (hasCommaSymbol ? text : text.replaceAll(",", " ")).trim().split(/\s+/);
    const typed = symbolsOf(rules, spell(rules, words));
    const unknownSymbol = typed.find((part) => part && !symbolNamed(rules, part));
    const secret = spell(
      rules,
      typed.map((part) => symbolNamed(rules, part) ?? ""),
    );
    if (this.symbols.has(secret)) return { secret };
    if (unknownSymbol)
      return { problem: `There is no “${unknownSymbol}” in this game. ${rules.codeRule}` };
    const fault =
      typed.length === rules.pegs
        ? "not a code here"
        : typed.length < rules.pegs
          ? "too short"
          : "too long";
    return { problem: `That is ${fault}. ${rules.codeRule}` };
  }
}

/** A node of the strategy, with the rows that led to it and the codes that still fit them. */
export class Position {
  /** @type {Map<number, Position>} */
  #children = new Map();

  /**
   * @param {Strategy} strategy
   * @param {number} node
   * @param {Candidate[]} candidates
   * @param {Row[]} rows
   * @param {Position | null} parent
   */
  constructor(strategy, node, candidates, rows, parent = null) {
    const [code, guessesLeft, next] = strategy.data.nodes[node];
    this.strategy = strategy;
    this.code = code;
    this.guessesLeft = guessesLeft;
    this.next = next;
    this.candidates = candidates;
    this.rows = rows;
    this.parent = parent;
    this.canHit = strategy.data.endsWithHit && this.holds(code);
    this.isEnd = guessesLeft === 0 || (this.canHit && candidates.length === 1);
    this.certainLies = candidates.reduce((fewest, { lies }) => Math.min(fewest, lies), Infinity);
  }

  /** @param {Code} code */
  holds(code) {
    return this.candidates.some((candidate) => candidate.code === code);
  }

  /**
   * Return the position after a reply. There is none if the reply ends the game or no code fits it.
   * @type {(reply: number) => Position | undefined}
   */
  after(reply) {
    if (reply in this.next && !this.#children.has(reply)) {
      const row = this.strategy.row(this.code, reply);
      const left = this.strategy.fitting([row], this.strategy.data.lies, this.candidates);
      const child = new Position(this.strategy, this.next[reply], left, [...this.rows, row], this);
      if (left.length) this.#children.set(reply, child);
    }
    return this.#children.get(reply);
  }

  /** @returns {Position[]} */
  get children() {
    return Object.keys(this.next).flatMap((reply) => this.after(Number(reply)) ?? []);
  }

  /**
   * Return the positions from here to a secret that still fits. The maker gives the `given` replies,
   * and then true ones. A maker who must lie gives the first reply that is allowed.
   * @type {(secret: Code, given: number[]) => Position[]}
   */
  pathTo(secret, [reply, ...later]) {
    if (this.code === secret && (this.canHit || this.isEnd)) return [this];
    const answered = this.after(reply ?? this.strategy.truthsOf(this.code)(secret));
    const next = answered?.holds(secret)
      ? answered
      : this.children.find((child) => child.holds(secret));
    return [this, ...(next?.pathTo(secret, later) ?? [])];
  }
}
