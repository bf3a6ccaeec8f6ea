// How an uploaded land is read: which tone is its sea, or at which grey its shore lies.
import * as api from "../shared/api.js";
import { choice, h } from "../shared/dom.js";

const SLIDER_STEPS = 254;
const WAYS = { auto: "As drawn", black: "Dark is sea", white: "Light is sea", heights: "Heights" };
const QUESTION = "Land and sea could be either way round. Is the dark or the light part sea?";

/** The free layout's options that hold the reading. An upload in the form has them too. */
export const readingOf = ({ sketch_sea = "auto", sea_level = null }) => ({ sketch_sea, sea_level });

export function addressOf(sketch, part = "") {
  const stated = Object.entries(readingOf(sketch)).filter(([, value]) => value !== null);
  return `sketches/${sketch.id}${part}?${new URLSearchParams(stated)}`;
}

/** The upload with all that the dialog shows of it. A heightmap always has a sea level. */
export async function described(upload) {
  const about = upload.kind ? upload : await api.get(`sketches/${upload.id}/about`);
  const sketch = { ...upload, ...about, ...readingOf(upload) };
  if (sketch.kind === "heightmap" && wayOf(sketch) === "auto") {
    sketch.sea_level = sketch.levels.first;
  }
  return { ...sketch, ...(await api.get(addressOf(sketch, "/land"))) };
}

const wayOf = ({ sea_level, sketch_sea }) => (sea_level === null ? sketch_sea : "heights");
const percent = (share, digits = 0) => `${(100 * share).toFixed(digits)}%`;
const isUndecided = (sketch) => sketch.is_in_doubt && wayOf(sketch) === "auto";

/** Why it cannot be used as it is read. */
export function obstacleOf(sketch) {
  if (isUndecided(sketch)) return QUESTION;
  const isFlooded = sketch.land < sketch.least_land;
  return isFlooded && `A map needs ${percent(sketch.least_land)} land. Lower the sea level.`;
}

export function adviceFor(sketch) {
  const hasHeights = wayOf(sketch) === "heights";
  if (sketch.isPaintedOn) {
    return hasHeights && "Now it is a drawing, without the file's heights. Undo brings them back.";
  }
  const isGuess =
    hasHeights && !sketch.levels.is_evident && sketch.sea_level === sketch.levels.first;
  return obstacleOf(sketch) || (isGuess && "The file does not show its shore. Set the sea level.");
}

/** `onRead` gets the options of another reading. */
export function readingControls(sketch, onRead) {
  const { kind, levels, is_in_doubt: isInDoubt } = sketch;
  const offered = {
    auto: kind === "drawing" && !isInDoubt,
    black: isInDoubt || levels,
    white: isInDoubt || levels,
    heights: levels,
  };
  const ways = Object.entries(WAYS).filter(([way]) => offered[way]);
  const pick = (way) =>
    onRead(readingOf(way === "heights" ? { sea_level: levels.first } : { sketch_sea: way }));
  const way = wayOf(sketch);
  return [
    ways.length > 1 && choice("Read as", ways, way, pick),
    way === "heights" && slider(sketch, onRead),
    !isUndecided(sketch) && h("span", { id: "land-share" }, `${percent(sketch.land)} land`),
  ];
}

function slider({ levels: { least, most }, sea_level: level }, onRead) {
  const step = (most - least) / SLIDER_STEPS;
  const input = h("input", {
    type: "range",
    max: SLIDER_STEPS,
    value: Math.round((level - least) / step),
    "aria-label": "Sea level",
    "aria-valuetext": `${percent(level, 1)} of white`,
    oninput: ({ target }) =>
      onRead(readingOf({ sea_level: Number((least + target.value * step).toFixed(6)) })),
  });
  return h(
    "label",
    { class: "check sea-level" },
    "Sea level",
    input,
    h("span", {}, percent(level, 1)),
  );
}
