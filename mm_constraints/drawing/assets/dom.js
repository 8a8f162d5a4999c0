// Making elements and phrases. Text enters a page only as text nodes, never as markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Make an element. An attribute or a child that is false, null or undefined is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined>} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === true) made.setAttribute(name, "");
    else if (value !== false && value != null) made.setAttribute(name, String(value));
  }
  fill(made, ...children);
  return made;
}

/** @type {(parent: Element, ...children: Child[]) => void} */
export const fill = (parent, ...children) =>
  parent.replaceChildren(...children.filter((child) => child !== false && child != null));

/**
 * @param {Parameters<typeof h>[1]} attributes
 * @param {(event: MouseEvent) => void} action
 * @param {Child[]} children
 */
export function button(attributes, action, ...children) {
  const made = h("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", (event) => made.ariaDisabled === "true" || action(event));
  return made;
}

const DOUBLE_TAP = { milliseconds: 500, pixels: 24 };

/**
 * Ignore the second half of a double tap. Call this from a click that changes the layout, since the
 * second tap would then land on another control.
 * @param {MouseEvent} first
 */
export function ignoreSecondTap(first) {
  /** @param {PointerEvent} next */
  function ignore(next) {
    const isSoon = next.timeStamp - first.timeStamp < DOUBLE_TAP.milliseconds;
    const distance = Math.hypot(next.clientX - first.clientX, next.clientY - first.clientY);
    // A mouse counts its clicks, but not every phone counts taps.
    const isSecond = next.pointerType === "mouse" ? next.detail > 1 : next.detail > 0;
    if (!isSoon || !isSecond || distance > DOUBLE_TAP.pixels) return;
    next.preventDefault();
    next.stopPropagation();
  }
  addEventListener("click", ignore, { capture: true, once: true });
}

/**
 * Turn a button on or off. Unlike `disabled`, this lets it keep the focus.
 * @type {(control: HTMLElement, isOn: boolean) => void}
 */
export const enable = (control, isOn) => control.setAttribute("aria-disabled", String(!isOn));

/**
 * A field in which to type a short text, with its button.
 * @type {(id: string, label: string, verb: string, onText: (text: string) => void) => HTMLElement}
 */
export function textForm(id, label, verb, onText) {
  const input = h("input", { id, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  const form = h(
    "form",
    { class: "actions" },
    h("label", { for: id }, label),
    input,
    h("button", {}, verb),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    onText(input.value);
  });
  return form;
}

/** @type {(onAnswer: (isYes: boolean) => void) => HTMLElement} */
export const yesOrNo = (onAnswer) =>
  h(
    "p",
    { class: "actions" },
    button({}, () => onAnswer(true), "Yes"),
    button({}, () => onAnswer(false), "No"),
  );

/** @type {(className: string, description: string, ...children: Child[]) => HTMLElement} */
export const picture = (className, description, ...children) =>
  h("span", { class: className, role: "img", "aria-label": description }, ...children);

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) =>
  `${count.toLocaleString("en-US")} ${count === 1 ? one : many}`;

/** @type {(items: (string | number)[]) => string} */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items.map(String));

/** @type {(count: number) => number[]} */
export const range = (count) => Array.from({ length: count }, (_, index) => index);
