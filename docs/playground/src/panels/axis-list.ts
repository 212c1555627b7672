import { button, html } from "../dom";
import type { Axis } from "../engine";
import { hair, numberText } from "../format";
import { names } from "../scene";
import type { Words } from "../words/en";

function labelOf({ label }: Axis, words: Words): string {
  const known = words.axisWords;
  return label
    .replace(
      /closest points|whole shape|other|face|edge|of/g,
      (word) => known[word as keyof typeof known],
    )
    .replace(" x ", " × ");
}

function bars(trial: Axis): HTMLElement {
  const low = Math.min(trial.a[0], trial.b[0]);
  const length = Math.max(trial.a[1], trial.b[1]) - low || 1;
  return html(
    "span",
    { class: "bars" },
    ...names.map((name) => {
      const [from, to] = trial[name];
      const bar = html("span", {
        class: name,
        title: `${name}: [${numberText(from)}, ${numberText(to)}]`,
      });
      bar.style.marginLeft = `${(100 * (from - low)) / length}%`;
      bar.style.width = `${(100 * (to - from)) / length}%`;
      return bar;
    }),
  );
}

export function axisButton(
  trial: Axis,
  index: number,
  { deciding, shown, depth }: { deciding: number; shown: number; depth: number },
  words: Words,
  pick: () => void,
): HTMLElement {
  const made = button(`axis-${index}`, "", pick, {
    class: "axis",
    "aria-pressed": String(index === shown),
  });
  const amount = `${trial.overlap < -hair ? words.gap : words.overlap} ${numberText(Math.abs(trial.overlap))}`;
  const isBlocked = !trial.skipped && trial.overlap >= 0 && trial.overlap < depth - hair;
  made.disabled = trial.skipped;
  made.append(
    html("span", {}, labelOf(trial, words)),
    trial.skipped ? html("span") : bars(trial),
    html(
      "span",
      { class: trial.overlap < -hair ? "gap" : "" },
      trial.skipped ? words.parallel : amount,
      isBlocked ? `, ${words.blocked} ` : " ",
      html("b", {}, index === deciding ? `← ${words.decides}` : ""),
    ),
  );
  return made;
}
