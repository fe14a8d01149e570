// Under the map: play a way or scrub through it, with its windows and its order of events.

import { button, byId, colour, element, freshContext, grade } from "./dom.js";

const COUNTED_MS = 500;

const wordsAt = (changes, tick) => changes.findLast(([at]) => at <= tick)?.[1] ?? "";

export class Timeline {
  #frame = null;

  /** `onSeek` is given the tick to go to. */
  constructor(state, onSeek) {
    this.state = state;
    this.onSeek = onSeek;
    byId("play").addEventListener("click", () => this.togglePlay());
    byId("scrub").addEventListener("input", (event) => this.seek(event.target.valueAsNumber));
    new ResizeObserver(() => state.way && this.#drawWindows()).observe(byId("windows"));
  }

  showWay() {
    const { way } = this.state;
    this.pause();
    byId("player").hidden = !way || way.path.length < 2;
    if (!way) return;
    byId("route").hidden =
      way === this.state.level.ways[0] || this.state.level.ways[0].path.length < 2;
    byId("route").textContent = `Show ${this.state.level.ways[0].title.toLowerCase()}`;
    byId("way").textContent = way.title;
    byId("scrub").max = way.path.length - 1;
    const steps = way.milestones.map(({ tick, name }, i) =>
      element(
        "li",
        "",
        button("", () => this.seek(tick), `${i + 1}. `, element("bdi", "", name)),
      ),
    );
    byId("order").replaceChildren(...steps);
    byId("order").hidden = !steps.length;
    this.#drawWindows();
    this.showTick();
  }

  showTick() {
    const { way, tick, level } = this.state;
    const clock = `${(tick / level.tickRate).toFixed(2)} s, tick ${tick}`;
    const items = wordsAt(way.items, tick);
    byId("scrub").value = tick;
    byId("scrub").setAttribute("aria-valuetext", clock);
    byId("clock").textContent = clock;
    byId("items").textContent = items && `Has ${items}`;
    const held = wordsAt(way.held, tick).split(" ").filter(Boolean);
    byId("held").replaceChildren(...held.flatMap((key) => [element("kbd", "", key), " "]));
    byId("order")
      .querySelectorAll("button")
      .forEach((step, i) => {
        step.classList.toggle("done", way.milestones[i].tick <= tick);
      });
  }

  seek(tick) {
    this.pause();
    this.onSeek(tick);
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = null;
    byId("play").textContent = "Play";
  }

  togglePlay() {
    if (this.#frame !== null) return this.pause();
    const { way, tick, level } = this.state;
    const last = way.path.length - 1;
    const [first, began] = [tick < last ? tick : 0, performance.now()];
    const advance = () => {
      const now = first + Math.floor(((performance.now() - began) * level.tickRate) / 1000);
      this.onSeek(now);
      if (now < last) this.#frame = requestAnimationFrame(advance);
      else this.pause();
    };
    byId("play").textContent = "Pause";
    advance();
  }

  /** A bar for each move. The tighter its window, the taller it is. */
  #drawWindows() {
    const { moves = [], path, milestones } = this.state.way;
    const canvas = byId("windows");
    const context = freshContext(canvas);
    const [step, height] = [canvas.clientWidth / (path.length - 1), canvas.clientHeight];
    for (const { tick, end, ms } of moves) {
      const tall = 4 + (height - 4) * Math.max(0, 1 - ms / COUNTED_MS) ** 2;
      context.fillStyle = colour(grade(ms));
      context.fillRect(tick * step, height - tall, Math.max(2, (end - tick) * step - 1), tall);
    }
    context.fillStyle = colour("cream");
    for (const { tick } of milestones) context.fillRect(tick * step - 1, 0, 1, height);
  }
}
