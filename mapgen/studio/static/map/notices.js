// What floats over the map until it is dealt with: faults, a missed strict rule, and what changed.
import { button, byId, fill, h, once } from "../shared/dom.js";
import { edit, mirror, travel } from "./actions.js";
import { faultNotice } from "./faults.js";
import { goTo } from "./map-view.js";
import { state, watch } from "./state.js";
import { counted, sentence } from "./wording.js";

export function startNotices() {
  watch(["map"], () => {
    const { export_blocked, changes = [] } = state.map ?? {};
    fill(
      byId("notices"),
      faultNotice(),
      export_blocked ? strictRule() : state.map?.can_mirror && asymmetry(),
      changes.length > 0 && changeList(changes),
    );
  });
}

const repeatButton = () => button("Repeat for all players", once(mirror), { class: "primary" });

const asymmetry = () =>
  h(
    "div",
    { class: "notice spread", "data-key": "asymmetry" },
    h("p", { class: "warning" }, "The players' lands are no longer alike."),
    repeatButton(),
  );

export function strictRule() {
  const { can_mirror: canMirror, undo } = state.map;
  const relax = () => edit({ edit: "relax" });
  const takeBack = () => travel("undo");
  return h(
    "div",
    { class: "notice stack", role: "alert" },
    h(
      "p",
      { class: "warning" },
      "This map is strict: it cannot be exported while it misses a limit.",
    ),
    h(
      "div",
      { class: "row" },
      canMirror && repeatButton(),
      button("Relax the rule", once(relax)),
      undo && button("Undo the edit", once(takeBack)),
    ),
  );
}

function changeList(changes) {
  const line = ({ plane, provinces, text }) =>
    h(
      "li",
      {},
      provinces.length
        ? button(text, () => goTo(plane, ...provinces))
        : h("p", { class: "hint" }, sentence(text)),
    );
  return h(
    "details",
    { class: "notice changes", open: true, "data-key": state.map.revision },
    h("summary", {}, `${counted(changes.length, "change")} made for you`),
    h("ul", {}, changes.map(line)),
  );
}
