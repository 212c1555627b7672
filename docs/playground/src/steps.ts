import { shape, type Scene, type Shape } from "./scene";

export type ViewName = "pair" | "gjk" | "sweep" | "broadphase" | "race" | "platformer";

export interface Step {
  /** Its name in a link. */
  id: StepId;
  view: ViewName;
  /** The files in docs/ whose `step` fragments are its listing. */
  sources: string[];
  /** The numbers of the lesson's own program. The view opens on the first. */
  cases: Scene[];
  /** The least and greatest `count`. */
  counts?: [number, number];
}

export const stepIds = [
  "aabbs",
  "spheres",
  "points",
  "axes",
  "rotated",
  "least-overlap",
  "dispatch",
  "broadphase",
  "concave",
  "edges",
  "simd",
  "gjk",
  "sweeps",
  "clipping",
  "platformer",
] as const;
export type StepId = (typeof stepIds)[number];

/** The parts of a scene that each view uses, and so keeps in its link. */
export const fieldsOf: Record<ViewName, (keyof Scene)[]> = {
  pair: ["a", "b", "edges", "axis"],
  gjk: ["a", "b", "count"],
  sweep: ["a", "b", "motion", "count"],
  broadphase: ["count"],
  race: ["a", "count"],
  platformer: [],
};

const point = (x: number, y: number) => shape("point", [x, y], []);
const circle = (x: number, y: number, radius: number) => shape("circle", [x, y], [radius]);
const square = (x: number, y: number) => shape("aabb", [x + 2, y + 2], [2, 2]);
const diamond = (x: number, y: number, half = 1) => shape("box", [x, y], [half, half], [45]);
const polygon = (x: number, y: number, corners: number[]) => shape("polygon", [x, y], corners);
const tile = (x: number) => polygon(x, 0, [-0.5, -0.5, 0.5, -0.5, 0.5, 0.5, -0.5, 0.5]);
const triangle = polygon(1, 1, [-1, -1, 3, -1, -1, 2]);
const unit = shape("box", [0, 0], [1, 1]);
const cup = [-4, -1, 4, -1, 4, 4, 2, 4, 2, 1, -2, 1, -2, 4, -4, 4];
const table = shape("box", [0, -1], [2, 1]);
const ball = shape("sphere", [0, 0, 0], [2]);

function scene(a = point(0, 0), b: Shape = a, rest: Partial<Scene> = {}): Scene {
  return { a, b, motion: [0, 0], count: 0, edges: true, axis: -1, ...rest };
}

function lesson(id: StepId, view: ViewName, cases: Scene[], rest: Partial<Step> = {}): Step {
  const number = String(stepIds.indexOf(id) + 1).padStart(2, "0");
  return { id, view, cases, sources: [`lesson/${number}-${id}.cpp`], ...rest };
}

export const steps: Step[] = [
  lesson("aabbs", "pair", [
    ...[square(3, 3), square(5, 0), square(4, 0)].map((b) => scene(square(0, 0), b)),
    scene(shape("aabb3", [2, 2, 2], [2, 2, 2]), shape("aabb3", [5, 5, 7], [2, 2, 2])),
  ]),
  lesson("spheres", "pair", [
    scene(circle(0, 0, 2), circle(3, 0, 2)),
    scene(circle(0, 0, 1), circle(3, 0, 1)),
    scene(ball, shape("sphere", [1, 2, 2], [2])),
    scene(ball, shape("sphere", [2, 4, 4], [2])),
  ]),
  lesson("points", "pair", [
    scene(shape("aabb", [-2, 0], [2, 2]), point(0, 1)),
    scene(circle(4, 0, 2.5), point(5.5, 2)),
    scene(diamond(11, 0, 2), point(13, 2)),
  ]),
  lesson("axes", "pair", [scene(triangle, polygon(4, 3, [-1, -1, 1, -1, 1, 1, -1, 1]))]),
  lesson(
    "rotated",
    "pair",
    [diamond(2, 0), diamond(3, 0), diamond(2, 2)].map((b) => scene(unit, b)),
  ),
  lesson("least-overlap", "pair", [
    scene(shape("box", [0, 0], [5, 5]), shape("box", [1, 0], [1, 1])),
  ]),
  lesson("dispatch", "pair", [
    scene(tile(0), tile(0.5)),
    scene(tile(0), tile(2)),
    scene(circle(0, 0, 1), circle(1.5, 0, 1)),
    scene(tile(0), circle(0.8, 0.9, 0.6)),
    scene(circle(0, 0, 1), shape("aabb", [1.875, 0], [1.125, 1])),
  ]),
  lesson("broadphase", "broadphase", [scene(undefined, undefined, { count: 1000 })], {
    counts: [2, 3000],
  }),
  lesson("concave", "pair", [
    scene(shape("hull", [4, 1], cup), circle(4, 4, 1)),
    scene(shape("outline", [4, 1], cup), circle(4, 4, 1)),
    scene(shape("polygon", [4, 1], cup), circle(4, 4, 1)),
  ]),
  lesson("edges", "pair", [
    scene(
      shape("box3", [0, 0, 0], [1, 1, 1], [45, 0, 0]),
      shape("box3", [0, 3.2, 0], [1, 1, 1], [0, 0, 45]),
    ),
  ]),
  lesson("simd", "race", [scene(shape("sphere", [0, 0, 0], [2.5]), undefined, { count: 8 })], {
    counts: [8, 1 << 20],
  }),
  lesson(
    "gjk",
    "gjk",
    [scene(triangle, polygon(6, 4, [-2, -1, 1, -2, 2, 0, 0, 2, -3, 2]), { count: 32 })],
    {
      sources: ["lesson/gjk.hpp", "lesson/12-gjk.cpp"],
      counts: [1, 32],
    },
  ),
  lesson(
    "sweeps",
    "sweep",
    [scene(circle(0, 0, 0.25), shape("aabb", [5, 0], [0.25, 1.5]), { motion: [9, 0], count: 3 })],
    { counts: [1, 30] },
  ),
  lesson("clipping", "pair", [
    scene(table, shape("box", [1.5, 0.3], [1.5, 0.5])),
    scene(
      shape("box3", [0, -1, 0], [2, 1, 2]),
      shape("box3", [1.5, 0.3, 0], [1.5, 0.5, 1], [0, 20, 0]),
    ),
  ]),
  { id: "platformer", view: "platformer", cases: [scene()], sources: ["examples/platformer.hpp"] },
];
