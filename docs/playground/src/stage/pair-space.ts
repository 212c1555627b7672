/** A 3D pair, with one axis: its plane and its shadows. */
import {
  AmbientLight,
  Box3,
  DirectionalLight,
  Group,
  PerspectiveCamera,
  Plane,
  Raycaster,
  Scene as Stage,
  Vector2,
  Vector3,
  WebGLRenderer,
  type Object3D,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { arrowOf, button, holdPageWhile, html } from "../dom";
import { engine, type Axis, type Clipping, type PairReply } from "../engine";
import { nudged, snapped } from "../format";
import { halfExtents, names, type Name, type Scene, type Vec } from "../scene";
import type { Host } from "../view";
import type { PairStage } from "./pair-plane";
import { clipped, colours, dispose, gem, rod, sheet, solid, thread, vector } from "./solids";
import { SpaceHandles } from "./space-handles";

const depthKeys: Partial<Record<string, Vec>> = { PageUp: [0, 0, -1], PageDown: [0, 0, 1] };

export function canDrawSpace(): boolean {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

export class PairSpace implements PairStage {
  private readonly renderer = new WebGLRenderer({ antialias: true, alpha: true });
  private readonly frame = html("div", { class: "stage space" });
  private readonly camera = new PerspectiveCamera(30);
  private readonly orbit = new OrbitControls(this.camera, this.renderer.domElement);
  private readonly things = new Group();
  private readonly stage = new Stage().add(
    this.things,
    this.camera,
    new AmbientLight(0xffffff, 1.6),
  );
  private readonly letters: Record<Name, HTMLElement>;
  private readonly shadowLetters = {
    a: html("span", { class: "tag a" }, "a"),
    b: html("span", { class: "tag b" }, "b"),
  };
  private readonly anchors = new Map<HTMLElement, Vector3>();
  private readonly resizing = new ResizeObserver(() => this.resize());
  private scene?: Scene;
  private valid = false;
  /** The size of the pair when the view was fitted; 0 until then. */
  private scale = 0;
  private drag?: { move(event: PointerEvent): void; undo(): void };
  private readonly handles: SpaceHandles;

  constructor(
    private readonly host: Host,
    key: HTMLElement,
  ) {
    const { element, words } = host;
    this.letters = { a: this.letter("a"), b: this.letter("b") };
    const canvas = this.renderer.domElement;
    canvas.tabIndex = 0;
    canvas.setAttribute("aria-label", words.spaceHelp);
    this.frame.append(canvas, ...Object.values(this.shadowLetters), ...Object.values(this.letters));
    const fit = button("fit", words.fit, () => {
      this.scale = 0;
      host.change({});
    });
    this.handles = new SpaceHandles(host, this.camera, canvas);
    const { controls, stand } = this.handles;
    this.stage.add(controls.getHelper(), stand);
    controls.addEventListener("axis-changed", () => this.render());
    controls.addEventListener("dragging-changed", ({ value }) => (this.orbit.enabled = !value));
    element.append(
      this.frame,
      key,
      this.handles.element,
      html("div", { class: "help" }, html("p", {}, words.spaceHelp), fit),
    );
    const light = new DirectionalLight(0xffffff, 2);
    light.position.set(1, 2, 3);
    this.stage.add(light);
    this.orbit.addEventListener("change", () => this.render());
    this.frame.addEventListener("pointerdown", (event) => this.grab(event), { capture: true });
    this.frame.addEventListener("pointermove", (event) => this.drag?.move(event));
    this.frame.addEventListener("lostpointercapture", () => this.hold(undefined));
    // Both controls of three.js claim every touch. A swipe up or down belongs to the page.
    canvas.style.touchAction = "pan-y";
    holdPageWhile(
      this.frame,
      ({ touches }) => touches.length > 1 || !!this.drag || controls.dragging,
    );
    canvas.addEventListener("webglcontextrestored", () => this.render());
    canvas.addEventListener("keydown", (event) => this.orbitByKey(event));
    this.resizing.observe(this.frame);
    this.resize();
  }

  ask(scene: Scene): PairReply {
    this.scene = scene;
    try {
      const reply = engine.pair(scene);
      this.valid = true;
      return reply;
    } catch (error) {
      this.valid = false;
      this.fill([]);
      throw error;
    }
  }

  draw(scene: Scene, reply: PairReply, shown: number, clipping: Clipping | null): void {
    const { drawing, axes, contact, apart } = reply;
    this.handles.show(scene);
    const whole = new Box3().setFromPoints(
      drawing.bounds.flatMap(({ min, max }) => [vector(min), vector(max)]),
    );
    const middle = whole.getCenter(new Vector3());
    if (this.scale === 0) this.fit(middle, whole.getSize(new Vector3()).length() || 1);
    const { scale } = this;
    const things = [
      ...names.map((name) => solid(name, scene[name], scale)),
      ...this.axis(axes[shown], middle),
      ...(clipping ? clipped(clipping, scale) : []),
    ];
    for (const name of names) this.anchors.set(this.letters[name], vector(scene[name].at));
    if (contact) {
      const from = vector(scene.b.at);
      const along = (length: number) =>
        from.clone().addScaledVector(vector(contact.normal), length);
      const neck = along(Math.max(contact.depth - scale / 20, 0));
      things.push(
        rod(from, neck, scale / 200, colours.hit),
        rod(neck, along(contact.depth), scale / 60, colours.hit, true),
      );
      things.push(...contact.points.map((point) => gem(vector(point), scale / 60)));
    } else {
      things.push(rod(vector(apart.from), vector(apart.to), scale / 200, colours.gap));
    }
    this.fill(things);
  }

  close(): void {
    this.resizing.disconnect();
    this.orbit.dispose();
    this.handles.controls.dispose();
    dispose(this.things);
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }

  private axis(trial: Axis, middle: Vector3): Object3D[] {
    const way = vector(trial.axis);
    const aside = (Math.abs(way.x) < 0.8 ? new Vector3(1, 0, 0) : new Vector3(0, -1, 0))
      .projectOnPlane(way)
      .setLength(this.scale);
    const at = (along: number, out: number) =>
      middle.clone().projectOnPlane(way).addScaledVector(way, along).addScaledVector(aside, out);
    const between = (trial.a[1] + trial.b[0]) / 2;
    const things = [
      sheet(at(between, 0), way, 0.7 * this.scale, trial.overlap < 0 ? colours.gap : colours.hit),
      thread(at(between - this.scale, 0.48), at(between + this.scale, 0.48), colours.faint),
    ];
    for (const name of names) {
      const [from, to] = trial[name];
      const out = name === "a" ? 0.465 : 0.495;
      things.push(rod(at(from, out), at(to, out), this.scale / 110, colours[name]));
      things.push(...[from, to].map((end) => thread(at(end, 0), at(end, out), colours[name])));
      this.anchors.set(this.shadowLetters[name], at((from + to) / 2, name === "a" ? 0.42 : 0.54));
    }
    return things;
  }

  private fit(middle: Vector3, scale: number): void {
    this.scale = scale;
    this.camera.near = scale / 100;
    this.camera.far = scale * 100;
    this.camera.position.set(0.75, 0.6, 2.15).multiplyScalar(scale).add(middle);
    this.camera.updateProjectionMatrix();
    this.orbit.target.copy(middle);
    this.orbit.update();
  }

  private fill(things: Object3D[]): void {
    const old = [...this.things.children];
    this.things.clear();
    for (const thing of things) this.things.add(thing);
    // Drawn first, so that the shaders are still in use and need not be compiled again.
    this.render();
    old.forEach(dispose);
  }

  private resize(): void {
    const { clientWidth, clientHeight } = this.frame;
    this.renderer.setPixelRatio(devicePixelRatio);
    this.renderer.setSize(clientWidth, clientHeight, false);
    this.camera.aspect = clientWidth / clientHeight;
    this.camera.updateProjectionMatrix();
    this.render();
  }

  private render(): void {
    this.renderer.render(this.stage, this.camera);
    for (const [element, anchor] of this.anchors) {
      const { x, y } = anchor.clone().project(this.camera);
      element.style.left = `${50 + 50 * x}%`;
      element.style.top = `${50 - 50 * y}%`;
    }
  }

  private letter(name: Name): HTMLElement {
    const made = html(
      "span",
      {
        class: `tag letter ${name}`,
        tabindex: 0,
        role: "button",
        "data-key": `move-${name}`,
        "aria-label": `${this.host.words.move} ${name}`,
      },
      name,
    );
    made.addEventListener("keydown", (event) => {
      const way = arrowOf(event) ?? depthKeys[event.key];
      if (!way || !this.scene) return;
      event.preventDefault();
      this.place(
        name,
        nudged(
          this.scene[name].at,
          way.map((x) => (event.shiftKey ? x : x / 10)),
        ),
      );
    });
    return made;
  }

  private place(name: Name, at: Vec): void {
    if (this.scene) this.host.change({ [name]: { ...this.scene[name], at } });
  }

  private rayAt({ clientX, clientY }: PointerEvent) {
    const { left, top, width, height } = this.frame.getBoundingClientRect();
    const caster = new Raycaster();
    caster.setFromCamera(
      new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height),
      this.camera,
    );
    return caster.ray;
  }

  private hold(drag: typeof this.drag): void {
    this.drag = drag;
    this.orbit.enableRotate = !drag;
  }

  /** The shape whose letter is under the pointer, or else the smallest one there. */
  private shapeUnder(event: PointerEvent, scene: Scene): Name | undefined {
    const { origin, direction } = this.rayAt(event);
    const isOnLetter = (name: Name) => {
      const { x, y, width } = this.letters[name].getBoundingClientRect();
      return Math.hypot(x + width / 2 - event.clientX, y + width / 2 - event.clientY) <= width / 2;
    };
    const bySize = names.toSorted(
      (a, b) => Math.hypot(...halfExtents(scene[a])) - Math.hypot(...halfExtents(scene[b])),
    );
    return (
      bySize.find(isOnLetter) ??
      bySize.find(
        (name) => engine.pick(scene[name], origin.toArray(), direction.toArray()) !== null,
      )
    );
  }

  /** A shape under the pointer moves in the plane that faces the camera. Elsewhere the camera orbits. */
  private grab(event: PointerEvent): void {
    // A second finger makes it a pinch, which is the camera's.
    this.drag?.undo();
    this.hold(undefined);
    const { scene } = this;
    if (!scene || !this.valid || !event.isPrimary || this.handles.active) return;
    const name = this.shapeUnder(event, scene);
    if (!name) return;
    const facing = new Plane().setFromNormalAndCoplanarPoint(
      this.camera.getWorldDirection(new Vector3()),
      vector(scene[name].at),
    );
    const under = (pointer: PointerEvent) =>
      this.rayAt(pointer).intersectPlane(facing, new Vector3());
    const start = under(event);
    this.hold({
      move: (later) => {
        const now = under(later);
        if (start && now)
          this.place(name, nudged(scene[name].at, now.sub(start).toArray()).map(snapped));
      },
      undo: () => this.place(name, scene[name].at),
    });
  }

  private orbitByKey(event: KeyboardEvent): void {
    const way = arrowOf(event);
    if (!way) return;
    event.preventDefault();
    this.orbit.rotateLeft(-0.1 * way[0]);
    this.orbit.rotateUp(0.1 * way[1]);
  }
}
