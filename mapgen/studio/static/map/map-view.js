// The map itself: pointing, selecting, dragging a centre and brushing terrain.
import { byId, dismiss, fill, focusFirst, h, sentenceCase } from "../shared/dom.js";
import { ARROWS, distance, placeBeside, Viewport } from "../shared/viewport.js";
import { editPlane } from "./actions.js";
import { drawMap } from "./drawing.js";
import { gateLetter, playerTitle } from "./marks.js";
import { centreOf, neighbourTowards, partAt } from "./picking.js";
import { refreshPicture } from "./pictures.js";
import { currentPlane, provinceName, selectedProvince, state, update, watch } from "./state.js";
import { borderKind, borderTitle, marksInWords } from "./wording.js";

const HANDLE_REACH = 13;

let viewport;
let hovered = {};
let dragged = null;
const strokes = new Set();

export function startMapView() {
  const draw = () => drawMap(viewport, { hovered, dragged, strokes });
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
  watch(["map", "plane", "season", "overlays", "selection"], () => viewport.repaint());
  watch(["map", "maps"], () => (byId("empty").hidden = Boolean(state.map ?? state.maps[0])));
  watch(["isPainting"], () => (byId("painting").hidden = !state.isPainting));
}

/** Select a province, or the border of two, on any plane, and bring it into view. */
export function goTo(plane, ...ids) {
  dismiss();
  const selection = ids.length === 1 ? { province: ids[0] } : { between: ids };
  update({ ...(plane !== state.plane && { plane }), selection, brush: null });
  viewport.reveal(centreOf(currentPlane().provinces[ids[0]]));
}

function isOnHandle(point) {
  const province = selectedProvince();
  const away = province && distance(viewport.nearest(centreOf(province), point), point);
  return Boolean(province) && !state.map.origin && away * viewport.scale < HANDLE_REACH;
}

function hover(point) {
  const before = hovered;
  hovered = point && state.map ? partAt(currentPlane(), viewport, point) : {};
  if (state.brush) delete hovered.connection;
  const { province, connection } = hovered;
  if (province !== before.province || connection !== before.connection) viewport.repaint();
  viewport.canvas.style.cursor = cursorAt(point);
  byId("tip").hidden = true;
  if (!province) return;
  const [title, ...lines] = connection ? aboutBorder(connection) : aboutProvince(province);
  fill(
    byId("tip"),
    h("p", {}, h("b", {}, title)),
    lines.map((line) => line && h("p", {}, line)),
  );
  placeBeside(byId("tip"), viewport.toScreen(point), viewport.frame, 16);
}

function cursorAt(point) {
  if (state.brush) return "crosshair";
  if (point && isOnHandle(point)) return "move";
  return hovered.connection ? "pointer" : "";
}

const aboutBorder = (connection) => [
  borderTitle(connection),
  sentenceCase(borderKind(connection)) + (connection.diagonal ? ", diagonal" : ""),
  connection.pinned && "Pinned: rebalancing leaves it alone",
];

function aboutProvince(province) {
  const { start, size, terrain, claims } = province;
  const player = (index) => state.map.starts[index].name;
  const worth = terrain === "wall" ? "" : ` · worth ${province.worth.toLocaleString("en")} people`;
  return [
    `${provinceName(province)} (${province.number})`,
    sentenceCase(size === "normal" ? terrain : `${size} ${terrain}`) + worth,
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
  if (!state.map || isOnHandle(point)) return;
  if (state.brush) return brushFrom(point).drop(point);
  const { province, connection } = partAt(currentPlane(), viewport, point);
  dismiss();
  if (connection) update({ selection: { between: connection.between } });
  else update({ selection: province ? { province: province.id } : null });
}

function grab(point, event) {
  if (state.brush) return event.shiftKey ? null : brushFrom(point);
  return isOnHandle(point) ? dragCentre() : null;
}

/** Show a terrain in plain colour until its edit is answered, which for a new coast takes a moment. */
export async function showMeanwhile(terrain, province, editing) {
  const stroke = { terrain, provinces: [province] };
  strokes.add(stroke);
  viewport.repaint();
  await editing;
  strokes.delete(stroke);
  viewport.repaint();
}

/** A stroke shows at once, and is one edit when it ends. */
function brushFrom(start) {
  const [plane, stroke] = [currentPlane(), { terrain: state.brush, provinces: new Set() }];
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
    if (provinces.length) await editPlane({ edit: "paint", terrain: stroke.terrain, provinces });
    end();
  };
  return { move, drop, cancel: end };
}

function dragCentre() {
  const province = selectedProvince();
  const showAt = (to) => {
    dragged = to && viewport.nearest(to, centreOf(province));
    hover(null);
    viewport.repaint();
  };
  return {
    move: showAt,
    cancel: () => showAt(null),
    drop: ([x, y]) =>
      editPlane({ edit: "centre", province: province.id, x, y }).then(() => showAt(null)),
  };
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
