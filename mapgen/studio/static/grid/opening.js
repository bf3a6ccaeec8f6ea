// Taking an image from a file or an address, and keeping the studio supplied with it.
import * as api from "../shared/api.js";
import { acceptFiles, byId, dismiss, isTyping, showError } from "../shared/dom.js";

const LIMIT_MB = 128;
let opening = null;

/** `onOpen` gets {id, name, size, bitmap, content}. */
export function acceptImages(onOpen) {
  const openFile = (file) => open(file.name, () => copied(file), onOpen);
  const openAddress = (text) => {
    const address = URL.canParse(text) && new URL(text);
    if (!address || !["http:", "https:", "data:"].includes(address.protocol)) {
      return showError("That is not an image's web address. One starts with https://.");
    }
    open(nameIn(address), (signal) => fetched(address, signal), onOpen);
  };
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
  byId("cancel").onclick = stopOpening;
}

/** Run `request` on the image's path. If the studio has forgotten the image, send it again. */
export async function withImage(image, request) {
  try {
    return await request(`images/${image.id}`);
  } catch (error) {
    if (error.status !== 404) throw error;
    image.id = (await api.post("images", image.content)).id;
    return request(`images/${image.id}`);
  }
}

async function open(name, read, onOpen) {
  stopOpening();
  opening = new AbortController();
  const { signal } = opening;
  dismiss();
  byId("opening-name").textContent = `Opening ${name}…`;
  byId("opening").hidden = false;
  try {
    const content = await read(signal);
    signal.throwIfAborted();
    const image = { content, ...(await api.upload("images", new File([content], name))) };
    image.bitmap = await withImage(image, api.picture);
    if (!signal.aborted) onOpen(image);
  } catch (error) {
    if (!signal.aborted) showError(`${name}: ${error.message}`);
  }
  if (!signal.aborted) stopOpening();
}

function stopOpening() {
  opening?.abort();
  byId("opening").hidden = true;
}

/** A copy in memory can be sent again after the file has changed or gone. */
async function copied(file) {
  const bytes = await withinLimit(file)
    .arrayBuffer()
    .catch(() => {
      throw new Error("That is a folder, or a file that cannot be read. Choose one image.");
    });
  return new Blob([bytes]);
}

/** By the browser, so that the server never visits an address. */
async function fetched(address, signal) {
  const response = await fetch(address, { credentials: "omit", signal }).catch(() => {
    throw new Error(
      "That site cannot be reached, or does not let other pages fetch its images. Copy the image and paste it here.",
    );
  });
  if (!response.ok) throw new Error(`That address gave no image (status ${response.status}).`);
  const content = await response.blob().catch(() => {
    throw new Error("The download broke off. Try again.");
  });
  return withinLimit(content);
}

/** The studio would hang up on a larger one, which looks as if it were not running. */
function withinLimit(content) {
  if (content.size <= LIMIT_MB * 2 ** 20) return content;
  throw new Error(`That is too large: the limit is ${LIMIT_MB} MB.`);
}

function nameIn(address) {
  const name = address.protocol === "data:" ? "" : address.pathname.split("/").pop();
  try {
    return decodeURIComponent(name) || "map";
  } catch {
    return name; // It has a % that starts no escape.
  }
}
