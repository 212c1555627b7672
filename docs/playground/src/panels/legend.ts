import { html, svg } from "../dom";
import type { Words } from "../words/en";

/** How each thing is drawn: its outline, and its classes. */
const area = "M2 2H26V12H2Z";
const stroke = "M2 7H26";
const gem = "M8 7L14 1L20 7L14 13Z";
const looks: Record<keyof Words["legend"], [string, string]> = {
  a: [area, "body a"],
  b: [area, "body b"],
  shadows: [stroke, "shadow a"],
  push: ["M2 7H26M20 3L26 7L20 11", "hit bold"],
  point: [gem, "dot hit"],
  distance: [stroke, "gap bold"],
  difference: [area, "body faint"],
  simplex: ["M4 12L14 2L24 12Z", "hit"],
  nearest: ["M2 7H26M20 3L26 7L20 11", "gap bold"],
  frame: [area, "ghost a"],
  frameHit: [area, "body hit"],
  impact: [area, "hit bold"],
  boxesHit: [stroke, "hit bold"],
  boxesApart: [stroke, "gap dotted"],
  reference: [stroke, "reference"],
  sidePlanes: [stroke, "side"],
  cutOff: [stroke, "incident"],
  kept: [stroke, "kept"],
  hero: [area, "body hit"],
  lift: [area, "body a"],
  shelf: [area, "ghost a"],
  coin: [area, "body gap"],
};

export function legend(words: Words, ...keys: (keyof Words["legend"])[]): HTMLElement {
  const item = (key: keyof Words["legend"]) => {
    const [d, style] = looks[key];
    const sample = svg(
      "svg",
      { width: 28, height: 14, "aria-hidden": "true" },
      svg("path", { d, class: style }),
    );
    return html("li", {}, sample, words.legend[key]);
  };
  return html("ul", { class: "legend" }, ...keys.map(item));
}
