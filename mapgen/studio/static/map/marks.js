// The marks that the map, its legend and the tables share: a shape of radius 1, and a colour.
import { h } from "../shared/dom.js";
import { state } from "./state.js";

function polygon(corners, turn, radius = 1) {
  return Array.from({ length: corners }, (_, corner) => {
    const angle = (2 * Math.PI * (corner + turn)) / corners;
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });
}

const DISC = polygon(24, 0);
const TEAM_SHAPES = [DISC, polygon(4, 0.5, 1.25), polygon(4, 0, 1.3), polygon(5, 0.5, 1.2)];
// biome-ignore format: a table
const CROWN_SHAPE = [[-0.8, 0.7], [-1, -0.5], [-0.4, 0], [0, -0.8], [0.4, 0], [1, -0.5], [0.8, 0.7]];
const ARCH = [...polygon(24, -6).slice(0, 13), [1, 1], [-1, 1]];

export const CROWN = { shape: CROWN_SHAPE, colour: "#ffd45e" };
export const GATE = { shape: ARCH, colour: "#f4efff" };
// biome-ignore format: a table
const SHIELD_SHAPE = [[-0.8, -0.9], [0.8, -0.9], [0.8, 0.1], [0.5, 0.6], [0, 1], [-0.5, 0.6], [-0.8, 0.1]];
export const SHIELD = { shape: SHIELD_SHAPE, colour: "#b9c6d6" };
export const isGuarded = ({ defenders }) => defenders?.armies.length > 0;
export const PIN = { shape: polygon(24, 0, 0.5), colour: "#ff7a59", edge: "#fff" };
export const CHANGED = { shape: polygon(4, 0.5, 1.25), colour: "#ff4fd8" };

// Hue, saturation and lightness. Where two hues are near, the lightness tells them apart.
/** @type {[number, number, number][]} */
// biome-ignore format: a table
const COLOURS = [
  [2, 85, 62], [215, 90, 64], [52, 95, 56], [135, 60, 48], [280, 75, 70], [28, 100, 56],
  [180, 80, 66], [328, 90, 78], [80, 75, 74], [25, 35, 56], [235, 70, 86], [315, 85, 56],
];
/** @returns {[number, number, number]} */
const colourNumber = (number) => COLOURS[number] ?? [(number * 137.5) % 360, 55, 66];
const css = (hue, saturation, lightness) => `hsl(${hue} ${saturation}% ${lightness}%)`;

/** The players' numbers, team by team, with each team's name. A game without teams is one group. */
export function teams() {
  const { starts } = state.map;
  const groups = Map.groupBy(starts.keys(), (player) => starts[player].team);
  return [...groups]
    .sort(([a], [b]) => a - b)
    .map(([, players]) => ({ team: starts[players[0]].team_label, players }));
}

/** Allies share a shape and a hue, and differ in lightness. */
export function playerMark(player) {
  if (state.map.starts[player].team === null) {
    return { shape: DISC, colour: css(...colourNumber(player)) };
  }
  const all = teams();
  const number = all.findIndex(({ players }) => players.includes(player));
  const [{ players }, [hue, saturation]] = [all[number], colourNumber(number)];
  const lightness = 58 + (22 * players.indexOf(player)) / Math.max(players.length - 1, 1);
  const shape = TEAM_SHAPES[number % TEAM_SHAPES.length];
  return { shape, colour: css(hue, saturation, lightness) };
}

export const playerColour = (player) => playerMark(player).colour;

/** The person first, where the lobby names one, since a narrow column cuts the end off. */
export function playerName(player) {
  const { name, person } = state.map.starts[player];
  return person ? `${person}: ${name}` : name;
}

export function playerTitle(player) {
  const { name, person, realm, team_label } = state.map.starts[player];
  const details = [person, realm !== "land" && realm, team_label !== null && `team ${team_label}`];
  return [name, ...details].filter(Boolean).join(", ");
}

/** Gates have letters, since capitals have the numbers. An author's gates may have any numbers. */
export function gateLetter(gate) {
  const gates = state.map.planes.flatMap((plane) => plane.provinces.map((each) => each.gate));
  return letters(new Set(gates.filter((each) => each && each <= gate)).size);
}

/** A to Z, then AA. */
function letters(number) {
  if (number < 1) return "";
  return letters(Math.floor((number - 1) / 26)) + String.fromCharCode(65 + ((number - 1) % 26));
}

/** A mark as an element. A style sheet writes its text, which is thus no part of a name. */
export function badge({ shape, colour }, text = "") {
  const corners = shape.map((point) => point.map((at) => `${50 + 42 * at}%`).join(" "));
  const style = `background: ${colour}; clip-path: polygon(${corners})`;
  return h("span", { class: "mark", style, "data-text": text, "aria-hidden": true });
}

export const playerBadge = (player) => badge(playerMark(player), player + 1);
