// The controls that edit whatever is selected: a province, a border, or else the map.
import {
  button,
  byId,
  choice,
  facts,
  field,
  h,
  labelled,
  select,
  sentenceCase,
} from "../shared/dom.js";
import { edit, editPlane } from "./actions.js";
import { goTo } from "./map-view.js";
import { connectionsOf, otherEnd } from "./picking.js";
import { loadSettings } from "./roll-form.js";
import {
  currentPlane,
  provinceName,
  selectedConnection,
  selectedProvince,
  state,
  update,
  watch,
} from "./state.js";
import { fillKeepingText, textInput } from "./text-input.js";
import { borderKind, borderTitle, swatch } from "./wording.js";

export const startInspector = () => watch(["map", "plane", "selection"], render);

function render() {
  const [province, connection] = [selectedProvince(), selectedConnection()];
  const content = province
    ? provincePanel(province)
    : connection
      ? borderPanel(connection)
      : mapPanel();
  const subject = JSON.stringify([state.map?.id, state.plane, state.selection]);
  fillKeepingText(byId("inspector"), subject, h("div", { class: "stack" }, content));
}

/** After a refusal the controls must show the map again, not what was tried. */
async function attempt(editing) {
  const before = state.map;
  await editing;
  if (state.map === before) render();
}

const row = (label, ...controls) => h("div", { class: "field" }, h("span", {}, label), controls);

function heading(title, ...extras) {
  const close = button("×", () => update({ selection: null }), {
    class: "quiet",
    "aria-label": "Deselect",
  });
  return h(
    "div",
    { class: "spread" },
    h("h2", {}, title),
    h("span", { class: "row" }, extras, close),
  );
}

function provincePanel(province) {
  const plane = currentPlane();
  const change = (kind, values) =>
    attempt(editPlane({ edit: kind, province: province.id, ...values }));
  const connections = connectionsOf(plane, province);
  const terrainButton = (terrain) =>
    button(
      [swatch(state.map.colours[terrain]), sentenceCase(terrain)],
      () => change("terrain", { terrain }),
      {
        "aria-pressed": terrain === province.terrain,
        "data-key": terrain,
      },
    );
  const coordinate = (axis) =>
    textInput(
      axis,
      province[axis],
      (value) => change("centre", { x: province.x, y: province.y, [axis]: value }),
      {
        type: "number",
        "aria-label": `Centre ${axis}`,
      },
    );
  const throne = h("input", {
    type: "checkbox",
    checked: province.throne,
    "data-key": "throne",
    onchange: (event) => change("throne", { throne: event.target.checked }),
  });
  const isPinned = [province, ...connections].some((each) => each.pinned);
  const unpin = button("Unpin", () => change("unpin"), {
    class: "quiet",
    title: "Let rebalancing change this province and its borders",
  });
  return [
    heading(`Province ${province.number}`, isPinned && unpin),
    field(
      "Name",
      textInput("name", province.name, (name) => change("name", { name })),
    ),
    h(
      "div",
      { class: "terrains", role: "group", "aria-label": "Terrain" },
      plane.terrains.map(terrainButton),
    ),
    row(
      "Size",
      choice("Size", labelled(state.choices.sizes), province.size, (size) =>
        change("size", { size }),
      ),
    ),
    row(
      "Start",
      h(
        "span",
        { class: "row" },
        startPicker(province, (player) => change("start", { player })),
        h("label", { class: "check" }, throne, "Throne"),
      ),
    ),
    row(
      "Centre",
      h(
        "span",
        { class: "row", title: "Or drag the ring on the map" },
        coordinate("x"),
        coordinate("y"),
      ),
    ),
    h(
      "div",
      { class: "borders", role: "group", "aria-label": "Borders" },
      connections.map((each) => borderButton(each, province)),
    ),
  ];
}

function startPicker(province, onPick) {
  const players = state.map.seats.map((seat, index) => [index, seat.name]);
  // A start can be moved or swapped, never removed.
  const options = province.start === null ? [[null, "Nobody"], ...players] : players;
  return select(options, province.start, onPick, { "aria-label": "Start", "data-key": "start" });
}

function borderButton(connection, province) {
  const name = provinceName(otherEnd(currentPlane(), connection, province));
  const content = [h("span", {}, name), h("span", { class: "hint" }, borderKind(connection))];
  const open = () => {
    update({ selection: { between: connection.between } });
    byId("inspector").querySelector("button:enabled:not(.quiet)").focus();
  };
  return button(content, open, {
    "data-key": `${connection.between}`,
    title: `The border with ${name}`,
  });
}

function borderPanel(connection) {
  const { between, kind, land, diagonal } = connection;
  const setKind = (picked) => editPlane({ edit: "border", between, kind: picked });
  const ends = between.map((id) => currentPlane().provinces[id]);
  return [
    heading(borderTitle(connection)),
    land
      ? choice("Border", labelled(state.choices.borders), kind, setKind)
      : h(
          "p",
          {},
          `${sentenceCase(borderKind(connection))}. Rivers, ranges and roads need land on both sides.`,
        ),
    button("Flip this diagonal", () => flip(between), { disabled: !diagonal }),
    h(
      "p",
      { class: "hint" },
      diagonal
        ? "These two provinces part, and the two at the ends of their border meet."
        : "This connection is a side of the lattice. Only diagonals can be flipped.",
    ),
    h("h3", {}, "Between"),
    h(
      "div",
      { class: "borders" },
      ends.map((end) =>
        button(h("span", {}, provinceName(end)), () => goTo(state.plane, end), {
          "data-key": "name",
        }),
      ),
    ),
  ];
}

async function flip(between) {
  const before = new Set(currentPlane().connections.map((each) => `${each.between}`));
  const hadFocus = byId("inspector").contains(document.activeElement);
  await editPlane({ edit: "flip", between });
  const made = currentPlane().connections.find((each) => !before.has(`${each.between}`));
  if (!made || `${state.selection?.between}` !== `${between}`) return;
  update({ selection: { between: made.between } });
  if (hadFocus) byId("inspector").querySelector("[data-key^=Flip]").focus();
}

function mapPanel() {
  const { map } = state;
  const keys = (...names) => names.map((name) => [h("kbd", {}, name), " "]);
  const help = [
    h("h3", {}, "Keys"),
    facts(
      [
        [keys("R"), "Roll a map"],
        [keys("M"), "Go to the map"],
        [keys("←", "↑", "↓", "→"), "Select a province; with Shift, pan"],
        [keys("Enter"), "Edit the selection"],
        [keys("+", "−", "0"), "Zoom in, zoom out, fit"],
        [keys("Ctrl", "Z"), "Undo; with Shift, redo"],
      ],
      "keys",
    ),
  ];
  if (!map) return help;
  const ownTheme = typeof map.theme === "object" ? [[map.theme, "Its own"]] : [];
  const themes = [...ownTheme, ...labelled(state.choices.themes)];
  const reuse = button(
    "Reuse its settings",
    () => loadSettings(map.preset, { ...map.settings, name: null }),
    {
      class: "quiet",
      title: "Copy this map's settings and seed into the form",
    },
  );
  return [
    h("div", { class: "spread" }, h("h2", {}, "This map"), reuse),
    field(
      "Name",
      textInput("title", map.name, (name) => attempt(edit({ edit: "title", name }))),
    ),
    field(
      "Theme",
      select(themes, map.theme, (theme) => attempt(edit({ edit: "theme", theme })), {
        "data-key": "theme",
      }),
    ),
    h(
      "p",
      { class: "hint" },
      "Click a province or a border to edit it. Drag the ring of a selected province to move its centre.",
    ),
    help,
  ];
}
