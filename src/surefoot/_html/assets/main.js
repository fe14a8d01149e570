// What is chosen, and the keys and buttons that change it.

import { byId, clamp, page } from "./dom.js";
import { LevelMap } from "./map.js";
import { Sidebar } from "./sidebar.js";
import { Timeline } from "./timeline.js";

const PAN_PIXELS = 80;
const LEGIBLE_SCALE = 10;
const ZOOM_STEP = 1.4;

const state = { level: null, finding: null, way: null, tick: 0 };
const levelMap = new LevelMap(state, choose);
const timeline = new Timeline(state, seek);
const sidebar = new Sidebar(page.levels, openLevel, choose);

async function openLevel(level) {
  Object.assign(state, { level, finding: null, way: level.ways[0], tick: 0 });
  document.title = `${level.status.toUpperCase()} ${level.name} · Surefoot check`;
  byId("status").textContent = level.status;
  byId("status").className = `badge ${level.status}`;
  byId("name").textContent = level.name;
  byId("summary").textContent = level.summary;
  byId("spoken").textContent = `${level.status}, ${level.name}: ${level.summary}`;
  byId("stage").hidden = byId("tools").hidden = !level.map;
  sidebar.showLevel(level);
  timeline.showWay();
  if (!level.map) return;
  const { art, rooms } = level.map;
  byId("art").hidden = !art;
  byId("rooms").hidden = !rooms.length;
  byId("rooms").replaceChildren(
    new Option("All rooms"),
    ...rooms.map((room) => new Option(room.name)),
  );
  const opening = levelMap.open(level);
  levelMap.fit();
  const [worst] = sidebar.findings;
  if (level.status === "fail" && ["blocker", "fix", "trap", "tight"].includes(worst?.kind))
    choose(worst);
  else if (!level.map.isWalledWorld && levelMap.view.scale < LEGIBLE_SCALE)
    levelMap.goTo(state.way.path[0]);
  if (!(await opening))
    sidebar.addNotes("Art", ["Some art is left out: the browser cannot read its image."]);
}

function choose(finding) {
  Object.assign(state, { finding, way: state.level.ways[finding.way], tick: finding.tick ?? 0 });
  byId("spoken").textContent = [finding.title, finding.where, finding.detail]
    .filter(Boolean)
    .join(", ");
  sidebar.showFinding(finding);
  timeline.showWay();
  levelMap.goTo(finding.at);
  levelMap.showCells(finding.cells ?? []);
}

/** Choose nothing, and go back to the level's own way. */
function showRoute() {
  Object.assign(state, { finding: null, way: state.level.ways[0] });
  sidebar.showFinding(null);
  state.tick = 0;
  timeline.showWay();
  seek(0);
}

function seek(tick) {
  state.tick = clamp(tick, 0, state.way.path.length - 1);
  timeline.showTick();
  levelMap.keepInView(state.way.path[state.tick]);
}

/** Go round a list from its current entry, if it has any. */
function stepThrough(list, current, by, go) {
  const index = list.includes(current) ? list.indexOf(current) + by : Math.min(by, 0);
  if (list.length) go(list.at(index % list.length));
}

function goToRoom() {
  const room = state.level.map.rooms[byId("rooms").selectedIndex - 1];
  levelMap.fit(room && levelMap.view.projectRoom(room));
}

function showLegend(isShown = byId("legend").hidden) {
  byId("legend").hidden = !isShown;
  byId("help").setAttribute("aria-expanded", isShown);
}

const LEVEL_KEYS = {
  n: () => stepThrough(page.levels, state.level, 1, openLevel),
  p: () => stepThrough(page.levels, state.level, -1, openLevel),
};
const MAP_KEYS = {
  j: () => stepThrough(sidebar.findings, state.finding, 1, choose),
  k: () => stepThrough(sidebar.findings, state.finding, -1, choose),
  " ": () => timeline.togglePlay(),
  ",": () => timeline.seek(state.tick - 1),
  ".": () => timeline.seek(state.tick + 1),
  arrowleft: () => levelMap.pan(-PAN_PIXELS, 0),
  arrowright: () => levelMap.pan(PAN_PIXELS, 0),
  arrowup: () => levelMap.pan(0, -PAN_PIXELS),
  arrowdown: () => levelMap.pan(0, PAN_PIXELS),
  "+": () => levelMap.zoom(ZOOM_STEP),
  "=": () => levelMap.zoom(ZOOM_STEP),
  "-": () => levelMap.zoom(1 / ZOOM_STEP),
  0: () => levelMap.fit(),
  a: () => levelMap.showArt(!levelMap.showsArt),
  r: showRoute,
  "?": () => showLegend(),
  escape: () => showLegend(false),
};

/** A control keeps the keys that it needs. On the chosen row, Space plays. */
function isForControl({ target, key }) {
  if (key === " ") return target.matches("button:not([aria-current=true]), summary, select");
  return target.matches("select") || (target.matches("input") && key.startsWith("Arrow"));
}

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const action = LEVEL_KEYS[key] ?? (state.level.map && MAP_KEYS[key]);
  if (!action || event.ctrlKey || event.metaKey || event.altKey || isForControl(event)) return;
  event.preventDefault();
  action();
});
for (const [id, key] of Object.entries({
  "zoom-in": "+",
  "zoom-out": "-",
  fit: "0",
  art: "a",
  help: "?",
  route: "r",
})) {
  byId(id).addEventListener("click", MAP_KEYS[key]);
}
byId("rooms").addEventListener("change", goToRoom);

if (page.levels.length) openLevel(page.levels[0]);
