// Building the page. Strings always become text nodes, so nobody's text is ever read as markup.

export const byId = (id) => document.getElementById(id);

/** An element. `props` are properties, or attributes where the name has a dash or is read-only. */
export function h(tag, props = {}, ...children) {
  const element = document.createElement(tag);
  element.append(...present(children));
  for (const [name, value] of Object.entries(props)) {
    if (value === undefined || value === null) continue;
    if (name.includes("-") || ["class", "list", "role"].includes(name)) {
      element.setAttribute(name, value);
    } else {
      element[name] = value;
    }
  }
  return element;
}

const present = (children) => children.flat(Infinity).filter((each) => each || each === 0);

// A button that is replaced while it is held down would lose its click, so that waits.
let held = null;
const postponed = new Map();
addEventListener("pointerdown", (event) => (held = event.target.closest("button, .check")), true);
for (const type of ["pointerup", "pointercancel", "contextmenu"]) {
  addEventListener(
    type,
    () => {
      held = null;
      // After the click that follows.
      setTimeout(() => [...postponed].forEach(([parent, children]) => fill(parent, children)));
    },
    true,
  );
}

/** Replace an element's content. The focus stays on the control with the same data-key. */
export function fill(parent, ...children) {
  postponed.delete(parent);
  if (held && parent.contains(held)) return void postponed.set(parent, children);
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(...present(children));
  if (key) parent.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

export const button = (text, onclick, props = {}) =>
  h("button", { type: "button", onclick, "data-key": `${text}`, ...props }, text);

export const field = (label, control, title) =>
  h("label", { class: "field", title }, h("span", {}, label), control);

/** `options` are [value, text] pairs, whose values may be of any type. */
export function select(options, current, onPick, props = {}) {
  const element = h(
    "select",
    { onchange: () => onPick(options[element.selectedIndex][0]), ...props },
    options.map(([value, text]) => h("option", { selected: value === current }, text)),
  );
  return element;
}

/** A row of buttons of which one is pressed. */
export const choice = (label, options, current, onPick) =>
  h(
    "div",
    { class: "joined", role: "group", "aria-label": label },
    options.map(([value, text]) =>
      button(text, () => value !== current && onPick(value), { "aria-pressed": value === current }),
    ),
  );

export const facts = (rows, extraClass = "") =>
  h(
    "dl",
    { class: `facts ${extraClass}` },
    rows.filter(Boolean).map(([term, value]) => [h("dt", {}, term), h("dd", {}, value)]),
  );

export const sentenceCase = (word) =>
  word.charAt(0).toUpperCase() + word.slice(1).replaceAll("_", " ");
export const labelled = (values) => values.map((value) => [value, sentenceCase(value)]);
export const isTyping = (event) =>
  event.target.matches?.("input:not([type=checkbox]), textarea, select") ?? false;

let toastTimer;

/** News, which fades. */
export function tell(message) {
  showToast("toast", message);
  toastTimer = setTimeout(dismiss, 3500);
}

/** An error, which stays until it is closed or something else happens. */
export function complain(error) {
  const close = button("×", dismiss, { class: "quiet", "aria-label": "Close" });
  showToast("toast problem", error.message ?? error, close);
}

export function dismiss() {
  clearTimeout(toastTimer);
  byId("toast").hidden = true;
}

function showToast(className, message, extra) {
  clearTimeout(toastTimer);
  Object.assign(byId("toast"), { className, hidden: false });
  fill(byId("toast"), h("span", {}, message), extra);
}

/** Take files from a hidden file input, and from a drop anywhere on the page. */
export function acceptFiles(opener, input, onFile, onOtherDrop = () => {}) {
  const highlight = (on) => byId("stage").classList.toggle("dropping", on);
  opener.onclick = () => input.click();
  input.onchange = () => {
    if (input.files[0]) onFile(input.files[0]);
    input.value = "";
  };
  addEventListener("dragover", (event) => {
    event.preventDefault();
    highlight(true);
  });
  addEventListener("dragleave", () => highlight(false));
  addEventListener("drop", (event) => {
    event.preventDefault();
    highlight(false);
    const [file] = event.dataTransfer.files;
    if (file) onFile(file);
    else onOtherDrop(event.dataTransfer);
  });
}
