import type { Vec } from "./scene";

/** Half of the last digit shown. Shapes that are nearer than this count as touching. */
export const hair = 5e-5;

/** To four decimals, without trailing zeros. The programs of cpp.ts print in the same way. */
export function numberText(value: number): string {
  const rounded = (Math.sign(value) * Math.round(Math.abs(value) * 1e4)) / 1e4;
  return rounded.toFixed(4).replace(/\.?0+$/, "");
}

export function vecText(vector: Vec): string {
  return `(${vector.map(numberText).join(", ")})`;
}

/** Dragging stops on twentieths, so that a shape can be made to touch exactly. */
export function snapped(value: number): number {
  return Math.round(value * 20) / 20;
}

/** The sum, without the stray last digits that would fill a link. */
export function nudged(vector: Vec, by: Vec): Vec {
  return vector.map((value, i) => Number((value + (by.at(i) ?? 0)).toPrecision(12)));
}
