// Saving the world and its preset, and downloading or installing a validated export.
import * as api from "../shared/api.js";
import { button, byId, checkbox, field, fill, h } from "../shared/dom.js";
import { edit, refreshMap } from "./actions.js";
import { listEntry } from "./edit-fields.js";
import { faultNotice } from "./faults.js";
import { strictRule } from "./notices.js";
import { offerButton, pictureOffers } from "./picture-offers.js";
import { follow } from "./progress.js";
import { mapAddress, state, update, watch } from "./state.js";
import { counted, sentence, spaced } from "./wording.js";

/** @type {[name: RegExp, title: string][]} */
const OFFERS = [
  [/\.zip$/, "Game files"],
  [/\.svg$/, "Vector art"],
  [/preview.*\.png$/, "Preview, with the starts"],
  [/^banner\.png$/, "Workshop banner"],
  [/^dom\dws\.txt$/, "Workshop settings"],
  [/_heightmap\.png$/, "Heightmap"],
  [/\.png$/, "Picture"],
  [/_places\.geojson$/, "Places for mapping programs"],
  [/\.geojson$/, "Shapes for mapping programs"],
  [/^report\.html$/, "Report"],
];
const GAME_TITLES = { dom5: "Dominions 5", dom6: "Dominions 6", triplea: "TripleA" };
const WORKSHOP = [
  [null, "No files for the Steam Workshop"],
  ["private", "Add its files, visible to you alone"],
  ["friends", "Add its files, visible to friends"],
  ["public", "Add its files, visible to everyone"],
];
// These come in the zip, or under "Save" or "Pictures".
const OFFERED_ELSEWHERE = /\.(map|tga|rgb|d6m)$|_lobby\.png$|^(world|report)\.json$/;

/** All that is known of one revision's export. Another revision gets a new one. */
let session = null;

export function startExportDialog() {
  byId("export-dialog").onclose = () => {
    session.stop.abort();
    update({ refusal: null });
  };
  watch(["map", "refusal"], () => {
    if (!byId("export-dialog").open) return;
    if (session.address === mapAddress()) render();
    else exportAnew();
  });
}

export async function openExportDialog() {
  await refreshMap();
  if (!state.map || byId("export-dialog").open) return;
  byId("export-dialog").showModal();
  exportAnew();
}

function exportAnew() {
  session?.stop.abort();
  session = { address: mapAddress(), stop: new AbortController() };
  if (state.map.export_blocked) render();
  else runExport();
}

const runExport = () => attempt(async (mine) => (mine.exported = await run("Exporting", "export")));

/** Do something with the map as the dialog shows it. If that is out of date, show it anew. */
async function attempt(action) {
  const mine = Object.assign(session, { problem: null });
  render();
  try {
    await action(mine);
  } catch (error) {
    if (error.status === 409) await refreshMap();
    if (error.status === 409 || mine === session) session.problem = error.message;
  }
  render();
}

async function run(title, path, body) {
  const mine = Object.assign(session, { isWorking: true });
  render();
  try {
    const starting = api.post(`${mine.address}/${path}`, body);
    return await follow(progressBox(), starting, { title, signal: mine.stop.signal });
  } finally {
    mine.isWorking = false;
  }
}

/** Each task has a box of its own, so that one that is ending cannot hide the next one's bar. */
function progressBox() {
  const box = h("div", { class: "progress" });
  byId("export-progress").replaceChildren(box);
  return box;
}

function render() {
  if (!byId("export-dialog").open) return; // its work may end later, when the map is gone
  const { map, refusal } = state;
  const close = button("Close", () => byId("export-dialog").close());
  const problem = (text) => h("p", { class: "problem", role: "alert" }, text);
  const rolled = map.is_reseated ? "a new map for this lobby" : "this map";
  const saves = [
    offer(
      "world.json",
      `The map with your edits, ${map.has_pictures ? "zipped with its pictures" : "to open again"}`,
      "world",
    ),
    !map.origin && offer("Preset", `Rolls ${rolled} on the command line`, "preset"),
    map.sketch && offer("Sketch", "Keep it beside the preset", "sketch"),
  ];
  fill(
    byId("export-content"),
    h("div", { class: "spread" }, h("h2", { id: "export-title" }, map.name), close),
    refusal && problem(`An edit was not made, and is not in these files. ${refusal.message}`),
    faultNotice(),
    section("Save", h("div", { class: "downloads" }, saves)),
    section("Pictures", pictureOffers(map, session, render, save)),
    section("Export", exportOffers()),
    h(
      "footer",
      { class: "stack" },
      session.exported?.games.length > 0 && section("Install", installer()),
      session.problem && problem(session.problem),
    ),
  );
}

const section = (title, ...content) =>
  h("section", { class: "stack" }, h("h3", {}, title), content);

const save = (path, body) => attempt(({ address }) => api.download(`${address}/${path}`, body));
const offer = (title, note, path) => offerButton(title, note, () => save(path));

function exportOffers() {
  if (state.map.export_blocked) return strictRule();
  if (session.exported) return [fileOffers(session.exported.files), findings(session.exported)];
  return !session.isWorking && button(session.problem ? "Try again" : "Export", runExport);
}

const planeOf = ({ name }) => (name.match(/_plane(\d)[_.]/)?.[1] ?? 1) - 1;

function fileOffers(files) {
  const rank = ({ name }) => [...OFFERS, [/./]].findIndex(([pattern]) => pattern.test(name));
  const offers = files
    .filter(({ name }) => !OFFERED_ELSEWHERE.test(name))
    .sort((a, b) => rank(a) - rank(b) || planeOf(a) - planeOf(b))
    .map((file) => {
      const what = OFFERS[rank(file)]?.[1] ?? "From a plugin";
      const lower = planeOf(file) > 0 && state.map.planes[planeOf(file)];
      const title = lower ? `${what}: ${lower.title}` : what;
      const note = `${file.name} · ${fileSize(file.bytes)}`;
      return offer(title, note, `files/${encodeURIComponent(file.name)}`);
    });
  return h("div", { class: "downloads" }, offers);
}

const fileSize = (bytes) =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;

function findings({ verified, warnings }) {
  const misses = state.map.fairness.misses.map((miss) => `Not fair: ${spaced(miss.message)}`);
  return [
    h(
      "ul",
      { class: "verified" },
      Object.entries(verified).map(([name, line]) => h("li", {}, h("b", {}, name), line)),
    ),
    h(
      "ul",
      {},
      [...misses, ...warnings].map((line) => h("li", { class: "warning" }, sentence(line))),
    ),
  ];
}

function installer() {
  const { replace = false, installed, isWorking } = session;
  const install = () =>
    attempt(async (mine) => {
      mine.installed = null;
      mine.installed = await run("Installing", "install", { replace: mine.replace });
    });
  const setWorkshop = (visibility) => edit({ edit: "workshop", visibility });
  const game = session.exported.games.map((name) => GAME_TITLES[name] ?? name).join(" and ");
  const outcome = installed && [
    h("b", {}, "Installed"),
    installed.folder,
    installed.kept.map((folder) => `. The map that it replaced is kept in ${folder}`),
  ];
  const faults = state.map.findings?.faults.length;
  const despite = faults ? `, with ${counted(faults, "fault")}` : "";
  return [
    h(
      "div",
      { class: "spread" },
      button(`Install into ${game}${despite}`, () => isWorking || install(), { class: "primary" }),
      checkbox("Replace an earlier version of this map", replace, (on) => (session.replace = on)),
    ),
    state.map.game !== "none" &&
      field("Workshop", listEntry("Workshop", WORKSHOP, state.map.workshop, setWorkshop)),
    h("p", { class: "verified", role: "status" }, outcome),
  ];
}
