// Building the page. Strings always become text nodes, so nobody's text is ever read as markup.
import { drafts, fill, h } from "./patching.js";

export { fill, h };

/** @type {<Id extends keyof ElementsById>(id: Id) => ElementsById[Id]} */
export const byId = (id) => /** @type {any} */ (document.getElementById(id));

/** Move the focus to the first control within `parent` that matches. */
export const focusFirst = (parent, selector) => parent.querySelector(selector)?.focus();

/** Lists and boxes write their value on "change", which comes after "input". */
export function onAnyChange(parent, react) {
  const isChosen = (control) => control.matches("select, [type=checkbox], [type=file]");
  parent.oninput = ({ target }) => isChosen(target) || react();
  parent.onchange = ({ target }) => isChosen(target) && react();
}

export const button = (text, onclick, props = {}) =>
  h("button", { type: "button", onclick, "data-key": `${text}`, ...props }, text);

/** A click handler that ignores the second click of a double click. */
export const once = (action) => (event) => {
  if (event.detail < 2) action();
};

export const field = (label, control, title) =>
  h("label", { class: "field", title }, h("span", {}, label), control);

/** Like a field, for several controls. */
export const row = (label, controls) =>
  h("div", { class: "field" }, h("span", {}, label), controls);

/** `options` are [value, text] pairs, whose values may be of any type. */
export const select = (options, current, onPick, props = {}) =>
  h(
    "select",
    {
      selectedIndex: Math.max(
        options.findIndex(([value]) => value === current),
        0,
      ),
      onchange: ({ target }) => {
        drafts.delete(target); // the choice is made, so the list may be given another
        onPick(options[target.selectedIndex][0]);
      },
      ...props,
    },
    options.map(([, text]) => h("option", {}, text)),
  );

export const checkbox = (label, checked, onToggle, title) =>
  h(
    "label",
    { class: "check", title },
    h("input", { type: "checkbox", checked, onchange: ({ target }) => onToggle(target.checked) }),
    label,
  );

/** A button that asks for files, and the hidden input that it works through. */
export function filePicker(text, onFiles, inputProps, buttonProps) {
  const onchange = ({ target }) => {
    const files = [...target.files];
    target.value = "";
    if (files.length) onFiles(files);
  };
  return [
    button(text, ({ currentTarget }) => currentTarget.nextSibling.click(), buttonProps),
    h("input", { type: "file", hidden: true, onchange, ...inputProps }),
  ];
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

/** News, which fades once there has been time to read it. With a button, it stays. */
export function tell(message, offer) {
  showToast("toast", message, offer);
  if (!offer) toastTimer = setTimeout(dismiss, 2500 + 50 * message.length);
}

/** An error, which stays until it is closed or something else happens. */
export function showError(error) {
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
export function acceptFiles(opener, input, onFile, onOtherDrop = (_dropped) => {}) {
  const highlight = (on) => byId("stage").classList.toggle("dropping", on);
  opener.onclick = () => input.click();
  input.onchange = () => {
    if (input.files[0]) onFile(...input.files);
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
    const { files } = event.dataTransfer;
    if (files.length) onFile(...files);
    else onOtherDrop(event.dataTransfer);
  });
}
