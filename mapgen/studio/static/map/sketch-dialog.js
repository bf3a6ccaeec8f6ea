// Drawing the land of a map, or uploading a picture, a heightmap or GeoJSON of it.
import * as api from "../shared/api.js";
import { button, byId, filePicker, fill, h, select, sentenceCase } from "../shared/dom.js";
import { SketchPad } from "./sketch-pad.js";
import { addressOf, adviceFor, described, obstacleOf, readingControls } from "./sketch-reading.js";
import { state } from "./state.js";
import { swatch } from "./wording.js";

const ADVICE =
  "Paint land on the sea. Terrains and starts are optional: mapgen chooses what you leave open. Or upload a drawing, a grey heightmap or GeoJSON coasts.";
const WIDE = [640, 400];
const SIZES = [
  [null, "Start again…"],
  [WIDE, "Wide"],
  [[520, 520], "Square"],
  [[400, 600], "Tall"],
];
const ACCEPTED = "image/*,.tga,.json,.geojson";
const START_WIDTH = 14;

// The pad is kept, so that closing the dialog loses no drawing.
let [pad, accept] = [null, null];
/** The form's sketch when the pad was last open. While that stays, so does an unfinished drawing. */
let formSketch = null;
let wantedReading = null;
let [paint, width, problem, isSending] = ["land", 70, null, false];

const colourOf = (name) => `rgb(${state.choices.paints.find((each) => each.name === name).colour})`;

/** `sketch` is the form's upload with its reading, if it has one. */
export function askForSketch(sketch, onSketch) {
  [accept, problem] = [onSketch, null];
  if (!pad) makePad();
  render();
  byId("sketch-dialog").showModal();
  const isNew = sketch && sketch !== formSketch;
  formSketch = sketch;
  if (isNew) attempt(() => show(sketch));
}

function makePad() {
  const canvas = h("canvas", { id: "sketch", "aria-label": "The sketch" });
  const isDot = () => paint === "start";
  const brush = () => ({
    colour: colourOf(paint),
    width: isDot() ? START_WIDTH : width,
    isDot: isDot(),
  });
  const above = h("div", { id: "sketch-tools", class: "stack" });
  const below = h("div", { id: "sketch-actions", class: "row" });
  const sheets = h("div", { class: "pad" }, h("figure", { id: "sketch-original" }), canvas);
  const reading = h("div", { id: "sketch-reading", class: "row" });
  const dialog = byId("sketch-dialog");
  dialog.append(h("div", { class: "stack" }, above, sheets, reading, below));
  pad = new SketchPad(canvas, brush, () => {
    problem = null;
    render();
  });
  pad.fill(WIDE, colourOf("sea"));
  pad.steps = [];
  dialog.addEventListener("keydown", (event) => {
    if ((event.ctrlKey || event.metaKey) && event.key === "z") pad.undo();
  });
}

export const uploadSketch = ([file]) =>
  attempt(async () => show(await api.upload("sketches", file)));

async function show(upload) {
  const sketch = { ...(await described(upload)), isPaintedOn: false };
  pad.show(await api.picture(addressOf(sketch)), sketch);
}

/** While the slider moves, only its latest position is worth reading. */
async function readAgain(reading) {
  wantedReading = reading;
  await attempt(async () => {
    for (let shown = null; shown !== wantedReading; ) {
      shown = wantedReading;
      await show({ ...pad.source, ...shown });
    }
  });
}

const use = () =>
  attempt(async () => {
    if (!pad.source || pad.source.isPaintedOn) {
      const drawing = await api.upload("sketches", await pad.file("your drawing"));
      pad.source = { ...(await described(drawing)), isDrawnHere: true };
    }
    const obstacle = obstacleOf(pad.source);
    if (obstacle) throw new Error(obstacle);
    formSketch = pad.source;
    accept(pad.source);
    byId("sketch-dialog").close();
  });

async function attempt(action) {
  if (isSending) return;
  [isSending, problem] = [true, null];
  render();
  await action().catch((error) => (problem = error.message));
  isSending = false;
  render();
}

function pickPaint(name) {
  paint = name;
  render();
}

function render() {
  const paints = state.choices.paints.map(({ name }) =>
    button([swatch(colourOf(name)), sentenceCase(name)], () => pickPaint(name), {
      "aria-pressed": name === paint,
      "data-key": name,
    }),
  );
  const oninput = ({ target }) => (width = Number(target.value));
  const startAgain = (size) => size && pad.fill(size, colourOf("sea"));
  fill(
    byId("sketch-tools"),
    h("h2", { id: "sketch-title" }, "Your sketch"),
    h("p", { class: "hint" }, ADVICE),
    h("div", { class: "joined paints", role: "group", "aria-label": "Paints" }, paints),
    h(
      "div",
      { class: "row" },
      h(
        "label",
        { class: "check" },
        "Brush",
        h("input", { type: "range", min: 8, max: 160, value: width, oninput }),
      ),
      button("Undo", () => pad.undo(), { "aria-disabled": pad.steps.length === 0 }),
      select(SIZES, null, null, {
        "aria-label": "Start again",
        onchange: ({ target }) => {
          startAgain(SIZES[target.selectedIndex][0]);
          target.selectedIndex = 0;
        },
      }),
      filePicker("Upload a file…", uploadSketch, { id: "sketch-file", accept: ACCEPTED }),
    ),
  );
  const upload = pad.source?.isDrawnHere ? null : pad.source;
  const isPicture = upload && upload.kind !== "coasts";
  const original = isPicture && `/api/sketches/${upload.id}/original`;
  fill(byId("sketch-original"), original && h("img", { src: original, alt: "The original" }));
  fill(byId("sketch-reading"), upload && readingControls(upload, readAgain));
  fill(
    byId("sketch-actions"),
    button("Use this sketch", use, { class: "primary", "aria-disabled": isSending }),
    button("Close", () => byId("sketch-dialog").close()),
    h("div", { class: "message" }, message()),
  );
}

function message() {
  if (problem) return h("p", { class: "problem", role: "alert" }, problem);
  const advice = pad.source && adviceFor(pad.source);
  return advice && h("p", { class: "warning", "data-key": "advice" }, advice);
}
