/** The lesson's real source files, for listings and for the programs that are copied. */
import hljs from "highlight.js/lib/core";
import cpp from "highlight.js/lib/languages/cpp";
import { html } from "./dom";

hljs.registerLanguage("cpp", cpp);

const files = import.meta.glob<string>(
  ["../../lesson/*.{cpp,hpp}", "../../examples/platformer.hpp"],
  { query: "?raw", import: "default", eager: true },
);

/** A header in docs/, ready to stand at the top of a program. */
export function header(path: string): string {
  return files[`../../${path}`].replace("#pragma once\n\n", "").replace(/^ *\/\/ \[\w+\]\n/gm, "");
}

/** The lines between the file's `// [step]` marks, moved to the margin. */
function listing(path: string): string {
  const parts = files[`../../${path}`].split(/^ *\/\/ \[step\]\n/m);
  const text = parts.filter((_, i) => i % 2 === 1).join("");
  const indent = text.search(/\S/);
  return text.replace(new RegExp(`^ {${indent}}`, "gm"), "");
}

export function highlighted(paths: string[]): HTMLElement {
  const code = html("pre", { id: "listing", class: "language-cpp" }, paths.map(listing).join("\n"));
  hljs.highlightElement(code);
  return code;
}
