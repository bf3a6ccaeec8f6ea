// The settings for the next roll. The server checks them, and its words appear at their fields.
import * as api from "../shared/api.js";
import { button, byId, complain, field, fill, h, labelled, select } from "../shared/dom.js";
import { awaitMaps } from "./actions.js";
import { carryOver, countOf, formOf, requestOf, setSeats, setValue } from "./form-values.js";
import { askForLobby } from "./lobby-dialog.js";
import { formField, hasMistakes, mistakeList, setMistakes } from "./mistakes.js";
import { seatList } from "./seat-list.js";
import { stageList } from "./stage-list.js";
import { recall, remember, state, update, watch } from "./state.js";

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

let [form, stages] = [null, []];
let loading = Promise.resolve();
let latestCheck = null;

export async function startRollForm() {
  byId("roll-form").onsubmit = (event) => {
    event.preventDefault();
    roll(event.submitter?.id === "roll-several" ? "rolls/candidates" : "rolls");
  };
  // Lists and boxes write their value on "change", which comes after "input".
  byId("roll-form").oninput = ({ target }) =>
    target.matches("select, [type=checkbox]") || changed();
  byId("roll-form").onchange = ({ target }) =>
    target.matches("select, [type=checkbox]") && changed();
  watch(["isBusy"], () => {
    for (const id of ["roll", "roll-several"]) byId(id).setAttribute("aria-disabled", state.isBusy);
  });
  const saved = recall("form");
  if (saved?.preset in state.choices.presets) {
    await load(saved.preset, saved.settings, (made) => Object.assign(made, saved.own));
  }
  if (!form) await load(FIRST_PRESET);
  // Any sooner, a click would have the browser itself send the form.
  for (const id of ["roll", "roll-several"]) byId(id).disabled = false;
}

/** A name that the map was given comes along. One that was made up leaves the form's alone. */
export function reuseSettings({ preset, settings, named }) {
  const name = named ? settings.name : form.values.name;
  load(preset in state.choices.presets ? preset : FIRST_PRESET, { ...settings, name }, (made) => {
    made.typed = { name };
    made.typedSeats = made.seats.map((seat) => (seat.nation ? { ...seat } : null));
  });
  update({ isFormOpen: true });
}

/** Fill the form from a shipped preset, with `settings` on top. `finish` may change it further. */
function load(preset, settings, finish = () => {}) {
  loading = loading
    .then(async () => {
      const shipped = await api.get(`presets/${encodeURIComponent(preset)}`);
      const made = formOf(preset, shipped, settings);
      finish(made);
      [form, stages] = [made, shipped.stages];
      setMistakes(null);
      changed();
    })
    .catch(complain);
  return loading;
}

async function roll(path) {
  await loading;
  if (!form || state.isBusy) return;
  showMistakes(null);
  try {
    checkCount();
    update({ isFormOpen: false });
    await awaitMaps(api.post(path, requestOf(form)));
  } catch (error) {
    showMistakes(error);
    update({ isFormOpen: true });
    revealMistake();
  }
}

function checkCount() {
  const [least, most] = state.choices.players;
  if (!countOf(form)) throw new Error(`Settings: players: A map has ${least} to ${most} players.`);
}

function changed() {
  const { seats, count, typed, typedSeats } = form;
  remember("form", { ...requestOf(form), own: { seats, count, typed, typedSeats } });
  render();
  if (hasMistakes()) checkAgain();
}

/** So that a mistake goes as soon as it is put right. */
async function checkAgain() {
  const check = async () => {
    checkCount();
    await api.post("rolls/check", requestOf(form));
  };
  const mine = (latestCheck = check().catch((error) => error));
  const error = await mine;
  if (mine === latestCheck) showMistakes(error);
}

function showMistakes(error) {
  latestCheck = null;
  setMistakes(error);
  render();
}

function revealMistake() {
  const first = byId("roll-fields").querySelector(".problem");
  for (const fold of byId("roll-fields").querySelectorAll("details:has(.problem)"))
    fold.open = true;
  first?.scrollIntoView({ block: "center" });
}

function render() {
  const reset = button("Reset", () => load(form.preset), {
    class: "quiet",
    title: "Back to the preset",
  });
  const hasSeats = form.seats.some((seat) => seat && Object.keys(seat).length);
  fill(
    byId("roll-fields"),
    h("div", { class: "spread" }, h("h2", {}, "New map"), reset),
    presetFields(),
    basicFields(),
    group("Nations and teams", hasSeats, [pasteButton(), seatList(form)]),
    group("Stages and options", false, stageList(form, stages)),
  );
  fill(byId("roll-error"), mistakeList());
  byId("roll-error").hidden = !hasMistakes();
}

function presetFields() {
  const { presets } = state.choices;
  const names = Object.keys(presets).sort(new Intl.Collator("en", { numeric: true }).compare);
  const pick = (preset) => load(preset, {}, (made) => carryOver(form, made));
  const options = names.map((name) => [name, name]);
  return [
    field("Preset", select(options, form.preset, pick)),
    h("p", { class: "hint" }, presets[form.preset]),
  ];
}

function basicFields() {
  const { values } = form;
  const [min, max] = state.choices.players;
  const picker = (key, options) => select(options, values[key], (to) => setValue(form, key, to));
  const optional = (key, props) =>
    h("input", {
      value: values[key],
      autocomplete: "off",
      oninput: ({ target }) => setValue(form, key, target.value.trim() || null),
      ...props,
    });
  const oninput = ({ target }) => (form.count = target.value);
  const count = h("input", { type: "number", min, max, value: form.count, oninput });
  const ownTheme = typeof values.theme === "object" ? [[values.theme, "The preset's own"]] : [];
  const seed = optional("seed", { placeholder: "new each roll", inputMode: "numeric" });
  return [
    formField("Players", "players", count),
    formField("Game", "game", picker("game", GAMES)),
    formField("Wrap", "wrap", picker("wrap", WRAPS)),
    formField("Theme", "theme", picker("theme", [...ownTheme, ...labelled(state.choices.themes)])),
    formField("Seed", "seed", seed),
    formField("Name", "name", optional("name", { placeholder: "made up" })),
  ];
}

function pasteButton() {
  const seat = (seats) => {
    setSeats(form, seats);
    changed();
  };
  return button("Paste a lobby…", () => askForLobby(form.values.game, seat));
}

/** It opens when it gets something to show, and only the user closes it. */
function group(title, hasNews, content) {
  const isOpen = byId("roll-fields").querySelector(`[data-key="${title}"]`)?.open;
  const props = { class: "group", open: hasNews || isOpen, "data-key": title };
  return h("details", props, h("summary", {}, title), h("div", { class: "stack" }, content));
}
