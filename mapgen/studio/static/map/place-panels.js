// The inspector's controls for countries, towns and other places.
import { button, facts, field, h, row, sentenceCase } from "../shared/dom.js";
import { edit, refuse, rework } from "./actions.js";
import { colourOf, labelOf } from "./atlas.js";
import { heading, listEntry, pointEntry, refusalAt } from "./edit-fields.js";
import { goToPlace } from "./map-view.js";
import { nameField } from "./name-field.js";
import {
  countries,
  currentPlane,
  hasPlaces,
  placeKey,
  provinceName,
  state,
  update,
} from "./state.js";
import { counted, swatch } from "./wording.js";

const countryOf = (provinceId) => countries().find((each) => each.provinces.includes(provinceId));
const placeButton = (place) =>
  button(place.name || place.title, () => goToPlace(place), { class: "quiet" });

export function placePanel(place) {
  const change = (kind, values, key) =>
    edit({ edit: kind, place: placeKey(place), ...values }, key);
  const middle = place.label_at ?? labelOf(place)?.middle ?? place.at;
  const moveLabel = (to, key) => change("label", { ...to, shown_at: middle }, key);
  const advice = `Drag ${place.kind === "town" ? "its ring or " : ""}its label on the map to move it.`;
  return [
    heading(sentenceCase(place.kind)),
    nameField("name", place.name, (name, key) => change("place_name", { name }, key)),
    place.kind === "town" && townFields(place, change),
    place.kind === "country" && countryFields(place, change),
    row("Label", pointEntry("Label", middle, moveLabel)),
    refusalAt("Label x", "Label y"),
    place.label_at && button("Place the label automatically", () => change("free_label")),
    h("p", { class: "hint", "data-key": "advice" }, state.brush ? BRUSHING : advice),
  ];
}

const BRUSHING = "Drag over the provinces that are to join it. Escape puts the brush down.";

function townFields(town, change) {
  const country = countryOf(town.province);
  const isCapital = country?.capital === town.index;
  return [
    facts([
      ["People", town.population.toLocaleString("en") + (town.port ? ", in a port" : "")],
      ["Province", provinceName(currentPlane().provinces[town.province])],
      country && [isCapital ? "Capital of" : "Country", placeButton(country)],
    ]),
    country && !isCapital && button("Make it the capital", () => change("capital")),
    row(
      "Position",
      pointEntry("Town", town.at, (to, key) => change("town", to, key)),
    ),
    refusalAt("Town x", "Town y"),
  ];
}

function countryFields(country, change) {
  const capital = currentPlane().places[country.capital];
  const colour = h("input", {
    type: "color",
    value: colourOf(country),
    onchange: ({ target }) => change("colour", { colour: target.value }),
  });
  return [
    facts([
      ["Land", counted(country.provinces.length, "province")],
      capital && ["Capital", placeButton(capital)],
    ]),
    field("Colour", colour),
    brushButton(country, "Brush provinces into it"),
  ];
}

function brushButton(country, content) {
  const key = country && placeKey(country);
  const isHeld = state.brush?.country !== undefined && state.brush.country?.name === key?.name;
  const brush = isHeld ? null : { country: key, colour: country ? colourOf(country) : "#ffffff" };
  return button(content, () => update({ brush, view: "political" }), {
    "aria-pressed": isHeld,
    "data-key": `brush ${country?.index}`,
    title: country?.title,
  });
}

/** For a province's panel. */
export function placesIn(province) {
  if (!hasPlaces()) return null;
  const options = [[null, "None"], ...countries().map((each) => [each, each.title])];
  const join = (country) =>
    edit({ edit: "country", country: country && placeKey(country), provinces: [province.id] });
  const towns = currentPlane().places.filter((each) => each.province === province.id);
  return [
    countries().length > 0 &&
      field("Country", listEntry("Country", options, countryOf(province.id) ?? null, join)),
    towns.length > 0 && row("Town", h("span", {}, towns.map(placeButton))),
  ];
}

/** For the whole map's panel. */
export function atlasFields() {
  const props = { disabled: state.isBusy };
  if (!hasPlaces()) {
    const mayHaveThem = state.map.game === "none" && !state.map.origin && state.plane === 0;
    return mayHaveThem && button("Add countries and towns", () => rework("countries", {}), props);
  }
  const brushes = countries().map((each) =>
    brushButton(each, [swatch(colourOf(each)), each.title]),
  );
  const count = h("input", {
    id: "country-count",
    type: "number",
    min: 0,
    defaultValue: countries().length,
    "data-key": `${state.map.id} ${countries().length}`,
    "aria-label": "Number of countries",
  });
  return [
    field("Go to", placeList()),
    h("h3", { "data-key": "countries" }, "Countries"),
    h(
      "div",
      { class: "terrains countries", role: "group", "aria-label": "Countries" },
      brushes,
      brushButton(null, "No country"),
    ),
    h(
      "div",
      { class: "row", "data-key": "again" },
      count,
      button("Make them again", makeCountries, {
        ...props,
        title: "The countries that you named keep their names and capitals",
      }),
    ),
  ];
}

function makeCountries({ currentTarget }) {
  const { value } = currentTarget.previousSibling;
  if (/^\d+$/.test(value)) rework("countries", { count: Number(value) });
  else refuse("Give the number of countries as a whole number.", null);
}

/** Also those whose labels have no room. Roads and lanes come last, as few have names. */
function placeList() {
  const byKind = Map.groupBy(currentPlane().places, ({ kind }) => kind);
  const sorted = [...byKind.values()].flatMap((places) =>
    places.toSorted((a, b) => a.title.localeCompare(b.title)),
  );
  const options = sorted.map((each) => [
    each,
    each.name ? `${sentenceCase(each.kind)}: ${each.name}` : sentenceCase(each.title),
  ]);
  return listEntry("Go to", [[null, "A country, town, river…"], ...options], null, goToPlace);
}
