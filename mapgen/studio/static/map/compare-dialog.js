// Several new rolls side by side. Those that are not chosen stay in the strip.
import { button, byId, facts, fill, h, sentenceCase } from "../shared/dom.js";
import { thumbnailOf } from "./state.js";
import { spaced } from "./wording.js";

export function compare({ candidates, failures }, onChoose) {
  const dialog = byId("compare-dialog");
  const choose = (id) => {
    dialog.close();
    onChoose(id);
  };
  const title = h("h2", { id: "compare-title" }, "Choose a map");
  const close = button("Close", () => dialog.close());
  const cards = candidates.map((each) => card(each, choose));
  const advice =
    "A percentage is the spread between the starts: less is fairer. Rival and Throne are in moves. All these maps stay in the strip.";
  fill(
    dialog,
    h(
      "div",
      { class: "stack" },
      h("div", { class: "spread" }, title, close),
      h("p", { class: "hint" }, advice),
      h("div", { class: "candidates" }, cards),
      failures.map((failure) => h("p", { class: "problem" }, failure)),
    ),
  );
  dialog.showModal();
}

function card(candidate, choose) {
  const { id, name, seed, figures, missed, verdict } = candidate;
  const rows = figures.map((figure) => [
    h("span", { title: figure.meaning }, sentenceCase(figure.name)),
    h("span", { class: missed.includes(figure.name) ? "unfair" : "" }, figure.summary),
  ]);
  return h(
    "article",
    { class: "stack", "data-key": id },
    h("img", { alt: "", src: thumbnailOf(candidate), onclick: () => choose(id) }),
    h("b", { title: `Seed ${seed}` }, name),
    h(
      "span",
      { class: missed.length ? "badge bad" : "badge", title: spaced(missed.join(", ")) },
      verdict,
    ),
    facts(rows),
    button("Choose", () => choose(id), { "aria-label": `Choose ${name}` }),
  );
}
