// What the roll form holds. It is plain data, so that it can be remembered whole.
import { errorOf } from "../shared/api.js";
import { readingOf } from "./sketch-reading.js";
import { state } from "./state.js";

const MODS_TRAITS = ["modded", "id", "realm", "terrain", "ring", "near_sea", "ideal_cold"];
const FOR_GAMES = ["dominions", "workshop"];

/** From the server's account of a shipped preset, with `settings` on top. */
export function formOf(preset, shipped, settings = {}) {
  const given = structuredClone({ ...shipped.settings, ...settings });
  const { players: listed, fairness, ...values } = given;
  /** @type {Record<string, any[]>[]} */
  const [phases, presetPhases] = [{}, {}];
  for (const phase of state.choices.phases) {
    const stages = shipped.stages.filter((stage) => stage.phase === phase);
    phases[phase] = rowsOf(values[phase] ?? [], shipped.settings[phase], stages);
    presetPhases[phase] = rowsOf(structuredClone(shipped.settings[phase]), [], stages);
    delete values[phase];
  }
  const players = playersOf(listed);
  // A sketch goes to the server as an upload, never as an option.
  const free = phases.layout.find(({ name }) => name === "free")?.options ?? {};
  const { sketch } = shipped;
  free.sketch = null;
  return {
    preset,
    values,
    phases,
    rules: rulesOf(fairness),
    players,
    count: `${players.length}`,
    mods: [],
    sketch,
    // What the preset has, and what the host has set on top of it.
    presetPhases,
    presetRules: rulesOf(shipped.settings.fairness),
    presetCount: playersOf(shipped.settings.players).length,
    typed: {},
    typedPlayers: [],
    isCountSet: false,
    /** A name that a map already has. */
    usedName: null,
  };
}

const rulesOf = (fairness) => ({
  limits: {},
  weights: {},
  resources: {},
  ...structuredClone(fairness),
});

/** What must be remembered beside the form's request, to fill it again. */
export function ownPartsOf({
  players,
  count,
  typed,
  typedPlayers,
  isCountSet,
  usedName,
  mods,
  sketch,
}) {
  return { players, count, typed, typedPlayers, isCountSet, usedName, mods, sketch };
}

/** A row for every stage, in the order in which they would run. Ticking one never moves it. */
function rowsOf(steps, presetSteps, stages) {
  const rows = steps
    .flatMap(Object.entries)
    .map(([name, options]) => ({ name, options, isOn: true }));
  for (const { name, before } of stages) {
    if (rows.some((row) => row.name === name)) continue;
    const options = structuredClone(presetSteps.find((step) => name in step)?.[name] ?? {});
    const follower = rows.findIndex((row) => before.includes(row.name));
    rows.splice(follower < 0 ? rows.length : follower, 0, { name, options, isOn: false });
  }
  return rows;
}

/** A preset's `players`, a count or a list in any of its spellings, as a list of objects. */
function playersOf(players) {
  if (!Array.isArray(players)) return Array.from({ length: players }, () => ({}));
  return players.map((player) => (typeof player === "object" ? player : { nation: player }));
}

/** The number of players, or null while the field holds none that is allowed. */
export function countOf(form) {
  const [[least, most], count] = [state.choices.players, Number(form.count)];
  if (form.count === "0") return 0;
  return Number.isInteger(count) && count >= least && count <= most ? count : null;
}

export function checkCount(form) {
  const [least, most] = state.choices.players;
  if (countOf(form) !== null) return;
  const message = `A map has ${least} to ${most} players, or 0.`;
  throw errorOf({ error: message, problems: [{ path: ["players"], message }] });
}

/** The players in play. Those past the count are kept, in case it is raised again. */
export const playersIn = (form) =>
  Array.from({ length: countOf(form) ?? form.players.length }, (_, at) => form.players[at] ?? {});

export function setValue(form, key, value) {
  form.values[key] = value;
  form.typed[key] = value;
}

export function setCount(form, count) {
  Object.assign(form, { count, isCountSet: true });
}

export function setPlayer(form, index, key, value) {
  form.players[index] ??= {};
  const player = form.players[index];
  // A mod's nation comes spelled out, with an id and a realm that are no other nation's.
  if (key === "nation" && player.modded) {
    for (const trait of MODS_TRAITS) {
      delete player[trait];
      delete form.typedPlayers[index]?.[trait];
    }
  }
  if (value === "") delete player[key];
  else player[key] = value;
  form.typedPlayers[index] = { ...form.typedPlayers[index], [key]: value };
}

export function setPlayers(form, players) {
  Object.assign(form, { players, typedPlayers: structuredClone(players) });
  setCount(form, `${players.length}`);
}

export function removePlayer(form, index) {
  const count = playersIn(form).length - 1;
  for (const list of [form.players, form.typedPlayers]) list.splice(index, 1);
  setCount(form, `${count}`);
}

export const uploadOf = ({ id, name }) => ({ id, name });

export function lobbyRequestOf(form) {
  const listed = playersIn(form);
  const players = listed.some((player) => Object.keys(player).length) ? listed : listed.length;
  return { players, mods: form.mods.map(uploadOf) };
}

export function requestOf(form) {
  const { players, mods } = lobbyRequestOf(form);
  const reading = readingOf(form.sketch ?? {});
  const runs = ({ name, isOn }) =>
    isOn && !(form.values.game === "none" && FOR_GAMES.includes(name));
  const phases = Object.entries(form.phases).map(([phase, rows]) => [
    phase,
    rows.filter(runs).map(({ name, options }) => ({
      [name]: name === "free" ? { ...options, ...reading } : options,
    })),
  ]);
  const rules = Object.entries(form.rules).filter(([, rule]) => JSON.stringify(rule) !== "{}");
  const settings = {
    name: null,
    seed: null,
    ...form.values,
    ...Object.fromEntries(phases),
    ...(rules.length ? { fairness: Object.fromEntries(rules) } : {}),
    players,
  };
  // A preset's scenario would bring its stage back.
  if (!form.phases.populate.some((row) => row.name === "scenario" && row.isOn)) {
    settings.scenario = null;
  }
  const sketch = form.sketch && uploadOf(form.sketch);
  return { preset: form.preset, settings, mods, sketch };
}
