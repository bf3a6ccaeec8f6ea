// The pictures in Save and export that are painted only when they are asked for.
import { button, checkbox, h, select } from "../shared/dom.js";
import { VIEWS } from "./atlas.js";
import { state, update } from "./state.js";

const SEASONS = [
  ["summer", "Summer"],
  ["winter", "Winter"],
];
const SCALES = [0.5, 1, 2, 3];
const MOST_PIXELS = 200e6;

const png = { scale: 1, season: "summer", names: false, region: null };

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
  const { places } = map.planes[0];
  const isAtlas = places.some(({ kind }) => kind !== "lane");
  const regions = places.filter(({ provinces, name }) => provinces && name).map(({ name }) => name);
  if (!regions.includes(png.region)) png.region = null;
  const crops = [[null, "The whole map"], ...regions.toSorted().map((name) => [name, name])];
  const contents = () => ({
    names: png.names,
    ...(isAtlas && { view: state.view, region: png.region }),
  });
  const request = () => ({ width: scaled(png.scale)[0], season: png.season, ...contents() });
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
      isAtlas && pictureOffer("SVG", "To edit, in the view chosen below", "svg", contents),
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
      isAtlas && [
        select(VIEWS, state.view, (view) => update({ view }), { "aria-label": "View" }),
        select(crops, png.region, (region) => (png.region = region), { "aria-label": "Part" }),
      ],
      checkbox(
        isAtlas ? "With provinces' names" : "With names",
        png.names,
        (names) => (png.names = names),
      ),
    ),
  ];
}
