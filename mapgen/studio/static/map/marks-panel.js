// The inspector's fold for a province's marks, population and defenders.
import { button, checkbox, choice, field, h, labelled, row, sentenceCase } from "../shared/dom.js";
import { edit, refuse } from "./actions.js";
import { editDefenders } from "./defenders-dialog.js";
import { refusalAt, textEntry } from "./edit-fields.js";
import { state, update } from "./state.js";
import { marksInWords } from "./wording.js";

const MOST_PEOPLE = 50_000;

export function marksPanel(province, change) {
  const mark = (name) => (value) => change("marks", { [name]: value });
  const { climate, many_sites: manySites, no_start: noStart } = province;
  const toggle = (event) => {
    event.preventDefault();
    update({ areMarksOpen: !state.areMarksOpen });
  };
  const note = h("span", { class: "hint" }, marksInWords(province));
  return h(
    "details",
    { class: "group marks", open: state.areMarksOpen },
    h("summary", { onclick: toggle }, "Marks and defenders", note),
    h(
      "div",
      { class: "stack" },
      row("Climate", choice("Climate", labelled(state.choices.climates), climate, mark("climate"))),
      field("People", people(province, change)),
      refusalAt("people"),
      h(
        "div",
        { class: "spread" },
        checkbox("Many sites", manySites, mark("many_sites"), "A higher chance of magic sites"),
        checkbox("Closed to starts", noStart, mark("no_start"), "For players placed by the game"),
      ),
      h("p", { class: "hint", "data-key": "paths" }, "Its magic sites lean to:"),
      sitePaths(province),
      state.map.game !== "none" &&
        button("Defenders and buildings…", () => editDefenders(province)),
    ),
  );
}

function people(province, change) {
  const onEnter = (text, key) => {
    const digits = text.trim().replace(/[,. ](?=\d{3}$)/, "");
    const population = digits ? Number(digits) : null;
    if (/^\d*$/.test(digits) && population <= MOST_PEOPLE) change("marks", { population }, key);
    else queueMicrotask(() => refuse("Give a whole number from 0 to 50,000, or nothing.", key));
  };
  const props = { inputMode: "numeric", placeholder: "as the game decides" };
  return textEntry("people", province.population, onEnter, props);
}

function sitePaths({ id, site_paths: chosen }) {
  const { plane } = state;
  const toggle = (path) =>
    edit(() => {
      const now = state.map.planes[plane].provinces[id].site_paths;
      const paths = now.includes(path) ? now.filter((each) => each !== path) : [...now, path];
      return { edit: "marks", plane, province: id, site_paths: paths };
    });
  const buttons = state.choices.paths
    .filter((path) => path !== "glamour" || state.map.game !== "dom5")
    .map((path) =>
      button(sentenceCase(path), () => toggle(path), { "aria-pressed": chosen.includes(path) }),
    );
  return h("div", { class: "terrains paths", role: "group", "aria-label": "Site paths" }, buttons);
}
