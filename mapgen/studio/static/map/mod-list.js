// The mods whose nations the form can seat. The server keeps their files.
import * as api from "../shared/api.js";
import { button, filePicker, h, showError } from "../shared/dom.js";
import { counted } from "./wording.js";

/** The form may be another one by the time that a file has arrived. */
export function modPicker(currentForm, onChange, id) {
  const add = async (files) => {
    for (const file of files) {
      try {
        const mod = await api.upload("mods", file);
        const form = currentForm();
        form.mods = [...form.mods.filter(({ name }) => name !== mod.name), mod];
        onChange();
      } catch (error) {
        showError(error.status === 413 ? `${file.name}: ${error.message}` : error);
      }
    }
  };
  const title = "Make the nations of a mod's .dm file available";
  return filePicker("Add mods…", add, { id, accept: ".dm", multiple: true }, { title });
}

export const modList = (form, game, onChange) =>
  form.mods.map((mod) => {
    const nations = mod.nations[game] ?? [];
    const remove = () => {
      form.mods = form.mods.filter((each) => each !== mod);
      onChange();
    };
    const count = h("span", { class: "hint" }, counted(nations.length, "nation"));
    return h(
      "div",
      { class: "spread upload", title: nations.join(", "), "data-key": mod.name },
      h("span", {}, mod.name, " ", count),
      button("×", remove, { class: "quiet", "aria-label": `Remove ${mod.name}` }),
    );
  });
