// The fields of a lobby: the roll form's, or one that a finished map is to get.
import * as api from "../shared/api.js";
import { button, h } from "../shared/dom.js";
import { setCount, setPlayers, uploadOf } from "./form-values.js";
import { askForLobby } from "./lobby-dialog.js";
import { modList, modPicker } from "./mod-list.js";
import { playerList } from "./player-list.js";
import { state } from "./state.js";

export const countInput = (lobby) =>
  h("input", {
    type: "number",
    min: 0,
    max: state.choices.players[1],
    value: lobby.count,
    oninput: ({ target }) => setCount(lobby, target.value),
  });

/**
 * `current` gives the lobby, which may be another one by the time that a request is answered.
 * `read` turns a pasted text and the mods into players, and `prefix` keeps the ids apart.
 */
export function lobbyFields(current, game, onChange, { prefix = "", read = readerFor(game) } = {}) {
  const usePasted = async (text) => {
    setPlayers(current(), await read(text, current().mods.map(uploadOf)));
    onChange();
  };
  const paste = button("Paste a lobby…", () => askForLobby(usePasted));
  const mods = modPicker(current, onChange, `${prefix}mod-files`);
  return [
    h("div", { class: "row halves" }, paste, mods),
    modList(current(), game, onChange),
    playerList(current(), game, `${prefix}nations`, onChange),
  ];
}

const readerFor = (game) => (lobby, mods) => api.post("lobbies", { lobby, game, mods });
