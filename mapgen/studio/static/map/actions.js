// Everything that changes which map is on show, or the map itself.
import * as api from "../shared/api.js";
import { button, byId, dismiss, showError, tell } from "../shared/dom.js";
import { compare } from "./compare-dialog.js";
import { follow } from "./progress.js";
import {
  currentPlane,
  isSameBorder,
  mapAddress,
  remember,
  selectedConnection,
  selectedPlace,
  state,
  update,
} from "./state.js";
import { sentence } from "./wording.js";

let queue = Promise.resolve(true);
/** The last edit that changed a map, with the revision that it made. */
let lastChange = null;

/**
 * One at a time, so that each action starts from the revision that the last one made.
 * The promise tells whether the action succeeded.
 */
function enqueue(action, onError = showError) {
  const mine = queue.then(async () => {
    try {
      await action();
      return true;
    } catch (error) {
      onError(error);
      if (error.status === 409) await showLatest().catch(showError);
      return false;
    }
  });
  document.body.classList.add("waiting");
  mine.then(() => mine === queue && document.body.classList.remove("waiting"));
  queue = mine;
  return mine;
}

async function show(map) {
  remember("map", map?.id);
  const isSame = map?.id === state.map?.id && map?.planes.length === state.map?.planes.length;
  if (isSame) update({ map, selection: selectionIn(map) });
  else update({ map, plane: 0, selection: null, brush: null, refusal: null });
  update({ maps: await api.get("maps") });
}

/** A selected diagonal that was flipped stays selected, as the other diagonal. */
function selectionIn(map) {
  if (selectedPlace()) return placeSelectionIn(map.planes[state.plane].places);
  const selected = selectedConnection();
  if (!selected) return state.selection;
  const [before, after] = [currentPlane().connections, map.planes[state.plane].connections];
  if (after.some((each) => isSameBorder(each, selected))) return state.selection;
  const made = after.filter((each) => !before.some((old) => isSameBorder(each, old)));
  return made.length === 1 ? { between: made[0].between } : null;
}

/** An edit may rename the selected place, or give it another index. */
function placeSelectionIn(places) {
  const { index, kind, title } = selectedPlace();
  const isSame = (place) => place?.kind === kind && place.title === title;
  const isRenamed = places.length === currentPlane().places.length && places[index].kind === kind;
  const found = isSame(places[index])
    ? places[index]
    : (places.find(isSame) ?? (isRenamed && places[index]));
  return found ? { place: found.index } : null;
}

/** `isRepeat`: the same was asked twice in a row, as by a double click, and is done already. */
async function showResult(map, isRepeat = false) {
  const isSame = map.id === state.map?.id && map.revision === state.map.revision;
  tell(isSame && !isRepeat ? "Nothing changed" : map.summary);
  await show(map);
}

async function showLatest() {
  if (!state.map) return;
  const map = await api.get(`maps/${state.map.id}`);
  if (map.revision !== state.map.revision) await show(map);
}

/** Wait for every pending edit, and for what another tab has done to the map. */
export const refreshMap = (onError) => enqueue(showLatest, onError);

/** A map that the user picked, which from now on stays until they delete it. */
export const openMap = (id) =>
  enqueue(async () => {
    dismiss();
    await show(await api.post(`maps/${id}/open`));
  });

/** A map that the page picked. */
export const showMap = (id) => enqueue(async () => show(await api.get(`maps/${id}`)));

export const discard = (card) =>
  enqueue(async () => {
    if (state.deleted.some(({ id }) => id === card.id)) return;
    await api.remove(`maps/${card.id}`);
    update({ deleted: [...state.deleted, card] });
    tell(
      `Deleted ${card.name}`,
      button("Restore", () => restore(card), { class: "quiet" }),
    );
    const next = [state.map, ...state.maps].find((each) => each && each.id !== card.id);
    await show(next ? await api.get(`maps/${next.id}`) : null);
  });

export const restore = (card) =>
  enqueue(async () => {
    update({ deleted: state.deleted.filter(({ id }) => id !== card.id) });
    const map = await api.post(`maps/${card.id}/restore`);
    tell(`Restored ${card.name}`);
    await show(map);
  });

/**
 * Show the result of a task that makes maps. Until then, the others can be opened and edited.
 * Where it must first be told which map is meant, this gives the choices.
 */
export async function awaitMaps(starting) {
  const result = await busyWith(starting);
  if (!result) return;
  // Leaving a field enters its text, which belongs to the map that is about to go.
  const focused = byId("inspector").querySelector(":focus");
  if (focused instanceof HTMLElement) focused.blur();
  if (result.choices) return result.choices;
  if (result.candidates) {
    await showMap(result.candidates[0].id);
    compare(result, openMap);
  } else {
    await showMap(result.id);
    // Such as a missing picture. In the panel it would lie under the many limits that are missed.
    if (result.origin && result.warnings.length) tell(sentence(result.warnings[0]));
  }
}

async function busyWith(starting) {
  dismiss();
  update({ isBusy: true });
  try {
    const result = await follow(byId("progress"), starting);
    if (!result) tell("Cancelled");
    return result;
  } finally {
    update({ isBusy: false });
  }
}

/** `field` is the key of the field that made the edit, at which a refusal is shown. */
export const edit = (change, field = null) =>
  tryEdit(change, (error) => refuse(error.message, field), field);

export function tryEdit(change, onRefusal, field = null) {
  const { id, name } = state.map;
  return enqueue(async () => {
    if (state.map?.id !== id) throw new Error(`${name} was closed before that edit was made.`);
    // A change that builds on the map is worked out only when the edits before it are made.
    const body = { change: change instanceof Function ? change() : change };
    const map = await api.post(`${mapAddress()}/edit`, body);
    // A refusal at another field stays, or a quick click elsewhere would hide it.
    if (state.refusal?.field === field || !isRefusalShown()) update({ refusal: null });
    const made = JSON.stringify([body, map.revision]);
    const isRepeat = made === lastChange;
    if (map.revision !== state.map.revision) lastChange = made;
    await showResult(map, isRepeat);
  }, onRefusal);
}

export const editPlane = (change, field) => edit({ plane: state.plane, ...change }, field);

export function refuse(message, field) {
  update({ refusal: { message, field } });
  if (!isRefusalShown()) showError(message);
}

const isRefusalShown = () => Boolean(byId("inspector").querySelector(".problem"));

/** `direction` is "undo" or "redo". */
export const travel = (direction) =>
  enqueue(async () => {
    const summary = state.map?.[direction];
    if (!summary) return;
    const map = await api.post(`${mapAddress()}/${direction}`);
    tell(direction === "undo" ? `Undone: ${summary}` : summary);
    update({ refusal: null });
    await show(map);
  });

/** A task that adds a step to the map's history. */
export const rework = (path, body, onError = showError) =>
  enqueue(async () => {
    refuseWhileBusy();
    const map = await busyWith(api.post(`${mapAddress()}/${path}`, body));
    if (map) await showResult(map);
  }, onError);

export function refuseWhileBusy() {
  if (state.isBusy) throw new Error("Wait for the work that is under way, or cancel it.");
}

export async function rebalance() {
  await queue;
  if (!state.isBusy && state.map.fairness.misses.length) await rework("rebalance");
}

export const mirror = () =>
  enqueue(async () => showResult(await api.post(`${mapAddress()}/mirror`)));
