// A row for each player: nation, realm, team and name.
import { button, h, once, select } from "../shared/dom.js";
import { playersIn, removePlayer, setPlayer } from "./form-values.js";
import { mistakeAt } from "./mistakes.js";
import { state } from "./state.js";

export function playerList(form, game, id, onChange) {
  const names = [state.choices, ...form.mods].flatMap((each) => each.nations[game] ?? []);
  const nations = [...new Set(names)].map((value) => h("option", { value }));
  const heads = ["", "Nation and player", "Realm, team"].map((text) => h("span", {}, text));
  return [
    h("datalist", { id }, nations),
    h("div", { class: "player hint", "aria-hidden": true }, heads),
    playersIn(form).map((player, index) => [
      playerRow(form, player, index, id, onChange),
      mistakeAt(`players.${index + 1}`),
    ]),
  ];
}

function playerRow(form, player, index, list, onChange) {
  const set = (key, value) => setPlayer(form, index, key, value);
  const named = (what) => ({ "aria-label": `${what} of player ${index + 1}` });
  const realms = [["", "auto"], ...state.choices.realms.map((realm) => [realm, realm])];
  const remove = () => {
    removePlayer(form, index);
    onChange();
  };
  return h(
    "div",
    { class: "player" },
    h("span", { class: "hint" }, index + 1),
    h("input", {
      list,
      placeholder: "any",
      value: player.nation,
      oninput: ({ target }) => set("nation", target.value.trim()),
      ...named("Nation"),
    }),
    select(realms, player.realm ?? "", (realm) => set("realm", realm), named("Realm")),
    h("input", {
      class: "person",
      placeholder: "played by",
      value: player.player,
      oninput: ({ target }) => set("player", target.value.trim()),
      ...named("Name"),
    }),
    h("input", {
      placeholder: "no team",
      value: player.team,
      oninput: ({ target }) => set("team", target.value.trim()),
      ...named("Team"),
    }),
    button("×", once(remove), { class: "quiet", "aria-label": `Remove player ${index + 1}` }),
  );
}
