// What can be done to someone else's map: seating a lobby, checking, repairing and repainting.
import * as api from "../shared/api.js";
import { button, checkbox, h, onAnyChange, showError } from "../shared/dom.js";
import { refreshMap, rework } from "./actions.js";
import { closeDialog, isDialogOpen, showDialog } from "./import-dialog.js";
import { mistakeList, mistakesIn } from "./mistakes.js";
import { lobby } from "./roll-form.js";
import { mapAddress, state } from "./state.js";
import { counted } from "./wording.js";

const SEATING = "This replaces the starts and throne sites with the fairest that the map allows.";
const REPAIRING =
  "Repair mends what has one sensible cure, and leaves what the author may have meant.";
const FAULTS_OF_A_KIND = 4;

const seating = { balance: false, ignore_nostart: false };

export function importedTools({ origin }) {
  const tool = (text, onclick, title) => button(text, onclick, { title, disabled: state.isBusy });
  return h(
    "div",
    { class: "row halves" },
    tool("Seat a lobby…", () => askForPlayers(), SEATING),
    tool("Check and repair…", check, "List the map's faults"),
    !origin.repainted && tool("Repaint", () => rework("repaint"), "Paint it anew in a theme"),
  );
}

function askForPlayers(error = null) {
  const changed = () => {
    lobby.changed();
    askForPlayers();
  };
  const option = (label, key) => checkbox(label, seating[key], (on) => (seating[key] = on));
  const content = [
    h("p", { class: "hint" }, SEATING),
    lobby.fields(state.map.game, changed),
    option("Even out the economy by sizes and populations", "balance"),
    option("Also seat players where the author allows no start", "ignore_nostart"),
  ];
  const actions = button("Seat the lobby", seat, { class: "primary" });
  const body = showDialog(
    "Seat a lobby",
    content,
    actions,
    error && mistakeList(mistakesIn(error)),
  );
  onAnyChange(body, changed);
}

function seat() {
  try {
    const request = { ...lobby.request(), ...seating };
    closeDialog();
    rework("seat", request, askForPlayers);
  } catch (error) {
    askForPlayers(error);
  }
}

async function check() {
  await refreshMap();
  const body = showDialog("Faults", h("p", { class: "hint" }, "Checking…"));
  const isWanted = () => body.isConnected && isDialogOpen();
  try {
    const findings = await api.get(`${mapAddress()}/faults`);
    if (isWanted()) showFindings(findings);
  } catch (error) {
    if (isWanted()) closeDialog();
    showError(error);
  }
}

function showFindings({ faults, notes }) {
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
    faults.length > 0 && button("Repair", repair, { class: "primary" }),
  );
}
