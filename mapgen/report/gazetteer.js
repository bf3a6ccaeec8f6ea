// Searching a gazetteer's list, and showing the chosen place on its picture.

// In the screen's pixels.
const RING_RADIUS = 13;
const TOWN_REACH = 16;
const LONGEST_CLICK = 5;
// In the plane's pixels for one of the screen's.
const CLOSEST = 0.5;
const CHOSEN_CLOSEST = 1.4;

/** Upper case, since lower case has two sigmas and no letter for the SS of ß. */
const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/\p{Mn}/gu, "")
    .toUpperCase();
const clamped = (value, low, high) => Math.min(Math.max(value, low), high);
const firstPoint = (row) => row.dataset.path.match(/-?\d+/g).map(Number);

class Picture {
  /** @param {SVGSVGElement} svg */
  constructor(svg, onClick) {
    this.svg = svg;
    this.width = svg.viewBox.baseVal.width;
    this.height = svg.viewBox.baseVal.height;
    this.x = this.y = 0;
    this.scale = Infinity;
    this.isWhole = true;
    this.row = null;
    const refit = () => this.look(this.x, this.y, this.isWhole ? Infinity : this.scale);
    refit();
    new ResizeObserver(refit).observe(svg.parentElement);
    this.followPointers(onClick);
    svg.addEventListener("wheel", (event) => {
      if (this.isWhole && event.deltaY > 0) return; // so that the page can be scrolled
      event.preventDefault();
      this.zoom(event.deltaY < 0 ? 1.25 : 0.8, this.pointAt(event));
    });
  }

  /** Centres a point, with `scale` pixels of the plane for each of the screen's. */
  look(x, y, scale) {
    const box = this.svg.getBoundingClientRect();
    const whole = Math.max(this.width / box.width, this.height / box.height);
    this.scale = clamped(scale, Math.min(CLOSEST, whole), whole);
    this.isWhole = this.scale === whole;
    const [across, down] = [box.width * this.scale, box.height * this.scale];
    const within = (middle, shown, side) =>
      shown >= side ? side / 2 : clamped(middle, shown / 2, side - shown / 2);
    this.x = within(x, across, this.width);
    this.y = within(y, down, this.height);
    const corner = `${this.x - across / 2} ${this.y - down / 2}`;
    this.svg.setAttribute("viewBox", `${corner} ${across} ${down}`);
    this.mark(this.row);
  }

  /** The point `about` stays where it is on the screen. */
  zoom(factor, about = { x: this.x, y: this.y }) {
    const [x, y, before] = [this.x - about.x, this.y - about.y, this.scale];
    this.look(this.x, this.y, before / factor);
    const share = this.scale / before;
    this.look(about.x + x * share, about.y + y * share, this.scale);
  }

  pointAt({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM().inverse());
  }

  /** One pointer drags the picture or clicks on it, and two zoom it. */
  followPointers(onClick) {
    const pointers = new Map();
    const gap = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    let moved = 0;
    this.svg.addEventListener("pointerdown", (event) => {
      moved = pointers.size ? Infinity : 0;
      pointers.set(event.pointerId, event);
      this.svg.setPointerCapture(event.pointerId);
    });
    this.svg.addEventListener("pointermove", (event) => {
      const last = pointers.get(event.pointerId);
      if (!last) return;
      const other = [...pointers.values()].find((each) => each !== last);
      pointers.set(event.pointerId, event);
      moved += gap(event, last);
      const [from, to] = [this.pointAt(last), this.pointAt(event)];
      if (other) this.zoom(gap(event, other) / gap(last, other) || 1, this.pointAt(other));
      else this.look(this.x + from.x - to.x, this.y + from.y - to.y, this.scale);
    });
    this.svg.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));
    this.svg.addEventListener("click", (event) => {
      if (moved < LONGEST_CLICK) onClick(this.pointAt(event));
    });
  }

  mark(row) {
    this.row = row;
    let path = row?.dataset.path ?? "";
    if (path && row.dataset.form === "point") {
      const [[x, y], radius] = [firstPoint(row), RING_RADIUS * this.scale];
      const arc = `a${radius} ${radius} 0 0 0`;
      path = `M${x - radius} ${y}${arc} ${2 * radius} 0${arc} ${-2 * radius} 0`;
    }
    const [veil, halo, mark] = this.svg.querySelectorAll("path");
    const frame = `M0 0H${this.width}V${this.height}H0z`;
    veil.setAttribute("d", path && row.dataset.form === "area" ? frame + path : "");
    halo.setAttribute("d", path);
    mark.setAttribute("d", path);
    return mark;
  }

  show(row) {
    const shape = this.mark(row).getBBox();
    if (!row.dataset.path) return;
    const box = this.svg.getBoundingClientRect();
    const fitting = 1.4 * Math.max(shape.width / box.width, shape.height / box.height);
    const scale = Math.max(fitting, CHOSEN_CLOSEST);
    this.look(shape.x + shape.width / 2, shape.y + shape.height / 2, scale);
  }
}

class Gazetteer {
  constructor(section) {
    this.input = section.querySelector("input");
    this.kinds = section.querySelector("select");
    this.status = section.querySelector("[role=status]");
    this.groups = [...section.querySelectorAll(".groups > div")];
    this.rows = [...section.querySelectorAll("li")];
    this.picture = new Picture(section.querySelector("svg"), (point) => this.pickAt(point));
    this.names = new Map(
      this.rows.map((row) => [
        row,
        folded(`${row.firstChild.textContent}\n${row.dataset.latin ?? ""}`),
      ]),
    );
    this.input.addEventListener("input", () => this.search());
    this.kinds.addEventListener("change", () => this.search());
    this.input.addEventListener("keydown", (event) => {
      const best = event.key === "Enter" && this.bestMatch();
      if (best) this.picture.show(this.choose(best));
    });
    section.querySelector(".groups").addEventListener("click", (event) => {
      const link = event.target.closest("a");
      const row = link ? document.getElementById(link.hash.slice(1)) : event.target.closest("li");
      if (!row) return;
      event.preventDefault();
      this.picture.show(this.choose(row));
    });
    for (const button of section.querySelectorAll(".zoom button")) {
      button.addEventListener("click", () => this.zoom(Number(button.value)));
    }
  }

  /** A factor of 0 shows the whole map or, if that is on show already, takes the mark away. */
  zoom(factor) {
    if (!factor && this.picture.isWhole) {
      this.picture.row?.removeAttribute("aria-current");
      this.picture.mark(null);
    }
    this.picture.zoom(factor);
  }

  get query() {
    return folded(this.input.value).trim();
  }

  search() {
    const words = this.query.split(/\s+/);
    const kind = this.kinds.selectedIndex;
    let found = 0;
    for (const [index, group] of this.groups.entries()) {
      let count = 0;
      for (const row of group.querySelectorAll("li")) {
        const matches = words.every((word) => this.names.get(row).includes(word));
        row.hidden = !matches || (kind > 0 && kind !== index + 1);
        count += row.hidden ? 0 : 1;
      }
      group.querySelector("small").textContent = count;
      group.hidden = !count;
      found += count;
    }
    const said = found === 1 ? "1 place found." : `${found || "No"} places found.`;
    this.status.textContent = this.query ? said : "";
  }

  bestMatch() {
    const found = this.rows.filter((row) => !row.hidden);
    return found.find((row) => this.names.get(row).split("\n").includes(this.query)) ?? found[0];
  }

  /** Brings a row into view, and marks it. */
  choose(row) {
    if (row.hidden) {
      this.input.value = "";
      this.kinds.selectedIndex = 0;
      this.search();
    }
    this.picture.row?.removeAttribute("aria-current");
    row.setAttribute("aria-current", "true");
    row.scrollIntoView({ block: "nearest" });
    return row;
  }

  /** A town beside the point, or else the smallest area that holds it. */
  pickAt({ x, y }) {
    const away = (row) => Math.hypot(firstPoint(row)[0] - x, firstPoint(row)[1] - y);
    const towns = this.rows.filter(
      (row) => row.dataset.kind === "town" && away(row) < TOWN_REACH * this.picture.scale,
    );
    const canvas = document.createElement("canvas").getContext("2d");
    const holds = (row) => canvas.isPointInPath(new Path2D(row.dataset.path), x, y, "evenodd");
    const areas = this.rows.filter((row) => row.dataset.form === "area" && holds(row));
    const [row] = [
      ...towns.sort((a, b) => away(a) - away(b)),
      ...areas.sort((a, b) => a.dataset.area - b.dataset.area),
    ];
    if (row) this.picture.mark(this.choose(row));
  }
}

for (const section of document.querySelectorAll(".gazetteer")) new Gazetteer(section);
