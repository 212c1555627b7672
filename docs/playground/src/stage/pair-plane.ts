/** A 2D pair, with every axis and its shadows, the push, the contact points and the distance. */
import { svg } from "../dom";
import { engine, type Axis, type Clipping, type PairReply } from "../engine";
import { nudged, numberText } from "../format";
import { names, type Scene, type Vec } from "../scene";
import type { Host } from "../view";
import { Editor, figure } from "./editor";
import { line, polygons } from "./plane";

export interface PairStage {
  ask(scene: Scene): PairReply;
  draw(scene: Scene, reply: PairReply, shown: number, clipping: Clipping | null): void;
  close?(): void;
}

export class PairPlane implements PairStage {
  private readonly editor: Editor;

  constructor(host: Host, key: HTMLElement) {
    this.editor = new Editor(host, key, 2);
  }

  ask(scene: Scene): PairReply {
    return this.editor.answered(scene, engine.pair);
  }

  draw(scene: Scene, reply: PairReply, shown: number, clipping: Clipping | null): void {
    const { drawing, axes, contact, apart, push, penetrates } = reply;
    const { plane } = this.editor;
    this.editor.frame(drawing.bounds);

    const under = [...axes.map((axis) => this.rail(axis, false)), this.rail(axes[shown], true)];
    const over = clipping ? this.clipped(clipping) : [];
    if (contact) {
      under.push(figure(scene.b, "ghost b", push));
      if (penetrates) over.push(plane.arrow(scene.b.at, nudged(scene.b.at, push), "hit"));
      over.push(...contact.points.map((point) => plane.dot(point, "hit")));
    } else {
      const halfway = apart.from.map((x, i) => (x + apart.to[i]) / 2);
      over.push(
        line(apart.from, apart.to, "gap bold"),
        plane.text(halfway, numberText(apart.distance), "gap"),
      );
    }
    this.editor.draw(scene, drawing, under, over);
  }

  private clipped({ normal, reference, incident, kept }: Clipping): SVGElement[] {
    const along = (end: Vec, pixels: number) =>
      end.map((x, i) => x + normal[i] * pixels * this.editor.plane.pixel);
    return [
      ...reference.map((end) => line(along(end, -90), along(end, 90), "side")),
      polygons([reference], "reference"),
      line(incident[0], incident[1], "incident"),
      ...(kept.length > 0 ? [polygons([kept], "kept")] : []),
    ];
  }

  /** An axis as a line beside the shapes, with a shadow on each side of it. */
  private rail(trial: Axis, chosen: boolean): SVGElement {
    const { pixel, middle, element } = this.editor.plane;
    const { width, height } = element.viewBox.baseVal;
    const [x, y] = trial.axis;
    // Near the edge of the view, but nearer to the middle on a slant, or its ends would be cut off.
    const aside =
      (0.45 * pixel) / Math.hypot(y / width, x / height) - 0.2 * pixel * height * Math.abs(x * y);
    // An axis that flips as the shapes pass each other stays on its side of the view.
    const side = x > 0 || (x === 0 && y < 0) ? 1 : -1;
    const level = middle[0] * y - middle[1] * x;
    const at = (along: number, out: number): Vec => [
      x * along + y * (level + side * out),
      y * along - x * (level + side * out),
    ];
    const centre = middle[0] * x + middle[1] * y;
    const parts = [line(at(centre - 4 * aside, aside), at(centre + 4 * aside, aside), "faint")];
    for (const name of names) {
      const [from, to] = trial[name];
      const out = aside + (name === "a" ? -5 : 5) * pixel;
      parts.push(line(at(from, out), at(to, out), `shadow ${name}`));
      if (chosen)
        parts.push(
          ...[from, to].map((end) => line(at(end, out), at(end, -aside), `guide ${name}`)),
        );
    }
    return svg("g", { class: chosen ? "rail chosen" : "rail" }, ...parts);
  }
}
