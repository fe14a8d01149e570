// The map and its overview: draw a level at one tick of a way, and follow the pointer.

import { Art } from "./art.js";
import { byId, clamp, colour, freshContext } from "./dom.js";
import { Marks } from "./marks.js";
import { Terrain } from "./terrain.js";
import { Viewport } from "./viewport.js";

const CLOSE_SCALE = 24;
const CLICK_RADIUS = 34;
const OVERVIEW_PIXELS = 24_000;

export class LevelMap {
  #canvas = byId("map");
  #overview = byId("overview");
  #targets = [];
  #isDue = false;

  /** `state` has the `level`, `way`, `tick` and chosen `finding` to draw. */
  constructor(state, onChoose) {
    this.state = state;
    this.#followPointer(onChoose);
    new ResizeObserver(() => this.redraw()).observe(this.#canvas);
  }

  /** Resolves, once the art is in, to whether all of it could be read. */
  async open({ map, ways }) {
    const view = new Viewport(this.#canvas, map);
    this.view = view;
    this.smallView = new Viewport(this.#overview, map);
    this.terrain = new Terrain(map);
    this.art = null;
    this.showArt(Boolean(map.art));
    const art = map.art && (await Art.load(map.art, view.bounds, ways));
    if (view !== this.view) return true;
    this.art = art;
    this.redraw();
    return !art?.isBroken;
  }

  showArt(isShown) {
    this.showsArt = isShown && Boolean(this.view.map.art);
    this.view.isTilted = this.smallView.isTilted = this.showsArt;
    byId("art").setAttribute("aria-pressed", this.showsArt);
    this.redraw();
  }

  fit(area = this.view.bounds) {
    this.view.fit(area);
    this.redraw();
  }

  zoom(...how) {
    this.view.zoom(...how);
    this.redraw();
  }

  pan(dx, dy) {
    this.view.pan(dx, dy);
    this.redraw();
  }

  /** Near enough to count tiles. A level that is small enough is shown whole. */
  goTo(position) {
    const { view } = this;
    view.measure();
    view.scale = Math.max(view.scaleToFit(view.bounds), CLOSE_SCALE);
    view.frame(...view.project(position));
    this.redraw();
  }

  /** One fix may change cells that are far apart. */
  showCells(cells) {
    const areas = cells.map((cell) => this.view.projectCell(cell));
    const around = [0, 1, 2, 3].map((side) =>
      Math[side < 2 ? "min" : "max"](...areas.map((area) => area[side])),
    );
    if (!areas.every((area) => this.view.shows(area))) this.fit(around);
  }

  /** Pan just enough to keep a position away from the edges. */
  keepInView(position) {
    const { view } = this;
    const [x, y] = view.pixel(position);
    const past = (pixel, size) => pixel - clamp(pixel, size * 0.3, size * 0.7);
    view.frame(
      view.u + past(x, view.width) / view.scale,
      view.v + past(y, view.height) / view.scale,
    );
    this.redraw();
  }

  redraw() {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      if (this.state.level.map) this.#draw();
    });
  }

  #draw() {
    const { level, way, tick, finding } = this.state;
    const context = freshContext(this.#canvas);
    this.view.measure();
    this.#drawLevel(context, this.view);
    const marks = new Marks(context, this.view);
    marks.rooms(level.map.rooms);
    // A fix is shown without the faults that it mends.
    const others = finding?.kind === "fix" ? [] : level.findings.filter((each) => each !== finding);
    const findings = finding ? [finding, ...others] : others;
    for (const each of findings) marks.ground(each, each === finding);
    marks.goals(level.map.shapes);
    marks.things(
      level.map.things,
      this.#isPresent,
      (id) => this.showsArt && this.art?.owners.has(id),
    );
    marks.way(way, level.tickRate);
    marks.player(way.path[tick], way.body);
    for (const each of findings) marks.finding(each, each === finding);
    marks.timings(finding?.timings ?? [], way.path);
    marks.writeLabels();
    this.#targets = marks.targets;
    this.#drawOverview();
  }

  #isPresent = (id) =>
    (this.state.way.toggles[id] ?? []).filter((at) => at <= this.state.tick).length % 2 === 0;

  #drawLevel(context, view) {
    const hasArt = this.showsArt && this.art;
    context.save();
    if (view.map.isWalledWorld) {
      // Between its rooms all is wall, which would hide the world's shape.
      context.beginPath();
      for (const room of view.map.rooms) context.rect(...view.rect(view.projectRoom(room)));
      context.clip();
    }
    // Tiles with no art of their own show through. From above, they would be in the wrong place.
    if (!hasArt || !view.map.isHeightMap) this.terrain.drawCells(context, view);
    if (hasArt) this.art.draw(context, view, this.#isPresent);
    this.terrain.drawShapes(context, view, this.state.tick, this.#isPresent, hasArt);
    context.restore();
  }

  /** It shows only while part of the level is out of sight. */
  #drawOverview() {
    const { view, smallView } = this;
    this.#overview.hidden = view.scale <= view.scaleToFit(view.bounds, 0);
    if (this.#overview.hidden) return;
    const [columns, rows] = view.map.size;
    const scale = Math.min(
      Math.sqrt(OVERVIEW_PIXELS / (columns * rows)),
      (view.width - 20) / columns,
      view.height / 2 / rows,
    );
    this.#overview.style.width = `${Math.max(8, columns * scale)}px`;
    this.#overview.style.height = `${Math.max(8, rows * scale)}px`;
    smallView.fit(view.bounds, 0);
    const context = freshContext(this.#overview);
    this.#drawLevel(context, smallView);
    context.fillStyle = colour("hard");
    for (const { kind, at, isFolded } of this.state.level.findings) {
      const [x, y] = smallView.pixel(at);
      if (["blocker", "trap", "tight"].includes(kind) && !isFolded)
        context.fillRect(x - 3, y - 3, 6, 6);
    }
    const outside = new Path2D();
    outside.rect(0, 0, smallView.width, smallView.height);
    outside.rect(...smallView.rect(view.visible));
    context.fillStyle = "#14131f66";
    context.fill(outside, "evenodd");
    context.strokeStyle = colour("gold");
    context.lineWidth = 2;
    context.strokeRect(...smallView.rect(view.visible));
  }

  #followPointer(onChoose) {
    const canvas = this.#canvas;
    const pointers = new Map();
    let dragged = 0;
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
      dragged = 0;
    });
    canvas.addEventListener("pointermove", ({ pointerId, offsetX: x, offsetY: y }) => {
      if (!pointers.has(pointerId)) return;
      const [lastX, lastY] = pointers.get(pointerId);
      const [, pivot] = [...pointers].find(([id]) => id !== pointerId) ?? [];
      const spread = (a, b) => Math.hypot(a - pivot[0], b - pivot[1]) || 1;
      if (pivot) this.zoom(spread(x, y) / spread(lastX, lastY), ...pivot);
      else this.pan(lastX - x, lastY - y);
      dragged += Math.hypot(x - lastX, y - lastY);
      pointers.set(pointerId, [x, y]);
    });
    canvas.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));
    canvas.addEventListener("click", ({ offsetX, offsetY }) => {
      const away = ({ pixel: [x, y] }) => Math.hypot(x - offsetX, y - offsetY);
      const [nearest] = this.#targets.toSorted((a, b) => away(a) - away(b));
      if (dragged < 4 && nearest && away(nearest) < CLICK_RADIUS) onChoose(nearest.finding);
    });
    const onWheel = (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      this.zoom(2 ** (-pixels / 300), event.offsetX, event.offsetY);
    };
    canvas.addEventListener("wheel", onWheel, { passive: false });
    for (const type of ["pointerdown", "pointermove"]) {
      this.#overview.addEventListener(type, (event) => {
        if (!event.buttons) return;
        this.view.centreOn(...this.smallView.fromPixel(event.offsetX, event.offsetY));
        this.redraw();
      });
    }
  }
}
