// Bringing what the host has set into the form of another preset.
import { playersIn, setCount, setPlayer, setValue } from "./form-values.js";

// These options of the free layout are the shape, which the new preset chooses.
const SHAPE_OPTIONS = ["shape", "sketch", "sea_level", "sketch_sea"];
// These are for each player, or for a world without any.
const SIZE_OPTIONS = ["provinces", "total", "size"];

export function carryOver(old, form) {
  Object.assign(form, { mods: old.mods, usedName: old.usedName });
  for (const [key, value] of Object.entries(old.typed)) setValue(form, key, value);
  carryPlayers(old, form);
  copyChanges(old.presetRules, old.rules, form.rules);
  for (const phase of Object.keys(form.phases)) carryStages(old, form, phase);
}

function carryPlayers(old, form) {
  for (const [index, typed] of old.typedPlayers.entries()) {
    // The preset's realm and terrain were meant for the preset's nation.
    const { team } = form.players[index] ?? {};
    if (typed?.nation || typed?.player) form.players[index] = team === undefined ? {} : { team };
    for (const [key, value] of Object.entries(typed ?? {})) setPlayer(form, index, key, value);
  }
  const lastNamed = playersIn(old).findLastIndex((_, index) => old.typedPlayers[index]?.nation);
  if (old.isCountSet) setCount(form, old.count);
  else form.count = `${Math.max(Number(form.count), lastNamed + 1)}`;
}

function carryStages(old, form, phase) {
  const hadPlayers = old.presetCount > 0;
  const skipped = [...SHAPE_OPTIONS, ...(hadPlayers === form.presetCount > 0 ? [] : SIZE_OPTIONS)];
  for (const row of form.phases[phase]) {
    const isSameStage = ({ name }) => name === row.name;
    const set = old.phases[phase].find(isSameStage);
    const usual = old.presetPhases[phase].find(isSameStage);
    if (!set || !usual) continue;
    if (phase !== "layout" && set.isOn !== usual.isOn) row.isOn = set.isOn;
    copyChanges(usual.options, set.options, row.options, row.name === "free" ? skipped : []);
  }
}

const isMapping = (value) => value?.constructor === Object;

/** Write into `target` each value in which `changed` differs from `usual`. */
function copyChanges(usual, changed, target, skipped = []) {
  for (const [key, value] of Object.entries(changed)) {
    if (skipped.includes(key)) continue;
    if ([value, usual[key], target[key]].every(isMapping)) {
      copyChanges(usual[key], value, target[key]);
    } else if (JSON.stringify(value) !== JSON.stringify(usual[key])) {
      target[key] = structuredClone(value);
    }
  }
}
