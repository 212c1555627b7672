/** Two shapes on a plane, with handles to move, turn and resize them and to move their corners. */
import { button, html, svg } from "../dom";
import { LibraryError, type Bounds, type Drawing } from "../engine";
import { nudged, snapped } from "../format";
import { cornersOf, kinds, names, type Name, type Scene, type Shape, type Vec } from "../scene";
import type { Host } from "../view";
import { Plane, polygons, rectangle } from "./plane";

/** Where on a shape its size handle is. */
function sizeHandle({ kind, size }: Shape): Vec {
  return kind === "circle" ? [size[0], 0] : size;
}

/** Turns a step of the pointer into or out of a shape's own frame. */
function turned([x, y]: Vec, degrees: number): Vec {
  const point = new DOMMatrix().rotate(degrees).transformPoint({ x, y });
  return [point.x, point.y];
}

export function figure(shape: Shape, style: string, offset: Vec = [0, 0]): SVGElement {
  const { kind, at, turn, size } = shape;
  const [x, y] =
    kind === "point"
      ? [0, 0]
      : kind === "circle"
        ? [size[0], size[0]]
        : kind === "capsule"
          ? [size[0], size[0] + size[1]]
          : size;
  const drawn = kinds[kind].measures
    ? rectangle(
        { min: [-Math.abs(x), -Math.abs(y)], max: [Math.abs(x), Math.abs(y)] },
        style,
        kind === "aabb" || kind === "box" ? 0 : x,
      )
    : polygons([cornersOf(shape)], style);
  drawn.setAttribute("transform", `translate(${nudged(at, offset).join(" ")}) rotate(${turn[0]})`);
  return drawn;
}

export class Editor {
  readonly plane: Plane;
  private fitted = false;

  constructor(
    private readonly host: Host,
    key: HTMLElement,
    private readonly room: number,
    private readonly tallest?: number,
  ) {
    const { element, words } = host;
    this.plane = new Plane(element, words.shapes);
    const fit = button("fit", words.fit, () => {
      this.fitted = false;
      host.change({});
    });
    element.append(key, html("div", { class: "help" }, html("p", {}, words.planeHelp), fit));
  }

  /** Only the first call moves the view, so that it holds still under a drag. */
  frame(boxes: Bounds[]): void {
    if (!this.fitted) this.plane.fit(boxes, this.room, this.tallest);
    this.fitted = true;
  }

  /** Gives what `ask` does. If that throws, it first draws the shapes alone, so that they can be mended. */
  answered<Reply>(scene: Scene, ask: (scene: Scene) => Reply): Reply {
    try {
      return ask(scene);
    } catch (error) {
      this.frame(
        names.map((name) => ({
          min: nudged(scene[name].at, [-3, -3]),
          max: nudged(scene[name].at, [3, 3]),
        })),
      );
      this.draw(
        scene,
        undefined,
        [],
        error instanceof LibraryError ? this.blame(scene, error) : [],
      );
      throw error;
    }
  }

  draw(scene: Scene, drawing: Drawing | undefined, under: SVGElement[], over: SVGElement[]): void {
    const bodies = names.map((name, i) => this.body(name, scene[name], drawing?.pieces[i] ?? []));
    this.plane.draw(
      ...under,
      ...bodies,
      ...names.flatMap((name) => this.handles(name, scene[name])),
      ...over,
    );
  }

  /** A handle for a vector, which `set` receives anew as the pointer moves it. */
  handle(
    key: string,
    label: string,
    value: Vec,
    set: (value: Vec) => void,
    parts: SVGElement[],
    degrees = 0,
  ): SVGElement {
    const grip = {
      grab: (start: Vec) => (point: Vec) =>
        set(
          nudged(value, turned([point[0] - start[0], point[1] - start[1]], -degrees)).map(snapped),
        ),
      nudge: (step: Vec) => set(nudged(value, turned(step, -degrees).map(snapped))),
    };
    return this.plane.gripped(key, label, grip, ...parts);
  }

  knob(at: Vec, style: string, look: "ring" | "square" | "corner"): SVGElement {
    const shown =
      look === "square"
        ? svg("rect", { x: -5, y: -5, width: 10, height: 10, class: `knob ${style}` })
        : svg("circle", { r: look === "ring" ? 8 : 4.5, class: `knob ${look} ${style}` });
    return this.plane.mark(at, svg("circle", { r: 14, class: "reach" }), shown);
  }

  /** A ring round the corner that the library names. */
  private blame(scene: Scene, { fault }: LibraryError): SVGElement[] {
    if (!fault || fault.corner === null) return [];
    const shape = scene[fault.name];
    const at = nudged(shape.at, turned(cornersOf(shape)[fault.corner], shape.turn[0]));
    return [this.plane.mark(at, svg("circle", { r: 12, class: "fault hit bold" }))];
  }

  private set(name: Name, shape: Shape, patch: Partial<Shape>): void {
    this.host.change({ [name]: { ...shape, ...patch } });
  }

  private body(name: Name, shape: Shape, pieces: Vec[][]): SVGElement {
    const { plane, host } = this;
    const parts = [
      figure(shape, `body ${name}`),
      plane.text(shape.at, name, name),
      plane.mark(
        shape.at,
        svg("circle", { r: 14, class: "reach" }),
        svg("circle", { r: 3, class: `dot ${name}` }),
      ),
    ];
    if (shape.kind === "hull" || shape.kind === "outline")
      parts.unshift(polygons(pieces, `piece ${name}`));
    return this.handle(
      `move-${name}`,
      `${host.words.move} ${name}`,
      shape.at,
      (at) => this.set(name, shape, { at }),
      parts,
    );
  }

  private handles(name: Name, shape: Shape): SVGElement[] {
    const { words } = this.host;
    const { measures, turns } = kinds[shape.kind];
    const [degrees] = shape.turn;
    const placed = (local: Vec) => nudged(shape.at, turned(local, degrees));
    const made: SVGElement[] = [];
    if (!measures) {
      for (const [i, corner] of cornersOf(shape).entries()) {
        const set = (to: Vec) =>
          this.set(name, shape, { size: shape.size.toSpliced(2 * i, 2, ...to) });
        made.push(
          this.handle(
            `corner-${name}-${i}`,
            `${words.corner} ${name} ${i}`,
            corner,
            set,
            [this.knob(placed(corner), name, "corner")],
            degrees,
          ),
        );
      }
    } else if (measures.length > 0) {
      const set = (to: Vec) =>
        this.set(name, shape, { size: measures.map((_, i) => Math.max(to[i], 0)) });
      made.push(
        this.handle(
          `size-${name}`,
          `${words.resize} ${name}`,
          sizeHandle(shape),
          set,
          [this.knob(placed(sizeHandle(shape)), name, "square")],
          degrees,
        ),
      );
    }
    if (turns) {
      const top = measures
        ? shape.size[1] + (shape.kind === "capsule" ? shape.size[0] : 0)
        : Math.max(...cornersOf(shape).map(([, y]) => y));
      made.push(this.turner(name, shape, placed([0, top + 24 * this.plane.pixel])));
    }
    return made;
  }

  private turner(name: Name, shape: Shape, at: Vec): SVGElement {
    const bearing = ([x, y]: Vec) => (Math.atan2(y - shape.at[1], x - shape.at[0]) * 180) / Math.PI;
    const turnBy = (degrees: number) =>
      this.set(name, shape, { turn: [Math.round(shape.turn[0] + degrees) % 360] });
    const grip = {
      grab: (start: Vec) => (point: Vec) => turnBy(bearing(point) - bearing(start)),
      nudge: ([x, y]: Vec) => turnBy(10 * (y - x)),
    };
    return this.plane.gripped(
      `turn-${name}`,
      `${this.host.words.turn} ${name}`,
      grip,
      this.knob(at, name, "ring"),
    );
  }
}
