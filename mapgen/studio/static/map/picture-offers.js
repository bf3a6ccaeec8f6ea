// The pictures in Save and export that are painted only when they are asked for.
import { button, checkbox, h, select } from "../shared/dom.js";

const SEASONS = [
  ["summer", "Summer"],
  ["winter", "Winter"],
];
const SCALES = [0.5, 1, 2, 3];
const MOST_PIXELS = 200e6;

const png = { scale: 1, season: "summer", names: false };

export const offerButton = (title, note, onclick, props) =>
  button([h("b", {}, title), h("span", { class: "hint" }, note)], onclick, props);

/** `session` remembers what is being painted, and `save` downloads from an address of the map. */
export function pictureOffers(map, session, render, save) {
  const [width, height] = map.planes[0].size;
  const scales = SCALES.filter((scale) => scale ** 2 * width * height <= MOST_PIXELS);
  const scaled = (scale) => [width, height].map((side) => Math.round(side * scale));
  const pictureOffer = (title, note, path, body) => {
    const paint = async () => {
      if (session.painting) return;
      session.painting = path;
      await save(path, body?.());
      session.painting = null;
      render();
    };
    return offerButton(title, session.painting === path ? "Painting…" : note, paint, {
      "data-key": path,
    });
  };
  if (!scales.includes(png.scale)) png.scale = 1;
  const request = () => ({ width: scaled(png.scale)[0], season: png.season, names: png.names });
  const sizes = scales.map((scale) => [scale, `${scaled(scale).join(" × ")} px`]);
  return [
    h(
      "div",
      { class: "downloads" },
      pictureOffer(
        "PNG",
        map.origin?.repainted === false
          ? "Painted anew, not the author's picture"
          : "The map alone, as chosen below",
        "png",
        request,
      ),
      map.players > 0 &&
        pictureOffer(
          "Lobby picture",
          "For players: the land, without provinces or starts",
          "lobby",
        ),
    ),
    h(
      "div",
      { class: "row picture-options" },
      select(sizes, png.scale, (scale) => (png.scale = scale), { "aria-label": "Size of the PNG" }),
      select(SEASONS, png.season, (season) => (png.season = season), { "aria-label": "Season" }),
      checkbox("With names", png.names, (names) => (png.names = names)),
    ),
  ];
}
