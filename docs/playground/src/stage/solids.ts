/** What the 3D stage draws, as objects of three.js. */
import {
  BufferGeometry,
  CylinderGeometry,
  DoubleSide,
  EdgesGeometry,
  Line,
  LineBasicMaterial,
  LineDashedMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  OctahedronGeometry,
  PlaneGeometry,
  Vector3,
  type Object3D,
} from "three";
import { toCreasedNormals } from "three/addons/utils/BufferGeometryUtils.js";
import { engine, type Clipping } from "../engine";
import type { Name, Shape, Vec } from "../scene";

export const colours = {
  a: 0x0969da,
  b: 0xb85c00,
  hit: 0xbf1f6b,
  gap: 0x1a7f5a,
  faint: 0x8c959f,
  ink: 0x24292f,
  cut: 0x8250df,
};
export const vector = (v: Vec) => new Vector3().fromArray(v);
const up = new Vector3(0, 1, 0);
const clear = { transparent: true, depthWrite: false };

/** Dragging redraws a shape at every step, and changes neither its kind nor its size. */
const drawn = new Map<Name, { key: string; geometry: BufferGeometry }>();

function geometryOf(name: Name, shape: Shape): BufferGeometry {
  const key = [shape.kind, ...shape.size].join();
  const last = drawn.get(name);
  if (last?.key === key) return last.geometry;
  const corners = engine.surface(shape).map(vector);
  // Normals are shared between corners that lie within 0.01, so they are found at one fixed size.
  const stretch = 100 / (Math.max(...shape.size) || 1);
  const soup = new BufferGeometry().setFromPoints(corners).scale(stretch, stretch, stretch);
  const geometry = toCreasedNormals(soup, Math.PI / 9).setFromPoints(corners);
  drawn.set(name, { key, geometry });
  return geometry;
}

export function solid(name: Name, shape: Shape, scale: number): Object3D {
  const color = colours[name];
  const geometry = geometryOf(name, shape);
  const made = new Mesh(geometry, new MeshLambertMaterial({ color, opacity: 0.45, ...clear }));
  const pen =
    name === "a"
      ? new LineBasicMaterial({ color })
      : new LineDashedMaterial({ color, dashSize: scale / 30, gapSize: scale / 70 });
  made.add(new LineSegments(new EdgesGeometry(geometry, 20), pen).computeLineDistances());
  return place(made, shape);
}

export function place(object: Object3D, { at, turn }: Shape): Object3D {
  const [x, y, z] = turn.map((degrees) => (degrees * Math.PI) / 180);
  object.rotation.set(x, y, z, "ZYX");
  object.position.fromArray(at);
  return object;
}

/** The outline of each face, and the edges along which the side planes meet. */
export function clipped(
  { normal, reference, incident, kept }: Clipping,
  scale: number,
): Object3D[] {
  const outline = (face: Vec[], radius: number, color: number) =>
    face.map((corner, i) =>
      rod(vector(corner), vector(face[(i + 1) % face.length]), radius, color),
    );
  const rise = vector(normal).multiplyScalar(scale / 6);
  const rim = reference.map((corner) => vector(corner).add(rise));
  return [
    ...outline(reference, scale / 300, colours.ink),
    ...outline(incident, scale / 400, colours.cut),
    ...outline(kept, scale / 200, colours.gap),
    ...rim.flatMap((top, i) => [
      thread(vector(reference[i]), top, colours.ink),
      thread(top, rim[(i + 1) % rim.length], colours.ink),
    ]),
  ];
}

/** A cylinder between two points, or a cone if it is `pointed`. */
export function rod(
  from: Vector3,
  to: Vector3,
  radius: number,
  color: number,
  pointed = false,
): Object3D {
  const made = new Mesh(
    new CylinderGeometry(pointed ? 0 : radius, radius, from.distanceTo(to), 12),
    new MeshBasicMaterial({ color }),
  );
  made.position.lerpVectors(from, to, 0.5);
  made.quaternion.setFromUnitVectors(up, to.clone().sub(from).normalize());
  return made;
}

export function thread(from: Vector3, to: Vector3, color: number): Object3D {
  return new Line(
    new BufferGeometry().setFromPoints([from, to]),
    new LineBasicMaterial({ color, opacity: 0.5, ...clear }),
  );
}

export function gem(at: Vector3, radius: number): Object3D {
  const made = new Mesh(
    new OctahedronGeometry(radius),
    new MeshBasicMaterial({ color: colours.hit }),
  );
  made.position.copy(at);
  return made;
}

export function sheet(at: Vector3, normal: Vector3, width: number, color: number): Object3D {
  const geometry = new PlaneGeometry(width, width).rotateX(-Math.PI / 2);
  const made = new Mesh(
    geometry,
    new MeshBasicMaterial({ color, opacity: 0.14, side: DoubleSide, ...clear }),
  );
  made.add(new LineSegments(new EdgesGeometry(geometry), new LineBasicMaterial({ color })));
  made.position.copy(at);
  made.quaternion.setFromUnitVectors(up, normal);
  return made;
}

/** Frees what the graphics card holds for an object and its children. */
export function dispose(object: Object3D): void {
  object.traverse((each) => {
    const { geometry, material } = each as Partial<Mesh<BufferGeometry, MeshBasicMaterial>>;
    geometry?.dispose();
    material?.dispose();
  });
}
