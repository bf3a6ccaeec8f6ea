// How several panels name and mark the same things.
import { h } from "../shared/dom.js";
import { currentPlane, provinceName } from "./state.js";

export function swatch(colour) {
  const element = h("span", { class: "swatch" });
  element.style.background = colour;
  return element;
}

export const borderTitle = (connection) =>
  connection.between.map((id) => provinceName(currentPlane().provinces[id])).join(" – ");

export function borderKind({ land, coast, impassable, kind }) {
  if (land) return kind;
  return impassable ? "wall" : coast ? "coast" : "water";
}
