import type { Page } from "playwright-core";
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
  touch,
  view,
  type Pixel,
} from "./site";

const field = (page: Page, key: string) => control(page, key).inputValue();

test("the race starts again when its spheres change", async () => {
  const page = await open(view("simd"));
  await control(page, "race").evaluate(async (go: HTMLElement) => {
    go.click();
    await new Promise((resume) => setTimeout(resume, 150));
    const slider = document.querySelector<HTMLInputElement>('[data-key="count"]');
    slider?.stepUp(17);
    slider?.dispatchEvent(new Event("input"));
  });
  await page.waitForSelector("#race meter");
  expect(await answer(page)).toEqual({ hits: "655360 655360" });
});

test("a small shape moves by its middle, and from under a large one", async () => {
  const page = await open(view("sweeps"));
  await drag(page, [0, 0], [0, 1]);
  expect([await field(page, "at-a-1"), await field(page, "size-a-0")]).toEqual(["1", "0.25"]);
  await go(page, view("axes", "&a=box_2_2_0_1.5_1.5&b=box_0_0_0_5_5"));
  await drag(page, [1, 1], [0, 1]);
  expect([await field(page, "at-a-0"), await field(page, "at-b-0")]).toEqual(["1", "0"]);
});

test("a shape keeps its size when its kind changes", async () => {
  const page = await open(view("dispatch", "&b=box_9_0_0_2_3"));
  for (const kind of ["capsule", "polygon", "aabb"])
    await control(page, "kind-b").selectOption(kind);
  expect([await field(page, "size-b-0"), await field(page, "size-b-1")]).toEqual(["2", "3"]);
});

test.skipIf(isFirefox).each(["spheres", "edges"])(
  "on a phone the verdict is in view, and %s lets the page scroll",
  async (id) => {
    const page = await open(view(id), phone);
    const said = await page.locator("#verdict").boundingBox();
    expect(said?.y).toBeLessThan(740);
    const top = (await page.locator(".stage").boundingBox())?.y ?? 0;
    await touch(page, ...[120, 90, 60, 30, 0].map((down): Pixel[] => [[25, top + down]]));
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(30);
  },
);

test.skipIf(isFirefox)("a pinch on a 3D shape zooms, and moves nothing", async () => {
  const page = await open(view("edges"), phone);
  const [x, y] = await middleOf(page, "move-a");
  const apart = async () =>
    (await middleOf(page, "move-a"))[1] - (await middleOf(page, "move-b"))[1];
  const before = await apart();
  const spread = (by: number): Pixel[] => [
    [x - by, y],
    [x + 30 + by, y],
  ];
  await touch(page, [[x, y]], spread(0), spread(10), spread(20));
  await expect.poll(apart).toBeGreaterThan(1.3 * before);
  expect(await answer(page)).toMatchObject({ distance: "0.3716" });
  expect(await field(page, "at-a-0")).toBe("0");
});

test("handles turn and resize a 3D shape", async () => {
  const page = await open(view("edges"));
  for (const [mode, key] of [
    ["resize", "size-b-0"],
    ["turn", "turn-b-1"],
  ]) {
    await control(page, `${mode}-b`).click();
    const before = await field(page, key);
    const [x, y] = await middleOf(page, "move-b");
    await dragPixels(page, [x + 4, y], [x + (mode === "turn" ? 40 : 6), y]);
    expect(await field(page, key), mode).not.toBe(before);
    expect(await field(page, "at-b-1")).toBe("3.2");
  }
});

test("the focus never hides behind the picture", async () => {
  const page = await open(view("edges"), { viewport: { width: 1280, height: 700 } });
  await control(page, "axis-14").focus();
  await page.evaluate(() => scrollTo(0, 1e4));
  for (let i = 0; i < 14; ++i) {
    await page.keyboard.press("Shift+Tab");
    const focused = await page.locator(":focus").boundingBox();
    const stage = await page.locator(".stage").boundingBox();
    expect(focused?.y).toBeGreaterThanOrEqual((stage?.y ?? 0) + (stage?.height ?? 0));
  }
});

test("a short tap jumps, even after a click, and Alt+Left is the browser's", async () => {
  const page = await open(view("platformer"));
  await page.waitForSelector('[data-row="onFloor"]:text-is("yes")');
  await control(page, "copy-link").click();
  await page.keyboard.press("Space");
  await page.waitForSelector('[data-row="onFloor"]:text-is("no")');
  const isLeftAlone = (altKey: boolean) =>
    page.evaluate(
      (altKey) =>
        document.body.dispatchEvent(
          new KeyboardEvent("keydown", {
            code: "ArrowLeft",
            altKey,
            bubbles: true,
            cancelable: true,
          }),
        ),
      altKey,
    );
  expect([await isLeftAlone(true), await isLeftAlone(false)]).toEqual([true, false]);
});
