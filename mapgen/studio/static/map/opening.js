// Opening files: a saved world, or anyone's map as a zip or as its files.
import * as api from "../shared/api.js";
import { button, byId, h, showError } from "../shared/dom.js";
import { awaitMaps, refuseWhileBusy, rework } from "./actions.js";
import { closeDialog, showDialog } from "./import-dialog.js";
import { takeLand } from "./roll-form.js";
import { state } from "./state.js";

const LAND_FILE = /\.(geo\.?json|png|jpe?g|webp|gif|bmp|tiff?)$/i;

/** A picture or GeoJSON alone is no map, but the land for one. */
export function openFiles(...files) {
  const isLand =
    byId("sketch-dialog").open || (files.length === 1 && LAND_FILE.test(files[0].name));
  return isLand ? takeLand(files[0]) : open(files, null);
}

async function open(files, choice) {
  try {
    refuseWhileBusy();
    const choices = await awaitMaps(api.post("imports", await requestOf(files, choice)));
    if (choices) askWhich(choices, files);
  } catch (error) {
    showError(error);
  }
}

/** Pictures or planes that the map on show lacks. */
export const addFiles = (files) =>
  requestOf(files).then((body) => rework("files", body), showError);

async function requestOf(files, choice = null) {
  await Promise.all(files.map(refuseFolder));
  const manifest = { files: files.map(({ name, size }) => ({ name, bytes: size })), choice };
  const body = new Blob([JSON.stringify(manifest), "\n", ...files]);
  // A browser that is cut off while it sends cannot read the server's reason.
  const most = state.choices.most_opened_bytes;
  if (body.size > most) throw new Error(`That is too large: the limit is ${most / 2 ** 20} MB.`);
  return body;
}

const refuseFolder = (file) =>
  file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => {
      throw new Error(
        `${file.name} is a folder, or cannot be read. Give the map's files, or a zip.`,
      );
    });

function askWhich(choices, files) {
  const choose = (choice) => {
    closeDialog();
    open(files, choice);
  };
  const note = (name) =>
    /\.json$/i.test(name)
      ? "mapgen's own save, in which all can be edited"
      : "As the game reads it";
  const buttons = choices.map((name) =>
    button([h("b", {}, name), " ", h("span", { class: "hint" }, note(name))], () => choose(name)),
  );
  showDialog("Which map?", h("div", { class: "stack map-choices" }, buttons));
}
