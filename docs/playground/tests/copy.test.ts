import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { control, isFirefox, open, root, view } from "./site";

const run = promisify(execFile);

/** Between them they hold every kind of shape and every view. */
const scenes = [
  view("axes", "&lang=es&a=outline_0_0_20_0_0_2_0_2_2_1_1_0_2&b=capsule_2_1_-33_0.5_1"),
  view("points", "&a=aabb_0_0_0_1_2&b=point_1e-7_-1.5_0"),
  view("edges", "&edges=0"),
  view("edges", "&a=cylinder_0_0_0_10_20_30_1_2&b=cone_0_3_2_40_50_60_1_1"),
  view("edges", "&a=aabb3_0_0_0_0_0_0_1_2_3&b=capsule3_1_2_0_5_15_25_0.5_1"),
  view("gjk", "&b=hull_5_5_10_0_0_1_0_0_1_0.2_0.2&count=2"),
  view("sweeps", "&b=box_5_0.2_30_0.3_2"),
  view("broadphase", "&count=700"),
  view("simd", "&count=100"),
  view("platformer"),
];

test.each(scenes)("the copied program prints the page's answer: %s", async (hash) => {
  const page = await open(
    hash,
    isFirefox ? {} : { permissions: ["clipboard-read", "clipboard-write"] },
  );
  if (hash.includes("platformer")) await page.keyboard.press("ArrowRight", { delay: 1200 });
  // In one turn of the page, so that no frame of the game comes between.
  const shown = await control(page, "copy-cpp").evaluate((copy: HTMLElement) => {
    copy.click();
    return [...document.querySelectorAll("#answer div")]
      .map(({ children }) => `${children[0].textContent}: ${children[1].textContent}\n`)
      .join("");
  });
  const program = await page.inputValue("#copied textarea");
  if (!isFirefox) expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(program);
  const scratch = mkdtempSync(`${tmpdir()}/choque-`);
  onTestFinished(() => rmSync(scratch, { recursive: true }));
  writeFileSync(`${scratch}/main.cpp`, program);
  await page.close();
  await run(
    "c++",
    [
      "-std=c++20",
      "-Wall",
      "-Werror",
      `-I${root}/include`,
      "main.cpp",
      `${root}/build/release/libchoque.a`,
    ],
    { cwd: scratch },
  );
  expect(shown).not.toBe("");
  expect((await run(`${scratch}/a.out`)).stdout).toBe(shown);
});
