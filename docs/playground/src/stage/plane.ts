/** A 2D drawing in the scene's own units, with y upwards, and handles that can be dragged. */
import { arrowOf, holdPageWhile, refill, svg } from "../dom";
import type { Bounds } from "../engine";
import type { Vec } from "../scene";

export interface Grip {
  /** Starts a drag at a point of the scene. The function that it returns gets each later point. */
  grab(start: Vec): (point: Vec) => void;
  /** An arrow key, as a step in the scene. */
  nudge(step: Vec): void;
}

const height = 480;

/** The nearest handle in reach of the pointer, or else the smallest shape under it. */
function gripUnder({ clientX, clientY }: PointerEvent): SVGElement | null | undefined {
  const under = document.elementsFromPoint(clientX, clientY);
  const least = (selector: string, measure: (box: DOMRect) => number) =>
    under
      .filter((element) => element.matches(`[data-key] ${selector}`))
      .toSorted((a, b) => measure(a.getBoundingClientRect()) - measure(b.getBoundingClientRect()))
      .at(0);
  const picked =
    least(".reach", ({ x, y, width, height }) =>
      Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY),
    ) ?? least(".body", ({ width, height }) => width * height);
  return picked?.closest<SVGElement>("[data-key]");
}

export class Plane {
  readonly element = svg("svg", { class: "stage", role: "group" });
  /** The length of a pixel in the scene. */
  pixel = 1;
  middle: Vec = [0, 0];
  private readonly world = svg("g");
  private readonly grips = new WeakMap<Element, Grip>();
  private drag?: (point: Vec) => void;

  constructor(parent: HTMLElement, label: string) {
    this.element.setAttribute("aria-label", label);
    this.element.append(this.world);
    parent.append(this.element);
    // The handles are drawn afresh during a drag, so the stage itself holds the pointer.
    this.element.addEventListener("pointerdown", (event) => {
      if (!event.isPrimary) return;
      const held = gripUnder(event);
      this.drag = held ? this.grips.get(held)?.grab(this.pointAt(event)) : undefined;
      if (!this.drag) return;
      event.preventDefault();
      held?.focus({ preventScroll: true });
      this.element.setPointerCapture(event.pointerId);
    });
    this.element.addEventListener("pointermove", (event) => {
      if (event.isPrimary) this.drag?.(this.pointAt(event));
    });
    holdPageWhile(this.element, () => this.drag !== undefined);
    this.element.addEventListener("lostpointercapture", () => (this.drag = undefined));
    this.world.addEventListener("keydown", (event) => {
      const way = arrowOf(event);
      if (!way) return;
      event.preventDefault();
      this.grips.get(event.target as Element)?.nudge(way.map((x) => (event.shiftKey ? x : x / 10)));
    });
  }

  /** Shows all the boxes, `room` times as wide as they are. */
  fit(boxes: Bounds[], room: number, tallest = height): void {
    const width = this.element.clientWidth;
    const size = [width, Math.min(tallest, width)];
    const low = [0, 1].map((i) => Math.min(...boxes.map(({ min }) => min[i])));
    const high = [0, 1].map((i) => Math.max(...boxes.map(({ max }) => max[i])));
    this.pixel = room * Math.max(...size.map((pixels, i) => (high[i] - low[i]) / pixels)) || 0.01;
    this.middle = low.map((value, i) => (value + high[i]) / 2);
    const [x, y] = this.middle;
    this.element.setAttribute("viewBox", [-size[0] / 2, -size[1] / 2, ...size].join(" "));
    this.world.setAttribute(
      "transform",
      `scale(${1 / this.pixel} ${-1 / this.pixel}) translate(${-x} ${-y})`,
    );
  }

  draw(...parts: SVGElement[]): void {
    refill(this.world, ...parts);
  }

  gripped(key: string, label: string, grip: Grip, ...parts: SVGElement[]): SVGElement {
    const group = svg(
      "g",
      { "data-key": key, tabindex: 0, role: "button", "aria-label": label },
      svg("title", {}, label),
      ...parts,
    );
    this.grips.set(group, grip);
    return group;
  }

  /** Things measured in pixels, at a point of the scene. */
  mark(at: Vec, ...parts: SVGElement[]): SVGElement {
    return svg(
      "g",
      { transform: `translate(${at.join(" ")}) scale(${this.pixel} ${-this.pixel})` },
      ...parts,
    );
  }

  text(at: Vec, words: string, style = ""): SVGElement {
    return this.mark(at, svg("text", { class: style, y: -9 }, words));
  }

  dot(at: Vec, style: string): SVGElement {
    return this.mark(at, svg("path", { class: `dot ${style}`, d: "M-7 0L0 7L7 0L0 -7Z" }));
  }

  arrow(from: Vec, to: Vec, style: string): SVGElement {
    const angle = (Math.atan2(from[1] - to[1], to[0] - from[0]) * 180) / Math.PI;
    const head = svg("path", {
      class: `dot ${style}`,
      d: "M0 0L-11 5V-5Z",
      transform: `rotate(${angle})`,
    });
    return svg("g", {}, line(from, to, `${style} bold`), this.mark(to, head));
  }

  pointAt({ clientX, clientY }: PointerEvent): Vec {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      this.world.getScreenCTM()?.inverse(),
    );
    return [x, y];
  }
}

export function line([x1, y1]: Vec, [x2, y2]: Vec, style: string): SVGElement {
  return svg("line", { x1, y1, x2, y2, class: style });
}

export function polygons(all: Vec[][], style: string): SVGElement {
  return svg("path", { d: all.map((corners) => `M${corners.join("L")}Z`).join(""), class: style });
}

export function rectangle({ min, max }: Bounds, style: string, rx = 0): SVGElement {
  return svg("rect", {
    x: min[0],
    y: min[1],
    width: Math.abs(max[0] - min[0]),
    height: Math.abs(max[1] - min[1]),
    rx: Math.abs(rx),
    class: style,
  });
}
