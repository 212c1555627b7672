import { expression } from "../cpp";
import { button, html, slider } from "../dom";
import { engine, type LanesReply } from "../engine";
import { countRow, type Host, type View } from "../view";
import type { Words } from "../words/en";

/** Browsers blur their clocks, so each timing is made to last this many milliseconds. */
const shortestTiming = 20;

/** Nanoseconds for each test on each path. They take turns, and the best of five counts. */
async function race(paths: string[], count: number, signal: AbortSignal): Promise<number[]> {
  const best = paths.map(() => Infinity);
  let repeats = 1;
  for (let rounds = 0; rounds < 5;) {
    await new Promise((resume) => setTimeout(resume));
    // The engine now holds other spheres, and as many repeats of those could take minutes.
    if (signal.aborted) break;
    const spent = paths.map((path) => {
      const start = performance.now();
      engine.race(path, repeats);
      return performance.now() - start;
    });
    if (Math.min(...spent) < shortestTiming) {
      repeats *= 2;
      continue;
    }
    spent.forEach((time, i) => (best[i] = Math.min(best[i], (time * 1e6) / repeats / count)));
    ++rounds;
  }
  return best;
}

function laneRows({ lanes }: LanesReply, words: Words): HTMLElement[] {
  const line = (name: string, values: number[]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, name),
      ...values.map((value, i) => html("td", { class: lanes[i].hit ? "met" : "" }, String(value))),
    );
  return [
    ...["x", "y", "z"].map((name, axis) =>
      line(
        name,
        lanes.map(({ centre }) => centre[axis]),
      ),
    ),
    line(
      words.measures.radius,
      lanes.map(({ radius }) => radius),
    ),
    line(
      words.mask,
      lanes.map(({ hit }) => Number(hit)),
    ),
  ];
}

export function raceView(host: Host): View {
  const { words, element } = host;
  const table = html("table", { class: "lanes" });
  const results = html("div", { id: "race", role: "status" });
  const powers = (host.step.counts ?? []).map(Math.log2);
  const spheres = slider(words.spheres, powers, (power) => host.change({ count: 2 ** power }));
  let start: (() => Promise<void>) | undefined;
  let running: AbortController | undefined;
  const go = button("race", words.race, () => void start?.(), { class: "main" });
  element.append(table, spheres.label, go, results);
  const nameOf = (path: string) => (path === "scalar" ? words.scalar : path);

  async function run(paths: string[], count: number): Promise<void> {
    const { signal } = (running = new AbortController());
    go.disabled = true;
    results.textContent = words.racing;
    const times = await race(paths, count, signal);
    if (signal.aborted) return;
    stop();
    results.replaceChildren(
      ...times.map((time, i) =>
        html(
          "p",
          {},
          html("meter", { value: time, max: Math.max(...times) }),
          ` ${nameOf(paths[i])}: ${time.toFixed(2)} ${words.perTest}, ${(times[0] / time).toFixed(1)}×`,
        ),
      ),
    );
  }

  function stop(): void {
    running?.abort();
    running = undefined;
    go.disabled = false;
  }

  return {
    close: stop,
    show(scene) {
      const restarts = running !== undefined;
      stop();
      spheres.show(Math.log2(scene.count), scene.count);
      results.replaceChildren();
      start = undefined;
      const reply = engine.lanes(scene);
      table.replaceChildren(...laneRows(reply, words));
      start = () =>
        run(
          reply.paths.map(({ name }) => name),
          scene.count,
        );
      if (restarts) void start();
      host.report({
        setup: [
          `const auto a = ${expression(scene.a)};`,
          "SphereBatch<3> spheres;",
          `for (int i = 0; i < ${scene.count}; ++i) spheres.push_back({Vec<3>(i % 8 - 3, i % 8 % 3 * 2, 1), 1});`,
          "HitMask hits;",
        ],
        rows: reply.paths.map(({ hits }, i) => ({
          ...countRow(
            words,
            "hits",
            hits,
            `overlaps(a, spheres, hits, Isa::${i === 0 ? "scalar" : "best"}())`,
          ),
          label: `${words.rows.hits}, ${i === 0 ? words.scalar : "SIMD"}`,
        })),
      });
    },
  };
}
