// What collides: a side view's tiles, a height map's columns, and shapes.

import { clamp, colour, offscreenContext, page, texture } from "./dom.js";

const SKY = "#232439";
const GROUND = "#565d7c";
const LOWEST = [58, 72, 104];
const HIGHEST = [176, 188, 208];
const DETAILED_SCALE = 7;
// Each role has its own shape, in a cell one unit wide with y down.
const TILE_SHAPES = {
  ladder: "M.15 0h.1v.2h.5v-.2h.1v1h-.1v-.2h-.5v.2h-.1zM.25 .3v.4h.5v-.4z",
  slope_up: "M0 1L1 0V1z",
  slope_down: "M0 0L1 1H0z",
  one_way: "M0 0h1v.25h-1z",
  bumper: "M0 0h1v.25h-.3v.5h.2v.25h-.8v-.25h.2v-.5h-.3z",
  goal: "M.2 0L.95 .3L.32 .58V1H.2z",
  hazard: "M0 1L.25 .1L.5 1L.75 .1L1 1z",
};
const TILE_PATHS = Object.entries(TILE_SHAPES).map(([role, path]) => [role, new Path2D(path)]);

const SPIKES = texture(page.colours.hazard, "M0 7L4 1L8 7z");

const roleColour = (role) =>
  role === "solid" || role.startsWith("slope") ? GROUND : page.colours[role];

export function trace(context, pixels) {
  context.beginPath();
  for (const pixel of pixels) context.lineTo(...pixel);
}

/** How far a moving platform is from where it was made. */
function offsetAt({ period, headStart, segments }, tick) {
  const now = period ? (tick + headStart) % period : tick;
  const segment = segments.findLast((each) => each.start <= now) ?? segments[0];
  const share = clamp((now - segment.start) / segment.ticks, 0, 1);
  return segment.from.map((start, axis) => start + segment.by[axis] * share);
}

const moved = (position, offset) => position.map((each, axis) => each + offset[axis % 3]);

export class Terrain {
  constructor(map) {
    this.map = map;
    [this.columns, this.rows] = map.size;
    this.cells = map.cells.flatMap(([value, count]) => Array(count).fill(value));
    const tops = map.cells.map(([top]) => top).filter((top) => top !== null);
    this.lowest = tops.reduce((a, b) => Math.min(a, b), Infinity);
    this.highest = tops.reduce((a, b) => Math.max(a, b), -Infinity);
    // One pixel a cell.
    const context = offscreenContext(this.columns, this.rows);
    for (let row = 0; row < this.rows; row++) {
      for (let x = 0, first = 0; x < this.columns; x++) {
        const value = this.#cell(x, row);
        if (value === this.#cell(x + 1, row)) continue;
        context.fillStyle = this.#cellColour(value);
        context.fillRect(first, row, x + 1 - first, 1);
        first = x + 1;
      }
    }
    this.small = context.canvas;
  }

  drawCells(context, view) {
    const isDetailed = view.scale >= DETAILED_SCALE;
    context.fillStyle = this.map.isHeightMap ? colour("night") : SKY;
    context.fillRect(...view.rect(view.bounds));
    context.imageSmoothingEnabled = view.scale < 1;
    if (this.map.isHeightMap || !isDetailed)
      context.drawImage(this.small, ...view.rect(view.bounds));
    if (!isDetailed) return;
    const [left, top, right, bottom] = view.visible;
    const first = view.bounds[1];
    context.font = `${clamp(view.scale * 0.36, 9, 13)}px system-ui, sans-serif`;
    for (
      let row = Math.max(0, Math.floor(top - first));
      row < Math.min(this.rows, bottom - first);
      row++
    ) {
      for (let x = Math.max(0, Math.floor(left)); x < Math.min(this.columns, right); x++) {
        if (!this.map.isHeightMap && !this.#cell(x, row)) continue;
        const [x0, y0] = view.toPixel(x, first + row).map(Math.round);
        const [x1, y1] = view.toPixel(x + 1, first + row + 1).map(Math.round);
        if (this.map.isHeightMap) this.#drawColumn(context, x, row, [x0, y0, x1 - x0, y1 - y0]);
        else this.#drawTile(context, x, row, [x0, y0, x1 - x0, y1 - y0]);
      }
    }
  }

  /** Over art, the still shapes are only outlined. What is absent leaves a dashed outline. */
  drawShapes(context, view, tick, isPresent, isOverArt) {
    for (const shape of this.map.shapes) {
      const offset = shape.travel ? offsetAt(shape.travel, tick) : [0, 0, 0];
      if (shape.travel) this.#drawTravel(context, view, shape);
      if (!view.shows(view.projectArea(moved(shape.area, offset)))) continue;
      const isThere = isPresent(shape.id);
      // Art from above shows every shape, and their outlines would cross what stands in front.
      if (
        view.isTilted &&
        this.map.isHeightMap &&
        !shape.travel &&
        !["goal", "zone"].includes(shape.role)
      )
        continue;
      const isGround = shape.role === "solid" && !shape.travel;
      const opacity = isGround && !this.map.isHeightMap ? 1 : shape.role === "zone" ? 0.2 : 0.6;
      context.save();
      context.fillStyle =
        shape.role === "hazard" ? context.createPattern(SPIKES, "repeat") : roleColour(shape.role);
      context.strokeStyle = shape.hasRule ? colour("gold") : page.colours[shape.role];
      context.lineWidth = shape.isLine || shape.hasRule ? 2 : 1;
      context.setLineDash(isThere ? [] : [3, 4]);
      for (const face of shape.faces) {
        trace(
          context,
          face.map((corner) => view.pixel(moved(corner, offset))),
        );
        if (!shape.isLine) context.closePath();
        context.globalAlpha = isOverArt && !shape.travel ? opacity / 4 : opacity;
        if (isThere && !shape.isLine) context.fill();
        context.globalAlpha = isOverArt && isGround ? 0.5 : 1;
        context.stroke();
      }
      context.restore();
    }
  }

  #drawTravel(context, view, { area, travel }) {
    const middle = [0, 1, 2].map((axis) => (area[axis] + area[axis + 3]) / 2);
    const stops = travel.segments.flatMap((each) => [each.from, moved(each.from, each.by)]);
    trace(
      context,
      stops.map((stop) => view.pixel(moved(middle, stop))),
    );
    context.strokeStyle = colour("line");
    context.lineWidth = 2;
    context.stroke();
  }

  /** Rows count from the top. Undefined outside the level. */
  #cell(x, row) {
    if (x < 0 || x >= this.columns || row < 0 || row >= this.rows) return undefined;
    const index = (this.map.isHeightMap ? row : this.rows - 1 - row) * this.columns + x;
    return this.cells.length ? this.cells[index] : 0;
  }

  #cellColour(value) {
    if (!this.map.isHeightMap) {
      const role = Object.keys(this.map.bits).findLast((name) => value & this.map.bits[name]);
      return role ? roleColour(role) : SKY;
    }
    if (value === null) return "#000";
    return `rgb(${LOWEST.map((low, i) => Math.round(low + (HIGHEST[i] - low) * this.#share(value)))})`;
  }

  #share(height) {
    return (height - this.lowest) / (this.highest - this.lowest || 1);
  }

  #drawTile(context, x, row, [left, top, width, height]) {
    const bits = this.#cell(x, row);
    if (bits & this.map.bits.solid) {
      context.fillStyle = (x + row) % 2 ? GROUND : "#525976"; // Chequered, for counting tiles.
      context.fillRect(left, top, width, height);
      context.fillStyle = page.colours.solid;
      const { solid, slope_up: up, slope_down: down } = this.map.bits;
      if (!(this.#cell(x, row - 1) & (solid | up | down)))
        context.fillRect(left, top, width, height / 8);
    }
    for (const [role, path] of TILE_PATHS) {
      if (!(bits & this.map.bits[role])) continue;
      context.save();
      context.transform(width, 0, 0, height, left, top);
      context.fillStyle = roleColour(role);
      context.fill(path);
      context.restore();
    }
  }

  /** Cliffs are outlined, and each patch of one height has its number at its top left. */
  #drawColumn(context, x, row, [left, top, width, height]) {
    const [here, west, north] = [
      this.#cell(x, row),
      this.#cell(x - 1, row),
      this.#cell(x, row - 1),
    ];
    if (here !== null && (x + row) % 2) {
      context.fillStyle = "#0000000d";
      context.fillRect(left, top, width, height);
    }
    context.fillStyle = "#14131f99";
    if (west !== here) context.fillRect(left, top, 1, height);
    if (north !== here) context.fillRect(left, top, width, north > here ? 1 + height / 7 : 1);
    if (here !== null && west !== here && north !== here && width >= 16) {
      context.fillStyle = colour(this.#share(here) > 0.5 ? "night" : "cream");
      context.fillText(String(Number(here.toFixed(2))), left + 3, top + height * 0.6);
    }
  }
}
