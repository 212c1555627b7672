import { button, html, isShortcut, svg } from "../dom";
import { engine, type Frame } from "../engine";
import { legend } from "../panels/legend";
import { header } from "../sources";
import { Plane, polygons, rectangle } from "../stage/plane";
import { row, type Answer, type Host, type View } from "../view";
import type { Words } from "../words/en";

type Action = "left" | "right" | "jump";
const keys: Partial<Record<string, Action>> = {
  ArrowLeft: "left",
  KeyA: "left",
  ArrowRight: "right",
  KeyD: "right",
  ArrowUp: "jump",
  KeyW: "jump",
  Space: "jump",
};
const tick = 1000 / 60;

/** The same keys, held for some frames. The copied program plays these again. */
interface Stretch {
  frames: number;
  run: number;
  jump: boolean;
}

function answerOf(frame: Frame, played: Stretch[], words: Words): Answer {
  return {
    verdict: frame.hasCoin ? words.verdicts.won : undefined,
    header: header("examples/platformer.hpp"),
    setup: [
      "Platformer game;",
      ...played.map(
        ({ frames, run, jump }) =>
          `for (int i = 0; i < ${frames}; ++i) game.step(${run}, ${String(jump)});`,
      ),
    ],
    rows: [
      row(words, "position", frame.position, "game.moved.position"),
      row(words, "onFloor", frame.onFloor, "game.moved.on_floor"),
      row(words, "onWall", frame.onWall, "game.moved.on_wall"),
      row(words, "hasCoin", frame.hasCoin, "game.has_coin()"),
    ],
  };
}

interface Input {
  held: Set<Action>;
  /** Since the last frame, so that a tap between two frames counts. */
  pressed: Set<Action>;
}

/** Keeps the input true to the keyboard and to the buttons that it returns. */
function controls({ held, pressed }: Input, words: Words, signal: AbortSignal): HTMLElement[] {
  const press = (action: Action) => [held, pressed].forEach((set) => set.add(action));
  // A button that was clicked, and not reached by Tab, must not take the space bar.
  addEventListener(
    "click",
    ({ detail }) => {
      if (detail > 0 && document.activeElement instanceof HTMLButtonElement)
        document.activeElement.blur();
    },
    { signal },
  );
  addEventListener(
    "keydown",
    (event) => {
      const action = keys[event.code];
      const target = event.target as Element;
      if (
        !action ||
        isShortcut(event) ||
        target.closest("select, textarea") ||
        (event.code === "Space" && target.closest("button"))
      )
        return;
      event.preventDefault();
      press(action);
    },
    { signal },
  );
  addEventListener("keyup", ({ code }) => keys[code] && held.delete(keys[code]), { signal });
  addEventListener("blur", () => held.clear(), { signal });
  return (["left", "right", "jump"] as const).map((action) => {
    const made = html(
      "button",
      { type: "button", class: "pad", tabindex: -1, "data-key": action },
      words[action],
    );
    made.addEventListener("pointerdown", (event) => {
      event.preventDefault();
      made.setPointerCapture(event.pointerId);
      press(action);
    });
    made.addEventListener("lostpointercapture", () => held.delete(action));
    return made;
  });
}

export function platformerView(host: Host): View {
  const { words, element } = host;
  const plane = new Plane(element, words.steps.platformer[0]);
  plane.fit([{ min: [0, -2], max: [30, 10] }], 1.04, 0.45 * element.clientWidth);
  const input: Input = { held: new Set(), pressed: new Set() };
  const closing = new AbortController();
  let level = engine.level();
  let played: Stretch[] = [];
  const restart = button("restart", words.restart, () => {
    level = engine.level();
    played = [];
    restart.blur();
  });
  element.append(
    legend(words, "hero", "lift", "shelf", "coin"),
    html("p", { class: "help" }, words.platformerHelp),
    html("div", { class: "buttons" }, ...controls(input, words, closing.signal), restart),
  );

  function step(): Frame {
    const held = new Set([...input.held, ...input.pressed]);
    input.pressed.clear();
    const run = Number(held.has("right")) - Number(held.has("left"));
    const jump = held.has("jump");
    const last = played.at(-1);
    if (last?.run === run && last.jump === jump) ++last.frames;
    else played.push({ frames: 1, run, jump });
    return engine.frame(run, jump);
  }

  function draw(frame: Frame): void {
    const moved = (by: number[], part: SVGElement) =>
      svg("g", { transform: `translate(${by.join(" ")})` }, part);
    plane.draw(
      polygons(level.ground, "piece a thin"),
      moved([0, frame.lifted], rectangle(level.lift, "body a")),
      rectangle(level.shelf, "ghost a"),
      ...(frame.hasCoin ? [] : [rectangle(level.coin, "body gap", 1)]),
      moved(frame.position, rectangle(level.figure, "body hit", level.figure.max[0])),
    );
    host.report(answerOf(frame, played, words));
  }

  let clock = performance.now();
  function animate(now: number): void {
    if (closing.signal.aborted) return;
    // After a pause, as in a hidden tab, the lost time is not played.
    clock = Math.max(clock, now - 10 * tick);
    let frame: Frame | undefined;
    for (; clock + tick <= now; clock += tick) frame = step();
    if (frame) draw(frame);
    requestAnimationFrame(animate);
  }
  requestAnimationFrame(animate);
  return { show: () => draw(step()), close: () => closing.abort() };
}
