// The clicked intersections, as numbers that can be typed over.
import { button, byId, fill, h } from "../shared/dom.js";
import { isIgnored } from "./image-view.js";

export function showPoints(sheet, onChange) {
  const keep = (wanted) => {
    Object.assign(sheet, { points: sheet.points.filter(wanted), chosen: null });
    onChange();
  };
  const row = (point, index) => {
    const coordinate = (name, axis) =>
      h("input", {
        type: "number",
        step: 0.25,
        value: point[axis],
        "aria-label": `${name} of point ${index + 1}`,
        "data-key": `${name}${index}`,
        onchange: ({ target }) => {
          point[axis] = Number(target.value);
          sheet.chosen = index;
          // Once the focus has moved on, so that it is kept where it went.
          setTimeout(onChange);
        },
      });
    const ignored = isIgnored(sheet.grid, point);
    return h(
      "div",
      {
        class: `point ${ignored ? "ignored" : ""} ${index === sheet.chosen ? "chosen" : ""}`,
        title: ignored ? "Ignored: it lies on no intersection" : undefined,
      },
      h("span", {}, index + 1),
      ["x", "y"].map(coordinate),
      button("×", () => keep((each) => each !== point), {
        class: "quiet",
        "aria-label": `Remove point ${index + 1}`,
      }),
    );
  };
  const clear =
    sheet.points.length > 0 && button("Remove all", () => keep(() => false), { class: "quiet" });
  fill(
    byId("points"),
    h("div", { class: "spread" }, h("h2", {}, "Intersections"), clear),
    h("p", { class: "hint" }, advice(sheet)),
    sheet.points.map(row),
  );
}

function advice({ points, grid }) {
  if (byId("board").checked)
    return "A board is found from the image alone, so points are not used.";
  if (points.length === 0)
    return "If the grid is wrong, click three or more places where its lines cross, far apart.";
  if (points.length === 1) return "Now click another, far from the first.";
  if (grid?.next_click)
    return "Other grids fit too. To settle it, click the intersection nearest to the dashed ring.";
  return "Drag a point to move it, or nudge it with the arrow keys. A right click removes it.";
}
