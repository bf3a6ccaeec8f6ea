// The strip of earlier rolls.
import { button, byId, fill, h } from "../shared/dom.js";
import { discard, openMap } from "./actions.js";
import { state, watch } from "./state.js";

// Kept between renders, so that the pictures do not flicker.
const thumbnails = new Map();

export function startStrip() {
  let shown;
  watch(["maps", "map"], () => {
    fill(byId("strip"), state.maps.map(card));
    const current = byId("strip").querySelector("[aria-current=true]");
    if (!current || shown === state.map.id) return;
    shown = state.map.id;
    current.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
}

function card({ id, name, seed, players, fair, edited }) {
  if (!thumbnails.has(id)) {
    thumbnails.set(id, h("img", { loading: "lazy", alt: "", src: `/api/maps/${id}/thumbnail` }));
  }
  const note = fair ? (edited ? "edited" : "fair") : "unfair";
  const content = [
    thumbnails.get(id),
    h("b", {}, name),
    h("span", { class: fair ? undefined : "unfair" }, `${players} players · ${note}`),
  ];
  const remove = () => (!edited || confirm(`Delete ${name} and its edits?`)) && discard(id);
  return h(
    "li",
    {},
    button(content, () => openMap(id), {
      class: "card",
      title: `Seed ${seed}`,
      "aria-current": id === state.map?.id,
      "data-key": id,
    }),
    button("×", remove, {
      class: "discard",
      "aria-label": `Delete ${name}`,
      "data-key": `delete ${id}`,
    }),
  );
}
