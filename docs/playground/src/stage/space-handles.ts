/** The handles of three.js, which turn or resize one shape. */
import { Object3D, type Camera } from "three";
import { TransformControls } from "three/addons/controls/TransformControls.js";
import { button, html } from "../dom";
import { snapped } from "../format";
import { kinds, names, type Measure, type Name, type Scene, type Shape } from "../scene";
import type { Host } from "../view";
import { place } from "./solids";

const modes = { turn: "rotate", resize: "scale" } as const;
type Mode = keyof typeof modes;

export class SpaceHandles {
  readonly controls: TransformControls;
  /** The handles move this, and the shape follows it. */
  readonly stand = new Object3D();
  readonly element: HTMLElement;
  private readonly switches = names.flatMap((name) =>
    (["turn", "resize"] as const).map((mode) => ({
      name,
      mode,
      element: button(`${mode}-${name}`, "", () => this.choose(name, mode)),
    })),
  );
  private chosen?: { name: Name; mode: Mode };
  /** The chosen shape as it was before the drag. */
  private held?: Shape;

  constructor(
    private readonly host: Host,
    camera: Camera,
    canvas: HTMLElement,
  ) {
    for (const { name, mode, element } of this.switches)
      element.textContent = `${host.words[mode]} ${name}`;
    this.element = html(
      "div",
      { class: "buttons" },
      ...this.switches.map(({ element }) => element),
    );
    this.controls = new TransformControls(camera, canvas);
    this.controls.addEventListener("objectChange", () => this.follow());
    this.controls.addEventListener("dragging-changed", ({ value }) => {
      if (!value) host.change({});
    });
  }

  get active(): boolean {
    return this.chosen !== undefined;
  }

  show(scene: Scene): void {
    if (this.controls.dragging) return;
    const suits = (name: Name, mode: Mode) => mode === "resize" || kinds[scene[name].kind].turns;
    if (this.chosen && !suits(this.chosen.name, this.chosen.mode)) this.chosen = undefined;
    for (const { name, mode, element } of this.switches) {
      element.disabled = !suits(name, mode);
      element.ariaPressed = String(this.chosen?.name === name && this.chosen.mode === mode);
    }
    this.controls.detach();
    if (!this.chosen) return;
    this.held = scene[this.chosen.name];
    place(this.stand, this.held).scale.setScalar(1);
    this.controls.attach(this.stand).setMode(modes[this.chosen.mode]);
  }

  private choose(name: Name, mode: Mode): void {
    this.chosen =
      this.chosen?.name === name && this.chosen.mode === mode ? undefined : { name, mode };
    this.host.change({});
  }

  private follow(): void {
    const { chosen, held, stand } = this;
    if (!chosen || !held) return;
    const { x, y, z } = stand.scale;
    const radius = [x, z, ...(held.kind === "sphere" ? [y] : [])].find((each) => each !== 1) ?? 1;
    const factors: Record<Measure, number> = { radius, halfWidth: x, halfHeight: y, halfDepth: z };
    const size = kinds[held.kind].measures?.map((each, i) =>
      snapped(Math.abs(held.size[i] * factors[each])),
    );
    const turn = [stand.rotation.x, stand.rotation.y, stand.rotation.z].map((radians) =>
      Math.round((radians * 180) / Math.PI),
    );
    this.host.change({
      [chosen.name]: { ...held, ...(chosen.mode === "turn" ? { turn } : { size }) },
    });
  }
}
