import { expect, test } from "vitest";
import {
  answer,
  control,
  drag,
  dragPixels,
  go,
  isFirefox,
  middleOf,
  open,
  phone,
  pixelOf,
  retype,
  touch,
  verdict,
  view,
} from "./site";

test("each step opens on the numbers that its page works through", async () => {
  const known: [string, number, Record<string, string>][] = [
    ["aabbs", 1, { overlaps: "yes", depth: "1" }],
    ["aabbs", 3, { overlaps: "yes", penetrates: "no" }],
    ["spheres", 3, { depth: "1", normal: "(0.3333, 0.6667, 0.6667)" }],
    ["points", 3, { overlaps: "no", boundsOverlap: "yes" }],
    ["axes", 1, { overlaps: "no", distance: "1" }],
    ["rotated", 1, { depth: "0.4142", normal: "(1, 0)" }],
    ["least-overlap", 1, { depth: "5" }],
    ["dispatch", 4, { depth: "0.1", normal: "(0.6, 0.8)" }],
    ["broadphase", 1, { allPairs: "499500" }],
    ["concave", 1, { depth: "2" }],
    ["concave", 2, { overlaps: "no", distance: "1" }],
    ["edges", 1, { distance: "0.3716" }],
    ["simd", 1, { hits: "5 5" }],
    ["gjk", 1, { bound: "2.4", distance: "2.4" }],
    ["sweeps", 1, { stepped: "no", free: "0.5", point: "(4.75, 0)" }],
    ["clipping", 1, { point: "(0, -0.1) (2, -0.1)" }],
  ];
  const page = await open("");
  for (const [id, number, rows] of known) {
    await go(page, view(id));
    if (number > 1) await control(page, `case-${number}`).click();
    expect(await answer(page), `${id} ${number}`).toMatchObject(rows);
  }
});

test("the mouse moves, resizes and turns a shape", async () => {
  const page = await open(view("rotated"));
  await drag(page, [2.5, 0], [3.5, 0]);
  expect(await answer(page)).toMatchObject({ overlaps: "no", distance: "0.5858" });
  await drag(page, [1, 1], [2, 1]);
  expect(await answer(page)).toMatchObject({ depth: "0.4142" });
  await dragPixels(page, await middleOf(page, "turn-b"), await pixelOf(page, [3, 1.5]));
  expect(await answer(page)).toMatchObject({
    overlaps: "yes",
    depth: "0",
    point: "(2, -1) (2, 1)",
  });
  expect(await page.locator("#axes button").count()).toBe(4);
});

test("a corner can be dragged, and a dent gets the library's error until it is mended", async () => {
  const page = await open(view("axes"));
  await drag(page, [3, 2], [2.4, 2.2]);
  expect(await answer(page)).toMatchObject({ distance: "0.8" });
  await drag(page, [2.4, 2.2], [4.5, 3.5]);
  expect(await verdict(page)).toContain("b: the outline is concave");
  expect(await answer(page)).toEqual({});
  await drag(page, [4.5, 3.5], [3, 2]);
  expect(await answer(page)).toMatchObject({ distance: "1" });
  await control(page, "remove-b-0").click();
  expect(await answer(page)).toMatchObject({ distance: "2.2" });
});

test("the keyboard and the fields move a shape", async () => {
  const page = await open(view("spheres"));
  await control(page, "move-b").focus();
  for (const key of ["ArrowLeft", "ArrowLeft", "Shift+ArrowLeft"]) await page.keyboard.press(key);
  expect(await answer(page)).toMatchObject({ depth: "2.2" });
  await retype(page, "size-a-0", "-1");
  expect(await verdict(page)).toContain("a: the Sphere's radius is negative");
});

test.skipIf(isFirefox)("a finger drags on a phone, where nothing sticks out", async () => {
  const page = await open(view("spheres"), { ...phone, locale: "es" });
  const finger = async (x: number) => [await pixelOf(page, [x, -1])];
  await touch(page, await finger(3.5), await finger(4), await finger(5));
  await expect.poll(() => answer(page)).toMatchObject({ distance: "0.5" });
  expect(await verdict(page)).toBe("Están separadas.");
  for (const id of ["concave", "edges", "simd", "broadphase", "platformer"]) {
    await go(page, view(id));
    expect(await page.evaluate(() => document.documentElement.scrollWidth), id).toBe(360);
  }
});

test("in 3D, shapes move, the camera orbits, and no edge axes make a false hit", async () => {
  const page = await open(view("edges"));
  expect(await page.locator("#axes button").count()).toBe(15);
  expect(await page.innerText('#axes [aria-pressed="true"]')).toMatch(
    /edge 0 × edge 2\s+gap 0.3716/,
  );
  const picture = () => page.locator("canvas").screenshot();
  const before = await picture();
  await control(page, "axis-1").click();
  expect((await picture()).equals(before)).toBe(false);

  await control(page, "edges").uncheck();
  expect(await page.locator("#axes button").count()).toBe(6);
  expect(await answer(page)).toMatchObject({ withoutEdges: "yes", overlaps: "no" });
  expect(await verdict(page)).toContain("false hit");

  await control(page, "move-b").press("Shift+ArrowDown");
  expect(await answer(page)).toMatchObject({ depth: "0.6284", normal: "(0, 1, 0)" });
  const [x, y] = await middleOf(page, "move-a");
  await dragPixels(page, [x + 25, y + 20], [x + 25, y + 120]);
  const moved = await answer(page);
  expect(moved.overlaps).toBe("no");

  const letter = await middleOf(page, "move-b");
  await dragPixels(page, [60, 100], [60, 200]);
  expect(await middleOf(page, "move-b")).not.toEqual(letter);
  expect(await answer(page)).toEqual(moved);
});

test("the sliders change the frames, the rounds and the boxes", async () => {
  const page = await open(view("sweeps"));
  await control(page, "count").fill("9");
  expect(await answer(page)).toMatchObject({ stepped: "yes" });
  await drag(page, [9, 0], [4, 0]);
  expect(await answer(page)).toMatchObject({ swept: "no" });
  await go(page, view("gjk"));
  await control(page, "count").fill("1");
  expect(await answer(page)).toMatchObject({ bound: "8.9443" });
  await go(page, view("broadphase"));
  await control(page, "count").fill("2000");
  const { allPairs, nearPairs, saved } = await answer(page);
  expect([allPairs, Number(nearPairs) + Number(saved)]).toEqual(["1999000", 1999000]);
});

test("the race times both paths", async () => {
  const page = await open(view("simd", "&count=4096"));
  expect(await answer(page)).toEqual({ hits: "2560 2560" });
  await control(page, "race").click();
  await page.waitForSelector("#race meter");
  expect(await page.innerText("#race")).toMatch(/scalar: \d+\.\d+ ns.*simd128: \d+\.\d+ ns/s);
});

test("the hero runs into the pit's wall, and jumps out", async () => {
  const page = await open(view("platformer"));
  const reaches = (position: string) => page.waitForSelector(`dd:text-is("${position}")`);
  await page.keyboard.down("ArrowRight");
  await reaches("(12.6, -1)");
  await page.keyboard.press("Space", { delay: 300 });
  await reaches("(28.6, 5)");
  await page.keyboard.press("Space", { delay: 300 });
  await reaches("(28.6, 7.2)");
  expect(await answer(page)).toMatchObject({ hasCoin: "yes", onFloor: "yes" });
});
