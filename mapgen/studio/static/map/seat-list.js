// A row for each player: nation, realm and team.
import { h, select } from "../shared/dom.js";
import { state } from "./state.js";

/** A preset's `players`, a count or a list in any of its spellings, as a list of objects. */
export function seatsOf(players) {
  if (!Array.isArray(players)) return Array.from({ length: players }, () => ({}));
  return players.map((seat) => (typeof seat === "object" ? seat : { nation: seat }));
}

/** The shortest way to say the same in a preset. */
export const playersOf = (seats) =>
  seats.some((seat) => Object.keys(seat).length) ? seats : seats.length;

export function seatList(seats, game) {
  const nations = state.choices.nations[game].map((value) => h("option", { value }));
  const heads = ["", "Nation", "Realm", "Team"].map((text) => h("span", {}, text));
  return [
    h("datalist", { id: "nations" }, nations),
    h("div", { class: "seat hint", "aria-hidden": true }, heads),
    seats.map(seatRow),
  ];
}

function seatRow(seat, index) {
  const set = (key, value) => (value === "" ? delete seat[key] : (seat[key] = value));
  const named = (what) => ({ "aria-label": `${what} of player ${index + 1}` });
  const realms = [["", "auto"], ...state.choices.realms.map((realm) => [realm, realm])];
  return h(
    "div",
    { class: "seat" },
    h("span", { class: "hint" }, index + 1),
    h("input", {
      list: "nations",
      placeholder: "any",
      value: seat.nation,
      oninput: (event) => set("nation", event.target.value.trim()),
      ...named("Nation"),
    }),
    select(realms, seat.realm ?? "", (realm) => set("realm", realm), named("Realm")),
    h("input", {
      inputMode: "numeric",
      placeholder: "–",
      value: seat.team,
      oninput: ({ target }) => set("team", target.value.trim()),
      ...named("Team"),
    }),
  );
}
