// What the checker found, drawn over the terrain. Each kind has its own sign and its own line.

import { clamp, colour, grade, SIGNS, texture } from "./dom.js";
import { trace } from "./terrain.js";

const DASHES = { easy: [], fair: [9, 6], hard: [0.1, 7] };
const SIGN_COLOURS = { tight: "hard", beyond: "unreached", move: "mist" };
const LABEL_HEIGHT = 20;
const LABELLED_SCALE = 9;
const LONGEST_LABEL = 60;
const FURTHEST_MISS = 6;

const HATCHING = texture(colour("trap"), "M0 0h3L0 3zM8 0v3L3 8H0z");
const STIPPLING = texture(colour("unreached"), "M0 0h2v2H0zM4 4h2v2H4z");

/** One frame's marks. Labels are gathered, and written last, the most important first. */
export class Marks {
  #labels = [];
  #taken = [];
  /** The findings that can be clicked, each with its pixel. */
  targets = [];

  constructor(context, view) {
    this.context = context;
    this.view = view;
    context.lineJoin = context.lineCap = "round";
    context.textAlign = "center";
    context.textBaseline = "middle";
  }

  rooms(rooms) {
    for (const room of rooms) {
      const area = this.view.projectRoom(room);
      const [x, y, width, height] = this.view.rect(area);
      this.context.strokeStyle = "#b0b2cc88";
      this.context.lineWidth = 1;
      this.context.strokeRect(x, y, width, height);
      if (!this.view.shows(area)) continue;
      const [left, right] = [Math.max(x, 0), Math.min(x + width, this.view.width)];
      this.#label(
        3,
        room.name,
        [(left + right) / 2, Math.max(y, 0) + 12],
        "cream",
        -1,
        right - left,
      );
    }
  }

  goals(shapes) {
    for (const { role, area } of shapes) {
      const [left, top, right, bottom] = this.view.projectArea(area);
      if (role === "goal")
        this.#label(
          4,
          "goal",
          this.view.toPixel((left + right) / 2, Math.max(top, bottom - 2)),
          "gold",
        );
    }
  }

  /** `hasArt` tells which need no dot. Those with no rule show only from close by. */
  things(things, isPresent, hasArt) {
    const { scale } = this.view;
    for (const { id, name, at, hasRule } of things) {
      if (!isPresent(id) || (!hasRule && scale < LABELLED_SCALE)) continue;
      const pixel = this.view.pixel(at);
      const tint = hasRule ? "gold" : "mist";
      if (!hasArt(id)) this.#disc(pixel, hasRule ? clamp(scale / 4, 2.5, 7) : 2.5, tint);
      if (scale >= (hasRule && !hasArt(id) ? 14 : 40)) this.#label(6, name, pixel, tint);
    }
  }

  /** The whole way, each move in the line of its window, and the events numbered in order. */
  way({ path, moves = [], milestones }, tickRate) {
    const stroke = (points, name, width, dashes) => {
      this.context.beginPath();
      points.forEach((point, i) => {
        // No line is drawn across a teleport or a respawn.
        const step = i && Math.hypot(...point.map((each, axis) => each - points[i - 1][axis]));
        this.context[step > 90 / tickRate ? "moveTo" : "lineTo"](...this.view.pixel(point));
      });
      this.#stroke(name, width, dashes);
    };
    stroke(path, "cream", 1.5);
    for (const move of moves.toSorted((a, b) => b.ms - a.ms)) {
      const name = grade(move.ms);
      stroke(
        path.slice(move.tick, move.end + 1),
        name,
        this.view.scale < LABELLED_SCALE ? 2 : 3.5,
        DASHES[name],
      );
      if (this.view.scale >= LABELLED_SCALE || name === "hard") {
        const middle = this.view.pixel(path[(move.tick + move.end) >> 1]);
        this.#label(name === "hard" ? 2 : 5 + move.ms / 1e4, move.label, middle, name);
      }
    }
    milestones.forEach(({ tick, name }, i) => {
      this.#label(4, `${i + 1}. ${name}`, this.view.pixel(path[tick]), "cream", -18);
    });
    this.#disc(this.view.pixel(path[0]), 4, "easy");
    this.#label(4, "start", this.view.pixel(path[0]), "easy", -16);
  }

  player(feet, [width, height]) {
    const [x, y] = this.view.pixel(feet);
    const isFlat = this.view.map.isHeightMap && !this.view.isTilted;
    const [across, up] = [width, isFlat ? width : height].map((each) =>
      Math.max(7, each * this.view.scale),
    );
    const rect = [x - across / 2, y - (isFlat ? up / 2 : up), across, up];
    this.context.beginPath();
    this.context.roundRect(...rect, across / 4);
    this.context.fillStyle = "#fff8e8b0";
    this.context.fill();
    this.#stroke("cream", 1.5);
    this.#taken.push(rect);
  }

  /** What lies under the signs: a trap's or a surface's area, and a chosen fix's cells. */
  ground(finding, isChosen) {
    if (finding.isFolded && !isChosen) return;
    for (const area of finding.areas ?? []) this.#area(area, finding.kind === "trap");
    for (const cell of isChosen ? (finding.cells ?? []) : []) this.#changedCell(cell);
  }

  /** Call it for the most important first: a minor sign with no room is left out. */
  finding(finding, isChosen) {
    const { kind, title } = finding;
    if (!isChosen && (finding.isFolded || kind === "fix")) return;
    const pixel = this.view.pixel(finding.at);
    const name = SIGN_COLOURS[kind] ?? kind;
    this.targets.push({ finding, pixel });
    if (kind === "move") return;
    if (isChosen && finding.nearest) this.#miss(finding, 0);
    if (finding.cells?.length) {
      this.#label(0, title, pixel, name, this.view.scale + 20);
    } else if (isChosen || kind !== "unreached") {
      const head = this.#sign(SIGNS[kind], pixel, name, 11, isChosen);
      if (kind !== "tight") this.#label(isChosen ? 0 : 1, title, head, name, 28);
    } else if (!finding.isSurface && this.#isFree([pixel[0] - 7, pixel[1] - 21, 14, 14])) {
      const head = this.#sign(SIGNS[kind], pixel, name, 7, false);
      if (this.view.scale < LABELLED_SCALE) return;
      this.#label(5, title, head, name, 20);
      if (finding.shortBy <= FURTHEST_MISS) this.#miss(finding, 5);
    }
  }

  /** Each input of the chosen move, where it is made. */
  timings(timings, path) {
    for (const { input, tick, ms } of timings) {
      const pixel = this.view.pixel(path[tick]);
      this.#disc(pixel, 5, grade(ms));
      this.#label(0, `${input}: ${Math.round(ms)} ms`, pixel, grade(ms), -20);
    }
  }

  /** A label that finds no free place near its mark is left out. */
  writeLabels() {
    const { context, view } = this;
    context.font = "600 12px system-ui, sans-serif";
    for (const { text, pixel, name, gap, room } of this.#labels.sort((a, b) => a.rank - b.rank)) {
      let shown = text;
      const widthOf = () => context.measureText(shown).width + 12;
      for (let length = Math.min(text.length, LONGEST_LABEL); length > 0; length--) {
        shown = length < text.length ? `${text.slice(0, length)}…` : text;
        if (widthOf() <= room) break;
      }
      const width = widthOf();
      if (shown !== text && shown.length < 5) continue;
      const left = clamp(pixel[0] - width / 2, 2, view.width - width - 2);
      const place = [gap, -gap, gap + Math.sign(gap) * (LABEL_HEIGHT + 2)]
        .map((up) => [left, pixel[1] - up - LABEL_HEIGHT / 2, width, LABEL_HEIGHT])
        .find(
          (rect) => rect[1] >= 0 && rect[1] + LABEL_HEIGHT <= view.height && this.#isFree(rect),
        );
      if (!place) continue;
      this.#taken.push(place);
      context.beginPath();
      context.roundRect(...place, 6);
      context.fillStyle = "#14131fe0";
      context.fill();
      context.fillStyle = colour(name);
      context.fillText(shown, left + width / 2, place[1] + LABEL_HEIGHT / 2 + 1);
    }
  }

  #isFree([x, y, width, height]) {
    return this.#taken.every(
      ([a, b, w, h]) => x > a + w || a > x + width || y > b + h || b > y + height,
    );
  }

  /** `gap` is how far above the pixel it would best be. */
  #label(rank, text, pixel, name, gap = 18, room = Infinity) {
    const [x, y] = pixel;
    const isSeen = x >= 0 && y >= 0 && x <= this.view.width && y <= this.view.height;
    if (text && isSeen) this.#labels.push({ rank, text, pixel, name, gap, room });
  }

  /** On a dark edge, so that it shows on any art. */
  #stroke(name, width, dashes = []) {
    const { context } = this;
    context.strokeStyle = colour("night");
    context.lineWidth = width + 2.5;
    context.stroke();
    context.setLineDash(dashes);
    context.strokeStyle = colour(name);
    context.lineWidth = width;
    context.stroke();
    context.setLineDash([]);
  }

  #disc([x, y], radius, name) {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    this.#stroke(name, 1);
    this.context.fillStyle = colour(name);
    this.context.fill();
  }

  #glyph(text, [x, y], size, name) {
    this.context.font = `800 ${size}px system-ui, sans-serif`;
    this.context.fillStyle = colour(name);
    this.context.fillText(text, x, y + 1);
  }

  /** A pin that points at the pixel. Returns where its head is. */
  #sign(text, [x, y], name, radius, isChosen) {
    const head = [x, y - 2 * radius];
    trace(this.context, [[x, y], head]);
    this.#stroke(name, 2);
    if (isChosen) this.#disc(head, radius + 4, "cream");
    this.#disc(head, radius, name);
    this.#glyph(text, head, radius * 1.5, "night");
    this.#taken.push([x - radius, head[1] - radius, 2 * radius, 2 * radius]);
    return head;
  }

  /** From the side a floor is a line, so it is given some height. */
  #area(area, isTrap) {
    const { context, view } = this;
    const plane = view.projectArea(area);
    if (!view.map.isHeightMap) plane[1] -= isTrap ? 0.9 : 0.4;
    if (!view.shows(plane)) return;
    context.fillStyle = context.createPattern(isTrap ? HATCHING : STIPPLING, "repeat");
    context.fillRect(...view.rect(plane));
  }

  #miss({ at, nearest, shortBy }, rank) {
    const [x, y] = this.view.pixel(nearest);
    trace(this.context, [[x, y], this.view.pixel(at)]);
    this.#stroke("miss", 2, [0.1, 5]);
    trace(this.context, [
      [x - 6, y],
      [x, y - 6],
      [x + 6, y],
      [x, y + 6],
      [x - 6, y],
    ]);
    this.#stroke("miss", 1);
    this.context.fillStyle = colour("miss");
    this.context.fill();
    this.#label(rank, `nearest miss: ${shortBy.toFixed(2)} tiles short`, [x, y], "miss", -20);
  }

  #changedCell(cell) {
    const { context, view } = this;
    const { becomes, was } = cell;
    const rect = view.rect(view.projectCell(cell));
    const isAdded = view.map.isHeightMap
      ? (becomes ?? -Infinity) > (was ?? -Infinity)
      : becomes !== "empty";
    context.beginPath();
    context.rect(...rect);
    context.fillStyle = isAdded ? colour("fix") : "#14131fd0";
    context.fill();
    this.#stroke("fix", 2, isAdded ? [] : [5, 5]);
    const middle = [rect[0] + rect[2] / 2, rect[1] + rect[3] / 2];
    const sign = isAdded ? "+" : "−";
    const text =
      typeof becomes === "number" ? `${isAdded ? "↑" : "↓"}${Number(becomes.toFixed(2))}` : sign;
    this.#glyph(
      text,
      middle,
      view.scale / Math.max(1.3, text.length * 0.75),
      isAdded ? "night" : "fix",
    );
    this.#taken.push(rect);
  }
}
