// The tints and labels that lie over a map with places, and which of them is under the pointer.
import * as api from "../shared/api.js";
import { labelled, showError } from "../shared/dom.js";
import { distance, pathOf } from "../shared/viewport.js";
import { currentPlane, hasPlaces, mapAddress, state, update } from "./state.js";

export const VIEWS = labelled(["political", "physical", "plain"]);
// The labels are laid out for one of these widths of the whole map, so they can be read at any zoom.
const WIDTHS = [400, 800, 1600, 3200, 6400];
const LONGEST_SIDE = 6400;
const TOWN_REACH = 9;

const probe = new OffscreenCanvas(1, 1).getContext("2d");
let [wanted, settled, isFetching] = [null, null, false];

export const isAtlasShown = () => hasPlaces() && state.view !== "plain";

/** The last one stays up until the next has come. */
export const shownAtlas = () => isAtlasShown() && state.atlas?.id === state.map.id && state.atlas;

/** Not if places have come or gone since, as its indices would mean others. */
const currentAtlas = () =>
  shownAtlas() && state.atlas.count === currentPlane().places.length ? state.atlas : null;

/** `scale` is the viewport's. */
export function refreshAtlas(scale) {
  if (!isAtlasShown()) {
    wanted = null;
    return;
  }
  const onScreen = currentPlane().size[0] * scale;
  const width = WIDTHS.find((each) => each * Math.SQRT2 >= onScreen) ?? WIDTHS.at(-1);
  const names = state.overlays.names && currentPlane().pitch * scale > 68 ? "on" : "off";
  wanted = `${mapAddress()}/atlas?view=${state.view}&width=${width}&names=${names}`;
  if (wanted !== settled && !isFetching) fetchAtlas(wanted, width);
}

/** One at a time. The map is drawn again afterwards, which asks for whatever is wanted by then. */
async function fetchAtlas(address, width) {
  isFetching = true;
  const [{ id }, { size, places }] = [state.map, currentPlane()];
  let { atlas } = state;
  update({ isLabelling: true });
  try {
    const parts = await api.get(address);
    const picture = await rastered(address.replace("?", ".svg?"), size, width);
    // The physical view has no tints, but the list of countries keeps its colours.
    const colours = { ...(atlas?.id === id && atlas.colours), ...parts.colours };
    atlas = { id, count: places.length, picture, ...parts, colours };
  } catch (error) {
    if (address === wanted) showError(error);
  }
  [settled, isFetching] = [address, false];
  update({ atlas, isLabelling: false });
}

/** Drawing the SVG itself at each frame would be slow. */
async function rastered(address, size, width) {
  const image = Object.assign(new Image(), { src: `/api/${address}` });
  await image.decode();
  const scale = Math.min(
    (1.5 * devicePixelRatio * width) / size[0],
    LONGEST_SIDE / Math.max(...size),
  );
  const [across, down] = size.map((side) => Math.round(side * scale));
  const canvas = new OffscreenCanvas(across, down);
  canvas.getContext("2d").drawImage(image, 0, 0, across, down);
  return canvas;
}

export const labelOf = (place) => currentAtlas()?.labels.find((each) => each.place === place.index);

/** While the next overlay is on its way, an index nearly always means the same country. */
export const colourOf = (country) =>
  country.colour ?? state.atlas?.colours[country.index] ?? "#cccccc";

/** The line through the middles of a label's letters. */
export const spineOf = ({ lines, size }) =>
  pathOf(lines.map((line) => line.map((at, index) => at - (index % 2) * 0.3 * size)));

export function isOnLabel(label, viewport, point) {
  probe.lineWidth = Math.max(1.3 * label.size, 10 / viewport.scale);
  const [x, y] = viewport.nearest(point, label.middle);
  return probe.isPointInStroke(spineOf(label), x, y);
}

export const isOnTown = (town, viewport, point) =>
  distance(viewport.nearest(town.at, point), point) * viewport.scale < TOWN_REACH;

/** The place whose mark or label is there. */
export function placeAt(viewport, point) {
  const [atlas, { places }] = [currentAtlas(), currentPlane()];
  if (!atlas) return null;
  const town = atlas.towns.find((index) => isOnTown(places[index], viewport, point));
  const labels = atlas.labels.filter((label) => isOnLabel(label, viewport, point));
  return places[town ?? labels.sort((a, b) => a.size - b.size)[0]?.place];
}
