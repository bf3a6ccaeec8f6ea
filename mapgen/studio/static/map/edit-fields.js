// Fields that make an edit when they are entered or left. Escape drops what was typed.
import { h, select } from "../shared/dom.js";
import { drafts, revert } from "../shared/patching.js";
import { state, update } from "./state.js";

/** A key that ties a field, and what is typed in it, to the part of the map that is selected. */
export const keyOf = (name) => JSON.stringify([state.map.id, state.plane, state.selection, name]);

/** `onEnter` gets the text and the field's key. */
export function textEntry(name, value, onEnter, props) {
  const key = keyOf(name);
  return h("input", {
    value,
    autocomplete: "off",
    "data-key": key,
    "aria-invalid": state.refusal?.field === key,
    oninput: () => state.refusal?.field === key && update({ refusal: null }),
    ...entering((target) => onEnter(target.value, key)),
    ...props,
  });
}

/** A list on which the arrow keys only move, since a closed one reports each step as a choice. */
export function listEntry(name, options, current, onPick) {
  const handlers = entering(({ selectedIndex }) => {
    const [picked] = options[selectedIndex];
    if (picked !== current) onPick(picked);
  });
  return select(options, current, null, {
    "aria-label": name,
    "data-key": keyOf(name),
    ...handlers,
    onchange: (event) => isKeyDown || handlers.onblur(event),
  });
}

let isKeyDown = false;
for (const type of ["keydown", "keypress"]) {
  const note = () => {
    isKeyDown = true;
    setTimeout(() => (isKeyDown = false));
  };
  addEventListener(type, note, true);
}

function entering(send) {
  const enter = ({ target }) => drafts.delete(target) && send(target);
  const onkeydown = (event) => {
    if (event.isComposing || !drafts.has(event.target)) return;
    if (event.key === "Enter") enter(event);
    else if (event.key === "Escape") revert(event.target);
    else return;
    event.preventDefault();
  };
  return { onkeydown, onblur: enter };
}

/** Why the last edit from one of these fields was not made. */
export function refusalAt(...names) {
  const isHere = names.some((name) => keyOf(name) === state.refusal?.field);
  return isHere && h("p", { class: "problem", role: "alert" }, state.refusal.message);
}
