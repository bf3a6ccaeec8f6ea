// What the server finds wrong with the roll form, in plain words and at the field that it is about.
import { field, h, sentenceCase } from "../shared/dom.js";

/** Each {path, message}, with a path such as "populate.terrain.small" or "players.3". */
let mistakes = [];

export const hasMistakes = () => mistakes.length > 0;

export function setMistakes(error) {
  mistakes = error ? mistakesIn(error) : [];
}

export function mistakesIn({ problems, message }) {
  return (problems ?? [{ path: [], message }]).map(({ path, message }) => ({
    path: fieldOf(path),
    message,
  }));
}

/** A player's row stands for all its keys, and a list's field for all its entries. */
function fieldOf(path) {
  if (path[0] === "players" && Number.isInteger(path[1])) return `players.${path[1] + 1}`;
  return path.filter((key) => !Number.isInteger(key)).join(".");
}

/** The mistakes at a path or, for a field that holds a whole list or mapping, within it. */
export function mistakeAt(path, isWhole = false) {
  const isHere = (each) => each.path === path || (isWhole && each.path.startsWith(`${path}.`));
  const text = mistakes.filter(isHere).map((each) => each.message);
  return text.length > 0 && h("p", { class: "problem", "data-key": path }, text.join("\n"));
}

export const formField = (label, path, control, title) => [
  field(label, control, title),
  mistakeAt(path, control.matches("textarea")),
];

/** All of them, each with its place, for the foot of the form. */
export const mistakeList = (list = mistakes) =>
  list.map(({ path, message }) => h("p", {}, path && h("b", {}, `${placeOf(path)}: `), message));

function placeOf(path) {
  const [first, ...rest] = path.split(".");
  if (first === "players" && rest.length) return `Player ${rest[0]}`;
  return (rest.length ? rest : [first]).map(sentenceCase).join(", ");
}
