// Fetching the painted plane. It takes a moment, so the last picture stays up meanwhile.
import * as api from "../shared/api.js";
import { showError } from "../shared/dom.js";
import { currentPlane, mapAddress, state, update } from "./state.js";

const MOST_KEPT = 4;
const kept = new Map();
let isFetching = false;

const wantedKey = () => state.map && `${currentPlane().picture}/${state.season}`;
const owner = () => `${state.map.id}/${state.plane}`;

/** {bitmap, plane}: the best picture there is of the plane on show, and the plane as it shows it. */
export function bestPicture() {
  return kept.get(wantedKey()) ?? [...kept.values()].findLast((each) => each.owner === owner());
}

export function refreshPicture(onArrival) {
  const key = wantedKey();
  const found = kept.get(key);
  update({ isPainting: Boolean(key) && !found });
  if (found) keep(key, found);
  if (key && !found && !isFetching) fetchPicture(key, onArrival);
}

/** One at a time: after a run of quick edits, only the last is painted. */
async function fetchPicture(key, onArrival) {
  isFetching = true;
  try {
    const about = { owner: owner(), plane: currentPlane() };
    const bitmap = await api.picture(`${mapAddress()}/planes/${state.plane}/${state.season}`);
    keep(key, { ...about, bitmap });
  } catch (error) {
    if (key === wantedKey()) {
      update({ isPainting: false });
      return showError(error);
    }
  } finally {
    isFetching = false;
  }
  onArrival();
  refreshPicture(onArrival);
}

function keep(key, picture) {
  kept.delete(key);
  kept.set(key, picture);
  for (const old of [...kept.keys()].slice(0, -MOST_KEPT)) {
    kept.get(old).bitmap.close();
    kept.delete(old);
  }
}
