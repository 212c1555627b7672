export type Vec = number[];
export type Language = "en" | "es";
export type Name = "a" | "b";
export const names: Name[] = ["a", "b"];

export type Measure = "radius" | "halfWidth" | "halfHeight" | "halfDepth";

interface KindInfo {
  dimension: 2 | 3;
  /** What the numbers of `size` mean. Without it they are corners: x, y, x, y and so on. */
  measures?: Measure[];
  turns: boolean;
}

const table = {
  aabb: { dimension: 2, measures: ["halfWidth", "halfHeight"], turns: false },
  circle: { dimension: 2, measures: ["radius"], turns: false },
  box: { dimension: 2, measures: ["halfWidth", "halfHeight"], turns: true },
  capsule: { dimension: 2, measures: ["radius", "halfHeight"], turns: true },
  point: { dimension: 2, measures: [], turns: false },
  polygon: { dimension: 2, turns: true },
  hull: { dimension: 2, turns: true },
  outline: { dimension: 2, turns: true },
  aabb3: { dimension: 3, measures: ["halfWidth", "halfHeight", "halfDepth"], turns: false },
  sphere: { dimension: 3, measures: ["radius"], turns: false },
  box3: { dimension: 3, measures: ["halfWidth", "halfHeight", "halfDepth"], turns: true },
  capsule3: { dimension: 3, measures: ["radius", "halfHeight"], turns: true },
  cylinder: { dimension: 3, measures: ["radius", "halfHeight"], turns: true },
  cone: { dimension: 3, measures: ["radius", "halfHeight"], turns: true },
} satisfies Record<string, KindInfo>;

export type Kind = keyof typeof table;
export const kinds: Record<Kind, KindInfo> = table;
export const allKinds = Object.keys(kinds) as Kind[];
export const fewestCorners = 3;
export const mostCorners = 64;

export interface Shape {
  kind: Kind;
  at: Vec;
  /** In degrees: one angle in 2D, and in 3D one about each of x, y and z. */
  turn: number[];
  size: number[];
}

/** All that a link holds, beside the step and the language. */
export interface Scene {
  a: Shape;
  b: Shape;
  motion: Vec;
  /** Of frames, rounds, boxes or spheres, as the step has it. */
  count: number;
  /** Whether the edge axes are tried. */
  edges: boolean;
  /** The index of the axis on show, or -1 for the deciding one. */
  axis: number;
}

export function shape(kind: Kind, at: Vec, size: number[], turn?: number[]): Shape {
  return { kind, at, size, turn: turn ?? (at.length === 2 ? [0] : [0, 0, 0]) };
}

/** Half of its width, height and depth, before it is turned. */
export function halfExtents(old: Shape): number[] {
  const { kind, size } = old;
  const { measures } = kinds[kind];
  if (!measures)
    return [0, 1].map((i) => Math.max(...cornersOf(old).map((corner) => Math.abs(corner[i]))));
  if (measures[0] !== "radius") return size;
  const [radius, half = radius] = size;
  return [radius, kind.startsWith("capsule") ? half + radius : half, radius];
}

/** Another kind of shape in the same place, and of the same size. A point grows to a size of 1. */
export function withKind(old: Shape, kind: Kind): Shape {
  const { measures, turns } = kinds[kind];
  const [x = 1, y = 1, z = 1] = halfExtents(old);
  const halfHeight = kind.startsWith("capsule") ? Math.max(y - x, 0) : y;
  const lengths = { radius: x, halfWidth: x, halfHeight, halfDepth: z };
  const corners = kinds[old.kind].measures ? [-x, -y, x, -y, x, y, -x, y] : old.size;
  return shape(
    kind,
    old.at,
    measures?.map((each) => lengths[each]) ?? corners,
    turns ? old.turn : undefined,
  );
}

export function cornersOf({ size }: Shape): Vec[] {
  return Array.from({ length: size.length / 2 }, (_, i) => size.slice(2 * i, 2 * i + 2));
}
