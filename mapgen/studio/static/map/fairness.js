// The fairness tables, one group of figures at a time, with every missed limit marked.
import { button, byId, fill, h, once, sentenceCase } from "../shared/dom.js";
import { rebalance } from "./actions.js";
import { goTo } from "./map-view.js";
import { playerBadge, playerName, playerTitle, teams } from "./marks.js";
import { selectedProvince, state, update, watch } from "./state.js";
import { sentence, spaced } from "./wording.js";

const NO_STARTS = "This map has no starts, so there is nothing to measure.";
const ROLLED = "The spread in a median game, once the game has made its own rolls";
const BEFORE = "The spread before the lobby was changed";
const isRolled = (figure) => figure.rolled_spread !== null;

export function startFairness() {
  watch(["map"], () => {
    byId("fairness").style.setProperty("--rows", `${state.map ? rowCount() : 0}`);
    byId("fairness").classList.toggle("unused", state.map?.starts.length === 0);
  });
  watch(["map", "selection", "isBusy", "group", "isExplaining"], () =>
    fill(byId("fairness"), state.map?.starts.length ? panel(state.map.fairness) : placeholder()),
  );
}

function rowCount() {
  const { starts, fairness } = state.map;
  const hasTwoSpreads = fairness.figures.some(({ spread }) => spread.includes(" / "));
  return (
    starts.length +
    teams().filter(({ team }) => team !== null).length +
    Number(hasTwoSpreads) +
    Number(fairness.figures.some(isRolled)) +
    Number(state.map.is_reseated)
  );
}

const placeholder = () => [
  h("h2", {}, "Fairness"),
  h(
    "p",
    { class: "hint" },
    state.map ? NO_STARTS : "Each start is measured here once there is a map.",
  ),
  h("ul", { class: "notes" }, state.map && warnings()),
];

function panel({ figures, misses, compared, left_to_chance: chance }) {
  const groups = Map.groupBy(figures, (figure) => figure.group);
  const shown = groups.get(state.group) ?? groups.get(figures[0].group);
  return [
    h("div", { class: "row" }, h("h2", {}, "Fairness"), verdict(misses.length)),
    tabs(groups, shown),
    h("div", { class: "scrolling" }, state.isExplaining ? meanings(shown) : table(shown)),
    h(
      "ul",
      { class: "notes" },
      misses.map((miss) => missNote(miss, figures)),
      warnings(),
      h("li", { class: "hint" }, spaced([...chance, ...compared].join(" "))),
    ),
  ];
}

const warnings = () =>
  state.map.warnings.map((warning) => h("li", { class: "warning" }, sentence(warning)));
const isMissed = ({ name }) => state.map.fairness.misses.some((miss) => miss.figure === name);

function verdict(missed) {
  const { is_judged: isJudged, verdict: text } = state.map.fairness;
  return [
    h("span", { class: missed || !isJudged ? "badge bad" : "badge", id: "verdict" }, text),
    button("Rebalance", once(rebalance), {
      class: missed ? "primary" : "",
      disabled: !missed || state.isBusy,
      title: "Restore fairness, and keep your edits",
    }),
  ];
}

function tabs(groups, shown) {
  const buttons = [...groups].map(([group, figures]) =>
    button(group, () => update({ group }), {
      "aria-pressed": figures === shown,
      class: figures.some(isMissed) ? "has-miss" : "",
    }),
  );
  const explain = button("?", () => update({ isExplaining: !state.isExplaining }), {
    "aria-pressed": state.isExplaining,
    "aria-label": "What these mean",
    title: "What these mean",
  });
  return h(
    "div",
    { class: "joined tabs", role: "group", "aria-label": "Figures" },
    buttons,
    explain,
  );
}

function missNote(miss, figures) {
  const { group } = figures.find((figure) => figure.name === miss.figure);
  const show = () => update({ group, isExplaining: false });
  return h("li", {}, button(sentence(spaced(miss.message)), show, { class: "miss" }));
}

const meanings = (figures) =>
  h(
    "div",
    { class: "meanings stack" },
    figures.map(({ name, meaning }) => h("p", {}, h("b", {}, sentenceCase(name)), ` ${meaning}`)),
  );

function table(figures) {
  const cells = (tag, textOf) =>
    figures.map((figure) => {
      const props = { class: isMissed(figure) ? "missed" : "", title: figure.meaning };
      return h(tag, props, textOf(figure));
    });
  const row = (player) =>
    h(
      "tr",
      { class: selectedProvince()?.start === player ? "selected" : "" },
      h("th", {}, playerButton(player)),
      cells("td", (figure) => figure.values[player]),
    );
  const teamRow = (team) =>
    h("tr", { class: "team" }, h("th", { colSpan: figures.length + 1 }, `Team ${team}`));
  const heads = cells("th", (figure) => sentenceCase(figure.name));
  const spreads = cells("td", (figure) => figure.spread.replace(" / ", " /\n"));
  const rolled = cells("td", ({ rolled_spread: share }) =>
    share === null ? "" : `${(100 * share).toFixed(1)}%`,
  );
  const rolledRow =
    figures.some(isRolled) && h("tr", {}, h("th", { title: ROLLED }, "In a game"), rolled);
  const earlier = cells("td", (figure) => figure.before);
  const earlierRow =
    state.map.is_reseated && h("tr", {}, h("th", { title: BEFORE }, "Last lobby"), earlier);
  return h(
    "table",
    {},
    h("thead", {}, h("tr", {}, h("th", {}, "Start"), heads)),
    teams().map(({ team, players }) =>
      h("tbody", {}, team !== null && teamRow(team), players.map(row)),
    ),
    h("tfoot", {}, h("tr", {}, h("th", {}, "Spread"), spreads), rolledRow, earlierRow),
  );
}

const playerButton = (player) =>
  button([playerBadge(player), playerName(player)], () => goToStart(player), {
    class: "quiet",
    title: playerTitle(player),
  });

function goToStart(player) {
  state.map.planes.forEach((plane, index) => {
    const capital = plane.provinces.find((province) => province.start === player);
    if (capital) goTo(index, capital.id);
  });
}
