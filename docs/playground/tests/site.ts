/** The built playground, in headless Chromium, or in the Firefox whose path is in FIREFOX. */
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, resolve } from "node:path";
import {
  chromium,
  firefox,
  type Browser,
  type BrowserContextOptions,
  type Page,
} from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";

export const root = resolve(import.meta.dirname, "../../..");
export const folder = `${root}/build/playground`;

// As plain as a server gets: the site is in a subfolder, and .wasm has no type of its own.
const types: Partial<Record<string, string>> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
};
const server = createServer((request, response) => {
  const file = (request.url ?? "").replace("/a/class/", "") || "index.html";
  readFile(`${folder}/${file}`).then(
    (bytes) =>
      response
        .writeHead(200, { "content-type": types[extname(file)] ?? "application/octet-stream" })
        .end(bytes),
    () => response.writeHead(404).end(),
  );
});

/** Firefox is driven by WebDriver BiDi, through which Playwright gives no touch and no clipboard. */
export const isFirefox = process.env.FIREFOX !== undefined;

function launch(): Promise<Browser> {
  if (isFirefox)
    return firefox.launch({
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX,
      // It also needs a display for WebGL, even when it is headless.
      firefoxUserPrefs: { "webgl.force-enabled": true },
    });
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    chromiumSandbox: process.getuid?.() !== 0,
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
}

let browser: Browser;
let address = "";
const faults: string[] = [];

beforeAll(async () => {
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/a/class/`;
  browser = await launch();
});

afterEach(async () => {
  for (const context of browser.contexts()) await context.close();
  expect(faults.splice(0)).toEqual([]);
});

afterAll(async () => {
  await browser.close();
  server.close();
});

/** The test fails if the page throws, or asks any other site for anything. */
export async function open(hash: string, options: BrowserContextOptions = {}): Promise<Page> {
  const context = await browser.newContext({
    viewport: { width: 1280, height: 860 },
    locale: "en",
    ...options,
  });
  const page = await context.newPage();
  page.setDefaultTimeout(20_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    if (!request.url().startsWith(address)) faults.push(request.url());
  });
  await page.goto(address + hash);
  await page.waitForSelector("h1");
  return page;
}

export const view = (id: string, rest = "") => `#v=1&view=${id}${rest}`;
export const control = (page: Page, key: string) => page.locator(`[data-key="${key}"]`);
export const verdict = (page: Page) => page.locator("#verdict").innerText();

/** The answer on screen. Rows of one kind are sorted and joined. */
export async function answer(page: Page): Promise<Record<string, string>> {
  const rows = await page.$$eval("#answer dd", (all) =>
    all.map((dd) => [dd.dataset.row ?? "", dd.textContent]),
  );
  const joined: Record<string, string> = {};
  for (const [key, value] of rows.sort())
    joined[key] = key in joined ? `${joined[key]} ${value}` : value;
  return joined;
}

/** Types over what a field holds, key by key. */
export async function retype(page: Page, key: string, text: string): Promise<void> {
  await control(page, key).press("ControlOrMeta+a");
  await page.keyboard.type(text);
}

export async function go(page: Page, hash: string): Promise<void> {
  await page.evaluate(
    (to) =>
      new Promise((shown) => {
        addEventListener("hashchange", shown, { once: true });
        history.replaceState(null, "", "#");
        location.hash = to;
      }),
    hash,
  );
}

export type Pixel = [number, number];

/** Where a point of a 2D scene is on the screen. */
export function pixelOf(page: Page, [x, y]: number[]): Promise<Pixel> {
  return page.$eval(
    "svg.stage > g",
    (world: SVGGElement, point): Pixel => {
      const on = new DOMPoint(point.x, point.y).matrixTransform(world.getScreenCTM() ?? undefined);
      return [on.x, on.y];
    },
    { x, y },
  );
}

export async function middleOf(page: Page, key: string): Promise<Pixel> {
  const box = await control(page, key).boundingBox();
  if (!box) throw new Error(`${key} is not on the screen`);
  return [box.x + box.width / 2, box.y + box.height / 2];
}

export async function dragPixels(page: Page, from: Pixel, to: Pixel): Promise<void> {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 4 });
  await page.mouse.up();
}

export async function drag(page: Page, from: number[], to: number[]): Promise<void> {
  await dragPixels(page, await pixelOf(page, from), await pixelOf(page, to));
}

export const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** Each step lists the fingers that are down. */
export async function touch(page: Page, ...steps: Pixel[][]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  for (const [i, fingers] of [...steps, []].entries()) {
    const type =
      fingers.length === 0
        ? "touchEnd"
        : fingers.length > (i > 0 ? steps[i - 1].length : 0)
          ? "touchStart"
          : "touchMove";
    const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
}
