declare module "choque-engine" {
  /** The functions that engine/engine.cpp offers, by their names. */
  export type Module = Record<string, (...values: unknown[]) => unknown>;
  export default function load(): Promise<Module>;
}
