// Changing the lobby of the map on show, which keeps as much of the map as fairness allows.
import * as api from "../shared/api.js";
import { button, field, h, onAnyChange } from "../shared/dom.js";
import { rework } from "./actions.js";
import { checkCount, lobbyRequestOf, setPlayers } from "./form-values.js";
import { closeDialog, showDialog } from "./import-dialog.js";
import { countInput, lobbyFields } from "./lobby-fields.js";
import { mistakeList, mistakesIn } from "./mistakes.js";
import { mapAddress, state } from "./state.js";

const ADVICE =
  "Make these rows the lobby as it now is. Players who stay keep their starts, and the map changes only as far as fairness needs.";

/** What was typed stays until the map, or the lobby that it has, is another. */
let lobby = { mods: [], origin: null };

export function changeLobby() {
  const origin = JSON.stringify([state.map.id, state.map.lobby]);
  if (origin !== lobby.origin) {
    lobby = { mods: lobby.mods, origin };
    setPlayers(lobby, structuredClone(state.map.lobby));
  }
  render();
}

function render(error = null) {
  const changed = () => render();
  const read = (text, mods) => api.post(`${mapAddress()}/lobbies`, { players: [text], mods });
  const content = [
    h("p", { class: "hint" }, ADVICE),
    field("Players", countInput(lobby)),
    lobbyFields(() => lobby, state.map.game, changed, { prefix: "new-", read }),
  ];
  const isUnfair = error?.problems?.some(({ option }) => option === "--allow-unfair");
  const actions = [
    button("Change the lobby", () => reseat(false), { class: "primary" }),
    isUnfair && button("Take the fairest that was found", () => reseat(true)),
  ];
  const problem = error && mistakeList(mistakesIn(error));
  onAnyChange(showDialog("Change the lobby", content, actions, problem), changed);
}

function reseat(allowsUnfair) {
  try {
    checkCount(lobby);
    closeDialog();
    rework("reseat", { ...lobbyRequestOf(lobby), allow_unfair: allowsUnfair }, render);
  } catch (error) {
    render(error);
  }
}
