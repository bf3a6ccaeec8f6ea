// What the server finds wrong with the roll form, in plain words and at the field that it is about.
import { field, h, sentenceCase } from "../shared/dom.js";
import { sentence } from "./wording.js";

// A line is "place: path: message". Only a shipped preset or the form can be the place.
const LINE = /^(?:Settings|.*?\.yaml(?::\d+)?): (?:([a-z][\w.[\]]*|player \d+[^:]*): )?(.*)$/i;

const FOR_PRESET_FILES = / If [^.]*mod[^.]* with mods: .*/;

/** Each {path, message}, with a path such as "populate.terrain.small" or "players.3". */
let mistakes = [];

export const hasMistakes = () => mistakes.length > 0;

export function setMistakes(error) {
  mistakes = error ? mistakesIn(error) : [];
}

export const mistakesIn = (error) => error.message.split("\n").map(parsed);

function parsed(line) {
  const [, path = "", message] = line.match(LINE) ?? [line, "", line];
  const plain = message
    .replace(/^(nothing|'') is not allowed\. /, "")
    .replace(FOR_PRESET_FILES, "");
  return {
    path: path
      .replace(/^players\[(\d+)\].*/, (_, index) => `players.${Number(index) + 1}`)
      .replace(/^player (\d+).*/, "players.$1")
      .replace(/\[\d+\]/g, ""),
    message: sentence(plain),
  };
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
