// Which part of a level a canvas shows. The plane is in tiles, with v running down.

import { clamp } from "./dom.js";

const MOST_SCALE = 160;

export class Viewport {
  u = 0;
  v = 0;
  scale = 1;
  /** A height map's art is in three-quarter view. Its collision is seen from straight above. */
  isTilted = false;

  constructor(canvas, map) {
    this.canvas = canvas;
    this.map = map;
    this.measure();
  }

  /** Take up the canvas's size. Asking the page for it at every point would be slow. */
  measure() {
    this.width = this.canvas.clientWidth;
    this.height = this.canvas.clientHeight;
  }

  /** The level's left, top, right and bottom. */
  get bounds() {
    const [width, rows] = this.map.size;
    return this.map.isHeightMap ? [0, 0, width, rows] : [0, -rows, width, 0];
  }

  get visible() {
    return [...this.fromPixel(0, 0), ...this.fromPixel(this.width, this.height)];
  }

  project([x, y, z]) {
    return this.map.isHeightMap ? [x, this.isTilted ? z - y : z] : [x, -y];
  }

  /** The left, top, right and bottom of a box of positions. */
  projectArea([x0, y0, z0, x1, y1, z1]) {
    return [...this.project([x0, y1, z0]), ...this.project([x1, y0, z1])];
  }

  /** A cell that a fix changes. A column is shown at its new top. */
  projectCell({ cell: [x, v], becomes, was }) {
    const top = becomes ?? was ?? 0;
    return this.projectArea(
      this.map.isHeightMap ? [x, top, v, x + 1, top, v + 1] : [x, v, 0, x + 1, v + 1, 0],
    );
  }

  projectRoom({ area: [x0, y0, z0, x1, y1, z1] }) {
    return this.map.isHeightMap ? [x0, z0, x1, z1] : [x0, -y1, x1, -y0];
  }

  toPixel(u, v) {
    return [
      (u - this.u) * this.scale + this.width / 2,
      (v - this.v) * this.scale + this.height / 2,
    ];
  }

  fromPixel(x, y) {
    return [
      this.u + (x - this.width / 2) / this.scale,
      this.v + (y - this.height / 2) / this.scale,
    ];
  }

  pixel(position) {
    return this.toPixel(...this.project(position));
  }

  /** Part of the plane, as a canvas takes it: x, y, width and height. */
  rect([left, top, right, bottom]) {
    return [...this.toPixel(left, top), (right - left) * this.scale, (bottom - top) * this.scale];
  }

  shows([left, top, right, bottom]) {
    const seen = this.visible;
    return left <= seen[2] && right >= seen[0] && top <= seen[3] && bottom >= seen[1];
  }

  scaleToFit([left, top, right, bottom], margin = 24) {
    const room = (pixels) => Math.max(1, pixels - 2 * margin);
    return Math.min(room(this.width) / (right - left), room(this.height) / (bottom - top), 64);
  }

  fit(area, margin) {
    this.measure();
    this.scale = this.scaleToFit(area, margin);
    this.centreOn((area[0] + area[2]) / 2, (area[1] + area[3]) / 2);
  }

  centreOn(u, v) {
    const [left, top, right, bottom] = this.bounds;
    this.u = clamp(u, left, right);
    this.v = clamp(v, top, bottom);
  }

  /** Like `centreOn`, but it wastes no room on what is outside the level. */
  frame(u, v) {
    const [left, top, right, bottom] = this.bounds;
    const within = (value, low, high, pixels) => {
      const half = (pixels / 2 - 24) / this.scale;
      const [first, last] = [Math.min(low, value) + half, Math.max(high, value) - half];
      return first > last ? (first + last) / 2 : clamp(value, first, last);
    };
    this.u = within(u, left, right, this.width);
    this.v = within(v, top, bottom, this.height);
  }

  pan(dx, dy) {
    this.centreOn(this.u + dx / this.scale, this.v + dy / this.scale);
  }

  /** What is under the pixel stays there. */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const [u, v] = this.fromPixel(x, y);
    this.scale = clamp(this.scale * factor, this.scaleToFit(this.bounds) / 2, MOST_SCALE);
    const [nowX, nowY] = this.toPixel(u, v);
    this.pan(nowX - x, nowY - y);
  }
}
