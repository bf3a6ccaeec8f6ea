// Following a task on the server, with a bar and a way to cancel.
import * as api from "../shared/api.js";
import { button, fill, h } from "../shared/dom.js";

const POLL_MS = 80;

/** The task's result, or null if it was cancelled, by the button or by `signal`. */
export async function follow(box, title, starting, signal) {
  let isCancelled = false;
  const [text, bar] = [h("span", { role: "status" }, `${title}…`), h("progress", { value: 0 })];
  fill(
    box,
    text,
    bar,
    button("Cancel", () => (isCancelled = true)),
  );
  box.hidden = false;
  try {
    let task = await starting;
    while (task.state === "running") {
      if (isCancelled || signal?.aborted) {
        await api.remove(`tasks/${task.id}`);
        return null;
      }
      if (task.stage) text.textContent = `${title}: ${task.stage} (${task.step} of ${task.total})`;
      bar.value = Math.max(task.step - 0.5, 0) / task.total;
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      task = await api.get(`tasks/${task.id}`);
    }
    if (task.state === "failed") throw new Error(task.error);
    return task.result ?? null;
  } finally {
    box.hidden = true;
  }
}
