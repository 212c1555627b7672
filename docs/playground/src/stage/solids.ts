/** What the 3D stage draws, as objects of three.js. */
import {
  BoxGeometry,
  BufferGeometry,
  CapsuleGeometry,
  ConeGeometry,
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
  SphereGeometry,
  Vector3,
  type Object3D,
} from "three";
import type { Name, Shape } from "../scene";

export const colours = { a: 0x0969da, b: 0xb85c00, hit: 0xbf1f6b, gap: 0x1a7f5a, faint: 0x8c959f };
const up = new Vector3(0, 1, 0);
const clear = { transparent: true, depthWrite: false };

function geometryOf({ kind, size: [x, y, z] }: Shape): BufferGeometry {
  if (kind === "sphere") return new SphereGeometry(x, 40, 24);
  if (kind === "capsule3") return new CapsuleGeometry(x, 2 * y, 12, 40);
  if (kind === "cylinder") return new CylinderGeometry(x, x, 2 * y, 48);
  if (kind === "cone") return new ConeGeometry(x, 2 * y, 48);
  return new BoxGeometry(2 * x, 2 * y, 2 * z);
}

export function solid(name: Name, shape: Shape, scale: number): Object3D {
  const color = colours[name];
  const geometry = geometryOf(shape);
  const made = new Mesh(geometry, new MeshLambertMaterial({ color, opacity: 0.45, ...clear }));
  const pen =
    name === "a"
      ? new LineBasicMaterial({ color })
      : new LineDashedMaterial({ color, dashSize: scale / 30, gapSize: scale / 70 });
  made.add(new LineSegments(new EdgesGeometry(geometry, 20), pen).computeLineDistances());
  const [x, y, z] = shape.turn.map((degrees) => (degrees * Math.PI) / 180);
  made.rotation.set(x, y, z, "ZYX");
  made.position.fromArray(shape.at);
  return made;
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
