import { expect, test } from "vitest";
import { answer, control, go, open, pixelOf, verdict, view } from "./site";

test("the arrow frees a ball from the cup, and the deciding axis has its depth", async () => {
  const page = await open("");
  const cup = "&a=outline_4_1_0_-4_-1_4_-1_4_4_2_4_2_1_-2_1_-2_4_-4_4";
  for (const at of [
    [2.5, 2.5],
    [1, 1],
  ]) {
    await go(page, view("concave", `${cup}&b=circle_${at.join("_")}_0_1`));
    const { depth, push } = await answer(page);
    expect(await page.innerText('#axes [aria-pressed="true"]')).toContain(
      `overlap ${depth} ← decides`,
    );
    const freed = push
      .slice(1, -1)
      .split(", ")
      .map((by, i) => at[i] + Number(by));
    await go(page, view("concave", `${cup}&b=circle_${freed.join("_")}_0_1`));
    expect(await verdict(page)).toBe("They just touch.");
  }
});

test("decimals that touch on paper touch on the page", async () => {
  const page = await open("");
  for (const [a, b] of [
    [-0.3, 1.7],
    [-0.45, 1.55],
    [0.1, 2.1],
    [7.35, 9.35],
  ]) {
    await go(page, view("dispatch", `&a=circle_${a}_0_0_1&b=circle_${b}_0_0_1`));
    expect(await verdict(page)).toBe("They just touch.");
    expect(await answer(page)).toMatchObject({
      overlaps: "yes",
      penetrates: "no",
      boundsOverlap: "yes",
      depth: "0",
    });
  }
});

test("a sweep says how it touches, and GJK says that it sees a hull", async () => {
  const page = await open("");
  for (const [hash, said] of [
    [view("sweeps", "&a=circle_5.1_0_0_0.25"), "lets it leave"],
    [view("sweeps", "&a=circle_4.7_0_0_0.25"), "stops at once"],
    [view("sweeps", "&a=circle_0_1.75_0_0.25"), "grazes"],
    [view("sweeps", "&a=circle_0_1.75_0_0.25&count=9"), "grazes"],
    [view("sweeps", "&motion=4.5_0"), "ends just touching"],
    [view("sweeps", "&motion=4_0"), "meets nothing"],
    [view("gjk", "&a=outline_0_0_0_0_0_4_0_4_4_2_1_0_4&b=circle_2_3.5_0_0.2"), "convex hull"],
  ]) {
    await go(page, hash);
    expect(await verdict(page), hash).toContain(said);
  }
});

test("a refusal is in Spanish, with its corner marked, and so is the race", async () => {
  const page = await open(view("axes", "&lang=es&a=polygon_0_0_0_0_0_4_0_4_4_2_1_0_4"));
  expect(await verdict(page)).toMatch(/a: el contorno es cóncavo.*vértice 3/);
  const ring = await page.locator(".fault").boundingBox();
  const [x] = await pixelOf(page, [2, 1]);
  expect((ring?.x ?? 0) + (ring?.width ?? 0) / 2).toBeCloseTo(x, 0);
  await go(page, view("simd"));
  await control(page, "race").click();
  await page.waitForSelector("#race meter");
  expect(await page.innerText("#race")).toContain("escalar");
  expect(await page.innerText("#answer")).not.toMatch(/\bscalar/);
});

test("clipping shows its faces, and every picture has a legend", async () => {
  const page = await open(view("clipping"));
  expect(await page.locator(".stage .side").count()).toBe(2);
  const xs = async (part: string) =>
    page.$eval(`.stage .${part}`, (path: SVGGraphicsElement) => [
      path.getBBox().x,
      path.getBBox().width,
    ]);
  expect([await xs("reference"), await xs("incident"), await xs("kept")]).toEqual([
    [-2, 4],
    [0, 3],
    [0, 2],
  ]);
  for (const id of ["aabbs", "broadphase", "edges", "gjk", "sweeps", "platformer"]) {
    await go(page, view(id));
    expect(await page.locator(".legend").count(), id).toBe(await page.locator(".stage").count());
  }
});
