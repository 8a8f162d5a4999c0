// The page's side of the Python worker: a queue of requests, and a line that says what it is doing.
import { button, fill, h } from "./dom.js";

/** @typedef {{job: keyof Jobs, isLong: boolean, message: string, resolve: (answer: never) => void, reject: (problem: Problem) => void}} Request */

/** Why a request got no answer, in words for the player. */
export class Problem extends Error {}

const MESSAGES = {
  loading: "Getting ready. You can already use the page.",
  working: "Thinking…",
  ready: "",
  failed: "Part of this page did not load.",
};
/**
 * How long a cancelled job may run before Python is restarted to stop it. A short job is given time
 * to finish, since a restart takes a few seconds too.
 */
const GRACE_MILLISECONDS = { long: 500, short: 6000 };

const panel = document.querySelector("#python") ?? h("aside");
const activity = h("span", { role: "status" });
const control = button({}, () => restart("Stopped."));
fill(panel, activity, control);

/** @type {Request[]} */
let waiting = [];
/** @type {Request | null} */
let running = null;
/** @type {keyof typeof MESSAGES} */
let state = "loading";
/** @type {Worker} */
let worker;

/** @type {(value?: unknown) => void} */
let announceStart;
/** Resolves once Python has started, which shows that its files are intact. */
export const started = new Promise((resolve) => {
  announceStart = resolve;
});

/** @param {typeof state} next */
function setState(next) {
  state = next;
  panel.setAttribute("data-state", state);
  // A screen reader should not say "thinking" after every tap.
  activity.ariaLive = state === "working" ? "off" : "polite";
  fill(activity, MESSAGES[state]);
  fill(control, state === "failed" ? "Try again" : "Stop");
  control.hidden = state === "loading" || state === "ready";
}

function sendNext() {
  running = waiting.shift() ?? null;
  if (running) worker.postMessage(running.message);
  setState(running ? "working" : "ready");
}

/** @param {string} why */
function abandon(why) {
  worker.terminate();
  for (const request of [running, ...waiting]) request?.reject(new Problem(why));
  [running, waiting] = [null, []];
}

export function start() {
  setState("loading");
  worker = new Worker("python_worker.js", { type: "module" });
  worker.addEventListener("message", ({ data }) => {
    announceStart();
    if (running) {
      const { answer, problem } = JSON.parse(data);
      if (problem) running.reject(new Problem(problem));
      else running.resolve(/** @type {never} */ (answer));
    }
    sendNext();
  });
  worker.addEventListener("error", () => {
    abandon(MESSAGES.failed);
    setState("failed");
  });
}

/**
 * Stop Python by replacing its worker. To interrupt it would take HTTP headers that many static hosts
 * cannot send.
 * @param {string} why
 */
function restart(why) {
  abandon(why);
  start();
}

/**
 * Ask the bridge to do a job. The promise is rejected with a `Problem` if it cannot.
 * @template {keyof Jobs} Job
 * @param {Job} job
 * @param {Jobs[Job][0]} request
 * @returns {Promise<Jobs[Job][1]>}
 */
export function ask(job, request) {
  return new Promise((resolve, reject) => {
    const isLong = job === "worksheet" || job === "prove" || Object(request).patient === true;
    waiting.push({ job, isLong, message: JSON.stringify({ job, ...request }), resolve, reject });
    if (state === "failed") start();
    if (state === "ready") sendNext();
  });
}

/**
 * Cancel the requests so far, since the screen has changed. Their promises never settle. A request to
 * describe rules is not cancelled, since it carries rules that the player has just typed.
 */
export function cancelRequests() {
  waiting = waiting.filter(({ job }) => job === "describe");
  if (!running || running.job === "describe") return;
  const dropped = Object.assign(running, { resolve() {}, reject() {} });
  const replaceWorker = () => {
    if (running !== dropped) return;
    worker.terminate();
    running = null;
    start();
  };
  setTimeout(replaceWorker, GRACE_MILLISECONDS[dropped.isLong ? "long" : "short"]);
}

/**
 * Do some work that asks Python. If it meets a problem, show that in `place`.
 * @param {HTMLElement} place
 * @param {() => Promise<unknown>} work
 * @param {() => void} [retry]
 */
export async function attempt(place, work, retry) {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    fill(
      place,
      h("p", { class: "problem", role: "alert" }, error.message),
      retry && h("p", {}, button({}, retry, "Try again")),
    );
  }
}

setState("loading");
