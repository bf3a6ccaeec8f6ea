// A row for each player: nation, realm and team.
import { h, select } from "../shared/dom.js";
import { playersIn, setPlayer } from "./form-values.js";
import { mistakeAt } from "./mistakes.js";
import { state } from "./state.js";

export function playerList(form, game = form.values.game, id = "nations") {
  const names = [state.choices, ...form.mods].flatMap((each) => each.nations[game] ?? []);
  const nations = [...new Set(names)].map((value) => h("option", { value }));
  const heads = ["", "Nation", "Realm", "Team"].map((text) => h("span", {}, text));
  return [
    h("datalist", { id }, nations),
    h("div", { class: "player hint", "aria-hidden": true }, heads),
    playersIn(form).map((player, index) => [
      playerRow(form, player, index, id),
      player.player && h("p", { class: "hint person" }, player.player),
      mistakeAt(`players.${index + 1}`),
    ]),
  ];
}

function playerRow(form, player, index, list) {
  const set = (key, value) => setPlayer(form, index, key, value);
  const named = (what) => ({ "aria-label": `${what} of player ${index + 1}` });
  const realms = [["", "auto"], ...state.choices.realms.map((realm) => [realm, realm])];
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
      placeholder: "–",
      value: player.team,
      oninput: ({ target }) => set("team", target.value.trim()),
      ...named("Team"),
    }),
  );
}
