// Drawing the picture, its overlays and the selection.
import { pathOf } from "../shared/viewport.js";
import { isAtlasShown, labelOf, shownAtlas, spineOf } from "./atlas.js";
import {
  CHANGED,
  CROWN,
  GATE,
  gateLetter,
  isGuarded,
  PIN,
  playerColour,
  playerMark,
  SHIELD,
} from "./marks.js";
import { disc, INK, Pen } from "./pen.js";
import { centreOf, connectionsOf, reachOf, shapeOf, stepFrom } from "./picking.js";
import { bestPicture } from "./pictures.js";
import {
  currentPlane,
  selectedConnection,
  selectedPlace,
  selectedProvince,
  state,
} from "./state.js";

export const LINK_COLOURS = {
  open: "#fff8e6",
  road: "#ffc14d",
  river: "#35b6ff",
  bridge: "#8af0d8",
  pass: "#e08bff",
  cliff: "#ff5a48",
  coast: "#9db4c4",
  lane: "#7dff9b",
};
const GOLD = "#ffd45e";

/**
 * `hovered` is what `partAt` found, `dragged` is {part, to} while something is dragged, and
 * `strokes` are the brush's strokes that the server has yet to answer.
 */
export function drawMap(viewport, { hovered, dragged, strokes }) {
  const plane = currentPlane();
  if (!plane) return;
  const [picture, pen] = [bestPicture(), new Pen(viewport)];
  if (picture) {
    // Enlarging gains little from the best filter, which is slow without a graphics card.
    viewport.context.imageSmoothingQuality = viewport.scale < 1 ? "high" : "low";
    viewport.eachCopy(0, (context) => context.drawImage(picture.bitmap, 0, 0, ...plane.size));
  }
  const atlas = shownAtlas();
  const { territories, shut, year, chunks, grid, connections } = state.overlays;
  const layers = [
    () => drawUnpainted(pen, plane, picture && (picture.plane.authored ?? picture.plane)),
    atlas && ((context) => drawAtlas(context, atlas, plane)),
    territories && (() => drawRegions(pen, plane, (each) => each.claims, playerColour)),
    shut && (() => drawRegions(pen, plane, (each) => each.shut_claims, playerColour)),
    year && (() => drawRegions(pen, plane, likeliestHolders, playerColour)),
    chunks &&
      (() => drawRegions(pen, plane, (each) => [each.chunk ?? []].flat(), chunkColours(plane))),
    grid && (() => pen.outlined(pathOf(plane.grid.cells), "#ff5fd7", 1.5)),
    connections && (() => drawConnections(pen, plane)),
    () => drawStrokes(pen, strokes),
    () => drawChanges(pen, plane),
    () => drawHighlights(pen, hovered),
    () => drawBorderPins(pen, plane),
    () => {
      for (const province of plane.provinces) drawMarks(pen, plane, province);
    },
    () => drawHandle(pen, plane, dragged?.to),
    () => drawSelectedPlace(pen, plane, dragged),
  ];
  // Layer by layer, since shapes reach over the seams into the next copy.
  const margin = Math.max(1.5 * plane.pitch, ...plane.provinces.map(reachOf));
  for (const layer of layers.filter(Boolean)) viewport.eachCopy(margin, layer);
}

/** A chunk has the colour of the player who starts in it. */
function chunkColours(plane) {
  const capitals = plane.provinces.filter((each) => each.start !== null);
  const colours = new Map(capitals.map((each) => [each.chunk, playerColour(each.start)]));
  return (chunk) => colours.get(chunk) ?? "#fff";
}

/** Plain colour wherever the picture is missing, or still shows another terrain. */
function drawUnpainted(pen, plane, painted) {
  for (const province of plane.provinces) {
    if (painted?.provinces[province.id]?.terrain === province.terrain) continue;
    pen.fill(shapeOf(province), state.map.colours[province.terrain], plane.authored ? 0.7 : 1);
    pen.stroke(shapeOf(province), INK, 0.7, 0.5);
  }
  const kinds = new Map(painted?.connections.map((each) => [`${each.between}`, each.kind]));
  for (const connection of plane.connections) {
    const isPainted = (kinds.get(`${connection.between}`) ?? "open") === connection.kind;
    if (!isPainted) pen.outlined(shapeOf(connection), LINK_COLOURS[connection.kind], 2.5);
  }
}

/** A province is one start's if that holds it in most plays of the simulated year. */
function likeliestHolders({ holders }) {
  const chances = Map.groupBy(holders, (start) => start);
  const surest = [...chances.keys()].find(
    (start) => chances.get(start).length > holders.length / 2,
  );
  return surest === undefined ? [...chances.keys()] : [surest];
}

/** Tint each province by its owner, or paler if it has several, and outline each region. */
function drawRegions(pen, plane, ownersOf, colourOf) {
  const owners = plane.provinces.map(ownersOf);
  for (const province of plane.provinces) {
    const [first, second] = owners[province.id];
    if (first === undefined) continue;
    pen.fill(shapeOf(province), second === undefined ? colourOf(first) : "#fff", 0.45);
  }
  const edges = new Path2D();
  for (const connection of plane.connections) {
    const [a, b] = connection.between.map((id) => `${owners[id]}`);
    if (a !== b) edges.addPath(shapeOf(connection));
  }
  pen.stroke(edges, INK, 1.5, 0.8);
}

const linkLine = (from, [across, down]) => [...from, from[0] + across, from[1] + down];

function drawConnections(pen, plane) {
  const kindOf = (each) =>
    each.impassable
      ? "cliff"
      : each.coast
        ? "coast"
        : each.lane && each.kind === "open"
          ? "lane"
          : each.kind;
  const byKind = Map.groupBy(plane.connections, kindOf);
  for (const [kind, colour] of Object.entries(LINK_COLOURS)) {
    const lines = (byKind.get(kind) ?? []).map(({ between, step }) =>
      linkLine(centreOf(plane.provinces[between[0]]), step),
    );
    if (kind === "coast") pen.stroke(pathOf(lines), colour, 1);
    else pen.outlined(pathOf(lines), colour, kind === "open" ? 1 : 2);
  }
}

function drawStrokes(pen, strokes) {
  for (const { colour, provinces } of strokes) {
    for (const province of provinces) pen.fill(shapeOf(province), colour, 0.85);
  }
}

function drawChanges(pen, plane) {
  for (const { provinces } of state.map.changes.filter((each) => each.plane === state.plane)) {
    if (!provinces.length) continue;
    const border = plane.connections.find((each) => `${each.between}` === `${provinces}`);
    if (border) drawRails(pen, border, CHANGED.colour);
    else pen.outlined(shapeOf(plane.provinces[provinces[0]]), CHANGED.colour, 1.5);
  }
}

function drawHighlights(pen, hovered) {
  if (hovered.place) drawLabelMark(pen, labelOf(hovered.place), "#fff");
  else if (hovered.connection) drawRails(pen, hovered.connection, "#fff");
  else if (hovered.province) pen.fill(shapeOf(hovered.province), "#fff", 0.2);
  const [province, connection] = [selectedProvince(), selectedConnection()];
  if (connection) drawRails(pen, connection, GOLD);
  if (province) pen.outlined(shapeOf(province), GOLD, 2);
}

/** A line on either side of a border, which leaves its river or range to be seen. */
function drawRails(pen, { line, step, between }, colour) {
  // A link of someone's map may have no border.
  const direct = linkLine(centreOf(currentPlane().provinces[between[0]]), step);
  if (!line.length) return pen.outlined(pathOf([direct]), colour, 1.5);
  const gap = Math.max(currentPlane().pitch / 14, 6 / pen.scale);
  const aside = step.map((pixels) => (pixels / Math.hypot(...step)) * gap);
  const rails = [-1, 1].map((side) => line.map((at, index) => at + side * aside[index % 2]));
  pen.outlined(pathOf(rails), colour, 1.5);
}

function drawBorderPins(pen, plane) {
  for (const { line } of plane.connections.filter((each) => each.pinned && each.line.length)) {
    const middle = 2 * Math.floor(line.length / 4);
    pen.at(line.slice(middle, middle + 2), () => pen.mark(PIN, 7));
  }
}

function drawMarks(pen, plane, province) {
  const room = plane.pitch * pen.scale;
  const size = Math.min(Math.max(room / 5, 7), 11);
  const isCapital = province.start !== null;
  const isNamed =
    state.overlays.names && !isAtlasShown() && room > 68 && province.terrain !== "wall";
  const isMarked = province.throne || province.gate || province.pinned || isGuarded(province);
  if (!(isCapital || isMarked || isNamed)) return;
  pen.at(centreOf(province), () => {
    if (isCapital) {
      pen.mark(playerMark(province.start), size + 1);
      pen.text(province.start + 1, 0.5, size + 1, INK);
    } else if (province.throne) {
      pen.mark(CROWN, size * 0.9);
    }
    if (province.gate) {
      pen.mark(GATE, size * 0.8, 0, -1.9 * size);
      if (size > 7) pen.text(gateLetter(province.gate), 1.5 - 1.9 * size, size, INK);
    }
    if (isGuarded(province)) pen.mark(SHIELD, size * 0.7, -size - 4, -size - 2);
    if (province.pinned) pen.mark(PIN, 7, size + 2, -size);
    if (!isNamed) return;
    // On two lines where provinces are too narrow for one.
    const lines = room > 130 ? [province.name] : province.name.split(/ (?=\S+$)/);
    const letters = room > 100 ? 12 : 10.5;
    const top =
      isCapital || province.throne || province === selectedProvince()
        ? size + 9
        : 5 - 5 * lines.length;
    for (const [row, line] of lines.entries()) {
      pen.text(line, top + row * letters, letters, INK, "#f6eed8d9");
    }
  });
}

function drawHandle(pen, plane, dragged) {
  const province = selectedProvince();
  if (!province || state.map.origin) return;
  const centre = centreOf(province);
  if (dragged) {
    const spokes = connectionsOf(plane, province).map((each) => [
      ...linkLine(centre, stepFrom(province, each)).slice(2),
      ...dragged,
    ]);
    pen.outlined(pathOf(spokes), "#fff", 1.5);
  }
  const isMarked = province.start !== null || province.throne;
  const [x, y] = dragged ?? centre;
  pen.outlined(disc((isMarked ? 13 : 6) / pen.scale, x, y), "#fff", 2.5);
}

function drawAtlas(context, { picture }, { size }) {
  context.globalAlpha = 1;
  context.drawImage(picture, 0, 0, ...size);
}

function drawLabelMark(pen, label, colour) {
  if (label) pen.stroke(spineOf(label), colour, 1.4 * label.size * pen.scale, 0.4);
}

function drawSelectedPlace(pen, plane, dragged) {
  const place = selectedPlace();
  if (!place) return;
  const ring = ([x, y], colour) => pen.outlined(disc(9 / pen.scale, x, y), colour, 2);
  if (place.line) pen.stroke(pathOf([place.line]), GOLD, 5, 0.6);
  if (place.provinces) {
    const own = new Set(place.provinces);
    const isEdge = ({ between: [a, b] }) => own.has(a) !== own.has(b);
    pen.outlined(pathOf(plane.connections.filter(isEdge).map(({ line }) => line)), GOLD, 2);
  }
  const label = labelOf(place);
  if (label) drawLabelMark(pen, label, GOLD);
  if (place.kind === "town") ring(place.at, "#fff");
  else if (!label) ring(place.label_at ?? place.at, "#fff");
  if (dragged?.part === "town") ring(dragged.to, GOLD);
  else if (dragged) pen.at(dragged.to, () => pen.text(place.title, 0, 14, INK, GOLD));
}
