// Fields that make an edit when they are entered or left. Escape drops what was typed.
import { button, h, select } from "../shared/dom.js";
import { drafts, revert } from "../shared/patching.js";
import { refuse } from "./actions.js";
import { currentPlane, state, update } from "./state.js";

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

/** Two fields for a point of the plane. `onEnter` gets {x} or {y}, and the field's key. */
export function pointEntry(name, point, onEnter) {
  const entries = ["x", "y"].map((axis, index) => {
    const most = currentPlane().size[index] - 1;
    // The server wraps a point round the map, which suits a drag but would hide a typing mistake.
    const enter = (text, key) =>
      /^\s*\d+\s*$/.test(text) && Number(text) <= most
        ? onEnter({ [axis]: Number(text) }, key)
        : queueMicrotask(() => refuse(`Give ${axis} as a whole number from 0 to ${most}.`, key));
    const props = { inputMode: "numeric", "aria-label": `${name} ${axis}` };
    return textEntry(`${name} ${axis}`, Math.round(point[index]), enter, props);
  });
  return h("span", { class: "row", title: "Or drag it on the map" }, entries);
}

export function heading(title, onUnpin = null) {
  const unpin = button("Unpin", onUnpin || null, {
    class: "quiet",
    hidden: !onUnpin,
    title: "Let rebalancing change this again",
  });
  const close = button("×", () => update({ selection: null }), {
    class: "quiet",
    "aria-label": "Deselect",
  });
  const tools = h("span", { class: "row" }, unpin, close);
  return h("div", { class: "spread" }, h("h2", { title }, title), tools);
}
