// How several panels name and mark the same things.
import { h, sentenceCase } from "../shared/dom.js";
import { currentPlane, provinceName } from "./state.js";

export const swatch = (colour) => h("span", { class: "swatch", style: `background: ${colour}` });
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
/** The server's lines begin in lower case. One that begins with a file's name stays so. */
export const sentence = (text) => text.replace(/^[a-z](?!\S*\.\w)/, (first) => first.toUpperCase());
/** The server's sentences name figures as presets do. */
export const spaced = (text) => text.replace(/(?<=[a-z])_(?=[a-z])/g, " ");

export const borderTitle = (connection) =>
  connection.between.map((id) => provinceName(currentPlane().provinces[id])).join(" – ");

/** Such as "Colder, many sites, 2 commanders"; empty for a province without marks or commands. */
export function marksInWords({ climate, many_sites, site_paths, no_start, defenders }) {
  const { clear, armies = [], others = [] } = defenders ?? {};
  const words = [
    climate !== "normal" && climate,
    many_sites && "many sites",
    site_paths.length > 0 && `leans to ${site_paths.join(" and ")}`,
    no_start && "closed to starts",
    clear && "cleared",
    armies.length > 0 && counted(armies.length, "commander"),
    others.length > 0 && counted(others.length, "other command"),
  ];
  return sentenceCase(words.filter(Boolean).join(", "));
}

export function borderKind({ land, coast, impassable, kind, lane }) {
  if (lane) return land && kind !== "open" ? `lane, ${kind}` : "lane";
  if (land) return kind;
  return impassable ? "wall" : coast ? "coast" : "water";
}
