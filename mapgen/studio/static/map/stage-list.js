// The stages of each phase: which ones run, and their options.
import { fill, h, sentenceCase } from "../shared/dom.js";
import { fieldsFor } from "./schema-fields.js";
import { state } from "./state.js";

// A second stage in one of these phases would only replace the work of the first.
const ONE_STAGE_PHASES = ["layout", "tessellate"];

/** Each phase of `settings` is a list of {name: options}, which these controls change in place. */
export const stageList = (settings, stages) =>
  state.choices.phases.map((phase) => {
    const box = h("div");
    showPhase(
      box,
      phase,
      settings,
      stages.filter((stage) => stage.phase === phase),
    );
    return box;
  });

function showPhase(box, phase, settings, stages) {
  const steps = (settings[phase] ??= []);
  const nameOf = (step) => Object.keys(step)[0];
  const unused = stages.filter(({ name }) => !steps.some((step) => name in step));
  const toggle = (step) => {
    if (steps.includes(step)) settings[phase] = steps.filter((each) => each !== step);
    else settings[phase] = ONE_STAGE_PHASES.includes(phase) ? [step] : [...steps, step];
    showPhase(box, phase, settings, stages);
  };
  const rows = [...steps, ...unused.map(({ name }) => ({ [name]: {} }))].map((step) => {
    const [name, isUsed] = [nameOf(step), steps.includes(step)];
    const stage = stages.find((each) => each.name === name);
    const summary = stage?.summary ?? "This stage's plugin is not loaded.";
    const fields = isUsed && stage && fieldsFor(stage.schema, step[name]);
    return h(
      "div",
      { class: `stage-options ${isUsed ? "" : "unused"}` },
      h("input", {
        type: "checkbox",
        checked: isUsed,
        "aria-label": `Run ${name}`,
        "data-key": name,
        onchange: () => toggle(step),
      }),
      h(
        "details",
        {},
        h("summary", {}, sentenceCase(name)),
        h("div", { class: "stack" }, h("p", { class: "hint" }, summary), fields),
      ),
    );
  });
  fill(box, h("h3", {}, phase), rows);
}
