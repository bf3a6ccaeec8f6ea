// The shapes of world, as thumbnails. Each is a shipped preset.
import { button, h } from "../shared/dom.js";
import { mistakeAt } from "./mistakes.js";
import { askForSketch } from "./sketch-dialog.js";
import { addressOf } from "./sketch-reading.js";
import { state } from "./state.js";

const SHAPES = {
  "8player": "Equal chunks",
  wilds: "Wilds",
  continent: "Continent",
  continents: "Continents",
  inland_sea: "Inland sea",
  archipelago: "Archipelago",
};

/** `onPick` gets a preset's name, and for a sketch its upload. */
export function shapeList(form, onPick, isAtlas) {
  const current = shapeOf(form);
  const card = (key, text, src, onclick, title) =>
    button([h("img", { src, alt: "", loading: "lazy" }), text], onclick, {
      "aria-pressed": key === current,
      "data-key": key,
      title,
    });
  const offered = Object.entries(SHAPES).filter(([preset]) => !(isAtlas && preset === "8player"));
  const shapes = offered.map(([preset, text]) =>
    card(preset, text, thumbnail(preset), () => onPick(preset), state.choices.presets[preset]),
  );
  const own = form.sketch ? `/api/${addressOf(form.sketch)}` : thumbnail("sketch");
  const draw = () => askForSketch(form.sketch, (sketch) => onPick("sketch", sketch));
  const sketch = card(
    "sketch",
    "Your sketch…",
    own,
    draw,
    "Draw the land, or upload a picture, a heightmap or GeoJSON",
  );
  return [
    h("div", { class: "shapes", role: "group", "aria-label": "Shapes" }, shapes, sketch),
    mistakeAt("layout.free.sketch"),
  ];
}

const thumbnail = (preset) => `/static/shapes/${preset}.jpg`;

function shapeOf({ phases, sketch }) {
  const { name, options } = phases.layout.find(({ isOn }) => isOn) ?? {};
  if (name === "free") return sketch ? "sketch" : (options.shape ?? "wilds");
  return name === "chunks" ? "8player" : null;
}
