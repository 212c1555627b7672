import { numberText, vecText } from "./format";
import type { Scene, Vec } from "./scene";
import type { Step } from "./steps";
import type { Words } from "./words/en";

/** One line of the answer: its text, and the C++ that prints the same text. */
export interface Row {
  key: string;
  label: string;
  value: string;
  code: string;
}

export interface Answer {
  rows: Row[];
  /** The statements that the rows' code needs before it. */
  setup: string[];
  header?: string;
  /** One sentence on what is to be seen. */
  verdict?: string;
}

/** What the page gives to a view. */
export interface Host {
  step: Step;
  words: Words;
  element: HTMLElement;
  change: (patch: Partial<Scene>) => void;
  report: (answer: Answer) => void;
}

export interface View {
  /** Draws the scene and reports its answer. An invalid one is drawn, and then throws `LibraryError`. */
  show(scene: Scene): void;
  close?(): void;
}

export function row(
  words: Words,
  key: keyof Words["rows"],
  value: boolean | number | Vec,
  code: string,
): Row {
  const label = words.rows[key];
  if (typeof value === "boolean")
    return { key, label, value: value ? words.yes : words.no, code: `text(${code})` };
  return {
    key,
    label,
    value: Array.isArray(value) ? vecText(value) : numberText(value),
    code: `text(${code})`,
  };
}

export function countRow(words: Words, key: keyof Words["rows"], count: number, code: string): Row {
  return { key, label: words.rows[key], value: String(count), code };
}
