// The grid finder's page: its state, and asking again whenever the points or options change.
import * as api from "../shared/api.js";
import { byId, fill, h } from "../shared/dom.js";
import { showAnswer } from "./answer.js";
import { ImageView } from "./image-view.js";
import { acceptImages, withImage } from "./opening.js";
import { showPoints } from "./point-list.js";
import { Points } from "./points.js";

const TICKS = /** @type {const} */ (["rect", "hexes", "board"]);
const NO_OPTIONS = { rect: false, hexes: false, board: false, choose: 0, scale: 1 };

const newSession = (image, options) => ({
  image,
  options,
  points: new Points((hasMoved) => setOptions(hasMoved ? { choose: 0, scale: 1 } : {})),
  /** The server's answer, or null. */
  grid: null,
  /** What was asked to get that answer. */
  question: null,
  problem: null,
  /** The kinds of file that are being made. */
  saving: new Set(),
});
const session = newSession(null, NO_OPTIONS);
const view = new ImageView(session);
let isAsking = false;

function currentQuestion() {
  const { options, points } = session;
  // One point says nothing about the size of a cell, and a board is found without any.
  return { ...options, points: options.board || points.all.length < 2 ? [] : points.all };
}

function setOptions(changes) {
  session.options = { ...session.options, ...changes };
  refresh();
}

function tick(name, isOn) {
  const excluded = isOn && { board: { hexes: false }, hexes: { board: false } }[name];
  setOptions({ [name]: isOn, ...excluded, choose: 0, scale: 1 });
}

function retry() {
  session.question = null;
  refresh();
}

function refresh() {
  for (const name of TICKS) byId(name).checked = session.options[name];
  byId("image").classList.toggle("takes-points", !session.options.board);
  view.repaint();
  showPoints(session);
  showAnswer(session, { setOptions, tick, retry, refresh });
  ask();
}

/** One request at a time: during a drag, only the latest position is measured. */
async function ask() {
  const { image } = session;
  const question = currentQuestion();
  if (isAsking) return;
  isAsking = Boolean(image) && JSON.stringify(question) !== JSON.stringify(session.question);
  byId("finding").hidden = !isAsking;
  if (!isAsking) return;
  const outcome = await withImage(image, (path) => api.post(`${path}/grid`, question)).then(
    (grid) => ({ grid, problem: null }),
    (problem) => ({ grid: null, problem }),
  );
  if (session.image === image) Object.assign(session, outcome, { question });
  isAsking = false;
  refresh();
}

function show(image) {
  // What was ticked before any picture was meant for this one; the last picture's ticks were not.
  Object.assign(session, newSession(image, session.image ? NO_OPTIONS : session.options));
  fill(byId("headline"), h("b", {}, image.name), `${image.size.join(" × ")} px`);
  byId("empty").hidden = true;
  view.show(image.size);
  refresh();
}

function undoByKey(event) {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
  // Text that is still being typed has the browser's own undo.
  const { value, dataset } = event.target;
  if (event.target.matches?.("input:not([type=checkbox])") && value !== dataset.shown) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) session.points.redo();
  else session.points.undo();
}

acceptImages(show);
addEventListener("keydown", undoByKey);
for (const name of TICKS) byId(name).onchange = () => tick(name, byId(name).checked);
refresh();
