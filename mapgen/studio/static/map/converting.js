// Changing a map's game. Where that loses something or puts it in doubt, the user chooses first.
import { button, h, showError } from "../shared/dom.js";
import { rework } from "./actions.js";
import { closeDialog, showDialog } from "./import-dialog.js";

/** By the option of the server's remedy. */
const CHOICES = {
  "--set convert=keep": "keep",
  "--set convert=drop": "drop",
};

export const convert = (game) => rework("convert", { game }, (error) => askOrShow(game, error));

function askOrShow(game, error) {
  const problems = error.problems ?? [];
  const choices = problems.map(({ option }) => CHOICES[option]).filter(Boolean);
  if (!choices.length) return showError(error);
  const titles = choices.includes("keep")
    ? { keep: "Convert, and keep those lines", drop: "Convert, and drop them" }
    : { drop: "Convert all the same" };
  const choose = (choice) => {
    closeDialog();
    rework("convert", { game, convert: choice });
  };
  const losses = problems
    .filter(({ option }) => !option)
    .map(({ message }) => h("li", {}, message));
  showDialog(
    "Convert this map?",
    h("ul", { class: "findings" }, losses),
    choices.map((choice) => button(titles[choice], () => choose(choice))),
  );
}
