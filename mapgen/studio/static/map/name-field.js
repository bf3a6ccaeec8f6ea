// The field for a map's or a province's name. What is typed stays until it is saved or dropped.
import { field, h } from "../shared/dom.js";
import { keyOf, refusalAt, textEntry } from "./edit-fields.js";
import { recall, remember, state, update } from "./state.js";

const NOT_SAVED = "This name is not saved. In the field, Enter saves it and Escape drops it.";

/** `rename` gets the text and the field's key, and tells whether the name was saved. */
export function nameField(edit, saved, rename) {
  const key = keyOf(edit);
  const unsaved = state.unsavedNames[key];
  const save = async (text) => {
    const isSaved = await rename(text, key);
    const isTypedOver = state.unsavedNames[key]?.text !== text;
    if (!isTypedOver) setUnsaved(key, isSaved ? null : { text, isInterrupted: true });
  };
  const input = textEntry(edit, unsaved?.text ?? saved, save, {
    onType: (text) => setUnsaved(key, { text, isInterrupted: false }),
    onDrop: () => setUnsaved(key, null),
    isUnsaved: Boolean(unsaved?.isInterrupted),
  });
  return [
    field("Name", input),
    refusalAt(edit),
    unsaved?.isInterrupted && h("p", { class: "warning", "data-key": "unsaved" }, NOT_SAVED),
  ];
}

function setUnsaved(key, name) {
  const { [key]: _old, ...others } = state.unsavedNames;
  update({ unsavedNames: name ? { ...others, [key]: name } : others });
  remember("names", state.unsavedNames);
}

/** After a reload: bring the names back, and select the part whose name was typed last. */
export function restoreUnsavedNames() {
  const unsavedNames = {};
  for (const [key, { text }] of Object.entries(recall("names") ?? {})) {
    const [mapId, plane, selection] = JSON.parse(key);
    if (!state.maps.some(({ id }) => id === mapId)) continue;
    unsavedNames[key] = { text, isInterrupted: true };
    if (mapId === state.map?.id && state.map.planes[plane]) update({ plane, selection });
  }
  update({ unsavedNames });
}
