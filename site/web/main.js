// Shows the screen that the address names, and makes the site work offline.
import { checkScreen, freshCheck } from "./check.js";
import { fill, h } from "./dom.js";
import { decode } from "./links.js";
import { freshPlan, planScreen } from "./plan.js";
import { freshPlay, playScreen } from "./play.js";
import { freshProve, proveScreen } from "./prove.js";
import { cancelRequests, start, started } from "./python.js";
import { open } from "./saved.js";
import { savedScreen } from "./saved_list.js";
import { freshTeach, teachScreen } from "./teach.js";

/**
 * @template {object} State
 * @param {string} name
 * @param {View<State>} view
 * @param {State} fresh
 * @param {string} link  The state in the address, if any.
 */
function screen(name, view, fresh, link) {
  const linked = decode(link, fresh);
  const damaged = "That link is damaged, or was made by a newer version of this page.";
  return [
    link !== "" && !linked && h("p", { class: "problem", role: "alert" }, damaged),
    ...view(open(name, fresh, linked)),
  ];
}

function route() {
  const [name, ...rest] = location.hash.slice(1).split("/");
  const link = rest.join("/");
  if (name === "saved") return { tab: name, parts: savedScreen() };
  if (name === "play") return { tab: name, parts: screen(name, playScreen, freshPlay(), link) };
  if (name === "teach") return { tab: name, parts: screen(name, teachScreen, freshTeach(), link) };
  if (name === "prove") return { tab: name, parts: screen(name, proveScreen, freshProve(), link) };
  if (name === "plan") return { tab: "prove", parts: screen(name, planScreen, freshPlan(), link) };
  return { tab: "check", parts: screen("check", checkScreen, freshCheck(), link) };
}

function show() {
  cancelRequests();
  const { tab, parts } = route();
  const main = document.querySelector("main");
  if (main) fill(main, ...parts);
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${tab}` ? "page" : null;
  }
}

/** Have the service worker cache every file. Return whether it has them all. */
async function cacheForOffline() {
  const { active, installing, waiting } =
    await navigator.serviceWorker.register("service_worker.js");
  const worker = active ?? installing ?? waiting;
  while (worker && worker.state !== "activated" && worker.state !== "redundant") {
    await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
  }
  if (worker?.state !== "activated") return false;
  const { port1, port2 } = new MessageChannel();
  worker.postMessage("Is every file cached?", [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

addEventListener("hashchange", () => {
  show();
  scrollTo(0, 0);
  document.querySelector("h1")?.focus({ preventScroll: true });
});
show();
const isCached = cacheForOffline().catch(() => false);
// On a first visit Python waits for its files to be cached, so that they are downloaded only once.
if (!navigator.serviceWorker?.controller) await isCached;
start();
await started;
if (await isCached) document.querySelector("#offline")?.append("This page now works offline too.");
