// The verdict of `mm check`, for a page that has no Python. The costs of the rows and the sentences
// come from the package, in the page's data. tests/trees/test_page.py checks that the verdicts agree.
import { counted, listed } from "./dom.js";

/** @import { Row, Strategy } from "./strategy.js" */
/** @typedef {{sentences: string[], marks: Mark[]}} PageVerdict */

const LONGEST_LISTED_RUN = 4;
const MOST_ROWS_NAMED = 8;

/** @type {(template: string, values?: Record<string, string>) => string} */
function sentence(template, values = {}) {
  const text = template.replace(/\{(\w+)\}/g, (_, name) => values[name]);
  return text[0].toUpperCase() + text.slice(1);
}

/** @type {(numbers: number[]) => string} As in "rows 1 to 5 and 8". */
function rowsNamed(numbers) {
  /** @type {number[][]} */
  const runs = [];
  for (const number of numbers) {
    if (runs.at(-1)?.at(-1) === number - 1) runs.at(-1)?.push(number);
    else runs.push([number]);
  }
  const names = runs.flatMap((run) =>
    run.length > LONGEST_LISTED_RUN ? [`${run[0]} to ${run.at(-1)}`] : run.map(String),
  );
  return `${numbers.length > 1 ? "rows" : "row"} ${listed(names)}`;
}

/** @type {(rows: {number: number}[]) => string} */
function rowsAre(rows) {
  if (rows.length > MOST_ROWS_NAMED) return `${counted(rows.length, "row")} are`;
  return `${rowsNamed(rows.map((row) => row.number))} ${rows.length > 1 ? "are" : "is"}`;
}

/** @type {(strategy: Strategy, rows: Row[], secret: Code) => PageVerdict} */
export function verdictOnSecret(strategy, rows, secret) {
  const { sentences: words, lies, mustLie, nearHit, replies } = strategy.data;
  const judged = rows.map((row, at) => {
    const truth = strategy.truthsOf(row.hint.guess)(secret);
    const isNearHit =
      truth === strategy.hit
        ? nearHit.some(row.agrees)
        : row.agrees(strategy.hit) && nearHit.includes(truth);
    return { number: at + 1, truth, cost: row.cost(truth), isTrue: row.agrees(truth), isNearHit };
  });
  const marks = judged.map(({ truth, cost, isTrue }) => {
    const isWin = truth === strategy.hit && strategy.data.endsWithHit;
    /** @type {RowStatus} */
    const status = cost === null ? "forbidden" : cost ? "false" : isWin ? "won" : "clear";
    return { status, truth: isTrue ? undefined : replies[truth] };
  });
  const forbidden = judged.filter((row) => row.cost === null);
  if (mustLie) {
    const template = forbidden.length ? words.not_allowed : words.as_due;
    return { sentences: [sentence(template, { secret, rows: rowsAre(forbidden) })], marks };
  }
  const untrue = judged.filter((row) => !row.isTrue);
  const tooFar = forbidden.filter((row) => !row.isNearHit);
  const sentences = [
    sentence(untrue.length ? words.false : words.all_true, { secret, rows: rowsAre(untrue) }),
  ];
  if (tooFar.length) sentences.push(sentence(words.too_far, { rows: rowsAre(tooFar) }));
  if (tooFar.length < forbidden.length) sentences.push(words.about_a_hit);
  if (untrue.length && !forbidden.length)
    sentences.push(untrue.length > lies ? words.over_budget : words.within_budget);
  return { sentences, marks };
}

/**
 * Say why no code fits these rows, by naming a minimal conflict.
 * @type {(strategy: Strategy, rows: Row[]) => PageVerdict}
 */
export function verdictOnDeadEnd(strategy, rows) {
  const { sentences: words, conflicts, mustLie } = strategy.data;
  /** @type {(some: Row[]) => number} */
  const liesNeeded = (some) =>
    strategy.fitting(some, Infinity).reduce((least, { lies }) => Math.min(least, lies), Infinity);
  const conflict = rows.reduce((kept, row) => {
    const rest = kept.filter((other) => other !== row);
    return strategy.fitting(rest, 0).length ? kept : rest;
  }, rows);
  const needed = liesNeeded(rows);
  const sentences = [mustLie ? words.no_code_as_due : words.no_code];
  // A hit in the last row may be the win or a mistake, so the number of lies is then left unsaid.
  if (needed < Infinity && !rows.at(-1)?.agrees(strategy.hit))
    sentences.push(sentence(words.lies_needed, { lies: counted(needed, "lie") }));
  const numbers = conflict.map((row) => rows.indexOf(row) + 1);
  const template = conflicts[Math.min(conflict.length, conflicts.length) - 1];
  sentences.push(sentence(template, { rows: rowsNamed(numbers) }));
  return { sentences, marks: rows.map((row) => ({ inConflict: conflict.includes(row) })) };
}
