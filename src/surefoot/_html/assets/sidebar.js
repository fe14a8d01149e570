// The lists: the levels, and one level's findings and notes.

import { button, byId, element, grade, SIGNS } from "./dom.js";

const FAULTS = {
  blocker: "What blocks the way",
  beyond: "Unreached because of it",
  fix: "Fixes, smallest first",
  trap: "Traps",
  tight: "Too tight",
};
const MOST_OPEN = 6;
const FULL_BAR_MS = 500;

function markCurrent(rows, current) {
  for (const [each, row] of rows) row.setAttribute("aria-current", each === current);
  rows.get(current)?.scrollIntoView({ block: "nearest" });
}

function timingBar({ input, ms, words }) {
  const bar = element("span", `bar ${grade(ms)}`);
  bar.style.width = `${Math.min(100, (100 * ms) / FULL_BAR_MS)}%`;
  return element("small", "timing", `${input}: ${words}`, bar);
}

function group(title, isOpen, rows) {
  const made = element("details", "", element("summary", "", title));
  for (const row of rows) made.append(row);
  made.open = isOpen;
  return made;
}

export class Sidebar {
  #levelRows = new Map();
  #findingRows = new Map();

  constructor(levels, onOpen, onChoose) {
    this.onChoose = onChoose;
    for (const level of levels) {
      const words = element(
        "span",
        "",
        element("bdi", "title", level.name),
        element("small", "", level.summary),
      );
      const row = button(
        "row",
        () => onOpen(level),
        element("span", `badge ${level.status}`, level.status),
        words,
      );
      this.#levelRows.set(level, row);
      byId("levels").append(row);
    }
    byId("levels").hidden = levels.length < 2;
    const checked = levels.filter((level) => level.status !== "skip");
    const passed = checked.filter((level) => level.status === "pass").length;
    const skipped =
      checked.length < levels.length ? `, ${levels.length - checked.length} skipped` : "";
    byId("tally").textContent = `${passed} of ${checked.length} passed${skipped}`;
  }

  /** In the order of the list. */
  get findings() {
    return [...this.#findingRows.keys()];
  }

  showLevel(level) {
    markCurrent(this.#levelRows, level);
    this.#findingRows.clear();
    byId("findings").replaceChildren();
    for (const [kind, title] of Object.entries(FAULTS)) this.#addGroup(level, kind, title);
    this.addNotes("Needed to finish", level.needed ?? []);
    this.addNotes("Notes", level.notes);
    this.#addGroup(level, "unreached", "Unreached", MOST_OPEN);
    this.#addGroup(level, "move", "Moves, tightest first");
    byId("findings").scrollTop = 0;
  }

  addNotes(title, notes) {
    const rows = notes.map((note) => element("p", "note", note));
    if (rows.length) byId("findings").append(group(title, true, rows));
  }

  showFinding(finding) {
    if (finding) this.#findingRows.get(finding).parentElement.open = true;
    markCurrent(this.#findingRows, finding);
  }

  #addGroup(level, kind, title, mostOpen = Infinity) {
    const findings = level.findings.filter((each) => each.kind === kind);
    if (!findings.length) return;
    const isOpen = !findings[0].isFolded && findings.length <= mostOpen;
    const count = kind === "blocker" ? "" : ` (${findings.length})`;
    const rows = findings.map((each) => this.#row(each));
    byId("findings").append(group(title + count, isOpen, rows));
  }

  #row(finding) {
    const { kind, title, where, detail, timings = [] } = finding;
    const lines = [where, detail].filter(Boolean).map((line) => element("small", "", line));
    const words = element(
      "span",
      "",
      element("bdi", "title sentence", title),
      ...lines,
      ...timings.map(timingBar),
    );
    const sign = element("span", `sign ${kind}`, SIGNS[kind]);
    sign.ariaHidden = true;
    const row = button("row", () => this.onChoose(finding), sign, words);
    this.#findingRows.set(finding, row);
    return row;
  }
}
