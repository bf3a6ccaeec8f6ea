// The clicked intersections, as numbers that can be typed over.
import { button, byId, fill, h } from "../shared/dom.js";
import { isIgnored } from "./image-view.js";

export function showPoints(session) {
  const { points } = session;
  const action = (text, run, isPossible) =>
    button(text, run, { class: "quiet", disabled: !isPossible });
  fill(
    byId("point-actions"),
    action("Undo", () => points.undo(), points.canUndo),
    action("Redo", () => points.redo(), points.canRedo),
    action("Remove all", () => points.clear(), points.all.length > 0),
  );
  byId("point-advice").textContent = advice(session);

  // Rows are kept and brought up to date: a new one would lose what is being typed into it.
  const list = byId("point-rows");
  while (list.children.length > points.all.length) list.lastChild.remove();
  while (list.children.length < points.all.length) list.append(row(session, list.children.length));
  for (const [index, point] of points.all.entries())
    update(list.children[index], point, index, session);
}

function row(session, index) {
  const coordinate = (name, axis) =>
    h("input", {
      type: "number",
      step: 0.25,
      "aria-label": `${name} of point ${index + 1}`,
      onchange: ({ target }) => {
        const point = session.points.all[index];
        if (!point) return;
        if (Number.isNaN(target.valueAsNumber)) target.value = point[axis];
        else session.points.move(index, point.with(axis, target.valueAsNumber));
      },
    });
  return h(
    "div",
    { class: "point" },
    h("span", {}, index + 1),
    ["x", "y"].map(coordinate),
    button("×", () => session.points.remove(index), {
      class: "quiet",
      "aria-label": `Remove point ${index + 1}`,
    }),
  );
}

function update(element, point, index, { grid, points }) {
  const ignored = isIgnored(grid, point);
  element.classList.toggle("ignored", ignored);
  element.classList.toggle("chosen", index === points.chosen);
  element.title = ignored ? "Ignored: it lies on no intersection" : "";
  element.querySelectorAll("input").forEach((input, axis) => {
    if (input.dataset.shown !== `${point[axis]}`) input.value = input.dataset.shown = point[axis];
  });
}

function advice({ points, grid, options }) {
  if (options.board) return "A board is found from the image alone, so points are not used.";
  if (points.all.length === 0)
    return "If the grid is wrong, click three or more places where its lines meet, far apart.";
  if (points.all.length === 1) return "Now click another, far from the first.";
  if (grid?.next_click)
    return "Other grids fit too. To settle it, click the intersection nearest to the dashed ring.";
  return "Drag a point to move it, or nudge it with the arrow keys. A right click removes it.";
}
