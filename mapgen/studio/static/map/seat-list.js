// A row for each player: nation, realm and team.
import { h, select } from "../shared/dom.js";
import { seatsIn, setSeat } from "./form-values.js";
import { mistakeAt } from "./mistakes.js";
import { state } from "./state.js";

export function seatList(form, game = form.values.game, id = "nations") {
  const names = [state.choices, ...form.mods].flatMap((each) => each.nations[game] ?? []);
  const nations = [...new Set(names)].map((value) => h("option", { value }));
  const heads = ["", "Nation", "Realm", "Team"].map((text) => h("span", {}, text));
  return [
    h("datalist", { id }, nations),
    h("div", { class: "seat hint", "aria-hidden": true }, heads),
    seatsIn(form).map((seat, index) => [
      seatRow(form, seat, index, id),
      seat.player && h("p", { class: "hint person" }, seat.player),
      mistakeAt(`players.${index + 1}`),
    ]),
  ];
}

function seatRow(form, seat, index, list) {
  const set = (key, value) => setSeat(form, index, key, value);
  const named = (what) => ({ "aria-label": `${what} of player ${index + 1}` });
  const realms = [["", "auto"], ...state.choices.realms.map((realm) => [realm, realm])];
  return h(
    "div",
    { class: "seat" },
    h("span", { class: "hint" }, index + 1),
    h("input", {
      list,
      placeholder: "any",
      value: seat.nation,
      oninput: ({ target }) => set("nation", target.value.trim()),
      ...named("Nation"),
    }),
    select(realms, seat.realm ?? "", (realm) => set("realm", realm), named("Realm")),
    h("input", {
      placeholder: "–",
      value: seat.team,
      oninput: ({ target }) => set("team", target.value.trim()),
      ...named("Team"),
    }),
  );
}
