// What can be done to someone else's map: seating a lobby, checking, repairing and repainting.
import { button, checkbox, h, onAnyChange } from "../shared/dom.js";
import { rework } from "./actions.js";
import { showFaults } from "./faults.js";
import { closeDialog, showDialog } from "./import-dialog.js";
import { mistakeList, mistakesIn } from "./mistakes.js";
import { lobby } from "./roll-form.js";
import { state } from "./state.js";

const SEATING = "This replaces the starts and throne sites with the fairest that the map allows.";
const seating = { balance: false, ignore_nostart: false };

export function importedTools({ origin }) {
  const tool = (text, onclick, title) => button(text, onclick, { title, disabled: state.isBusy });
  return h(
    "div",
    { class: "row halves" },
    tool("Seat a lobby…", () => askForPlayers(), SEATING),
    tool("Check and repair…", showFaults, "List the map's faults"),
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
