// A screen's state as text. An address is "#screen/2/STATE", where 2 is the version of this format,
// and STATE is JSON in URL-safe Base64.
import { isReply } from "./replies.js";

const VERSION = "2";

const isObject = (/** @type {unknown} */ value) =>
  typeof value === "object" && value !== null && !Array.isArray(value);
/** @type {(value: unknown) => boolean} */
const isText = (value) => typeof value === "string";
/** @type {(value: unknown) => boolean} */
const isCount = (value) => Number.isSafeInteger(value) && Number(value) >= 0;
/** @type {(value: unknown) => boolean} */
const isFlag = (value) => typeof value === "boolean";
/** @type {(test: (value: unknown) => boolean) => (value: unknown) => boolean} */
const nullOr = (test) => (value) => value === null || test(value);
/** @type {(test: (item: unknown) => boolean) => (value: unknown) => boolean} */
const listOf = (test) => (value) => Array.isArray(value) && value.every(test);

/**
 * A type check for each field, so that a state is safe to draw. Python checks that it is a valid game.
 * @type {Record<string, (value: unknown) => boolean>}
 */
const FIELDS = {
  game: (value) => isText(value) || isObject(value),
  lies: isCount,
  hints: listOf((hint) => isText(Object(hint).guess) && isReply(Object(hint))),
  secret: nullOr(isText),
  honest_hits: isFlag,
  hard: isFlag,
  assumptions: listOf(isObject),
  mode: (value) => value === "break" || value === "make",
  seed: isCount,
  is_seed_of_version_1: isFlag,
  gave_up: isFlag,
  pending: nullOr(isText),
  scores: listOf(isCount),
  puzzles: isCount,
  set: nullOr(isCount),
  has_key: isFlag,
  is_made: isFlag,
  difficulty: isText,
  plan: isText,
  replies: listOf(isCount),
};

/** @param {object} state */
export function encode(state) {
  const bytes = new TextEncoder().encode(JSON.stringify(state));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${VERSION}/${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/**
 * Upgrade a state of version 1. In that version Fibble had no false hits, and the computer's secret
 * was stored only as a seed, which drew it from the word list of that time.
 * @type {(state: Record<string, unknown>) => object}
 */
function fromVersion1(state) {
  const { lie_model, preset } = Object(state.game);
  const alwaysLies = lie_model ? lie_model === "always" : (preset ?? state.game) === "fibble";
  return { ...state, ...(alwaysLies && { honest_hits: true }), is_seed_of_version_1: true };
}

/**
 * Return the state that some text holds, or null if it is damaged or of a newer version.
 * @template {object} State
 * @param {string} text
 * @param {State} fresh  Supplies the fields, and the values of those that are left out.
 * @returns {State | null}
 */
export function decode(text, fresh) {
  const [version, base64 = ""] = text.split("/");
  try {
    const bytes = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (c) =>
      c.charCodeAt(0),
    );
    const stored = JSON.parse(new TextDecoder().decode(bytes));
    const given = { ...fresh, ...(version === "1" ? fromVersion1(stored) : stored) };
    const fields = Object.keys(fresh).map((name) => [name, given[name]]);
    const isKnown = version === "1" || version === VERSION;
    const isSound = isKnown && fields.every(([name, value]) => FIELDS[name](value));
    return isSound ? Object.fromEntries(fields) : null;
  } catch {
    return null;
  }
}

/** @type {(screen: string, state: object) => string} */
export const linkTo = (screen, state) => `#${screen}/${encode(state)}`;
