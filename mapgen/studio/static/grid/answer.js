// The grid that was found, the numbers for each tabletop, and the downloads.
import * as api from "../shared/api.js";
import { button, byId, complain, facts, fill, h } from "../shared/dom.js";

const TITLES = { square: "Square grid", rect: "Rectangular grid", hex: "Hex grid", board: "Board" };
const FOUNDRY_TYPES = { 1: "Square", 2: "Hexagonal rows", 4: "Hexagonal columns" };

const pair = (values, between, digits = 0) =>
  values.map((each) => Number(each.toFixed(digits))).join(between);
const section = (...content) => h("section", {}, content);
const note = (title, text, kind = "hint") =>
  section(h("h2", {}, title), h("p", { class: kind }, text));

export function showAnswer(sheet) {
  fill(byId("answer"), sections(sheet));
}

function sections(sheet) {
  const { grid, problem } = sheet;
  if (problem) return note("No grid", problem, "problem");
  if (!grid) return note("Grid", "The cell size and the settings for your tabletop appear here.");
  if (grid.kind === "none")
    return note("No grid found", "If you can see one, click three or more of its intersections.");
  return [measures(grid), tabletops(grid.tabletops), downloads(sheet)];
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
      ...grid.runners_up.map((other) => ["Also fits", `${pair(other.cell, " × ", 2)} px`]),
      ignored && ["Ignored points", ignored],
    ]),
  );
}

function tabletops({ roll20, foundry, owlbear }) {
  const table = (title, rows) => section(h("h3", {}, title), facts(rows));
  return [
    roll20 &&
      table("Roll20", [
        ["Page", `${roll20.page_width} × ${roll20.page_height} units`],
        ["Cell width", roll20.cell_width],
        ["Image", `${roll20.image_width} × ${roll20.image_height} px`],
        ["Top-left corner", `${roll20.image_left}, ${roll20.image_top}`],
      ]),
    foundry &&
      table("Foundry", [
        ["Grid", `${FOUNDRY_TYPES[foundry.grid_type]}, ${foundry.grid_size} px`],
        ["Scene", `${foundry.width} × ${foundry.height} px`],
        [
          "Offset",
          "offset_x" in foundry ? `${foundry.offset_x}, ${foundry.offset_y}` : "align by eye",
        ],
        ["Padding", foundry.padding],
      ]),
    owlbear &&
      table("Owlbear Rodeo", [
        ["Cropped image", `${owlbear.columns} columns, ${owlbear.rows} rows`],
      ]),
  ];
}

function downloads({ image, grid, question }) {
  const stem = image.name.replace(/\.\w+$/, "");
  const offer = (text, file) =>
    button(text, () =>
      api.download(`images/${image.id}/file`, { ...question, file, stem }).catch(complain),
    );
  return section(
    h("h3", {}, "Download"),
    grid.kind !== "hex" && [
      offer("Image cropped to whole cells", "cells"),
      offer("Universal VTT scene", "uvtt"),
    ],
    offer("Image with the grid drawn on", "overlay"),
  );
}
