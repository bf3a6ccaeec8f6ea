// Following a task on the server, with a bar and a way to cancel.
import * as api from "../shared/api.js";
import { button, fill, h, tell } from "../shared/dom.js";

const POLL_MS = 80;

/** The task's result, or null if it was cancelled, by the button or by `signal`.
 * Any other answer is its own result. */
export async function follow(box, starting, { title = "Starting", signal = null } = {}) {
  let wantsOut = false;
  const show = (task) => fill(box, report(task.title ?? title, task), cancel());
  const cancel = () => button("Cancel", () => (wantsOut = true));
  show({});
  box.hidden = false;
  try {
    let task = await starting;
    if (!task.state) return task;
    while (task.state === "running") {
      if (wantsOut || signal?.aborted) {
        // Only the server knows whether the work is already being kept.
        if ((await api.remove(`tasks/${task.id}`)).cancelled) return null;
      }
      show(task);
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      task = await api.get(`tasks/${task.id}`);
    }
    if (task.state === "failed") throw api.errorOf(task);
    if (wantsOut && task.result) tell("It was done before it could be cancelled");
    return task.result ?? null;
  } finally {
    box.hidden = true;
  }
}

const report = (title, { stage, step = 0, total = 1 }) => [
  h("span", { role: "status" }, stage ? `${title}: ${stage} (${step} of ${total})` : `${title}…`),
  h("progress", { value: Math.max(step - 0.5, 0) / total }),
];
