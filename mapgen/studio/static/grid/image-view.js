// The image with its grid and points, and the magnifier.
import { byId, tell } from "../shared/dom.js";
import { ARROWS, distance, pathOf, placeBeside, Viewport } from "../shared/viewport.js";

const POINT_REACH = 10;
const MAGNIFIED_PIXELS = 24;
const [LINES, GOOD, IGNORED, CHOSEN] = ["#ff3fd2", "#4dffb0", "#ff6a55", "#ffd45e"];

export class ImageView {
  #pointer = null;
  #lines = new WeakMap();

  constructor(session) {
    this.session = session;
    this.viewport = new Viewport(byId("image"), byId("zoom"), this, 24);
    byId("image").oncontextmenu = (event) => {
      const index = this.#pointAt(this.viewport.toPicture([event.offsetX, event.offsetY]));
      if (index === null) return;
      event.preventDefault();
      this.session.points.remove(index);
    };
    byId("image").onblur = () => this.hover(null);
  }

  show(size) {
    this.viewport.show(size);
  }

  repaint() {
    this.viewport.repaint();
  }

  get #shownPoints() {
    return this.session.options.board ? [] : this.session.points.all;
  }

  draw() {
    if (!this.session.image) return;
    this.viewport.eachCopy(0, (context) => this.#drawImage(context, this.viewport.scale));
    this.#magnify();
  }

  #drawImage(context, scale) {
    const { image, grid, points } = this.session;
    // From close up, square pixels show best where a line lies.
    Object.assign(context, { imageSmoothingEnabled: scale < 3, imageSmoothingQuality: "high" });
    context.drawImage(image.bitmap, 0, 0, ...image.size);
    const stroke = (path, strokeStyle, width) =>
      Object.assign(context, { strokeStyle, lineWidth: width / scale }).stroke(path);
    const ring = ([x, y], radius, colour) => {
      const path = pathOf([
        [x - 2 / scale, y, x + 2 / scale, y],
        [x, y - 2 / scale, x, y + 2 / scale],
      ]);
      path.moveTo(x + radius / scale, y);
      path.arc(x, y, radius / scale, 0, 2 * Math.PI);
      stroke(path, "#000b", 4);
      stroke(path, colour, 2);
    };
    if (grid) {
      if (!this.#lines.has(grid)) this.#lines.set(grid, pathOf(grid.lines));
      const [width, height] = image.size;
      context.save();
      context.clip(pathOf([[0, 0, width, 0, width, height, 0, height]], true));
      stroke(this.#lines.get(grid), LINES, 1.5);
      context.restore();
    }
    this.#shownPoints.forEach((point, index) => {
      ring(point, 8, isIgnored(grid, point) ? IGNORED : index === points.chosen ? CHOSEN : GOOD);
    });
    if (grid?.next_click) {
      context.setLineDash([5 / scale, 5 / scale]);
      ring(grid.next_click, 20, "#fff");
    }
  }

  #magnify() {
    const [figure, point] = [byId("magnifier"), this.#pointer];
    figure.hidden = !point;
    if (!point) return;
    const context = figure.querySelector("canvas").getContext("2d");
    const side = context.canvas.width;
    const zoom =
      side /
      Math.min(MAGNIFIED_PIXELS / Math.min(this.viewport.scale, 1), 96 / this.viewport.scale);
    context.reset();
    context.setTransform(zoom, 0, 0, zoom, side / 2 - point[0] * zoom, side / 2 - point[1] * zoom);
    this.#drawImage(context, zoom / 2);
    context.resetTransform();
    context.setLineDash([]);
    const cross = pathOf([
      [0, side / 2, side, side / 2],
      [side / 2, 0, side / 2, side],
    ]);
    for (const [strokeStyle, lineWidth] of [
      ["#0007", 4],
      ["#fff", 2],
    ]) {
      Object.assign(context, { strokeStyle, lineWidth }).stroke(cross);
    }
    figure.lastElementChild.textContent = point.map((at) => at.toFixed(1)).join(", ");
    placeBeside(figure, this.viewport.toScreen(point), this.viewport.frame, 24);
  }

  #isInside(point) {
    const slack = POINT_REACH / this.viewport.scale;
    return this.session.image?.size.every(
      (side, axis) => point[axis] > -slack && point[axis] < side + slack,
    );
  }

  #pointAt(point) {
    const isNear = (each) => distance(each, point) * this.viewport.scale < POINT_REACH;
    const index = this.#shownPoints.findLastIndex(isNear);
    return index < 0 ? null : index;
  }

  /** The point kept within the image, with the magnifier on it. */
  #placed(point) {
    const within = (at, axis) => Math.min(Math.max(at, 0), this.session.image.size[axis]);
    this.#pointer = point.map(within).map((at) => Math.round(at * 100) / 100);
    return this.#pointer;
  }

  hover(point) {
    this.#pointer = point && !this.session.options.board && this.#isInside(point) ? point : null;
    this.viewport.canvas.style.cursor = point && this.#pointAt(point) !== null ? "move" : "";
    this.repaint();
  }

  click(point) {
    const { points, options } = this.session;
    const index = this.#pointAt(point);
    if (index !== null) {
      this.#placed(points.all[index]);
      points.choose(index);
    } else if (this.#isInside(point)) {
      if (options.board) tell("A board takes no points. Untick it to click intersections.");
      else points.add(this.#placed(point));
    }
  }

  grab(point) {
    const { points } = this.session;
    const index = this.#pointAt(point);
    if (index === null) return null;
    let hasMoved = false;
    const move = (to) => {
      // A key can remove the point while it is held.
      if (index < points.all.length) points.move(index, this.#placed(to), hasMoved);
      hasMoved = true;
    };
    return { move, drop: move, cancel: () => hasMoved && points.abandon() };
  }

  key(event) {
    const { points, image, options } = this.session;
    const chosen = options.board ? null : points.chosen;
    const arrow = ARROWS[event.key];
    if (event.key === "Enter" && image) {
      this.click(this.viewport.centre);
    } else if (arrow && chosen !== null) {
      // A screen pixel a press, so that zooming in makes the steps finer.
      const step = event.repeat ? 4 / this.viewport.scale : Math.min(1 / this.viewport.scale, 1);
      const moved = points.all[chosen].map((at, axis) => at + arrow[axis] * step);
      points.move(chosen, this.#placed(moved), event.repeat);
      this.viewport.reveal(points.all[chosen]);
    } else if (["Delete", "Backspace"].includes(event.key) && chosen !== null) {
      points.remove(chosen);
    } else {
      return false;
    }
    return true;
  }
}

export const isIgnored = (grid, point) =>
  Boolean(grid?.ignored_points.some((each) => distance(each, point) < 0.02));
