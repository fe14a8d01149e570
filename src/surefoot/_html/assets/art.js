// A level's own art. What never changes is painted once, so that no seams show between tiles.

import { offscreenContext, page } from "./dom.js";

const MOST_PIXELS = 16_000_000;
const LONGEST_SIDE = 16_000;

/** Null for an image that the browser cannot read. */
function loadImage(number) {
  return new Promise((resolve) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.onerror = () => resolve(null);
    image.src = page.images[number];
  });
}

function withoutColour(image, key) {
  const context = offscreenContext(image.width, image.height);
  context.drawImage(image, 0, 0);
  const pixels = context.getImageData(0, 0, image.width, image.height);
  for (let i = 0; i < pixels.data.length; i += 4) {
    if (key.every((part, channel) => pixels.data[i + channel] === part)) pixels.data[i + 3] = 0;
  }
  context.putImageData(pixels, 0, 0);
  return context.canvas;
}

export class Art {
  static async load({ stamps, sprites }, bounds, ways) {
    const sheets = new Map();
    const loaded = [];
    for (const stamp of stamps) {
      const name = `${stamp.image} ${stamp.colourKey}`;
      if (!sheets.has(name)) {
        const image = await loadImage(stamp.image);
        sheets.set(name, image && stamp.colourKey ? withoutColour(image, stamp.colourKey) : image);
      }
      const sheet = sheets.get(name);
      loaded.push(
        sheet && { ...stamp, sheet, source: stamp.source ?? [0, 0, sheet.width, sheet.height] },
      );
    }
    return new Art(loaded, sprites, bounds, ways);
  }

  constructor(stamps, sprites, bounds, ways) {
    this.stamps = stamps;
    this.bounds = bounds;
    this.isBroken = stamps.includes(null);
    const changes = ([, , , owner]) => ways.some((way) => owner in way.toggles);
    const readable = sprites.filter(([stamp]) => stamps[stamp]);
    this.owners = new Set(readable.map(([, , , owner]) => owner));
    this.changing = readable.filter(changes);
    this.still = readable.filter((sprite) => !changes(sprite));

    const [left, top, right, bottom] = bounds;
    const [width, height] = [right - left, bottom - top];
    const most = Math.min(
      Math.sqrt(MOST_PIXELS / (width * height)),
      LONGEST_SIDE / Math.max(width, height),
    );
    this.native = stamps.reduce(
      (best, each) => Math.max(best, each ? each.source[2] / each.size[0] : 0),
      1,
    );
    this.scale = Math.min(Math.round(this.native), Math.floor(most) || most);
    const context = offscreenContext(width * this.scale, height * this.scale);
    for (const sprite of this.still) {
      const [u0, v0, u1, v1] = this.#area(sprite);
      const rect = [u0 - left, v0 - top, u1 - u0, v1 - v0].map((each) => each * this.scale);
      this.#stamp(context, sprite, rect);
    }
    this.painted = context.canvas;
  }

  draw(context, view, isPresent) {
    // A huge level is painted small, so from close by its sprites are drawn one by one.
    const isTooCoarse =
      this.scale < Math.round(this.native) && view.scale > Math.max(12, this.scale);
    context.imageSmoothingEnabled = view.scale < this.scale;
    if (!isTooCoarse) context.drawImage(this.painted, ...view.rect(this.bounds));
    const [left, top, right, bottom] = view.visible;
    for (const sprite of isTooCoarse ? [...this.still, ...this.changing] : this.changing) {
      const area = this.#area(sprite);
      const isSeen = area[0] < right && area[2] > left && area[1] < bottom && area[3] > top;
      if (isSeen && isPresent(sprite[3])) this.#stamp(context, sprite, view.rect(area));
    }
  }

  #area([stamp, x, y]) {
    const [width, height] = this.stamps[stamp].size;
    return [x, -y - height, x + width, -y];
  }

  #stamp(context, [number], [x, y, width, height]) {
    const stamp = this.stamps[number];
    const [left, top, right, bottom] = [x, y, x + width, y + height].map(Math.round);
    context.save();
    context.imageSmoothingEnabled = width < stamp.source[2] - 0.5;
    context.globalAlpha = stamp.opacity;
    context.translate((left + right) / 2, (top + bottom) / 2);
    context.rotate((stamp.rotation * Math.PI) / 180);
    context.scale((right - left) * stamp.flip[0], (bottom - top) * stamp.flip[1]);
    if (stamp.transposed) context.transform(0, 1, 1, 0, 0, 0);
    context.drawImage(stamp.sheet, ...stamp.source, -0.5, -0.5, 1, 1);
    context.restore();
  }
}
