/** The compiled library. Every answer on the page comes through here; engine/ is the other side. */
import load, { type Module } from "choque-engine";
import { hair } from "./format";
import type { Name, Scene, Shape, Vec } from "./scene";

export interface Bounds {
  min: Vec;
  max: Vec;
}
/** For a and for b: its bounds and, in 2D, the corners of each convex piece. */
export interface Drawing {
  bounds: Bounds[];
  pieces: Vec[][][];
}
export interface Separation {
  distance: number;
  from: Vec;
  to: Vec;
}
export interface Axis {
  label: string;
  fromEdges: boolean;
  skipped: boolean;
  axis: Vec;
  a: Vec;
  b: Vec;
  overlap: number;
}
export interface PairReply {
  drawing: Drawing;
  overlaps: boolean;
  penetrates: boolean;
  boundsOverlap: boolean;
  contact: { depth: number; normal: Vec; points: Vec[] } | null;
  /** It frees b from every piece of a. */
  push: Vec;
  apart: Separation;
  axes: Axis[];
  deciding: number;
  withoutEdges: { deciding: number; hit: boolean };
}
export interface Clipping {
  /** Out of the reference face. */
  normal: Vec;
  reference: Vec[];
  incident: Vec[];
  kept: Vec[];
}
export interface GjkReply {
  drawing: Drawing;
  apart: Separation;
  difference: Vec[];
  rounds: { simplex: Vec[]; nearest: Vec; bound: number }[];
}
export interface SweepReply {
  drawing: Drawing;
  steps: { offset: Vec; overlaps: boolean }[];
  hit: { t: number; point: Vec; offset: Vec } | null;
  startsInside: boolean;
  endsTouching: boolean;
  brushes: boolean;
}
export interface BroadphaseReply {
  shapes: Vec[][];
  pairs: { from: Vec; to: Vec; hit: boolean }[];
}
export interface LanesReply {
  paths: { name: string; hits: number }[];
  lanes: { centre: Vec; radius: number; hit: boolean }[];
}
export interface Level {
  ground: Vec[][];
  lift: Bounds;
  shelf: Bounds;
  coin: Bounds;
  figure: Bounds;
}
export interface Frame {
  position: Vec;
  onFloor: boolean;
  onWall: boolean;
  hasCoin: boolean;
  lifted: number;
}

/** Why the library refused a shape. */
export interface ShapeFault {
  name: Name;
  cause: "negative" | "flat" | "concave" | "crossing" | "range";
  corner: number | null;
}

/** Its message is the library's own, in English. */
export class LibraryError extends Error {
  constructor(
    message: string,
    readonly fault?: ShapeFault,
  ) {
    super(message);
  }
}

let module: Module;

export async function loadEngine(): Promise<void> {
  module = await load();
}

function ask(question: string, ...values: (Shape | Vec | string | number | boolean)[]): unknown {
  const reply = module[question](...values) as {
    value?: unknown;
    error?: string;
    fault?: ShapeFault;
  };
  if (reply.error !== undefined) throw new LibraryError(reply.error, reply.fault);
  return reply.value;
}

export const engine = {
  pair: ({ a, b }: Scene) => ask(`pair${a.at.length}`, a, b, hair) as PairReply,
  clipping: ({ a, b }: Scene) => ask(`clipping${a.at.length}`, a, b) as Clipping | null,
  pick: (shape: Shape, origin: Vec, way: Vec) => ask("pick", shape, origin, way) as number | null,
  /** The corners of its triangles, before it is turned and moved. */
  surface: (shape: Shape) => ask("surface", { ...shape, at: [0, 0, 0], turn: [0, 0, 0] }) as Vec[],
  gjk: ({ a, b }: Scene) => ask("gjk", a, b) as GjkReply,
  sweep: ({ a, b, motion, count }: Scene) => ask("sweep", a, b, motion, count, hair) as SweepReply,
  broadphase: ({ count }: Scene) => ask("broadphase", count) as BroadphaseReply,
  lanes: ({ a, count }: Scene) => ask("lanes", a, count) as LanesReply,
  race: (path: string, repeats: number) => ask("race", path, repeats) as number,
  level: () => ask("level") as Level,
  frame: (run: number, jump: boolean) => ask("frame", run, jump) as Frame,
};
