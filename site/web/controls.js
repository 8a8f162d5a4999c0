// Small controls that several screens have.
import { button, enable, fill, h } from "./dom.js";

const NOTICE_MILLISECONDS = 2500;

/** @param {string} text */
export function title(text) {
  document.title = text;
  return h("h1", { tabindex: -1 }, text);
}

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
export const field = (label, control) =>
  h("label", { class: "field" }, h("span", {}, label), control);

/** @type {(name: string, label: string, checked: boolean) => HTMLElement} */
export const checkbox = (name, label, checked) =>
  h("label", { class: "tick" }, h("input", { type: "checkbox", name, checked }), label);

/** @param {string} text */
export const note = (text) => h("p", { class: "note" }, text);

/** @type {(label: string, action: () => void) => HTMLElement} */
export const loneButton = (label, action) => h("p", {}, button({}, action, label));

/**
 * If the focused control has just disappeared, move the focus here, so that the keyboard still works.
 * @param {HTMLElement | null | undefined} place
 */
export function rescueFocus(place) {
  const focused = document.activeElement;
  const isLost = focused === document.body || !focused?.checkVisibility();
  if (isLost && navigator.userActivation.hasBeenActive) place?.focus({ preventScroll: true });
}

/**
 * The Undo button, and a notice that says where to find the previous game.
 * @type {(saved: SavedGame<object>, onUndo: () => void) => {button: HTMLElement, notice: HTMLElement, show(): void}}
 */
export function undoControls(saved, onUndo) {
  const undo = () => {
    saved.undo();
    onUndo();
  };
  return {
    button: button({}, undo, "Undo"),
    notice: h("p", { class: "note status", role: "status" }),
    show() {
      enable(this.button, saved.canUndo());
      fill(this.notice, saved.followsAnother() && "What you had before is kept under Saved.");
    },
  };
}

/**
 * @param {string} name
 * @param {[value: string | number, label: string][]} choices
 * @param {unknown} chosen
 * @param {(value: string) => void} [onChange]
 */
export function menu(name, choices, chosen, onChange) {
  const options = choices.map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  const select = h("select", { name }, ...options);
  select.addEventListener("change", () => onChange?.(select.value));
  return select;
}

/** @param {unknown} error */
const wasCancelled = (error) => error instanceof DOMException && error.name === "AbortError";

/** The address always holds what is on the screen, so sharing it shares the game. */
export function shareButton() {
  const share = button({ "aria-live": "polite" }, async () => {
    const url = location.href;
    try {
      if (navigator.share) return await navigator.share({ title: document.title, url });
      await navigator.clipboard.writeText(url);
      fill(share, "Copied");
      setTimeout(() => fill(share, "Share"), NOTICE_MILLISECONDS);
    } catch (error) {
      if (!wasCancelled(error)) prompt("Copy this link:", url);
    }
  });
  fill(share, "Share");
  return share;
}

/** @type {(name: string, type: string, content: BlobPart) => void} */
export function download(name, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), NOTICE_MILLISECONDS);
}

const PICTURE_ZOOM = 2; // Sharp on a phone.

/**
 * Share a picture as a PNG, since chat apps do not take SVG. If the browser cannot share, save it.
 * @type {(name: string, svg: string) => Promise<void>}
 */
export async function sharePicture(name, svg) {
  const image = h("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const [width, height] = [image.naturalWidth * PICTURE_ZOOM, image.naturalHeight * PICTURE_ZOOM];
  const canvas = h("canvas", { width, height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  const png = await new Promise((done) => canvas.toBlob(done));
  if (!png) return download(`${name}.svg`, "image/svg+xml", svg); // It is too large for a canvas.
  try {
    await navigator.share({ files: [new File([png], `${name}.png`, { type: "image/png" })] });
  } catch (error) {
    if (!wasCancelled(error)) download(`${name}.png`, "image/png", png);
  }
}
