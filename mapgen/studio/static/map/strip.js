// The strip of earlier rolls.
import { button, byId, fill, h, once } from "../shared/dom.js";
import { discard, openMap, restore } from "./actions.js";
import { state, thumbnailOf, watch } from "./state.js";

const thumbnails = new Map();

export function startStrip() {
  const strip = byId("strip");
  let shown;
  watch(["maps", "isPainting", "deleted"], () => {
    fill(strip, state.maps.map(card), state.deleted.toReversed().map(deletedCard));
    const current = strip.querySelector("[aria-current=true]");
    if (!current || shown === state.map.id) return;
    shown = state.map.id;
    current.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
  const scrollSideways = ({ deltaY, deltaMode }) =>
    strip.scrollBy(deltaY * (deltaMode ? 20 : 1), 0);
  strip.addEventListener("wheel", scrollSideways, { passive: true });
}

function card(map) {
  const { id, name, seed, players, fair, edited } = map;
  // A thumbnail of each quick edit would keep the painter from the picture that is waited for.
  if (!state.isPainting || !thumbnails.has(id)) thumbnails.set(id, thumbnailOf(map));
  const note = fair ? (edited ? "edited" : players ? "fair" : "no starts") : "unfair";
  const content = [
    h("img", { loading: "lazy", alt: "", src: thumbnails.get(id) }),
    h("b", {}, name),
    h("span", { class: fair ? "" : "unfair" }, players ? `${players} players · ${note}` : note),
  ];
  return h(
    "li",
    { "data-key": id },
    button(content, () => openMap(id), {
      class: "card",
      title: `Seed ${seed}`,
      "aria-current": id === state.map?.id,
    }),
    // The next card slides under the pointer, where a double click would delete it too.
    button(
      "×",
      once(() => discard(map)),
      {
        class: "discard",
        "aria-label": `Delete ${name}`,
      },
    ),
  );
}

const deletedCard = (map) =>
  h(
    "li",
    { "data-key": `deleted ${map.id}` },
    button(`Restore ${map.name}`, () => restore(map), { class: "deleted" }),
  );
