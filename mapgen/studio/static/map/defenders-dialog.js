// A province's armies and other commands, changed together as one edit.
import { button, byId, checkbox, field, fill, h, once } from "../shared/dom.js";
import { tryEdit } from "./actions.js";
import { provinceName, state } from "./state.js";

const ADVICE =
  "Units, sites and items go by their names or numbers in the game. mapgen has no list of them, so it cannot check the spelling.";
const OTHERS = "fort 2\ntemple\nlab\npoptype 37\nknownfeature Copper Mine";

let [draft, problem, apply] = [null, null, null];

export function editDefenders(province) {
  const [dialog, { plane }] = [byId("defenders-dialog"), state];
  draft = structuredClone(province.defenders) ?? { clear: false, armies: [], others: [] };
  problem = null;
  apply = async () => {
    problem = gapIn(draft);
    const change = { edit: "defenders", plane, province: province.id, defenders: filledIn(draft) };
    if (!problem) await tryEdit(change, (error) => (problem = error.message));
    if (problem) render(province);
    else dialog.close();
  };
  dialog.oninput = () => {
    problem = null;
    dialog.querySelector(".problem")?.remove();
  };
  render(province);
  dialog.showModal();
}

const isBlank = (text) => !`${text}`.trim();

/** Without the rows that were left empty. */
function filledIn({ clear, armies, others }) {
  const used = (army) => ({ ...army, troops: army.troops.filter(({ unit }) => !isBlank(unit)) });
  return { clear, others, armies: armies.filter((army) => !isBlank(army.commander)).map(used) };
}

function gapIn({ armies }) {
  for (const [index, { commander, name, troops, more }] of armies.entries()) {
    const rest = [name, ...more, ...troops.map(({ unit }) => unit)];
    if (isBlank(commander) && !rest.every(isBlank)) return `Army ${index + 1} needs a commander.`;
    const uncounted = troops.find(({ count, unit }) => isBlank(count) && !isBlank(unit));
    if (uncounted) return `Say how many there are of ${uncounted.unit}.`;
  }
  return null;
}

function render(province) {
  const then = (change) => () => {
    change();
    render(province);
  };
  const newArmy = () =>
    draft.armies.push({ commander: "", name: "", troops: [newTroop()], more: [] });
  fill(
    byId("defenders-dialog"),
    h(
      "div",
      { class: "stack" },
      h("h2", { id: "defenders-title" }, `Defenders of ${provinceName(province)}`),
      h(
        "p",
        { class: "hint" },
        ADVICE,
        state.map.origin && " The author's own commands stay as they are.",
      ),
      checkbox("Remove the game's own defenders", draft.clear, (on) => (draft.clear = on)),
      draft.armies.map((army, index) => armyBox(army, index, then)),
      button("Add an army", then(newArmy)),
      h("h3", {}, "Buildings, sites and other commands"),
      lines(draft, "others", {
        "aria-label": "Other commands",
        placeholder: OTHERS,
        style: "height: 104px",
      }),
      h(
        "footer",
        { class: "stack" },
        problem && h("p", { class: "problem", role: "alert", "data-key": "problem" }, problem),
        h(
          "div",
          { class: "row" },
          button("Apply", once(apply), { class: "primary" }),
          button("Cancel", () => byId("defenders-dialog").close()),
        ),
      ),
    ),
  );
}

const newTroop = () => ({ count: 10, unit: "" });

function armyBox(army, index, then) {
  const remove = (list, at, label) =>
    button(
      "×",
      then(() => list.splice(at, 1)),
      { class: "quiet", "aria-label": label },
    );
  const troopRow = (troop, at) =>
    h(
      "div",
      { class: "troop" },
      text(troop, "count", { inputMode: "numeric", "aria-label": "How many" }),
      text(troop, "unit", { placeholder: "such as Heavy Cavalry", "aria-label": "Unit" }),
      remove(army.troops, at, "Remove these units"),
    );
  return h(
    "div",
    { class: "army stack", role: "group", "aria-label": `Army ${index + 1}`, "data-key": "army" },
    h(
      "div",
      { class: "spread" },
      h("h3", {}, `Army ${index + 1}`),
      remove(draft.armies, index, "Remove this army"),
    ),
    field("Commander", text(army, "commander", { placeholder: "such as Mounted Commander" })),
    field("Called", text(army, "name", { placeholder: "as the game decides" })),
    army.troops.map(troopRow),
    button(
      "Add units",
      then(() => army.troops.push(newTroop())),
      { class: "quiet" },
    ),
    field("Commands", lines(army, "more", { placeholder: "mag_fire 2\nadditem Fire Sword" })),
  );
}

const text = (owner, key, props) =>
  h("input", { value: owner[key], oninput: ({ target }) => (owner[key] = target.value), ...props });

const lines = (owner, key, props) =>
  h("textarea", {
    value: owner[key].join("\n"),
    spellcheck: false,
    oninput: ({ target }) => (owner[key] = target.value.split("\n")),
    ...props,
  });
