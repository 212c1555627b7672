/** Every number of a shape as a field, for exact values and for the keyboard. */
import { button, html, refill } from "../dom";
import {
  allKinds,
  cornersOf,
  fewestCorners,
  kinds,
  mostCorners,
  withKind,
  type Kind,
  type Name,
  type Shape,
} from "../scene";
import type { Words } from "../words/en";

type Part = "at" | "turn" | "size";

export class ShapeForm {
  readonly element = html("fieldset");
  private fields: { input: HTMLInputElement; part: Part; index: number }[] = [];

  constructor(
    private readonly name: Name,
    private shape: Shape,
    private readonly words: Words,
    private readonly fixedKind: boolean,
    private readonly set: (shape: Shape) => void,
  ) {
    this.build();
  }

  show(shape: Shape): void {
    const alike = shape.kind === this.shape.kind && shape.size.length === this.shape.size.length;
    this.shape = shape;
    if (!alike) this.build();
    for (const { input, part, index } of this.fields) {
      // A number that is still being typed is left as it is.
      if (input.valueAsNumber !== shape[part][index]) input.valueAsNumber = shape[part][index];
    }
  }

  private build(): void {
    const { shape, words, name } = this;
    const { measures, turns } = kinds[shape.kind];
    this.fields = [];
    const rows = [this.row(words.position, "at", [...shape.at.keys()])];
    if (turns) rows.push(this.row(`${words.angle} (°)`, "turn", [...shape.turn.keys()]));
    rows.push(
      ...(measures?.map((measure, i) => this.row(words.measures[measure], "size", [i])) ??
        this.cornerRows()),
    );
    refill(this.element, html("legend", { class: name }, name), this.kindRow(), ...rows);
  }

  private kindRow(): HTMLElement {
    const choices = allKinds.filter((kind) => kinds[kind].dimension === this.shape.at.length);
    const select = html(
      "select",
      { "data-key": `kind-${this.name}` },
      ...choices.map((kind) => html("option", { value: kind }, this.words.kinds[kind])),
    );
    select.value = this.shape.kind;
    select.disabled = this.fixedKind;
    select.addEventListener("change", () => this.set(withKind(this.shape, select.value as Kind)));
    return html("label", { class: "field" }, html("span", {}, this.words.kind), select);
  }

  private cornerRows(): HTMLElement[] {
    const { words, name } = this;
    const corners = cornersOf(this.shape);
    const resize = (size: number[]) => this.set({ ...this.shape, size });
    const rows = corners.map((_, i) => {
      const row = this.row(`${words.corner} ${i}`, "size", [2 * i, 2 * i + 1]);
      const remove = button(
        `remove-${name}-${i}`,
        "×",
        () => resize(this.shape.size.toSpliced(2 * i, 2)),
        { "aria-label": `${words.remove}: ${words.corner} ${i}` },
      );
      remove.disabled = corners.length <= fewestCorners;
      row.append(remove);
      return row;
    });
    const add = button(`add-${name}`, words.addCorner, () => {
      const { size } = this.shape;
      resize([...size, ...size.slice(-2).map((last, i) => (last + size[i]) / 2)]);
    });
    add.disabled = corners.length >= mostCorners;
    return [...rows, add];
  }

  private row(label: string, part: Part, indices: number[]): HTMLElement {
    const inputs = indices.map((index, i) => {
      const input = html("input", {
        type: "number",
        step: "any",
        "data-key": `${part}-${this.name}-${index}`,
        "aria-label": `${this.name}: ${label} ${indices.length > 1 ? "xyz"[i] : ""}`,
      });
      input.addEventListener("input", () => {
        if (isFinite(input.valueAsNumber))
          this.set({ ...this.shape, [part]: this.shape[part].with(index, input.valueAsNumber) });
      });
      this.fields.push({ input, part, index });
      return input;
    });
    return html("div", { class: "field" }, html("span", {}, label), ...inputs);
  }
}
