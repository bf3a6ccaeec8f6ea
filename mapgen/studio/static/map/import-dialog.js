// The one dialog for choosing a map among several, for faults, for seating and for converting.
import { button, byId, fill, h } from "../shared/dom.js";

export const closeDialog = () => byId("import-dialog").close();

/** Opens it, or changes what it shows. `actions` stay in view, with `problem` above them. */
export function showDialog(title, content, actions = [], problem = null) {
  const dialog = byId("import-dialog");
  fill(
    dialog,
    h(
      "div",
      { class: "stack", "data-key": title },
      h("h2", { id: "import-title" }, title),
      content,
      h(
        "footer",
        { class: "stack" },
        problem && h("div", { class: "problem", role: "alert", "data-key": "problem" }, problem),
        h("div", { class: "row" }, actions, button("Close", closeDialog)),
      ),
    ),
  );
  if (!dialog.open) dialog.showModal();
  return dialog.firstChild;
}
