// The games that are saved on this device. Each has an id, which is stored in the browser's history.
// So Back and a reload show a game's latest state. A link has no id, and opens as a separate game.
import { decode, encode } from "./links.js";

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} screen
 * @property {string[]} states  For Undo, as links.js encodes them. The last is the current one.
 * @property {number} time  When it was last on the screen.
 * @property {boolean} isOwn  Whether the player has worked on it, and not just opened it.
 * @property {string} [before]  The id of the game that this one replaced, until this one is changed.
 */

const KEY = "mm-constraints games";
/** Links that were only opened are counted apart, so that they never push out a player's work. */
export const MOST_KEPT = { own: 20, opened: 10 };
const MOST_UNDO_STEPS = 20;

/** @type {Entry[] | null} Stands in for the device's storage once that has failed. */
let inMemory = null;

export const isStorageWorking = () => inMemory === null;

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @type {(entry: Entry) => string} */
export const currentOf = (entry) => entry.states[entry.states.length - 1];

/** @type {(state: Partial<CheckState & PlayState & TeachState & PlanState>) => boolean} */
export const holdsWork = ({ hints, replies, scores, is_made }) =>
  Boolean(hints?.length || replies?.length || scores?.length || is_made);

/**
 * Version 1 kept one game for each screen.
 * @returns {Entry[]}
 */
const entriesOfVersion1 = () =>
  ["check", "play", "teach", "plan"].flatMap((screen) => {
    const text = localStorage.getItem(`mm-constraints ${screen}`) ?? "";
    const state = decode(text, { game: "", hints: [], replies: [] });
    // An unplayed round would only bring back the liar that Play then started with.
    const isWanted =
      state && (screen !== "play" || holdsWork(state) || typeof state.game !== "string");
    return isWanted ? [{ id: screen, screen, states: [text], time: Date.now(), isOwn: true }] : [];
  });

/**
 * Read the list afresh, since another tab may have changed it. The newest come first.
 * @returns {Entry[]}
 */
export function entries() {
  try {
    return inMemory ?? JSON.parse(localStorage.getItem(KEY) ?? "null") ?? entriesOfVersion1();
  } catch {
    return []; // Storage is turned off.
  }
}

/** @param {Entry[]} list */
function write(list) {
  const own = list.filter((entry) => entry.isOwn).slice(0, MOST_KEPT.own);
  const opened = list.filter((entry) => !entry.isOwn).slice(0, MOST_KEPT.opened);
  const short = [...own, ...opened].sort((one, other) => other.time - one.time);
  try {
    localStorage.setItem(KEY, JSON.stringify(short));
    inMemory = null;
  } catch {
    inMemory = short; // Storage is turned off or full. The address still holds the state.
  }
}

/** @param {Entry} entry */
export const put = (entry) => write([entry, ...entries().filter(({ id }) => id !== entry.id)]);

/** @param {Entry} entry */
export const remove = (entry) => write(entries().filter(({ id }) => id !== entry.id));

/** @param {string | undefined} id */
const entryCalled = (id) => entries().find((entry) => entry.id === id);

/**
 * Open the game that the address names, or else the screen's latest, or else a fresh one.
 * @template {object} State
 * @param {string} screen
 * @param {State} fresh
 * @param {State | null} linked  The state in the address, if any.
 * @returns {SavedGame<State>}
 */
export function open(screen, fresh, linked) {
  /** @type {(entry: Entry) => State} */
  const stateOf = (entry) => decode(currentOf(entry), fresh) ?? fresh;
  /** @type {(state: State, before?: Entry) => Entry} */
  const another = (state, before) => ({
    id: newId(),
    screen,
    states: [encode(state)],
    time: 0,
    isOwn: false,
    before: before?.id,
  });

  function find() {
    const known = entries().filter((entry) => entry.screen === screen);
    const visited = known.find(({ id }) => id === history.state?.id);
    if (visited || !linked) return visited ?? known[0] ?? another(fresh);
    const same = known.find((entry) => encode(stateOf(entry)) === encode(linked));
    const own = known.find((entry) => entry.isOwn && holdsWork(stateOf(entry)));
    return same ?? another(linked, own);
  }

  let entry = find();
  let state = stateOf(entry);

  /** @type {(next: Entry, step?: "pushState" | "replaceState") => void} */
  function show(next, step = "replaceState") {
    entry = { ...next, time: Date.now() };
    state = stateOf(entry);
    put(entry);
    history[step]({ id: entry.id }, "", `#${screen}/${currentOf(entry)}`);
  }

  /** @param {Partial<Entry>} changes */
  function rewrite(changes) {
    // If another tab has gone on with this game, both versions are kept.
    const stored = entryCalled(entry.id);
    const id = stored && currentOf(stored) !== currentOf(entry) ? newId() : entry.id;
    show({ ...entry, id, ...changes });
  }

  /** @type {(earlier: string[], next: State) => void} */
  const workOn = (earlier, next) =>
    rewrite({ states: [...earlier, encode(next)], isOwn: true, before: undefined });

  show(entry);
  return {
    get state() {
      return state;
    },
    change: (next) => workOn(entry.states.slice(-MOST_UNDO_STEPS), next),
    advance: (next) => workOn([], next),
    amend: (next) => rewrite({ states: entry.states.with(-1, encode(next)) }),
    begin(next) {
      if (!holdsWork(state)) return this.change(next);
      show({ ...another(next, entry), isOwn: holdsWork(next) }, "pushState");
    },
    undo() {
      if (entry.states.length > 1) rewrite({ states: entry.states.slice(0, -1) });
      else show(entryCalled(entry.before) ?? entry, "pushState");
    },
    canUndo() {
      return entry.states.length > 1 || this.followsAnother();
    },
    followsAnother: () => entryCalled(entry.before) !== undefined,
  };
}
