// Drawing in the picture's pixels, with widths and letters in the screen's.
import { pathOf } from "../shared/viewport.js";

export const INK = "#1d1710";
const FONT = getComputedStyle(document.documentElement).fontFamily;

export class Pen {
  constructor({ context, scale }) {
    /** @type {CanvasRenderingContext2D} */
    this.context = context;
    this.scale = scale;
    Object.assign(context, {
      lineJoin: "round",
      lineCap: "round",
      textAlign: "center",
      textBaseline: "middle",
    });
  }

  fill(path, fillStyle, globalAlpha = 1) {
    Object.assign(this.context, { fillStyle, globalAlpha }).fill(path);
  }

  stroke(path, strokeStyle, width, globalAlpha = 1) {
    Object.assign(this.context, { strokeStyle, lineWidth: width / this.scale, globalAlpha }).stroke(
      path,
    );
  }

  outlined(path, colour, width) {
    this.stroke(path, INK, width + 2, 0.6);
    this.stroke(path, colour, width);
  }

  /** Call `draw` with the origin at a point and in screen pixels, if the point is in view. */
  at([x, y], draw) {
    const { context } = this;
    const spot = context.getTransform().transformPoint({ x, y });
    const { width, height } = context.canvas;
    if (spot.x < -150 || spot.y < -80 || spot.x > width + 150 || spot.y > height + 80) return;
    context.save();
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, spot.x, spot.y);
    context.globalAlpha = 1;
    draw();
    context.restore();
  }

  /** One of marks.js's marks, with `size` as its radius. */
  mark({ shape, colour, edge = INK }, size, x = 0, y = 0) {
    const path = pathOf([shape.flatMap(([dx, dy]) => [x + dx * size, y + dy * size])], true);
    Object.assign(this.context, { fillStyle: colour, strokeStyle: edge, lineWidth: 1.5 }).fill(
      path,
    );
    this.context.stroke(path);
  }

  text(words, y, size, fillStyle, halo) {
    const { context } = this;
    Object.assign(context, {
      font: `600 ${size}px ${FONT}`,
      fillStyle,
      strokeStyle: halo,
      lineWidth: 3,
    });
    if (halo) context.strokeText(words, 0, y);
    context.fillText(words, 0, y);
  }
}

export function disc(radius, x = 0, y = 0) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}
