// Talking to the studio's server. Every failure becomes an Error with a message for people.

async function send(method, path, body) {
  let response;
  try {
    const isRaw = body === undefined || body instanceof Blob;
    response = await fetch(`/api/${path}`, { method, body: isRaw ? body : JSON.stringify(body) });
  } catch {
    throw new Error("The studio does not answer. Start `mapgen studio` again; your maps are safe.");
  }
  if (response.ok) return response;
  const unexplained = { error: `The studio answered with status ${response.status}.` };
  throw errorOf(await response.json().catch(() => unexplained), response.status);
}

/** `problems` has the message's lines, each as {path, message, option}. */
export const errorOf = ({ error, problems = null }, status = null) =>
  Object.assign(new Error(error), { problems, status });

export const get = async (path) => (await send("GET", path)).json();
export const post = async (path, body = {}) => (await send("POST", path, body)).json();
export const upload = (path, file) => post(`${path}?name=${encodeURIComponent(file.name)}`, file);
export const remove = async (path) => (await send("DELETE", path)).json();
export const picture = async (path) => createImageBitmap(await (await send("GET", path)).blob());

/** Save a file. It is fetched first, so that an error shows in the page. */
export async function download(path, body) {
  const response = await send(body ? "POST" : "GET", path, body);
  const name = response.headers.get("Content-Disposition").split("''")[1];
  const link = document.createElement("a");
  link.download = decodeURIComponent(name);
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
