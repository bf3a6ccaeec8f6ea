// Saving the world and its preset, and downloading or installing a validated export.
import * as api from "../shared/api.js";
import { button, byId, fill, h } from "../shared/dom.js";
import { follow } from "./progress.js";
import { mapAddress, state } from "./state.js";

const OFFERS = [
  [/\.zip$/, "Game files"],
  [/_plane\d+\.svg$/, "Vector art of the caves"],
  [/\.svg$/, "Vector art"],
  [/preview.*\.png$/, "Preview for players"],
  [/^report\.html$/, "Fairness report"],
];
// These come in the zip, or under "Save".
const OFFERED_ELSEWHERE = /\.(map|tga|d6m)$|^(world|report)\.json$/;

export async function openKeepDialog() {
  const [dialog, address, closing] = [byId("keep-dialog"), mapAddress(), new AbortController()];
  const problem = h("p", { class: "problem", role: "alert", hidden: true });
  const progress = h("div", { class: "progress", hidden: true });
  const exported = h("div", { class: "stack" });
  const guarded = (action) => async () => {
    problem.hidden = true;
    try {
      await action();
    } catch (error) {
      Object.assign(problem, { hidden: false, textContent: error.message });
    }
  };
  const offer = (title, note, path) =>
    button(
      [h("b", {}, title), h("span", { class: "hint" }, note)],
      guarded(() => api.download(`${address}/${path}`)),
    );
  const run = (title, path, body) =>
    follow(progress, title, api.post(`${address}/${path}`, body), closing.signal);

  fill(
    dialog,
    h(
      "div",
      { class: "stack" },
      h(
        "div",
        { class: "spread" },
        h("h2", { id: "keep-title" }, state.map.name),
        button("Close", () => dialog.close()),
      ),
      section(
        "Save",
        h(
          "div",
          { class: "downloads" },
          offer("world.json", "The map with your edits, to open again", "world"),
          offer("Preset", "Rolls this map on the command line", "preset"),
        ),
      ),
      section("Export", exported, progress),
      problem,
    ),
  );
  dialog.onclose = () => closing.abort();
  dialog.showModal();
  const runExport = guarded(async () => {
    fill(exported);
    const result = await run("Exporting", "export").catch((error) => {
      fill(exported, button("Try again", runExport));
      throw error;
    });
    if (!result) return fill(exported, button("Export", runExport));
    fill(exported, fileOffers(result.files, offer), findings(result), installer(run, guarded));
  });
  await runExport();
}

const section = (title, ...content) =>
  h("section", { class: "stack" }, h("h3", {}, title), content);

function fileOffers(files, offer) {
  const rank = ({ name }) => [...OFFERS, [/./]].findIndex(([pattern]) => pattern.test(name));
  const offers = files
    .filter(({ name }) => !OFFERED_ELSEWHERE.test(name))
    .sort((a, b) => rank(a) - rank(b))
    .map((file) => {
      const size =
        file.bytes < 1e6
          ? `${Math.ceil(file.bytes / 1e3)} kB`
          : `${(file.bytes / 1e6).toFixed(1)} MB`;
      const title = OFFERS[rank(file)]?.[1] ?? "From a plugin";
      return offer(title, `${file.name} · ${size}`, `files/${encodeURIComponent(file.name)}`);
    });
  return h("div", { class: "downloads" }, offers);
}

function findings({ verified, warnings }) {
  const misses = state.map.fairness.misses.map((miss) => `Not fair: ${miss.message}`);
  return [
    h(
      "ul",
      { class: "verified" },
      Object.entries(verified).map(([name, line]) => h("li", {}, h("b", {}, name), line)),
    ),
    h(
      "ul",
      { class: "misses" },
      [...misses, ...warnings].map((line) => h("li", { class: "warning" }, line)),
    ),
  ];
}

function installer(run, guarded) {
  const replace = h("input", { type: "checkbox" });
  const outcome = h("p", { class: "verified", role: "status" });
  const install = guarded(async () => {
    fill(outcome);
    const result = await run("Installing", "install", { replace: replace.checked });
    if (result) fill(outcome, h("b", {}, "Installed"), result.folder);
  });
  const game = state.map.game === "dom5" ? "Dominions 5" : "Dominions 6";
  return section(
    "Install",
    h(
      "div",
      { class: "spread" },
      button(`Install into ${game}`, install, { class: "primary" }),
      h("label", { class: "check" }, replace, "Replace an earlier version of this map"),
    ),
    outcome,
  );
}
