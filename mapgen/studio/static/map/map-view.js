// The map itself: pointing, selecting, dragging and brushing.
import { byId, dismiss, fill, focusFirst, h, sentenceCase } from "../shared/dom.js";
import { ARROWS, distance, placeBeside, Viewport } from "../shared/viewport.js";
import { edit, editPlane } from "./actions.js";
import { isOnLabel, isOnTown, labelOf, placeAt, refreshAtlas } from "./atlas.js";
import { drawMap } from "./drawing.js";
import { gateLetter, playerTitle } from "./marks.js";
import { centreOf, neighbourTowards, partAt } from "./picking.js";
import { refreshPicture } from "./pictures.js";
import {
  countries,
  currentPlane,
  placeKey,
  provinceName,
  selectedPlace,
  selectedProvince,
  state,
  update,
  watch,
} from "./state.js";
import { borderKind, borderTitle, marksInWords } from "./wording.js";

const HANDLE_REACH = 13;

let viewport;
let hovered = {};
let dragged = null;
const strokes = new Set();

export function startMapView() {
  const draw = () => {
    refreshAtlas(viewport.scale);
    drawMap(viewport, { hovered, dragged, strokes });
  };
  viewport = new Viewport(byId("map"), byId("zoom"), { draw, hover, click, grab, key }, 3);
  let framed = "";
  watch(["map", "plane", "season"], () => {
    const plane = currentPlane();
    const frame = plane ? `${state.map.id} ${state.plane}` : "";
    if (plane && frame !== framed) viewport.show(plane.size, plane.wraps);
    framed = frame;
    hover(null);
    refreshPicture(() => viewport.repaint());
  });
  watch(["map", "plane", "season", "overlays", "selection", "view", "atlas"], () =>
    viewport.repaint(),
  );
  watch(["map", "maps"], () => (byId("empty").hidden = Boolean(state.map ?? state.maps[0])));
  watch(
    ["isPainting", "isLabelling"],
    () => (byId("painting").hidden = !(state.isPainting || state.isLabelling)),
  );
}

/** Select a province, or the border of two, on any plane, and bring it into view. */
export function goTo(plane, ...ids) {
  dismiss();
  const selection = ids.length === 1 ? { province: ids[0] } : { between: ids };
  update({ ...(plane !== state.plane && { plane }), selection, brush: null });
  viewport.reveal(centreOf(currentPlane().provinces[ids[0]]));
}

export function goToPlace(place) {
  dismiss();
  update({ selection: { place: place.index }, brush: null });
  if (state.view === "plain") update({ view: "political" });
  viewport.reveal(place.label_at ?? place.at);
}

/** What of the selection can be dragged from there: {part, at, move}, where `move` makes the edit. */
function handleAt(point) {
  const [province, place] = [selectedProvince(), selectedPlace()];
  const isNear = (at) =>
    distance(viewport.nearest(at, point), point) * viewport.scale < HANDLE_REACH;
  if (province && !state.map.origin && isNear(centreOf(province))) {
    const move = (to) => editPlane({ edit: "centre", province: province.id, ...to });
    return { part: "centre", at: centreOf(province), move };
  }
  if (!place) return null;
  const change = (values) => edit({ place: placeKey(place), ...values });
  if (place.kind === "town" && isOnTown(place, viewport, point)) {
    return { part: "town", at: place.at, move: (to) => change({ edit: "town", ...to }) };
  }
  const label = labelOf(place);
  const at = label?.middle ?? place.label_at ?? place.at;
  if (!(label ? isOnLabel(label, viewport, point) : isNear(at))) return null;
  return { part: "label", at, move: (to) => change({ edit: "label", shown_at: at, ...to }) };
}

function hover(point) {
  const before = hovered;
  hovered = point && state.map ? partAt(currentPlane(), viewport, point) : {};
  if (state.brush) delete hovered.connection;
  const place = hovered.province && !state.brush && placeAt(viewport, point);
  if (place) hovered = { place };
  const { province, connection } = hovered;
  if (Object.keys({ ...before, ...hovered }).some((part) => hovered[part] !== before[part]))
    viewport.repaint();
  viewport.canvas.style.cursor = cursorAt(point);
  byId("tip").hidden = true;
  if (!(province || place)) return;
  const [title, ...lines] = place
    ? aboutPlace(place)
    : connection
      ? aboutBorder(connection)
      : aboutProvince(province);
  fill(
    byId("tip"),
    h("p", {}, h("b", {}, title)),
    lines.map((line) => line && h("p", {}, line)),
  );
  placeBeside(byId("tip"), viewport.toScreen(point), viewport.frame, 16);
}

function cursorAt(point) {
  if (state.brush) return "crosshair";
  if (point && handleAt(point)) return "move";
  return hovered.connection || hovered.place ? "pointer" : "";
}

const aboutPlace = ({ title, kind, population = 0 }) => [
  title,
  sentenceCase(kind) + (population ? ` of ${population.toLocaleString("en")} people` : ""),
];

const aboutBorder = (connection) => [
  borderTitle(connection),
  sentenceCase(borderKind(connection)) + (connection.diagonal ? ", diagonal" : ""),
  connection.pinned && "Pinned: rebalancing leaves it alone",
];

function aboutProvince(province) {
  const { start, size, terrain, claims } = province;
  const player = (index) => state.map.starts[index].name;
  const country = countries().find((each) => each.provinces.includes(province.id));
  const worth =
    terrain === "wall" || state.map.game === "none"
      ? ""
      : ` · worth ${province.worth.toLocaleString("en")} people`;
  return [
    `${provinceName(province)} (${province.number})`,
    sentenceCase(size === "normal" ? terrain : `${size} ${terrain}`) + worth,
    country && `In ${country.title}`,
    start !== null && `Capital of ${playerTitle(start)}`,
    start === null && claims.length > 0 && `Nearest to ${claims.map(player).join(", ")}`,
    province.throne && "Throne site",
    province.gate !== null && `Gate ${gateLetter(province.gate)}`,
    province.population !== null && `Population ${province.population.toLocaleString("en")}`,
    marksInWords(province),
    province.pinned && "Pinned: rebalancing leaves it alone",
  ];
}

function click(point) {
  if (!state.map) return;
  if (state.brush) return brushFrom(point).drop(point);
  if (handleAt(point)) return;
  const place = placeAt(viewport, point);
  const { province, connection } = partAt(currentPlane(), viewport, point);
  dismiss();
  if (place) update({ selection: { place: place.index } });
  else if (connection) update({ selection: { between: connection.between } });
  else update({ selection: province ? { province: province.id } : null });
}

function grab(point, event) {
  if (state.brush) return event.shiftKey ? null : brushFrom(point);
  const handle = handleAt(point);
  return handle && drag(handle, point);
}

/** Show a terrain in plain colour until its edit is answered, which for a new coast takes a moment. */
export async function showMeanwhile(terrain, province, editing) {
  const stroke = { colour: state.map.colours[terrain], provinces: [province] };
  strokes.add(stroke);
  viewport.repaint();
  await editing;
  strokes.delete(stroke);
  viewport.repaint();
}

/** A stroke shows at once, and is one edit when it ends. */
function brushFrom(start) {
  const [plane, { brush }] = [currentPlane(), state];
  const paint = brush.colour
    ? { edit: "country", country: brush.country }
    : { edit: "paint", terrain: brush };
  const stroke = { colour: brush.colour ?? state.map.colours[brush], provinces: new Set() };
  let last = start;
  const move = (to) => {
    // A quick hand crosses whole provinces between two events.
    const steps = Math.max(Math.ceil((8 * distance(last, to)) / plane.pitch), 1);
    for (let step = 0; step <= steps; step++) {
      const point = last.map((at, axis) => at + ((to[axis] - at) * step) / steps);
      const { province } = partAt(plane, viewport, point);
      if (province) stroke.provinces.add(province);
    }
    last = to;
    strokes.add(stroke);
    hover(null);
    viewport.repaint();
  };
  const end = () => {
    strokes.delete(stroke);
    viewport.repaint();
  };
  const drop = async (to) => {
    move(to);
    const provinces = [...stroke.provinces].map((each) => each.id);
    if (provinces.length) await editPlane({ ...paint, provinces });
    end();
  };
  return { move, drop, cancel: end };
}

/** A label keeps its distance from the pointer, and a ring lies under it. */
function drag({ part, at, move }, from) {
  const grip =
    part === "label" ? viewport.nearest(from, at).map((held, axis) => held - at[axis]) : [0, 0];
  const target = (pointer) =>
    viewport.nearest(
      pointer.map((value, axis) => value - grip[axis]),
      at,
    );
  const showAt = (pointer) => {
    dragged = pointer && { part, to: target(pointer) };
    hover(null);
    viewport.repaint();
  };
  const drop = (pointer) => {
    const [x, y] = target(pointer);
    return move({ x, y }).then(() => showAt(null));
  };
  return { move: showAt, cancel: () => showAt(null), drop };
}

function key(event) {
  if (!state.map) return false;
  const [plane, arrow] = [currentPlane(), ARROWS[event.key]];
  if (arrow) {
    const from = selectedProvince() ?? plane.provinces[state.selection?.between?.[0]];
    const middle = partAt(plane, viewport, viewport.centre).province ?? plane.provinces[0];
    goTo(state.plane, (from ? neighbourTowards(plane, from, arrow) : middle).id);
  } else if (event.key === "Enter") {
    focusFirst(byId("inspector"), "input, button:enabled:not(.quiet)");
  } else {
    return false;
  }
  return true;
}
