// The inspector's panels for a province and for a border.
import {
  button,
  byId,
  checkbox,
  choice,
  focusFirst,
  h,
  labelled,
  once,
  row,
  sentenceCase,
} from "../shared/dom.js";
import { editPlane } from "./actions.js";
import { heading, listEntry, pointEntry, refusalAt } from "./edit-fields.js";
import { goTo, showMeanwhile } from "./map-view.js";
import { playerName } from "./marks.js";
import { marksPanel } from "./marks-panel.js";
import { nameField } from "./name-field.js";
import { centreOf, connectionsOf, otherEnd } from "./picking.js";
import { placesIn } from "./place-panels.js";
import { currentPlane, provinceName, state, update } from "./state.js";
import { borderKind, borderTitle, swatch } from "./wording.js";

export function provincePanel(province) {
  const change = (edit, values, key) => editPlane({ edit, province: province.id, ...values }, key);
  const connections = connectionsOf(currentPlane(), province);
  const isPinned = [province, ...connections].some((each) => each.pinned);
  const sizes = labelled(state.choices.sizes);
  const rename = (name, key) => change("name", { name }, key);
  const setTerrain = (terrain) => showMeanwhile(terrain, province, change("terrain", { terrain }));
  const moveCentre = (to, key) => change("centre", to, key);
  const setSize = (size) => change("size", { size });
  return [
    heading(`Province ${province.number}`, isPinned && (() => change("unpin"))),
    nameField("name", province.name, rename),
    terrainPalette("Terrain", province.terrain, setTerrain),
    row("Size", choice("Size", sizes, province.size, setSize)),
    placesIn(province),
    (state.map.game !== "none" || state.map.players > 0) &&
      row("Start", startAndThrone(province, change)),
    !state.map.origin && row("Centre", pointEntry("Centre", centreOf(province), moveCentre)),
    refusalAt("Centre x", "Centre y"),
    h(
      "div",
      { class: "borders", role: "group", "aria-label": "Borders" },
      connections.map((each) => borderButton(each, province)),
    ),
    namesakes(province),
    authorsCommands(province),
    authorsPicture(),
    province.terrain !== "wall" && marksPanel(province, change),
  ];
}

export function terrainPalette(label, current, onPick) {
  const buttons = currentPlane().terrains.map((terrain) =>
    button([swatch(state.map.colours[terrain]), sentenceCase(terrain)], () => onPick(terrain), {
      "aria-pressed": terrain === current,
      "data-key": terrain,
    }),
  );
  return h("div", { class: "terrains", role: "group", "aria-label": label }, buttons);
}

const authorsPicture = () =>
  currentPlane().authored &&
  h(
    "p",
    { class: "hint", "data-key": "authored" },
    "Players see the author's picture, which shows no edit, unless you repaint the map.",
  );

const authorsCommands = ({ authors_commands: lines }) =>
  lines.length > 0 && [
    h("h3", { "data-key": "authors" }, "The author's commands"),
    h("p", { class: "commands", "data-key": "commands" }, lines.join("\n")),
  ];

function namesakes(province) {
  const isNamesake = (other) =>
    other !== province && other.name && other.name.toLowerCase() === province.name.toLowerCase();
  const others = state.map.planes.flatMap((plane) => plane.provinces.filter(isNamesake));
  const numbers = others.map((other) => other.number).join(", ");
  const text = `This is also the name of province ${numbers}.`;
  return others.length > 0 && h("p", { class: "warning", "data-key": "namesakes" }, text);
}

function startAndThrone(province, change) {
  const players = state.map.starts.map((_, index) => [index, playerName(index)]);
  // A start can be moved or swapped, never removed.
  const options = province.start === null ? [[null, "Nobody"], ...players] : players;
  return h(
    "span",
    { class: "row" },
    listEntry("Start", options, province.start, (player) => change("start", { player })),
    checkbox("Throne", province.throne, (throne) => change("throne", { throne })),
  );
}

function borderButton(connection, province) {
  const name = provinceName(otherEnd(currentPlane(), connection, province));
  const content = [h("span", {}, name), h("span", { class: "hint" }, borderKind(connection))];
  const open = () => {
    update({ selection: { between: connection.between } });
    focusFirst(byId("inspector"), "button:enabled:not(.quiet)");
  };
  return button(content, open, {
    "data-key": `${connection.between}`,
    title: `The border with ${name}`,
  });
}

export function borderPanel(connection) {
  const { between, kind, land, diagonal, pinned } = connection;
  const change = (edit, values) => editPlane({ edit, between, ...values });
  const kinds = labelled(state.choices.borders);
  const wet = `${sentenceCase(borderKind(connection))}. Rivers, ranges and roads need land on both sides.`;
  const flipping = diagonal
    ? "These two provinces part, and the two at the ends of their border meet."
    : "The layout keeps these two together. Only diagonals can be flipped.";
  const endButton = (id) =>
    button(h("span", {}, provinceName(currentPlane().provinces[id])), () => goTo(state.plane, id));
  return [
    heading(borderTitle(connection), pinned && (() => change("unpin_border"))),
    land ? choice("Border", kinds, kind, (kind) => change("border", { kind })) : h("p", {}, wet),
    // The second click of a double click would flip it back, or find it gone.
    button(
      "Flip this diagonal",
      once(() => change("flip")),
      {
        disabled: !diagonal,
      },
    ),
    h(
      "p",
      { class: "hint" },
      state.map.origin ? "The links of someone else's map stay." : flipping,
    ),
    authorsPicture(),
    h("h3", {}, "Between"),
    h("div", { class: "borders" }, between.map(endButton)),
  ];
}
