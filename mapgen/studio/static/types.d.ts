// Types for `tsc`, which checks the pages. No page loads this file.

type Point = [x: number, y: number];

/** The elements of map.html and grid.html that scripts look up. */
type ElementsById = Record<`${string}-dialog`, HTMLDialogElement> &
  Record<"roll-form" | "address-form", HTMLFormElement> &
  Record<"map" | "image", HTMLCanvasElement> &
  Record<"address" | "world-file" | "image-file" | "rect" | "hexes" | "board", HTMLInputElement> &
  Record<ButtonId, HTMLButtonElement> &
  Record<MapPageId | GridPageId | "headline" | "stage" | "empty" | "zoom" | "toast", HTMLElement>;

type ButtonId =
  | "undo"
  | "redo"
  | "show-form"
  | "open"
  | "export"
  | "roll"
  | "roll-several"
  | "choose"
  | "cancel";

type MapPageId =
  | "roll-fields"
  | "roll-error"
  | "view-bar"
  | "notices"
  | "painting"
  | "tip"
  | "progress"
  | "caption"
  | "strip"
  | "fairness"
  | "inspector"
  | "export-content"
  | "export-progress"
  | "sketch-tools"
  | "sketch-original"
  | "sketch-reading"
  | "sketch-actions";

type GridPageId =
  | "opening"
  | "opening-name"
  | "point-advice"
  | "point-actions"
  | "point-rows"
  | "magnifier"
  | "finding"
  | "answer";

// The rest is what mapgen/studio/views.py sends.

interface Card {
  id: string;
  revision: string;
  name: string;
  seed: number;
  players: number;
  fair: boolean;
  edited: boolean;
}

interface MapView extends Card {
  summary: string;
  changes: { plane: number; provinces: number[]; text: string }[];
  undo: string | null;
  redo: string | null;
  preset: string | null;
  settings: Record<string, any>;
  sketch: { id: string; name: string } | null;
  named: boolean;
  game: string;
  theme: string | object;
  colours: Record<string, string>;
  origin: { game: string; repainted: boolean } | null;
  has_pictures: boolean;
  workshop: string | null;
  warnings: string[];
  findings: { faults: { code: string; message: string }[]; notes: string[] } | null;
  starts: { name: string; person: string | null; realm: string; team: number | null; team_label: string | null }[];
  lobby: Record<string, any>[];
  is_reseated: boolean;
  fairness: {
    figures: { name: string; group: string; meaning: string; values: string[]; spread: string; rolled_spread: number | null; before: string | null }[];
    compared: string[];
    is_judged: boolean;
    verdict: string;
    left_to_chance: string[];
    misses: { figure: string; message: string }[];
  };
  export_blocked: boolean;
  can_mirror: boolean;
  planes: PlaneView[];
}

interface PlaneView {
  title: string;
  size: Point;
  wraps: [boolean, boolean];
  pitch: number;
  picture: string;
  authored: object | null;
  terrains: string[];
  grid: { caption: string; cells: number[][] };
  provinces: ProvinceView[];
  connections: ConnectionView[];
  places: PlaceView[];
}

interface PlaceView {
  index: number;
  kind: string;
  name: string;
  title: string;
  at: Point;
  label_at: Point | null;
  province?: number;
  population?: number;
  port?: boolean;
  provinces?: number[];
  colour?: string | null;
  capital?: number | null;
  line?: number[];
}

interface ProvinceView {
  id: number;
  number: number;
  name: string;
  terrain: string;
  size: string;
  x: number;
  y: number;
  start: number | null;
  throne: boolean;
  gate: number | null;
  population: number | null;
  chunk: number | null;
  pinned: boolean;
  climate: string;
  many_sites: boolean;
  site_paths: string[];
  no_start: boolean;
  worth: number;
  claims: number[];
  shut_claims: number[];
  holders: number[];
  defenders: { clear: boolean; armies: object[]; others: string[] } | null;
  authors_commands: string[];
  outline: number[];
  rings: number[][] | null;
}

interface ConnectionView {
  between: [number, number];
  step: Point;
  kind: string;
  land: boolean;
  lane?: boolean;
  coast?: boolean;
  impassable: boolean;
  diagonal?: boolean;
  pinned: boolean;
  line: number[];
}
