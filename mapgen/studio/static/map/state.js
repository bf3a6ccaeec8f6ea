// What the map page shows, and who needs to hear when it changes.

export const FIRST_STATE = {
  choices: null,
  /** @type {Card[]} */
  maps: [],
  /** @type {MapView | null} The server's view of the map on show. */
  map: null,
  plane: 0,
  season: "summer",
  /** Of a plane that has places: "political", "physical" or "plain". */
  view: "political",
  /** The tints and labels that lie over the picture, from atlas.js. */
  atlas: null,
  /** @type {Record<string, boolean>} */
  overlays: { names: true },
  /** {province: id}, {between: [id, id]}, {place: index} or null. */
  selection: null,
  /** The group of fairness figures on show. */
  group: null,
  isExplaining: false,
  /** What a click or a drag paints: a terrain, {country: its key, or null for none}, or null. */
  brush: null,
  /** {message, field}: the edit that was last turned down, with its field's key if it has one. */
  refusal: null,
  /** @type {Record<string, {text: string, isInterrupted: boolean}>} By the key of their field. */
  unsavedNames: {},
  /** The cards of the maps that were deleted and can be restored, oldest first. */
  deleted: [],
  /** In a narrow window, the roll form lies over the map while this is set. */
  isFormOpen: false,
  areMarksOpen: false,
  isBusy: false,
  isPainting: false,
  isLabelling: false,
};

export const state = { ...FIRST_STATE };

const watchers = [];

/**
 * Call `react` now, and whenever one of these parts of the state is set.
 * @param {(keyof typeof state)[]} keys
 */
export function watch(keys, react) {
  watchers.push({ keys, react });
  react();
}

/** @param {Partial<typeof state>} changes */
export function update(changes) {
  Object.assign(state, changes);
  for (const { keys, react } of watchers) {
    if (keys.some((key) => key in changes)) react();
  }
}

export const currentPlane = () => state.map?.planes[state.plane];
export const selectedProvince = () => currentPlane()?.provinces[state.selection?.province];
export const selectedConnection = () =>
  currentPlane()?.connections.find((each) => isSameBorder(each, state.selection));
export const selectedPlace = () => currentPlane()?.places[state.selection?.place];
export const countries = () => currentPlane().places.filter(({ kind }) => kind === "country");
/** Lanes alone, as on someone's map, make no atlas. */
export const hasPlaces = () =>
  state.plane === 0 && Boolean(currentPlane()?.places.some(({ kind }) => kind !== "lane"));
/** How an edit names a place. */
export const placeKey = ({ index, name }) => ({ index, name });
export const mapAddress = () => `maps/${state.map.id}/${state.map.revision}`;
export const thumbnailOf = ({ id, revision }) => `/api/maps/${id}/${revision}/thumbnail`;

export const provinceName = (province) => province.name || `Province ${province.number}`;
export const isSameBorder = (a, b) => `${a?.between}` === `${b?.between}`;

// The browser may refuse storage; the page then merely forgets its form.
export function remember(key, value) {
  try {
    localStorage.setItem(`mapgen.${key}`, JSON.stringify(value));
  } catch {}
}

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`mapgen.${key}`));
  } catch {
    return null;
  }
}
