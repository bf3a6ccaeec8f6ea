// A canvas that pans and zooms over a picture, which may repeat without end.
import { button, fill, isTyping } from "./dom.js";

export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const CLICK_SLACK = 4;
const GLIDE_MS = 180;

/**
 * `client` has draw(context), and may have hover(point), click(point), key(event) and
 * grab(point), which returns {move(point), drop(point), cancel()} to drag something instead
 * of the picture. Points are [x, y] in the picture's pixels, not wrapped.
 */
export class Viewport {
  size = [1, 1];
  wraps = [false, false];
  centre = [0, 0];
  scale = 1;
  #frame = 0;
  #glide = null;
  #press = null;
  #pointers = new Map();
  #isFitted = true;

  constructor(canvas, controls, client, closest) {
    /** @type {HTMLCanvasElement} */
    this.canvas = canvas;
    this.context = this.canvas.getContext("2d");
    this.client = client;
    this.closest = closest;
    new ResizeObserver(() => (this.#isFitted ? this.fit(false) : this.repaint())).observe(canvas);
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    canvas.onpointerdown = (event) => this.#down(event);
    canvas.onpointermove = (event) => this.#move(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.#up(event);
    canvas.onpointerleave = () => client.hover?.(null);
    canvas.addEventListener("keydown", (event) => this.#key(event) && event.preventDefault());
    addEventListener("keydown", (event) => this.#zoomKey(event));
    fill(
      controls,
      button("−", () => this.zoomBy(1 / 1.5), { "aria-label": "Zoom out" }),
      button("Fit", () => this.fit()),
      button("+", () => this.zoomBy(1.5), { "aria-label": "Zoom in" }),
    );
  }

  get frame() {
    return [this.canvas.clientWidth, this.canvas.clientHeight];
  }

  get #fittingScale() {
    return Math.min(...this.frame.map((side, axis) => Math.max(side, 1) / this.size[axis]));
  }

  show(size, wraps = [false, false]) {
    Object.assign(this, { size, wraps });
    this.fit(false);
  }

  fit(isSmooth = true) {
    const middle = this.nearest(
      this.size.map((side) => side / 2),
      isSmooth ? this.centre : [1, 1],
    );
    this.#go(middle, this.#fittingScale * (this.wraps.every(Boolean) ? 1 : 0.96), isSmooth);
    this.#isFitted = true;
  }

  zoomBy(factor) {
    this.#go(this.#glide?.centre ?? this.centre, (this.#glide?.scale ?? this.scale) * factor, true);
  }

  /** Bring a point into view, if it is not well inside already. */
  reveal(point) {
    const near = this.nearest(point);
    const isInside = this.toScreen(near).every((at, axis) => at > 30 && at < this.frame[axis] - 30);
    if (!isInside) this.#go(near, this.scale, true);
  }

  /**
   * The copy of a point that lies nearest to another.
   * @returns {Point}
   */
  nearest(point, to = this.centre) {
    return point.map((at, axis) => {
      const laps = this.wraps[axis] ? Math.round((to[axis] - at) / this.size[axis]) : 0;
      return at + laps * this.size[axis];
    });
  }

  toScreen(point) {
    return point.map((at, axis) => (at - this.centre[axis]) * this.scale + this.frame[axis] / 2);
  }

  toPicture(spot) {
    return spot.map((at, axis) => (at - this.frame[axis] / 2) / this.scale + this.centre[axis]);
  }

  /** Call `draw` with the context placed on each copy that comes within `margin` of the view. */
  eachCopy(margin, draw) {
    const [first, last] = [this.toPicture([0, 0]), this.toPicture(this.frame)];
    const [columns, rows] = this.size.map((side, axis) => {
      if (!this.wraps[axis]) return [0];
      const from = Math.floor((first[axis] - margin) / side);
      const count = Math.floor((last[axis] + margin) / side) - from + 1;
      return Array.from({ length: count }, (_, lap) => (from + lap) * side);
    });
    // On whole device pixels, or a hairline would show between two copies.
    const snapped = (point) => this.toScreen(point).map((at) => Math.round(at * devicePixelRatio));
    const [width, height] = this.size;
    for (const x of columns) {
      for (const y of rows) {
        const [[left, top], [right, bottom]] = [snapped([x, y]), snapped([x + width, y + height])];
        this.context.setTransform((right - left) / width, 0, 0, (bottom - top) / height, left, top);
        draw(this.context);
      }
    }
  }

  repaint() {
    this.#frame ||= requestAnimationFrame(() => this.#paint());
  }

  #paint() {
    this.#frame = 0;
    if (this.#glide) this.#advance(this.#glide);
    const [width, height] = this.frame.map((side) => Math.round(side * devicePixelRatio));
    if (this.canvas.width !== width || this.canvas.height !== height) {
      Object.assign(this.canvas, { width, height });
    }
    this.context.reset();
    this.client.draw(this.context);
  }

  #advance({ from, centre, scale, began }) {
    const share = 1 - (1 - Math.min((performance.now() - began) / GLIDE_MS, 1)) ** 3;
    this.centre = centre.map((at, axis) => at + (from.centre[axis] - at) * (1 - share));
    this.scale = scale * (from.scale / scale) ** (1 - share);
    if (share < 1) this.repaint();
    else this.#glide = null;
  }

  #allowed(scale) {
    const fitting = this.#fittingScale;
    return Math.min(Math.max(scale, fitting * 0.6), Math.max(this.closest, fitting));
  }

  #go(wanted, scale, isSmooth) {
    const target = {
      centre: wanted.map((at, axis) =>
        this.wraps[axis] ? at : Math.min(Math.max(at, 0), this.size[axis]),
      ),
      scale: this.#allowed(scale),
    };
    this.#isFitted = false;
    this.#glide = null;
    if (isSmooth && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      const from = { centre: this.centre, scale: this.scale };
      this.#glide = { ...target, from, began: performance.now() };
    } else {
      Object.assign(this, target);
    }
    this.repaint();
  }

  /** Put a point of the picture under a spot of the screen. */
  #hold(point, spot, wantedScale) {
    const scale = this.#allowed(wantedScale);
    this.#go(
      point.map((at, axis) => at - (spot[axis] - this.frame[axis] / 2) / scale),
      scale,
      false,
    );
  }

  #spot(event) {
    const box = this.canvas.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  #wheel(event) {
    event.preventDefault();
    const spot = this.#spot(event);
    // A pinch on a touchpad comes as small steps with Ctrl held.
    const speed = event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.0015;
    this.#hold(this.toPicture(spot), spot, this.scale * Math.exp(-event.deltaY * speed));
  }

  #down(event) {
    if (event.button > 1) return;
    const spot = this.#spot(event);
    const point = this.toPicture(spot);
    this.canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, spot);
    this.#press?.held?.cancel();
    const isPlain = event.button === 0 && this.#pointers.size === 1;
    this.#press = {
      spot,
      point,
      hasMoved: !isPlain,
      held: (isPlain && this.client.grab?.(point, event)) || null,
    };
  }

  #move(event) {
    const [spot, press] = [this.#spot(event), this.#press];
    if (!press) return this.client.hover?.(this.toPicture(spot));
    if (this.#pointers.size === 2) return this.#pinch(event.pointerId, spot);
    this.#pointers.set(event.pointerId, spot);
    press.hasMoved ||= distance(spot, press.spot) > CLICK_SLACK;
    if (!press.hasMoved) return;
    if (press.held) return press.held.move(this.toPicture(spot));
    this.client.hover?.(null);
    this.#hold(press.point, spot, this.scale);
  }

  #pinch(id, spot) {
    const other = [...this.#pointers].find(([each]) => each !== id)[1];
    const growth = distance(spot, other) / Math.max(distance(this.#pointers.get(id), other), 1);
    this.#pointers.set(id, spot);
    this.#hold(this.toPicture(other), other, this.scale * growth);
  }

  #up(event) {
    const [press, point] = [this.#press, this.toPicture(this.#spot(event))];
    this.#pointers.delete(event.pointerId);
    this.#press = null;
    if (!press) return;
    if (event.type === "pointercancel") press.held?.cancel();
    else if (press.hasMoved) press.held?.drop(point);
    else this.client.click?.(point);
  }

  #key(event) {
    if (event.ctrlKey || event.metaKey) return false;
    const arrow = ARROWS[event.key];
    if (event.key === "Escape" && this.#press) {
      this.#press.held?.cancel();
      this.#press = null;
    } else if (arrow && event.shiftKey) {
      const from = this.#glide?.centre ?? this.centre;
      this.#go(
        from.map((at, axis) => at + (arrow[axis] * 120) / this.scale),
        this.scale,
        true,
      );
    } else {
      return this.client.key?.(event) ?? false;
    }
    return true;
  }

  /** These keys work wherever the focus is, unless they are being typed. */
  #zoomKey(event) {
    const isCommand = event.ctrlKey || event.metaKey || event.altKey;
    if (isCommand || isTyping(event) || event.target.closest?.("dialog")) return;
    if (event.key === "+" || event.key === "=") this.zoomBy(1.5);
    else if (event.key === "-") this.zoomBy(1 / 1.5);
    else if (event.key === "0") this.fit();
  }
}

export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** Polylines, each as x, y, x, y..., as one path. */
export function pathOf(lines, isClosed = false) {
  const path = new Path2D();
  for (const line of lines) {
    path.moveTo(line[0], line[1]);
    for (let at = 2; at < line.length; at += 2) path.lineTo(line[at], line[at + 1]);
    if (isClosed) path.closePath();
  }
  return path;
}

/** Place a floating element beside a spot of the stage, on the side where it fits. */
export function placeBeside(element, spot, frame, gap) {
  element.hidden = false;
  const [left, top] = [element.offsetWidth, element.offsetHeight].map((side, axis) =>
    Math.max(spot[axis] + gap + side < frame[axis] ? spot[axis] + gap : spot[axis] - gap - side, 0),
  );
  Object.assign(element.style, { left: `${left}px`, top: `${top}px` });
}
