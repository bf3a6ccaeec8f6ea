// The settings for the next roll. The server checks them, and its words appear under the form.
import * as api from "../shared/api.js";
import { button, byId, field, fill, h, labelled, select } from "../shared/dom.js";
import { roll } from "./actions.js";
import { playersOf, seatList, seatsOf } from "./seat-list.js";
import { stageList } from "./stage-list.js";
import { recall, remember, state, watch } from "./state.js";

const FIRST_PRESET = "8player";
const GAMES = [
  ["dom6", "Dominions 6"],
  ["dom5", "Dominions 5"],
];
const WRAPS = [
  ["both", "Both ways"],
  ["x", "East to west"],
  ["y", "North to south"],
  ["none", "None"],
];

let form = null;
let loading = Promise.resolve();

export async function startRollForm() {
  byId("roll-form").onsubmit = async (event) => {
    event.preventDefault();
    await loading;
    if (!form || state.isBusy) return;
    showError(null);
    roll(request(), showError);
  };
  for (const type of ["input", "change"]) {
    byId("roll-form").addEventListener(type, () => remember("form", request()));
  }
  watch(["isBusy"], () => byId("roll").setAttribute("aria-disabled", state.isBusy));
  const saved = recall("form");
  if (saved?.preset in state.choices.presets) await loadSettings(saved.preset, saved.settings);
  if (!form) await loadSettings(FIRST_PRESET);
}

/** Fill the form from a shipped preset, or with `settings` on top of one. */
export function loadSettings(preset, settings) {
  preset = preset in state.choices.presets ? preset : FIRST_PRESET;
  loading = api
    .get(`presets/${encodeURIComponent(preset)}`)
    .then((shipped) => {
      const values = structuredClone({ ...shipped.settings, ...settings });
      form = { preset, stages: shipped.stages, settings: values, seats: seatsOf(values.players) };
      remember("form", request());
      showError(null);
      render();
    })
    .catch(showError);
  return loading;
}

function request() {
  const { preset, settings, seats } = form;
  return { preset, settings: { name: null, seed: null, ...settings, players: playersOf(seats) } };
}

function showError(error) {
  Object.assign(byId("roll-error"), { hidden: !error, textContent: error?.message ?? "" });
}

function render() {
  const { settings, preset, stages } = form;
  const { presets, themes } = state.choices;
  const seatBox = h("div", { class: "stack" });
  const showSeats = () => fill(seatBox, seatList(form.seats, settings.game));
  const picker = (key, options, then = () => {}) =>
    select(options, settings[key], (value) => then((settings[key] = value)));
  const optional = (key, props) =>
    h("input", {
      value: settings[key],
      autocomplete: "off",
      oninput: (event) => (settings[key] = event.target.value.trim() || null),
      ...props,
    });
  const ownTheme = typeof settings.theme === "object" ? [[settings.theme, "The preset's own"]] : [];
  const names = Object.keys(presets).sort(new Intl.Collator("en", { numeric: true }).compare);
  const reset = button("Reset", () => loadSettings(preset), {
    class: "quiet",
    title: "Back to the preset",
  });
  showSeats();
  fill(
    byId("roll-fields"),
    h(
      "div",
      { class: "stack" },
      h("div", { class: "spread" }, h("h2", {}, "New map"), reset),
      field(
        "Preset",
        select(
          names.map((name) => [name, name]),
          preset,
          loadSettings,
          { "data-key": "preset" },
        ),
      ),
      h("p", { class: "hint" }, presets[preset]),
      field("Players", playerCount(showSeats)),
      field("Game", picker("game", GAMES, showSeats)),
      field("Wrap", picker("wrap", WRAPS)),
      field("Theme", picker("theme", [...ownTheme, ...labelled(themes)])),
      field("Seed", optional("seed", { placeholder: "new each roll", inputMode: "numeric" })),
      field("Name", optional("name", { placeholder: "made up" })),
      group("Nations and teams", Array.isArray(playersOf(form.seats)), seatBox),
      group("Stages and options", false, h("div", { class: "stack" }, stageList(settings, stages))),
    ),
  );
}

const group = (title, open, content) =>
  h("details", { class: "group", open }, h("summary", {}, title), content);

function playerCount(showSeats) {
  const [min, max] = state.choices.players;
  const onchange = ({ target }) => {
    const count = Math.min(Math.max(Math.round(target.value) || form.seats.length, min), max);
    target.value = count;
    form.seats = Array.from({ length: count }, (_, index) => form.seats[index] ?? {});
    showSeats();
  };
  return h("input", { type: "number", min, max, value: form.seats.length, onchange });
}
