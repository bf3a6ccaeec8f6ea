// The stages of each phase, which ones run and their options; and the rules of fairness.
import { h, sentenceCase } from "../shared/dom.js";
import { hasMistakes, mistakeAt } from "./mistakes.js";
import { fieldsFor } from "./schema-fields.js";

// A second stage in one of these phases would only replace the work of the first.
const ONE_STAGE_PHASES = ["layout", "tessellate"];

/** These controls change the form's rows in place. */
export const stageList = (form, stages) =>
  Object.entries(form.phases).map(([phase, rows]) =>
    h(
      "div",
      {},
      h("h3", {}, phase),
      rows.map((row) => stageRow(phase, rows, row, stages)),
      mistakeAt(phase),
    ),
  );

// The form is described anew at each key, and all these fields run to hundreds.
const isWanted = (key) =>
  hasMistakes() || document.querySelector(`[data-key="${CSS.escape(key)}"][open]`);

export function ruleFields(form, schema) {
  const fields = isWanted("fairness") && fieldsFor(schema, form.rules, "fairness");
  return h(
    "details",
    { "data-key": "fairness" },
    h("summary", {}, "Fairness rules"),
    h("div", { class: "stack" }, fields),
    mistakeAt("fairness"),
  );
}

function without(schema, keys) {
  const shown = Object.entries(schema.properties ?? {}).filter(([key]) => !keys.includes(key));
  return { ...schema, properties: Object.fromEntries(shown) };
}

function stageRow(phase, rows, row, stages) {
  const { name, options, isOn } = row;
  const [stage, path] = [stages.find((each) => each.name === name), `${phase}.${name}`];
  const summary = stage?.summary ?? "This stage's plugin is not loaded.";
  // The sketch and its reading are chosen under World shape, and a page may name no other file.
  const hidden = name === "free" ? ["sketch", "heightmap", "sea_level", "sketch_sea"] : [];
  const fields =
    isOn && stage && isWanted(path) && fieldsFor(without(stage.schema, hidden), options, path);
  const onchange = ({ target }) => {
    if (ONE_STAGE_PHASES.includes(phase)) for (const each of rows) each.isOn = false;
    row.isOn = target.checked;
  };
  return h(
    "div",
    { class: isOn ? "stage-options" : "stage-options unused", "data-key": name },
    h("input", { type: "checkbox", checked: isOn, "aria-label": `Run ${name}`, onchange }),
    h(
      "details",
      { "data-key": path },
      h("summary", {}, sentenceCase(name)),
      h("div", { class: "stack" }, h("p", { class: "hint" }, summary), fields),
    ),
    mistakeAt(path),
  );
}
