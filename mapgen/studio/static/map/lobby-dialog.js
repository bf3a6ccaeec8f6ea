// Filling the players' rows from a list as it stands in a chat or on a forum.
import { button, byId, fill, h } from "../shared/dom.js";
import { mistakeList, mistakesIn } from "./mistakes.js";

const EXAMPLE = "Red - MA Ulm\nErmor (Blue)\nPangaea";
const ADVICE =
  "One nation on each line, with or without its player. A line such as “Team 1” begins a team. This replaces the rows.";

// Kept, so that a lobby that has changed need not be pasted again.
let lobby = "";

export function askForLobby(usePasted) {
  const dialog = byId("lobby-dialog");
  const seat = async () => {
    try {
      await usePasted(lobby);
      dialog.close();
    } catch (error) {
      render(mistakesIn(error));
    }
  };
  const oninput = ({ target }) => {
    lobby = target.value;
    render();
  };
  const render = (mistakes) =>
    fill(
      dialog,
      h(
        "div",
        { class: "stack" },
        h("h2", { id: "lobby-title" }, "Paste a lobby"),
        h("p", { class: "hint" }, ADVICE),
        h("textarea", { "aria-label": "Lobby", placeholder: EXAMPLE, value: lobby, oninput }),
        h(
          "div",
          { class: "row" },
          button("Seat them", seat, { class: "primary" }),
          button("Close", () => dialog.close()),
        ),
        mistakes && h("div", { class: "problem", role: "alert" }, mistakeList(mistakes)),
      ),
    );
  render();
  dialog.showModal();
}
