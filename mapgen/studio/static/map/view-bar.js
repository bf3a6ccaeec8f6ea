// The bar of views above the map, and the legend below it.
import { button, byId, choice, fill, h, sentenceCase } from "../shared/dom.js";
import { VIEWS } from "./atlas.js";
import { LINK_COLOURS } from "./drawing.js";
import {
  badge,
  CHANGED,
  CROWN,
  GATE,
  isGuarded,
  PIN,
  playerBadge,
  SHIELD,
  teams,
} from "./marks.js";
import { currentPlane, hasPlaces, state, update, watch } from "./state.js";
import { swatch } from "./wording.js";

const SEASONS = [
  ["summer", "Summer"],
  ["winter", "Winter"],
];
// Each of these tints every province, so only one shows at a time.
const TINTS = {
  chunks: "Colours show the part of the layout that each player was given",
  territories: "Colours show the nearest start; white is shared",
  shut: "Colours show the nearest start with rivers and passes closed; white is shared",
  year: "Colours show who mostly holds a province after a simulated year; white is contested",
};
const OVERLAYS = {
  names: "Shown when you zoom in",
  connections: "Which provinces are neighbours, and what lies between them",
  ...TINTS,
  grid: "The lattice that the grid finder measures in the centres",
};

export function startViewBar() {
  watch(["map", "plane", "season", "overlays", "view"], () => {
    fill(byId("view-bar"), controls());
    fill(byId("caption"), state.map && [h("p", {}, markLegend()), overlayLegend()]);
  });
}

function controls() {
  const planes = state.map?.planes.map((plane, index) => [index, plane.title]) ?? [];
  const showPlane = (plane) => update({ plane, selection: null, brush: null });
  const hasStarts = state.map?.players !== 0;
  const offered = Object.entries(OVERLAYS).filter(
    ([name]) => hasStarts || !(name in TINTS) || state.overlays[name],
  );
  const toggles = offered.map(([name, title]) =>
    button(sentenceCase(name), () => toggle(name), {
      "aria-pressed": Boolean(state.overlays[name]),
      title,
    }),
  );
  return [
    planes.length > 1 && choice("Plane", planes, state.plane, showPlane),
    hasPlaces() && choice("View", VIEWS, state.view, (view) => update({ view })),
    choice("Season", SEASONS, state.season, (season) => update({ season })),
    h("div", { class: "joined overlays", role: "group", "aria-label": "Overlays" }, toggles),
  ];
}

function toggle(name) {
  const kept = Object.entries(state.overlays).filter(([each]) => !(name in TINTS && each in TINTS));
  update({ overlays: { ...Object.fromEntries(kept), [name]: !state.overlays[name] } });
}

const item = (mark, text) => h("span", { class: "item" }, mark, text);

function markLegend() {
  const { provinces, connections } = currentPlane();
  const capitals = teams().map(({ team, players }) =>
    item(playerBadge(players[0]), team === null ? "Capital" : `Team ${team}`),
  );
  return [
    capitals,
    provinces.some((each) => each.throne) && item(badge(CROWN), "Throne site"),
    provinces.some((each) => each.gate) && item(badge(GATE, "A"), "Gate"),
    provinces.some(isGuarded) && item(badge(SHIELD), "Defenders"),
    [...provinces, ...connections].some((each) => each.pinned) && item(badge(PIN), "Pinned"),
    state.map.changes.some((each) => each.provinces.length) && item(badge(CHANGED), "Changed"),
  ];
}

function overlayLegend() {
  const [{ overlays }, plane] = [state, currentPlane()];
  const links = Object.entries(LINK_COLOURS).map(([kind, colour]) =>
    item(swatch(colour), kind === "cliff" ? "impassable" : kind),
  );
  const hasChunks = plane.provinces.some((each) => each.chunk !== null);
  const noChunks = "This plane is not laid out in chunks. Territories shows whose land it is";
  const tints = { ...TINTS, ...(!hasChunks && { chunks: noChunks }) };
  const lines = [
    overlays.connections && links,
    ...Object.keys(tints).map((name) => overlays[name] && tints[name]),
    overlays.grid && plane.grid.caption,
  ];
  return h(
    "div",
    { class: "overlay-legend" },
    lines.map((line) => line && h("p", {}, line)),
  );
}
