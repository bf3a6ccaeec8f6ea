// Everything that changes which map is on show, or the map itself.
import * as api from "../shared/api.js";
import { byId, complain, dismiss, tell } from "../shared/dom.js";
import { follow } from "./progress.js";
import { mapAddress, remember, state, update } from "./state.js";

let queue = Promise.resolve();

/** One at a time, so that each quick edit starts from the revision that the last one made. */
function inTurn(action, onError = complain) {
  queue = queue.then(action).catch(async (error) => {
    onError(error);
    if (error.status === 409) await api.get(`maps/${state.map.id}`).then(show, complain);
  });
  return queue;
}

async function show(map) {
  const isOther = map?.id !== state.map?.id;
  remember("map", map?.id);
  update({ map, ...(isOther && { plane: 0, selection: null }) });
  update({ maps: await api.get("maps") });
}

async function showResult(map) {
  const isSame = map.id === state.map?.id && map.revision === state.map.revision;
  tell(isSame ? "Nothing changed" : map.summary);
  await show(map);
}

async function busyWith(title, starting) {
  dismiss();
  update({ isBusy: true });
  try {
    return await follow(byId("progress"), title, starting);
  } finally {
    update({ isBusy: false });
  }
}

export const openMap = (id) =>
  inTurn(async () => {
    dismiss();
    await show(await api.get(`maps/${id}`));
  });

export const openFile = (file) => inTurn(async () => showResult(await api.post("maps", file)));

export const discard = (id) =>
  inTurn(async () => {
    await api.remove(`maps/${id}`);
    const next =
      state.map && state.map.id !== id ? state.map : state.maps.find((each) => each.id !== id);
    await show(next ? await api.get(`maps/${next.id}`) : null);
  });

export const roll = (request, onError) =>
  inTurn(async () => {
    const map = await busyWith("Rolling", api.post("rolls", request));
    if (map) await show(map);
    else tell("Cancelled");
  }, onError);

export function edit(change, onError) {
  const { id } = state.map;
  return inTurn(async () => {
    if (state.map?.id === id) await showResult(await api.post(`${mapAddress()}/edit`, { change }));
  }, onError);
}

export const editPlane = (change) => edit({ plane: state.plane, ...change });

/** `direction` is "undo" or "redo". */
export const travel = (direction) =>
  inTurn(async () => {
    const summary = state.map?.[direction];
    if (!summary) return;
    const map = await api.post(`${mapAddress()}/${direction}`);
    tell(direction === "undo" ? `Undone: ${summary}` : summary);
    await show(map);
  });

export const rebalance = () =>
  inTurn(async () => {
    const map = await busyWith("Rebalancing", api.post(`${mapAddress()}/rebalance`));
    if (map) await showResult(map);
    else tell("Cancelled");
  });
