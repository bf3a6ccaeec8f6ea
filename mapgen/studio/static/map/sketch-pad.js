// A canvas that is drawn on in flat colours, with undo.
const MOST_STEPS = 30;

export class SketchPad {
  /** `brush` gives {colour, width, isDot} for the stroke that begins. */
  constructor(canvas, brush, onChange) {
    /** @type {HTMLCanvasElement} */
    this.canvas = canvas;
    this.onChange = onChange;
    this.steps = [];
    this.source = null;
    this.context = this.canvas.getContext("2d", { willReadFrequently: true });
    canvas.onpointerdown = (event) => {
      if (event.button !== 0) return;
      const [tool, start] = [brush(), this.pointOf(event)];
      let last = start;
      const source = this.source && { ...this.source, isPaintedOn: true };
      this.change(() => this.line(start, start, tool), source);
      canvas.setPointerCapture(event.pointerId);
      if (tool.isDot) return;
      canvas.onpointermove = (move) => {
        const next = this.pointOf(move);
        this.line(last, next, tool);
        last = next;
      };
    };
    canvas.onlostpointercapture = () => (canvas.onpointermove = null);
  }

  /** @returns {Point} */
  pointOf({ clientX, clientY }) {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    return [
      ((clientX - left) * this.canvas.width) / width,
      ((clientY - top) * this.canvas.height) / height,
    ];
  }

  line([fromX, fromY], [toX, toY], { colour, width }) {
    const { context } = this;
    Object.assign(context, { strokeStyle: colour, lineWidth: width, lineCap: "round" });
    context.beginPath();
    context.moveTo(fromX, fromY);
    // A line of no length may not be drawn at all.
    context.lineTo(toX + 0.01, toY);
    context.stroke();
  }

  /** One step of the history. `source` is the upload that the canvas then shows, if it shows one. */
  change(draw, source = null) {
    const pixels = this.context.getImageData(0, 0, this.canvas.width, this.canvas.height);
    this.steps = [...this.steps, { pixels, source: this.source }].slice(-MOST_STEPS);
    draw();
    this.source = source;
    this.onChange();
  }

  undo() {
    const step = this.steps.pop();
    if (!step) return;
    this.resize(step.pixels);
    this.context.putImageData(step.pixels, 0, 0);
    this.source = step.source;
    this.onChange();
  }

  resize({ width, height }) {
    Object.assign(this.canvas, { width, height });
  }

  fill([width, height], fillStyle) {
    this.change(() => {
      this.resize({ width, height });
      Object.assign(this.context, { fillStyle }).fillRect(0, 0, width, height);
    });
  }

  /** Readings of one upload, one after the other, are one step. */
  show(bitmap, source) {
    const [steps, isReadAgain] = [
      this.steps,
      source.id === this.source?.id && !this.source.isPaintedOn,
    ];
    this.change(() => {
      if (isReadAgain) this.steps = steps;
      this.resize(bitmap);
      this.context.drawImage(bitmap, 0, 0);
    }, source);
  }

  async file(name) {
    return new File([await new Promise((resolve) => this.canvas.toBlob(resolve))], name);
  }
}
