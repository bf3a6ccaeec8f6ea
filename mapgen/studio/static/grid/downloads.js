// The buttons that save files.
import * as api from "../shared/api.js";
import { button, h, once, showError } from "../shared/dom.js";
import { withImage } from "./opening.js";

export function downloads(session, refresh) {
  const { grid, image, saving } = session;
  const offer = (text, file) => [
    // The second click of a double click can come after a small file has been saved.
    button(
      text,
      once(() => save(session, file, refresh)),
      {
        "aria-disabled": saving.has(file),
      },
    ),
    saving.has(file) && h("progress", { "aria-label": `Making the file: ${text}` }),
  ];
  return h(
    "section",
    {},
    h("h3", {}, "Download"),
    grid.warnings.map((warning) => h("p", { class: "problem" }, warning)),
    offer("Image cropped to whole cells", "cells"),
    grid.kind !== "hex" && offer("Universal VTT scene", "uvtt"),
    offer("Foundry scene", "foundry"),
    offer("Image with the grid drawn on", "overlay"),
    h("p", { class: "hint" }, `The Foundry scene looks for ${image.name} in the Data folder.`),
  );
}

async function save({ image, question, saving }, file, refresh) {
  if (saving.has(file)) return;
  const [, stem, suffix = ""] = image.name.match(/^(.*?)(\.\w+)?$/s);
  const request = { ...question, file, stem, suffix };
  saving.add(file);
  refresh();
  await withImage(image, (path) => api.download(`${path}/file`, request)).catch((error) =>
    showError(`${image.name}: ${error.message}`),
  );
  saving.delete(file);
  refresh();
}
