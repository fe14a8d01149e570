// Small tools for the document. Words only ever enter it as text nodes.

export const page = JSON.parse(document.getElementById("data").textContent);

const rootStyle = getComputedStyle(document.documentElement);

export const byId = (id) => document.getElementById(id);

/** One of the style sheet's colours. */
export const colour = (name) => rootStyle.getPropertyValue(`--${name}`);

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** The name of a window's colour and line. */
export const grade = (ms) => (ms >= 200 ? "easy" : ms >= 100 ? "fair" : "hard");

/** What stands for each kind of finding, in the list and on the map. */
export const SIGNS = {
  blocker: "×",
  fix: "+",
  trap: "T",
  tight: "!",
  move: "↷",
  unreached: "?",
  beyond: "?",
};

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export function button(className, onClick, ...children) {
  const made = element("button", className, ...children);
  made.type = "button";
  made.addEventListener("click", onClick);
  return made;
}

/** A cleared context that draws in CSS pixels, sharply on any screen. */
export function freshContext(canvas) {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

export function offscreenContext(width, height) {
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.ceil(width));
  canvas.height = Math.max(1, Math.ceil(height));
  return canvas.getContext("2d");
}

/** A tile of 8 by 8 pixels, to fill areas with. `path` is as in SVG. */
export function texture(ink, path) {
  const context = offscreenContext(8, 8);
  context.fillStyle = "#14131f55";
  context.fillRect(0, 0, 8, 8);
  context.fillStyle = ink;
  context.fill(new Path2D(path));
  return context.canvas;
}
