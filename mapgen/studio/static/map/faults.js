// The faults of someone else's map, and the two ways to mend them.
import { button, byId, filePicker, h } from "../shared/dom.js";
import { refreshMap, rework } from "./actions.js";
import { closeDialog, showDialog } from "./import-dialog.js";
import { addFiles } from "./opening.js";
import { state } from "./state.js";
import { counted } from "./wording.js";

const REPAIRING =
  "Repair mends what has one sensible cure, and leaves what the author may have meant.";
const FAULTS_OF_A_KIND = 4;

/** Over the map, and in Save and export. */
export function faultNotice() {
  const count = state.map?.findings?.faults.length;
  if (!count) return null;
  return h(
    "div",
    { class: "notice spread", "data-key": "faults" },
    h("span", { class: "badge bad" }, `This map has ${counted(count, "fault")}`),
    button("Show them…", showFaults, { class: "quiet" }),
  );
}

export async function showFaults() {
  byId("export-dialog").close();
  await refreshMap();
  const { faults, notes } = state.map.findings;
  const list = (lines) =>
    h(
      "ul",
      { class: "findings" },
      lines.map((line) => h("li", {}, line)),
    );
  const kinds = [...Map.groupBy(faults, ({ code }) => code)].map(([code, found]) =>
    h(
      "details",
      { open: found.length <= FAULTS_OF_A_KIND, "data-key": code },
      h("summary", {}, `${state.choices.faults[code]} (${found.length})`),
      list(found.map(({ message }) => message)),
    ),
  );
  const repair = () => {
    closeDialog();
    rework("repair");
  };
  const add = (files) => {
    closeDialog();
    addFiles(files);
  };
  const verdict = faults.length
    ? `${counted(faults.length, "fault")}. ${REPAIRING}`
    : "None was found.";
  showDialog(
    "Faults",
    [
      h("p", { class: "hint" }, verdict),
      kinds,
      notes.length > 0 && [h("h3", {}, "Notes"), list(notes)],
    ],
    [
      faults.length > 0 && button("Repair", repair, { class: "primary" }),
      !state.map.origin.repainted &&
        filePicker("Add a missing picture or plane…", add, { id: "missing-files", multiple: true }),
    ],
  );
}
