import { readdirSync, readFileSync, statSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { answer, control, drag, folder, go, open, retype, root, verdict, view } from "./site";

test("the address carries the scene and the language to another browser", async () => {
  const page = await open(view("rotated"));
  await drag(page, [2.5, 0], [2, 0.5]);
  await page.waitForURL(/b=box_1.5_0.5_45_1_1/);
  await control(page, "language").click();
  const other = await open(new URL(page.url()).hash);
  expect(await answer(other)).toMatchObject({ overlaps: "sí", depth: "0.9142" });
});

/** Never edit these: people have stored such links. */
test("links of version 1 open whole", async () => {
  const page = await open("");
  const stored: [string, Record<string, string>][] = [
    [
      "view=axes&lang=en&a=outline_0_0_90_0_0_2_0_2_2_1_1_0_2&b=capsule_3_1_0_0.5_1&edges=1&axis=-1",
      { distance: "2.5" },
    ],
    [
      "view=edges&lang=en&a=cylinder_0_0_0_0_0_90_1_2&b=cone_0_1.5_0_180_0_0_1_1&edges=0&axis=0",
      { depth: "0.5" },
    ],
    ["view=sweeps&lang=en&a=point_0_0_0&b=aabb_5_0_0_1_1&motion=8_0&count=2", { free: "0.5" }],
    ["view=simd&lang=es&a=sphere_0_0_0_0_0_0_9&count=24", { hits: "24 24" }],
  ];
  for (const [link, rows] of stored) {
    await go(page, `#v=1&${link}`);
    expect(await answer(page), link).toMatchObject(rows);
    await control(page, "copy-link").click();
    expect(await page.inputValue("#copied textarea")).toContain(`#v=2&${link}&end`);
  }
});

test("every cut of a shared link gets a message", async () => {
  const page = await open(view("sweeps", "&count=12"));
  await control(page, "copy-link").click();
  const { hash } = new URL(await page.inputValue("#copied textarea"));
  for (let length = 2; length <= hash.length; ++length) {
    await go(page, hash.slice(0, length));
    expect(await page.innerText("#message"), hash.slice(0, length)).toMatch(
      length < hash.length ? /incomplete/ : /^$/,
    );
  }
});

test("Back returns to an edit, and previous and next change the step", async () => {
  const page = await open(view("spheres"));
  await retype(page, "size-b-0", "1.5");
  await control(page, "case-2").click();
  await page.goBack();
  await expect.poll(() => answer(page)).toMatchObject({ depth: "0.5" });
  await control(page, "next").click();
  expect(await page.innerText("h1")).toBe("Point in shape");
  await control(page, "previous").click();
  await control(page, "previous").click();
  expect(await control(page, "previous").isDisabled()).toBe(true);
  expect(await page.locator("#listing .hljs-keyword, #listing .hljs-type").count()).toBeGreaterThan(
    0,
  );
});

test("a bad or huge link gets a message, and none of it becomes markup", async () => {
  const page = await open(view("axes", `&a=polygon${"_1".repeat(100_000)}`));
  expect(await page.innerText("#message")).toContain("too long");
  const markup = encodeURIComponent('<img src="x">');
  for (const [hash, said] of [
    ["#v=3&view=axes", "no version"],
    ["#%E0%A4%A", "version"],
    [view(markup), "view"],
    [view("axes", `&a=${markup}`), "valid: a"],
    [view("axes", "&b=constructor_0_0_0"), "valid: b"],
    [view("axes", "&b=circle_0_0_0_1e999"), "valid: b"],
    [view("axes", "&b=circle_0_0_0"), "valid: b"],
    [view("axes", "&b=sphere_0_0_0_0_0_0_1"), "valid: a, b"],
    [view("broadphase", "&count=99999999"), "count"],
  ]) {
    await go(page, hash);
    expect(await page.innerText("#message"), hash).toContain(said);
    expect(await page.locator("img").count()).toBe(0);
  }
  await go(page, view("axes", "&b=circle_1e30_0_0_1"));
  expect(await page.innerText("#message")).toBe("");
  expect(await verdict(page)).toContain("limits::max_coordinate");
});

test("each lesson page links to the view that lists its program", async () => {
  const page = await open("");
  const pages = readdirSync(`${root}/docs/lesson`).filter((name) => /^\d+.*\.md$/.test(name));
  expect(pages).toHaveLength(14);
  for (const name of pages) {
    const text = readFileSync(`${root}/docs/lesson/${name}`, "utf8");
    await go(page, /localhost:8080\/(#[^)]*)/.exec(text)?.[1] ?? "#none");
    expect(await page.innerText("#message"), name).toBe("");
    const lines = (await page.innerText("#listing")).split("\n").filter((line) => line !== "");
    expect(lines.length, name).toBeGreaterThan(2);
    for (const line of lines) expect(text, name).toContain(line.trim());
  }
});

test("the whole site is under 1 MB compressed", () => {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((name) => `${folder}/${name}`)
    .filter((file) => statSync(file).isFile());
  expect(files.some((file) => file.endsWith(".wasm"))).toBe(true);
  expect(files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0)).toBeLessThan(
    1e6,
  );
});
