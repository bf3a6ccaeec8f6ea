// The controls that edit whatever is selected: a province, a border, or else the map.
import { button, byId, facts, field, fill, h, labelled } from "../shared/dom.js";
import { edit } from "./actions.js";
import { convert } from "./converting.js";
import { listEntry } from "./edit-fields.js";
import { importedTools } from "./imported-tools.js";
import { nameField } from "./name-field.js";
import { borderPanel, provincePanel, terrainPalette } from "./part-panels.js";
import { atlasFields, placePanel } from "./place-panels.js";
import { changeLobby } from "./reseating.js";
import { reuseSettings } from "./roll-form.js";
import {
  hasPlaces,
  selectedConnection,
  selectedPlace,
  selectedProvince,
  state,
  update,
  watch,
} from "./state.js";

/** @type {[keys: string[], effect: string][]} */
const KEYS = [
  [["R"], "Roll a map"],
  [["M"], "Go to the map"],
  [["←", "↑", "↓", "→"], "Select a province; with Shift, pan"],
  [["Enter"], "Edit the selection"],
  [["+", "−", "0"], "Zoom in, zoom out, fit"],
  [["Ctrl", "Z"], "Undo; with Shift, redo"],
];

export function startInspector() {
  watch(
    [
      "map",
      "plane",
      "selection",
      "refusal",
      "unsavedNames",
      "brush",
      "areMarksOpen",
      "isBusy",
      "atlas",
    ],
    () => fill(byId("inspector"), panel()),
  );
}

function panel() {
  const [province, connection] = [selectedProvince(), selectedConnection()];
  const stack = (key, content) => h("div", { class: "stack", "data-key": key }, content);
  if (province) return stack("province", provincePanel(province));
  if (connection) return stack("border", borderPanel(connection));
  if (selectedPlace()) return stack("place", placePanel(selectedPlace()));
  return stack("map", [state.map && [mapFields(state.map), atlasFields(), brush()], keys()]);
}

function mapFields(map) {
  const ownTheme = typeof map.theme === "object" ? [[map.theme, "Its own"]] : [];
  const themes = [...ownTheme, ...labelled(state.choices.themes)];
  const reuse = button("Reuse its settings", () => reuseSettings(map), {
    class: "quiet",
    title: "Copy this map's settings and seed into the form",
  });
  const rename = (name, key) => edit({ edit: "title", name }, key);
  const setTheme = (theme) => edit({ edit: "theme", theme });
  const game = map.origin?.game ?? map.game;
  const games = [...(game === "dom4" ? [4] : []), 6, 5].map((n) => [`dom${n}`, `Dominions ${n}`]);
  return [
    h("div", { class: "spread" }, h("h2", {}, "This map"), !map.origin && reuse),
    nameField("title", map.settings.name, rename),
    map.origin?.repainted !== false &&
      field("Theme", listEntry("Theme", themes, map.theme, setTheme)),
    map.game !== "none" && field("Game", listEntry("Game", games, game, convert)),
    map.players > 0 &&
      button("Change the lobby…", changeLobby, {
        title: "For a player who joins, leaves or changes nation",
        disabled: state.isBusy,
      }),
    map.origin && importedTools(map),
  ];
}

function brush() {
  const pick = (terrain) => update({ brush: terrain === state.brush ? null : terrain });
  const advice = state.brush
    ? "Drag over the map to paint, or with Shift to pan. Escape puts the brush down."
    : `Pick ${hasPlaces() ? "a country or " : ""}a terrain to paint many provinces. Or click ${hasPlaces() ? "a name, " : ""}a province or a border to edit it.`;
  return [
    h("h3", {}, "Brush"),
    terrainPalette("Brush", state.brush, pick),
    h("p", { class: "hint", "data-key": "advice" }, advice),
  ];
}

function keys() {
  const rows = KEYS.map(([names, does]) => [names.map((name) => [h("kbd", {}, name), " "]), does]);
  return [h("h3", {}, "Keys"), facts(rows, "keys")];
}
