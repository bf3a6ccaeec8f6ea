// What lies under the pointer, and what lies next to it.
import { distance, pathOf } from "../shared/viewport.js";

const probe = new OffscreenCanvas(1, 1).getContext("2d");
const paths = new WeakMap();

/** A province's outline or a connection's border, as a path. */
export function shapeOf(part) {
  if (!paths.has(part))
    paths.set(part, pathOf(part.rings ?? [part.outline ?? part.line], "outline" in part));
  return paths.get(part);
}

const reaches = new WeakMap();

/** How far a province's outline goes from its centre. A sea's may go many pitches. */
export function reachOf(province) {
  if (!reaches.has(province)) {
    const [{ x, y }, outline] = [province, province.rings?.flat() ?? province.outline];
    const away = (_, at) => Math.hypot(outline[2 * at] - x, outline[2 * at + 1] - y);
    reaches.set(
      province,
      Array.from({ length: outline.length / 2 }, away).reduce((a, b) => Math.max(a, b), 0),
    );
  }
  return reaches.get(province);
}

export const centreOf = (province) => [province.x, province.y];
export const connectionsOf = (plane, province) =>
  plane.connections.filter((each) => each.between.includes(province.id));
export const otherEnd = (plane, connection, province) =>
  plane.provinces[connection.between.find((id) => id !== province.id)];

/** The way along a connection from one of its ends. */
export const stepFrom = (province, connection) =>
  connection.step.map((pixels) => (connection.between[0] === province.id ? pixels : -pixels));

/** {province, connection}: the connection only if its border is within a few screen pixels. */
export function partAt(plane, viewport, point) {
  /** @returns {Point} */
  const beside = (province) => viewport.nearest(point, centreOf(province));
  const province = plane.provinces.find(
    (each) =>
      distance(beside(each), centreOf(each)) <= reachOf(each) &&
      probe.isPointInPath(shapeOf(each), ...beside(each)),
  );
  if (!province) return {};
  probe.lineWidth = Math.min(11 / viewport.scale, plane.pitch / 8);
  const connection = connectionsOf(plane, province).find((each) =>
    probe.isPointInStroke(shapeOf(each), ...beside(plane.provinces[each.between[0]])),
  );
  return { province, connection };
}

/** The neighbour that lies most nearly in a direction. */
export function neighbourTowards(plane, province, [across, down]) {
  const alignment = (connection) => {
    const [x, y] = stepFrom(province, connection);
    return (x * across + y * down) / Math.hypot(x, y);
  };
  const [best] = connectionsOf(plane, province).sort((a, b) => alignment(b) - alignment(a));
  return best && alignment(best) > 0.3 ? otherEnd(plane, best, province) : province;
}
