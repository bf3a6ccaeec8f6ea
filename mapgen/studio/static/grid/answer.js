// The grid that was found, the other choices, and the numbers for each tabletop.
import { button, byId, facts, fill, h } from "../shared/dom.js";
import { downloads } from "./downloads.js";

const TITLES = { square: "Square grid", rect: "Rectangular grid", hex: "Hex grid", board: "Board" };
const FOUNDRY_TYPES = {
  1: "Square",
  2: "Hexagonal rows, odd",
  3: "Hexagonal rows, even",
  4: "Hexagonal columns, odd",
  5: "Hexagonal columns, even",
};
const MOST_SCALE = 8;
const SMALLEST_CELL = 4;

const pair = (values, between, digits = 0) =>
  values.map((each) => Number(each.toFixed(digits))).join(between);
const section = (...content) => h("section", {}, content);
const note = (title, text, kind = "hint") =>
  section(h("h2", {}, title), h("p", { class: kind }, text));

/** `actions` has setOptions(changes), tick(name, isOn), retry() and refresh(). */
export function showAnswer(session, actions) {
  fill(byId("answer"), sections(session, actions));
}

function sections(session, actions) {
  const { grid, problem, options } = session;
  if (problem) return [note("No grid", problem.message, "problem"), wayOut(session, actions)];
  if (!grid) return note("Grid", "The cell size and the settings for your tabletop appear here.");
  const boardHint = grid.suggest_board && suggestion(actions);
  if (grid.kind === "none") return [nothingFound(options), boardHint];
  return [
    measures(grid),
    boardHint,
    adjustments(session, actions),
    tabletops(grid),
    downloads(session, actions.refresh),
  ];
}

function wayOut({ problem, options }, { retry, setOptions }) {
  if (problem.status !== 400) return section(button("Try again", retry));
  if (options.scale === 1) return null;
  return section(button("Back to the measured size", () => setOptions({ scale: 1 })));
}

const nothingFound = ({ board }) =>
  board
    ? note("No board found", "If this is a map, untick the game board.")
    : note("No grid found", "If you can see one, click three or more of its intersections.");

const suggestion = ({ tick }) =>
  section(
    h("p", {}, "This looks like a game board in a screenshot."),
    button("Measure the board alone", () => tick("board", true), { class: "primary" }),
  );

function adjustments({ grid, question }, { setOptions }) {
  // From the question that this grid answers, so that a second click cannot pass the limits.
  const { scale, choose } = question;
  const canHalve = scale > 1 / MOST_SCALE && Math.min(...grid.cell) >= 2 * SMALLEST_CELL;
  const canDouble = scale < MOST_SCALE && Math.min(grid.cols, grid.rows) >= 2;
  const choice = (other, index) =>
    button(summary(other), () => setOptions({ choose: index }), {
      class: "choice",
      "aria-pressed": index === choose,
    });
  const share = scale < 1 ? `1/${1 / scale} of` : `${scale} times`;
  return section(
    h(
      "div",
      { class: "joined", role: "group", "aria-label": "Cell size" },
      button("Halve", () => setOptions({ scale: scale / 2 }), { disabled: !canHalve }),
      button("Double", () => setOptions({ scale: scale * 2 }), { disabled: !canDouble }),
    ),
    scale !== 1 && h("p", { class: "hint" }, `${share} the measured size.`),
    grid.choices.length > 0 && [h("h3", {}, "Grids that fit"), grid.choices.map(choice)],
  );
}

function summary({ hex_top, cell, offset }) {
  const shape = hex_top ? `${hex_top}-top hexes, ` : "";
  return `${pair(cell, " × ", 2)} px, ${shape}at ${pair(offset, ", ")}`;
}

function measures(grid) {
  const confidence = h(
    "span",
    { class: grid.confidence < 0.5 ? "badge bad" : "badge" },
    `confidence ${grid.confidence.toFixed(2)}`,
  );
  const ignored = grid.ignored_points.length;
  return section(
    h("div", { class: "spread" }, h("h2", {}, TITLES[grid.kind]), confidence),
    facts([
      [grid.hex_top ? "Spacing" : "Cell", `${pair(grid.cell, " × ", 2)} px`],
      [
        { board: "Corner", hex: "First centre" }[grid.kind] ?? "Offset",
        `${pair(grid.offset, ", ", 1)} px`,
      ],
      ["Whole cells", `${grid.cols} × ${grid.rows}`],
      grid.hex_top && ["Top", grid.hex_top],
      ignored && ["Ignored points", ignored],
    ]),
  );
}

function tabletops({ tabletops: { roll20, foundry, owlbear }, hex_top }) {
  const table = (title, rows) => section(h("h3", {}, title), facts(rows));
  return [
    roll20 &&
      table("Roll20", [
        hex_top && ["Grid", roll20.grid_type],
        ["Page", `${roll20.page_width} × ${roll20.page_height} units`],
        [hex_top === "flat" ? "Cell height" : "Cell width", roll20.cell_width],
        ["Image", `${roll20.image_width} × ${roll20.image_height} px`],
        ["Top-left corner", `${roll20.image_left}, ${roll20.image_top}`],
      ]),
    foundry &&
      table("Foundry", [
        ["Grid", `${FOUNDRY_TYPES[foundry.grid_type]}, ${foundry.grid_size} px`],
        ["Scene", `${foundry.width} × ${foundry.height} px`],
        ["Offset", `${foundry.offset_x}, ${foundry.offset_y}`],
        ["Padding", foundry.padding],
      ]),
    owlbear &&
      table("Owlbear Rodeo", [
        ["Cropped image", `${owlbear.columns} columns, ${owlbear.rows} rows`],
      ]),
  ];
}
