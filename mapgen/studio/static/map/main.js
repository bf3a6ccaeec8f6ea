// The map page: its header, its keys, and starting its panels.
import * as api from "../shared/api.js";
import { acceptFiles, byId, dismiss, fill, h, isTyping, showError } from "../shared/dom.js";
import { drafts } from "../shared/patching.js";
import { awaitMaps, refreshMap, showMap, travel } from "./actions.js";
import { openExportDialog, startExportDialog } from "./export-dialog.js";
import { startFairness } from "./fairness.js";
import { startInspector } from "./inspector.js";
import { startMapView } from "./map-view.js";
import { restoreUnsavedNames } from "./name-field.js";
import { startNotices } from "./notices.js";
import { openFiles } from "./opening.js";
import { startRollForm } from "./roll-form.js";
import { recall, remember, state, update, watch } from "./state.js";
import { startStrip } from "./strip.js";
import { startViewBar } from "./view-bar.js";
import { counted } from "./wording.js";

const PANELS = [
  ...[startMapView, startViewBar, startNotices, startStrip],
  ...[startFairness, startInspector, startExportDialog],
];

function showHeader() {
  const { map } = state;
  const provinces = map?.planes
    .flatMap((plane) => plane.provinces)
    .filter((province) => province.terrain !== "wall").length;
  const source = map?.origin ? "imported" : `seed ${map?.seed}`;
  const players =
    map?.players || map?.game !== "none" ? `${counted(map?.players, "player")} · ` : "";
  const about = map && `${players}${provinces} provinces · ${source}`;
  fill(byId("headline"), map && h("b", {}, map.name), about);
  document.title = map ? `${map.name} · mapgen studio` : "mapgen studio";
  for (const direction of /** @type {const} */ (["undo", "redo"])) {
    const summary = map?.[direction] ?? "";
    Object.assign(byId(direction), {
      disabled: !summary,
      title: summary,
      onclick: () => travel(direction),
    });
  }
  Object.assign(byId("export"), { disabled: !map || state.isBusy, onclick: openExportDialog });
}

/** In a narrow window the form is a drawer, which stays open while there is no map. */
function showDrawer() {
  const isOpen = state.isFormOpen || (!state.maps.length && !state.isBusy);
  byId("roll-form").classList.toggle("open", isOpen);
  byId("show-form").setAttribute("aria-pressed", `${isOpen}`);
  byId("show-form").onclick = () => update({ isFormOpen: !state.isFormOpen });
}

function onKey(event) {
  if (document.querySelector("dialog[open]") || event.defaultPrevented || event.altKey) return;
  const [key, isCommand] = [event.key?.toLowerCase(), event.ctrlKey || event.metaKey];
  if (key === "escape") return onEscape(event);
  if (isCommand ? hasOwnUndo(event) : isTyping(event)) return;
  if (isCommand && key === "z") travel(event.shiftKey ? "redo" : "undo");
  else if (isCommand && key === "y") travel("redo");
  else if (!isCommand && key === "r") byId("roll-form").requestSubmit();
  else if (!isCommand && key === "m") byId("map").focus();
  else return;
  event.preventDefault();
}

/** Once an inspector's field has been entered, its text is the map's, and so is its undoing. */
const hasOwnUndo = (event) =>
  isTyping(event) && (drafts.has(event.target) || !byId("inspector").contains(event.target));

function onEscape(event) {
  dismiss();
  if (state.brush) update({ brush: null });
  else if (byId("inspector").contains(event.target)) byId("map").focus();
  else if (!isTyping(event)) update({ selection: null, isFormOpen: false });
}

/** After a restart a large map takes seconds, in which the rest of the page already works. */
async function openLastMap() {
  const last = state.maps.find((each) => each.id === recall("map")) ?? state.maps[0];
  if (!last) return;
  fill(byId("headline"), `Opening ${last.name}…`);
  await showMap(last.id);
  restoreUnsavedNames();
  showHeader();
}

async function start() {
  // Before the maps, so that work which ends in between is among one or the other.
  const [unfinished] = await api.get("tasks");
  const [choices, maps] = await Promise.all([api.get("choices"), api.get("maps")]);
  update({ choices, maps, overlays: recall("overlays") ?? state.overlays });
  watch(["overlays"], () => remember("overlays", state.overlays));
  await startRollForm();
  watch(["map", "isBusy"], showHeader);
  watch(["maps", "isBusy", "isFormOpen"], showDrawer);
  for (const startPanel of PANELS) startPanel();
  acceptFiles(byId("open"), byId("world-file"), openFiles);
  addEventListener("keydown", onKey);
  // A studio that has stopped is reported by the next thing that is asked of it.
  addEventListener("focus", () => refreshMap(() => {}));
  await openLastMap();
  if (choices.notices.length) showError(choices.notices.join("\n"));
  if (unfinished) await awaitMaps(unfinished);
}

start().catch(showError);
