// What the map page shows, and who needs to hear when it changes.

export const state = {
  choices: null,
  maps: [],
  /** The server's view of the map on show. */
  map: null,
  plane: 0,
  season: "summer",
  overlays: { names: true },
  /** {province: id}, {between: [id, id]} or null. */
  selection: null,
  isBusy: false,
};

const watchers = [];

/** Call `react` now, and whenever one of these parts of the state is set. */
export function watch(keys, react) {
  watchers.push({ keys, react });
  react();
}

export function update(changes) {
  Object.assign(state, changes);
  for (const { keys, react } of watchers) {
    if (keys.some((key) => key in changes)) react();
  }
}

export const currentPlane = () => state.map?.planes[state.plane];
export const selectedProvince = () => currentPlane()?.provinces[state.selection?.province];
export const selectedConnection = () =>
  currentPlane()?.connections.find((each) => `${each.between}` === `${state.selection?.between}`);
export const mapAddress = () => `maps/${state.map.id}/${state.map.revision}`;

export const provinceName = (province) => province.name || `Province ${province.number}`;
/** Hues a golden angle apart stay distinct for any number of players. */
export const playerColour = (player) => `hsl(${(player * 137.5 + 5) % 360} 78% 60%)`;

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
