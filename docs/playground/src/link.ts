/** The format of a shared link. README.md describes it; links of version 1 must always open. */
import {
  allKinds,
  fewestCorners,
  kinds,
  mostCorners,
  type Language,
  type Scene,
  type Shape,
} from "./scene";
import { fieldsOf, steps, type Step } from "./steps";

const version = "2";
/** Version 2 differs from version 1 only in ending so, which shows that nothing was cut off. */
const ending = "&end";
const longest = 8000;

export interface Place {
  step: Step;
  scene: Scene;
}

export type Fault = "tooLong" | "incomplete" | "version" | "field";

export class BadLink extends Error {
  constructor(
    readonly fault: Fault,
    readonly field = "",
  ) {
    super(`${fault} ${field}`);
  }
}

function textOf(value: Scene[keyof Scene]): string {
  if (typeof value !== "object") return String(Number(value));
  return (
    Array.isArray(value) ? value : [value.kind, ...value.at, ...value.turn, ...value.size]
  ).join("_");
}

export function writeLink({ step, scene }: Place, language: Language): string {
  const fields = new URLSearchParams({ v: version, view: step.id, lang: language });
  for (const field of fieldsOf[step.view]) fields.set(field, textOf(scene[field]));
  return `#${fields.toString()}${ending}`;
}

function numbersOf(field: string, parts: string[]): number[] {
  const isNumber = (part: string) =>
    /^-?\d+(\.\d+)?(e[-+]?\d+)?$/.test(part) && isFinite(Number(part));
  if (!parts.every(isNumber)) throw new BadLink("field", field);
  return parts.map(Number);
}

function wholeOf(field: string, text: string, [least, most]: number[]): number {
  const [value] = numbersOf(field, [text]);
  if (!Number.isInteger(value) || value < least || value > most) throw new BadLink("field", field);
  return value;
}

function shapeOf(field: string, text: string): Shape {
  const [name, ...rest] = text.split("_");
  const kind = allKinds.find((each) => each === name);
  if (!kind) throw new BadLink("field", field);
  const { dimension, measures, turns } = kinds[kind];
  const size = numbersOf(field, rest);
  const angles = dimension === 2 ? 1 : 3;
  const at = size.splice(0, dimension);
  const turn = size.splice(0, angles);
  const corners = size.length / 2;
  const sized = measures
    ? size.length === measures.length
    : Number.isInteger(corners) && corners >= fewestCorners && corners <= mostCorners;
  if (turn.length !== angles || !sized || (!turns && turn.some(Boolean)))
    throw new BadLink("field", field);
  return { kind, at, turn, size };
}

function readField(step: Step, field: keyof Scene, text: string): Partial<Scene> {
  switch (field) {
    case "a":
    case "b":
      return { [field]: shapeOf(field, text) };
    case "motion": {
      const motion = numbersOf(field, text.split("_"));
      if (motion.length !== 2) throw new BadLink("field", field);
      return { motion };
    }
    case "count":
      return { count: wholeOf(field, text, step.counts ?? [0, 0]) };
    case "edges":
      return { edges: wholeOf(field, text, [0, 1]) === 1 };
    case "axis":
      return { axis: wholeOf(field, text, [-1, 1000]) };
  }
}

function suits({ view }: Step, { a, b }: Scene): boolean {
  if (view === "race") return a.kind === "sphere";
  return a.at.length === b.at.length && (view === "pair" || a.at.length === 2);
}

/** Throws `BadLink`. What the link leaves out is as the step opens. */
export function readLink(hash: string): Place {
  if (hash.length > longest) throw new BadLink("tooLong");
  if (hash.length <= 1) return { step: steps[0], scene: steps[0].cases[0] };
  const fields = new URLSearchParams(hash.slice(1));
  const whole =
    fields.get("v") === version ? hash.includes(ending) : !`#v=${version}`.startsWith(hash);
  if (!whole) throw new BadLink("incomplete");
  if (fields.get("v") !== version && fields.get("v") !== "1") throw new BadLink("version");
  const step = steps.find(({ id }) => id === fields.get("view"));
  if (!step) throw new BadLink("field", "view");
  const scene = { ...step.cases[0] };
  for (const field of fieldsOf[step.view]) {
    const text = fields.get(field);
    if (text !== null) Object.assign(scene, readField(step, field, text));
  }
  if (!suits(step, scene)) throw new BadLink("field", "a, b");
  return { step, scene };
}

export function languageOf(hash: string): Language | undefined {
  const named = new URLSearchParams(hash.slice(1, longest)).get("lang");
  return named === "en" || named === "es" ? named : undefined;
}
