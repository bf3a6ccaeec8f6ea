// Text fields that make an edit, and keep what is half typed when an earlier edit's answer arrives.
import { fill, h } from "../shared/dom.js";

let isFilling = false;

/** `onEnter` gets the text when it is entered or left, if it differs from `value`. */
export function textInput(key, value, onEnter, props) {
  const input = h("input", {
    value,
    autocomplete: "off",
    "data-key": key,
    "data-entered": value,
    ...props,
  });
  const enter = () => {
    if (isFilling || input.value === input.dataset.entered) return;
    input.dataset.entered = input.value;
    onEnter(input.value);
  };
  input.addEventListener("keydown", ({ key, isComposing }) => {
    if (key === "Enter" && !isComposing) enter();
  });
  return Object.assign(input, { onchange: enter, onblur: enter });
}

/** Like `fill`. `subject` names what the fields are about; typing is kept only while it stays. */
export function fillKeepingText(parent, subject, content) {
  const before = document.activeElement;
  isFilling = true;
  fill(parent, content);
  isFilling = false;
  const after = document.activeElement;
  const isSame =
    parent.dataset.subject === subject && after.dataset.entered === before.dataset.entered;
  parent.dataset.subject = subject;
  if (!isSame || after === before || !("entered" in after.dataset)) return;
  after.value = before.value;
  if (after.type === "text") after.setSelectionRange(before.selectionStart, before.selectionEnd);
}
