// The grid finder's page: taking an image, and asking again whenever the points change.
import * as api from "../shared/api.js";
import { acceptFiles, byId, complain, dismiss, fill, h, isTyping } from "../shared/dom.js";
import { showAnswer } from "./answer.js";
import { ImageView } from "./image-view.js";
import { showPoints } from "./point-list.js";

const sheet = {
  /** {id, name, size, bitmap} */
  image: null,
  points: [],
  /** The index of the point that the keys move. */
  chosen: null,
  /** The server's answer, or null. */
  grid: null,
  /** What was asked to get that answer. */
  question: null,
  problem: null,
};
const view = new ImageView(sheet, refresh);
let isAsking = false;
let latestOpening = 0;

function currentQuestion() {
  const [board, rect] = [byId("board").checked, byId("rect").checked];
  // One point says nothing about the size of a cell, and a board is found without any.
  const points = board || sheet.points.length < 2 ? [] : structuredClone(sheet.points);
  return { points, board, rect };
}

function refresh() {
  view.repaint();
  showPoints(sheet, refresh);
  showAnswer(sheet);
  ask();
}

/** One request at a time: during a drag, only the latest position is measured. */
async function ask() {
  const { image } = sheet;
  const question = currentQuestion();
  if (isAsking) return;
  isAsking = Boolean(image) && JSON.stringify(question) !== JSON.stringify(sheet.question);
  byId("finding").hidden = !isAsking;
  if (!isAsking) return;
  const outcome = await api.post(`images/${image.id}/grid`, question).then(
    (grid) => ({ grid, problem: null }),
    (error) => ({ grid: null, problem: error.message }),
  );
  if (sheet.image === image) Object.assign(sheet, outcome, { question });
  isAsking = false;
  refresh();
}

async function openImage(source, name) {
  const opening = ++latestOpening;
  dismiss();
  byId("finding").hidden = false;
  try {
    const { id, size } = await api.post("images", await source);
    const bitmap = await api.picture(`images/${id}`);
    if (opening !== latestOpening) return;
    const image = { id, name, size, bitmap };
    Object.assign(sheet, {
      image,
      points: [],
      chosen: null,
      grid: null,
      question: null,
      problem: null,
    });
    fill(byId("headline"), h("b", {}, name), `${size.join(" × ")} px`);
    byId("empty").hidden = true;
    view.show(size);
  } catch (error) {
    complain(error);
  }
  refresh();
}

const openFile = (file) => openImage(file, file.name);

function openAddress(text) {
  const address = URL.canParse(text) && new URL(text);
  if (!address || !["http:", "https:", "data:"].includes(address.protocol)) {
    return complain("That is not an image's web address. One starts with https://.");
  }
  const name =
    address.protocol !== "data:" && address.pathname.split("/").pop().replaceAll("%20", " ");
  return openImage(fetched(address), name || "map");
}

/** By the browser, so that the server never visits an address. */
async function fetched(address) {
  const response = await fetch(address, { credentials: "omit" }).catch(() => {
    throw new Error(
      "That site cannot be reached, or does not let other pages fetch its images. Copy the image and paste it here.",
    );
  });
  if (!response.ok) throw new Error(`That address gave no image (status ${response.status}).`);
  return response.blob();
}

acceptFiles(byId("choose"), byId("image-file"), openFile, (dropped) =>
  openAddress(dropped.getData("URL")),
);
addEventListener("paste", (event) => {
  const [file] = event.clipboardData.files;
  if (file) openFile(file);
  else if (!isTyping(event)) openAddress(event.clipboardData.getData("text").trim());
});
byId("address-form").onsubmit = (event) => {
  event.preventDefault();
  openAddress(byId("address").value.trim());
};
byId("board").onchange = byId("rect").onchange = refresh;
refresh();
