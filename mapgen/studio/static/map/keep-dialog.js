// Saving the world and its preset, and downloading or installing a validated export.
import * as api from "../shared/api.js";
import { button, byId, checkbox, field, fill, h } from "../shared/dom.js";
import { catchUp, edit } from "./actions.js";
import { listEntry } from "./entry.js";
import { strictRule } from "./notices.js";
import { offerButton, posterOffers } from "./poster-offers.js";
import { follow } from "./progress.js";
import { mapAddress, state, update, watch } from "./state.js";
import { sentence, spaced } from "./wording.js";

const OFFERS = [
  [/\.zip$/, "Game files"],
  [/\.svg$/, "Vector art"],
  [/preview.*\.png$/, "Preview for players"],
  [/^banner\.png$/, "Workshop banner"],
  [/^dom\dws\.txt$/, "Workshop settings"],
  [/_lobby\.png$/, "Preview without starts"],
  [/\.png$/, "Picture"],
  [/\.geojson$/, "Shapes for mapping programs"],
  [/^report\.html$/, "Report"],
];
const WORKSHOP = [
  [null, "No files for the Steam Workshop"],
  ["public", "Add its files, visible to everyone"],
  ["friends", "Add its files, visible to friends"],
  ["private", "Add its files, visible to you alone"],
];
// These come in the zip, or under "Save".
const OFFERED_ELSEWHERE = /\.(map|tga|rgb|d6m)$|^(world|report)\.json$/;

/** All that is known of one revision's export. Another revision gets a new one. */
let sheet = null;

export function startKeepDialog() {
  byId("keep-dialog").onclose = () => {
    sheet.stop.abort();
    update({ refusal: null });
  };
  watch(["map", "refusal"], () => {
    if (!byId("keep-dialog").open) return;
    if (sheet.address === mapAddress()) render();
    else exportAnew();
  });
}

export async function openKeepDialog() {
  await catchUp();
  if (!state.map || byId("keep-dialog").open) return;
  byId("keep-dialog").showModal();
  exportAnew();
}

function exportAnew() {
  sheet?.stop.abort();
  sheet = { address: mapAddress(), stop: new AbortController() };
  if (state.map.barred) render();
  else runExport();
}

const runExport = () => attempt(async (mine) => (mine.exported = await run("Exporting", "export")));

/** Do something with the map as the dialog shows it. If that is out of date, show it anew. */
async function attempt(action) {
  const mine = Object.assign(sheet, { problem: null });
  render();
  try {
    await action(mine);
  } catch (error) {
    if (error.status === 409) await catchUp();
    if (error.status === 409 || mine === sheet) sheet.problem = error.message;
  }
  render();
}

async function run(title, path, body) {
  const mine = Object.assign(sheet, { isWorking: true });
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
  byId("keep-progress").replaceChildren(box);
  return box;
}

function render() {
  if (!byId("keep-dialog").open) return; // its work may end later, when the map is gone
  const { map, refusal } = state;
  const close = button("Close", () => byId("keep-dialog").close());
  const problem = (text) => h("p", { class: "problem", role: "alert" }, text);
  const saves = [
    offer(
      "world.json",
      `The map with your edits, ${map.has_pictures ? "zipped with its pictures" : "to open again"}`,
      "world",
    ),
    !map.origin && offer("Preset", "Rolls this map on the command line", "preset"),
    map.sketch && offer("Sketch", "Keep it beside the preset", "sketch"),
  ];
  fill(
    byId("keep-content"),
    h("div", { class: "spread" }, h("h2", { id: "keep-title" }, map.name), close),
    refusal && problem(`An edit was not made, and is not in these files. ${refusal.message}`),
    section("Save", h("div", { class: "downloads" }, saves)),
    section("Pictures", posterOffers(map, sheet, render, save)),
    section("Export", exportOffers()),
    sheet.exported && map.game !== "none" && section("Install", installer()),
    sheet.problem && problem(sheet.problem),
  );
}

const section = (title, ...content) =>
  h("section", { class: "stack" }, h("h3", {}, title), content);

const save = (path, body) => attempt(({ address }) => api.download(`${address}/${path}`, body));
const offer = (title, note, path) => offerButton(title, note, () => save(path));

function exportOffers() {
  if (state.map.barred) return strictRule();
  if (sheet.exported) return [fileOffers(sheet.exported.files), findings(sheet.exported)];
  return !sheet.isWorking && button(sheet.problem ? "Try again" : "Export", runExport);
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
  const { replace = false, installed, isWorking } = sheet;
  const install = () =>
    attempt(async (mine) => {
      mine.installed = null;
      mine.installed = await run("Installing", "install", { replace: mine.replace });
    });
  const setWorkshop = (visibility) => edit({ edit: "workshop", visibility });
  const game = state.map.game === "dom5" ? "Dominions 5" : "Dominions 6";
  const outcome = installed && [h("b", {}, "Installed"), installed.folder];
  return [
    h(
      "div",
      { class: "spread" },
      button(`Install into ${game}`, () => isWorking || install(), { class: "primary" }),
      checkbox("Replace an earlier version of this map", replace, (on) => (sheet.replace = on)),
    ),
    field("Workshop", listEntry("Workshop", WORKSHOP, state.map.workshop, setWorkshop)),
    h("p", { class: "verified", role: "status" }, outcome),
  ];
}
