// Fields that make an edit when they are entered or left. Escape drops what was typed.
import { h, select } from "../shared/dom.js";
import { drafts, revert } from "../shared/patching.js";
import { state, update } from "./state.js";

/** A key that ties a field, and what is typed in it, to the part of the map that is selected. */
export const keyOf = (name) => JSON.stringify([state.map.id, state.plane, state.selection, name]);

/**
 * `onEnter` gets the text and the field's key. With `isUnsaved`, Enter and Escape treat `value`
 * as if it had just been typed. Other options are the input's properties.
 */
export function textEntry(name, value, onEnter, options) {
  const { onType, onDrop, isUnsaved, ...props } = options;
  const key = keyOf(name);
  const clearRefusal = () => state.refusal?.field === key && update({ refusal: null });
  const drop = () => {
    onDrop?.();
    clearRefusal();
  };
  return h("input", {
    value,
    autocomplete: "off",
    "data-key": key,
    "aria-invalid": state.refusal?.field === key,
    oninput: ({ target }) => {
      onType?.(target.value);
      clearRefusal();
    },
    ...entering((target) => onEnter(target.value, key), drop, isUnsaved),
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

function entering(send, onDrop = () => {}, isUnsaved = false) {
  const onkeydown = (event) => {
    const { target } = event;
    if (event.isComposing || !(isUnsaved || drafts.has(target))) return;
    if (event.key === "Enter") {
      drafts.delete(target);
      send(target);
    } else if (event.key === "Escape") {
      onDrop();
      revert(target);
    } else {
      return;
    }
    event.preventDefault();
  };
  return { onkeydown, onblur: ({ target }) => drafts.delete(target) && send(target) };
}

/** Why the last edit from one of these fields was not made. */
export function refusalAt(...names) {
  const isHere = names.some((name) => keyOf(name) === state.refusal?.field);
  return isHere && h("p", { class: "problem", role: "alert" }, state.refusal.message);
}
