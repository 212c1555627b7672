type Child = Node | string;
type Attributes = Record<string, string | number>;

/** Strings become text, and never markup. */
function filled<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export function html<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  return filled(document.createElement(tag), attributes, children);
}

export function svg<K extends keyof SVGElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[K] {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** `key` names it, so that `refill` can give it the focus again. */
export function button(
  key: string,
  text: string,
  press: () => void,
  attributes: Attributes = {},
): HTMLButtonElement {
  const made = html("button", { type: "button", "data-key": key, ...attributes }, text);
  made.addEventListener("click", press);
  return made;
}

export function slider(
  label: string,
  [min, max]: number[],
  slide: (value: number) => void,
): { label: HTMLElement; limit(most: number): void; show(value: number, shown?: number): void } {
  const input = html("input", { type: "range", min, max, "data-key": "count" });
  const output = html("output");
  input.addEventListener("input", () => slide(input.valueAsNumber));
  return {
    label: html("label", { class: "slider" }, label, input, output),
    limit(most) {
      input.max = String(most);
    },
    show(value, shown = value) {
      input.valueAsNumber = value;
      output.value = String(shown);
    },
  };
}

/** Replaces the children. If one had the focus, it goes to the new one with the same key. */
export function refill(parent: Element, ...children: Child[]): void {
  const active = document.activeElement;
  const key = parent.contains(active) ? active?.getAttribute("data-key") : null;
  parent.replaceChildren(...children);
  if (key) parent.querySelector<HTMLElement>(`[data-key="${key}"]`)?.focus({ preventScroll: true });
}

/** Which way an arrow key points, with y upwards. */
const arrows: Partial<Record<string, number[]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** With Alt, Control or Meta, a key belongs to the browser. */
export const isShortcut = (event: KeyboardEvent) => event.altKey || event.ctrlKey || event.metaKey;

export const arrowOf = (event: KeyboardEvent) =>
  isShortcut(event) ? undefined : arrows[event.key];

/** A finger scrolls the page, unless the stage is busy with it. */
export function holdPageWhile(
  stage: HTMLElement | SVGElement,
  busy: (event: TouchEvent) => boolean,
): void {
  const hold = (event: Event) => {
    if (event.cancelable && busy(event as TouchEvent)) event.preventDefault();
  };
  stage.addEventListener("touchstart", hold, { passive: false });
}
