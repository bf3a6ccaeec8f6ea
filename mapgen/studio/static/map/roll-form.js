// The settings for the next roll. The server checks them, and its words appear at their fields.
import * as api from "../shared/api.js";
import {
  button,
  byId,
  field,
  fill,
  h,
  labelled,
  onAnyChange,
  select,
  showError,
} from "../shared/dom.js";
import { awaitMaps } from "./actions.js";
import { carryOver } from "./carry-over.js";
import {
  checkCount,
  countOf,
  formOf,
  lobbyRequestOf,
  ownPartsOf,
  requestOf,
  setPlayers,
  setValue,
} from "./form-values.js";
import { countInput, lobbyFields } from "./lobby-fields.js";
import { formField, hasMistakes, mistakeList, setMistakes } from "./mistakes.js";
import { shapeList } from "./shape-list.js";
import { askForSketch, uploadSketch } from "./sketch-dialog.js";
import { readingOf } from "./sketch-reading.js";
import { ruleFields, stageList } from "./stage-list.js";
import { recall, remember, state, update, watch } from "./state.js";

const FIRST_PRESET = "8player";
const ATLAS_PRESET = "worldbuilder";
const MORE = "More settings";
const USUAL_COUNT = 8;
const GAMES = [
  ["dom6", "Dominions 6"],
  ["dom5", "Dominions 5"],
  ["none", "No game"],
];
const WRAPS = [
  ["both", "Both ways"],
  ["x", "East to west"],
  ["y", "North to south"],
  ["none", "None"],
];

let [form, stages, rulesSchema] = [null, [], {}];
let loading = Promise.resolve();
let latestCheck = null;

export async function startRollForm() {
  byId("roll-form").onsubmit = (event) => {
    event.preventDefault();
    roll(event.submitter?.id === "roll-several" ? "rolls/candidates" : "rolls");
  };
  onAnyChange(byId("roll-form"), changed);
  const buttons = [byId("roll"), byId("roll-several")];
  byId("roll-form").addEventListener("toggle", onFold, true);
  watch(["isBusy"], () => {
    for (const each of buttons) each.setAttribute("aria-disabled", `${state.isBusy}`);
  });
  const saved = recall("form");
  if (saved?.preset in state.choices.presets) {
    await load(saved.preset, saved.settings, (made) => Object.assign(made, saved.own));
  }
  if (!form) await resetForm();
  // Any sooner, a click would have the browser itself send the form.
  for (const each of buttons) each.disabled = false;
}

function onFold({ target }) {
  if (target.dataset.key === MORE) remember("more", target.open);
  render();
}

export const resetForm = (preset = FIRST_PRESET) => load(preset);

/** A name that the map was given comes along. Else the form keeps one that no map has yet. */
export function reuseSettings({ preset, settings, named, sketch }) {
  const unused = form.values.name === form.usedName ? null : form.values.name;
  const name = named ? settings.name : unused;
  load(preset in state.choices.presets ? preset : FIRST_PRESET, { ...settings, name }, (made) => {
    const reading = readingOf(settings.layout?.find(({ free }) => free)?.free ?? {});
    Object.assign(made, { mods: form.mods, sketch: sketch && { ...sketch, ...reading } });
    made.usedName = named ? name : null;
    for (const key of ["name", "seed", "game", "wrap", "theme"])
      setValue(made, key, made.values[key]);
    setPlayers(made, made.players);
  });
  if (!sketch && settings.layout?.some(({ free }) => free?.sketch)) {
    showError("This map's sketch is not in the studio. Add it under World shape.");
  }
  update({ isFormOpen: true });
}

/** Fill the form from a shipped preset, with `settings` on top. `finish` may change it further. */
function load(preset, settings, finish = (_made) => {}) {
  loading = loading
    .then(async () => {
      const shipped = await api.get(`presets/${encodeURIComponent(preset)}`);
      const made = formOf(preset, shipped, settings);
      finish(made);
      [form, stages, rulesSchema] = [made, shipped.stages, shipped.rules];
      setMistakes(null);
      changed();
    })
    .catch(showError);
  return loading;
}

async function roll(path) {
  await loading;
  if (!form || state.isBusy) return;
  showMistakes(null);
  try {
    checkCount(form);
    update({ isFormOpen: false });
    const request = requestOf(form);
    await awaitMaps(api.post(path, request));
    form.usedName = request.settings.name;
    changed();
  } catch (error) {
    showMistakes(error);
    update({ isFormOpen: true });
    revealMistake();
  }
}

function changed() {
  remember("form", { ...requestOf(form), own: ownPartsOf(form) });
  render();
  if (hasMistakes()) checkAgain();
}

/** So that a mistake goes as soon as it is put right. */
async function checkAgain() {
  const check = async () => {
    checkCount(form);
    await api.post("rolls/check", requestOf(form));
  };
  const mine = check().catch((error) => error);
  latestCheck = mine;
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
  for (const fold of byId("roll-fields").querySelectorAll("details:has(.problem)")) {
    fold.toggleAttribute("open", true);
  }
  first?.scrollIntoView({ block: "center" });
}

function render() {
  const reset = button("Reset", () => resetForm(form.preset), {
    class: "quiet",
    title: "Back to the preset",
  });
  const hasPlayers = form.players.some((player) => player && Object.keys(player).length);
  const hasMore = Boolean(form.values.seed || form.values.name || recall("more"));
  fill(
    byId("roll-fields"),
    h("div", { class: "spread" }, h("h2", {}, "New map"), reset),
    formField("Game", "game", select(GAMES, form.values.game, pickGame)),
    atlasOffer(),
    isAtlas() ? atlasFields() : formField("Players", "players", countInput(form)),
    presetCountOffer(),
    !isAtlas() &&
      group(
        "Nations and teams",
        hasPlayers || form.mods.length > 0,
        lobbyFields(() => form, form.values.game, changed),
      ),
    h("h3", { "data-key": "shape" }, "World shape"),
    shapeList(form, pickShape, isAtlas()),
    group(MORE, hasMore, [presetFields(), moreFields()]),
    group("Stages and options", false, [ruleFields(form, rulesSchema), stageList(form, stages)]),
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

/** A shape is a preset for any lobby, so the lobby and the theme stay as they are, typed or not. */
function pickShape(preset, sketch = null) {
  if (isAtlas()) return shapeAtlas(preset, sketch);
  load(preset, {}, (made) => {
    carryOver(form, made);
    Object.assign(made, { players: form.players, count: form.count, sketch });
    Object.assign(made.values, { game: form.values.game, theme: form.values.theme });
  });
}

const rowOf = (phase, name) => form.phases[phase].find((row) => row.name === name);
const hasPlaces = () => form.phases.places.some((row) => row.isOn);

/** A world for no game and nobody, with countries and towns. */
const isAtlas = () =>
  form.values.game === "none" && countOf(form) === 0 && rowOf("layout", "free").isOn && hasPlaces();

/** A lobby that the host has set stays, whatever the game. */
function pickGame(game) {
  const wasAtlas = isAtlas();
  const hasLobby = (form.isCountSet && countOf(form) !== 0) || form.typedPlayers.length > 0;
  setValue(form, "game", game);
  if (game === "none" && !hasLobby) startAtlas();
  else if (wasAtlas)
    load(FIRST_PRESET, {}, (made) => carryOver({ ...form, isCountSet: false }, made));
}

const startAtlas = () =>
  load(ATLAS_PRESET, {}, (made) => {
    carryOver(form, made);
    made.count = "0";
  });

const atlasOffer = () =>
  form.values.game === "none" &&
  !hasPlaces() &&
  h(
    "p",
    { class: "hint spread", "data-key": "atlas" },
    "This map gets no countries or towns.",
    button("Make an atlas", startAtlas, { class: "quiet" }),
  );

function atlasFields() {
  const number = (label, phase, stage, key) => {
    const { options } = rowOf(phase, stage);
    const oninput = ({ target }) => (options[key] = target.value ? Number(target.value) : null);
    const input = h("input", {
      type: "number",
      min: 0,
      placeholder: "automatic",
      value: options[key],
      oninput,
    });
    return formField(label, `${phase}.${stage}.${key}`, input);
  };
  return [
    number("Provinces", "layout", "free", "total"),
    number("Countries", "places", "countries", "count"),
    number("Towns", "places", "towns", "count"),
  ];
}

/** The shapes' own presets are for games. A sketch has its own proportions. */
function shapeAtlas(shape, sketch) {
  const { options } = rowOf("layout", "free");
  const usual = form.presetPhases.layout.find(({ name }) => name === "free").options;
  if (sketch) options.size = null;
  else Object.assign(options, { shape, size: form.sketch ? usual.size : options.size });
  form.sketch = sketch;
  changed();
}

/** A picture or GeoJSON that was dropped on the page. */
export function takeLand(file) {
  askForSketch(null, (sketch) => pickShape("sketch", sketch));
  uploadSketch([file]);
}

/** The host's own count outlasts a change of preset, even to one that is named for its count. */
function presetCountOffer() {
  const { presetCount, preset } = form;
  if ([0, USUAL_COUNT].includes(presetCount) || presetCount === countOf(form)) return null;
  const use = () => {
    Object.assign(form, { count: `${presetCount}`, isCountSet: false });
    changed();
  };
  const offer = button(`Use ${presetCount}`, use, { class: "quiet" });
  const text = `${preset} is made for ${presetCount} players.`;
  return h("p", { class: "hint spread", "data-key": "count" }, text, offer);
}

function moreFields() {
  const { values } = form;
  const picker = (key, options) => select(options, values[key], (to) => setValue(form, key, to));
  const optional = (key, props) =>
    h("input", {
      value: values[key],
      autocomplete: "off",
      oninput: ({ target }) => setValue(form, key, target.value.trim() || null),
      ...props,
    });
  const ownTheme = typeof values.theme === "object" ? [[values.theme, "The preset's own"]] : [];
  const seed = optional("seed", { placeholder: "new each roll", inputMode: "numeric" });
  return [
    formField("Wrap", "wrap", picker("wrap", WRAPS)),
    formField("Theme", "theme", picker("theme", [...ownTheme, ...labelled(state.choices.themes)])),
    formField("Seed", "seed", seed),
    formField("Name", "name", optional("name", { placeholder: "made up" })),
  ];
}

/** The form's lobby, which is also the one that is seated on someone else's map. */
export const lobby = {
  request: () => {
    checkCount(form);
    return lobbyRequestOf(form);
  },
  fields: (game, onChange) => [
    field("Players", countInput(form)),
    lobbyFields(() => form, game, onChange, { prefix: "own-" }),
  ],
  changed,
};

/** It opens when it gets something to show, and only the user closes it. */
function group(title, hasNews, content) {
  const isOpen = Boolean(byId("roll-fields").querySelector(`[data-key="${title}"][open]`));
  const props = { class: "group", open: hasNews || isOpen, "data-key": title };
  return h("details", props, h("summary", {}, title), h("div", { class: "stack" }, content));
}
