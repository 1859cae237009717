import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { test as base, expect, type Page } from "@playwright/test";

export { expect };

export const SAMPLES = "../tests/formats/samples";
export const SEASON = "16.402.22";

function takeClock() {
  const request = requestAnimationFrame;
  let [real, shown] = [0, 0];
  window.requestAnimationFrame = (draw) =>
    request((time) => {
      [real, shown] = [time, shown + (time - real) * (window.pace ?? 1)];
      draw(shown);
    });
}

/** How fast the board's clock runs until the next reload. At 0, no test races the battle. */
export const setPace = (page: Page, pace) => page.evaluate((pace) => Object.assign(window, { pace }).pace, pace);

/** Every test also fails on an uncaught error, a panic, or a request to any other site. */
export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(baseURL) || faults.push(request.url()));
    await page.addInitScript(takeClock);
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** Runs the command line, which `cargo test` has built. */
export function crowntick(...words) {
  return execFileSync(process.env.CROWNTICK ?? "../target/debug/crowntick", words, { encoding: "utf8" });
}

/** A link as the docs describe it, made without the page's own code. */
export function linkTo(task, file = "", season = SEASON) {
  return `#1.${gzipSync(`${JSON.stringify({ season, task })}\n${file}`).toString("base64url")}`;
}

export function taskIn(link) {
  return JSON.parse(
    gunzipSync(Buffer.from(link.split("#1.")[1], "base64url"))
      .toString()
      .split("\n")[0],
  ).task;
}

export const button = (page: Page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
export const go = (page: Page, name) => page.getByRole("link", { name, exact: true }).click();
export const finding = (page: Page) => page.locator(".finding:not(.stale)");
export const time = (page: Page) => page.getByRole("slider", { name: "Time" });

export async function pickCard(page: Page, words) {
  await page.getByRole("searchbox", { name: "Find a card" }).fill(words);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toBeHidden();
}

/** Where a point of the whole arena, in tiles from Blue's left corner, lies in the window. */
export async function pixelOf(page: Page, x, y) {
  await page.locator("canvas.board").scrollIntoViewIfNeeded();
  const box = await page.locator("canvas.board").boundingBox();
  const scale = Math.min(box.width / 19.4, box.height / 33.4);
  return [box.x + box.width / 2 + (x - 9) * scale, box.y + box.height / 2 - (y - 16) * scale];
}

/** With a finger on a phone, and the mouse at a desk. */
export async function tap(page: Page, x, y) {
  const at = await pixelOf(page, x, y);
  await (test.info().project.use.hasTouch ? page.touchscreen.tap(...at) : page.mouse.click(...at));
}

export async function drop(page: Page, name, contents = readFileSync(`${SAMPLES}/${name}`)) {
  await page.locator("main").waitFor();
  const dataTransfer = await page.evaluateHandle(
    ([name, letters]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(letters), (it) => it.charCodeAt(0))], name));
      return transfer;
    },
    [name, Buffer.from(contents).toString("base64")],
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

/** Opens Share, and gives its link, and the path and the hash of one of its files. */
export async function share(page: Page, label) {
  await button(page, "Share").click();
  const field = page.getByRole("textbox", { name: "The link" });
  await expect(field).toHaveValue(/#1\./);
  const shared = { link: await field.inputValue() };
  if (label) {
    const [file] = await Promise.all([page.waitForEvent("download"), button(page, label).click()]);
    shared.path = test.info().outputPath(file.suggestedFilename());
    await file.saveAs(shared.path);
    shared.hash = await page.locator("dialog output").textContent();
  }
  await button(page, "Close").click();
  return shared;
}

/** Shares the replay, and has the command line play it to the same hash. */
export async function shareVerified(page: Page) {
  const shared = await share(page, "The replay on the board");
  expect(shared.hash).toMatch(/^[0-9a-f]{16}$/);
  crowntick("verify", shared.path);
  expect(JSON.parse(crowntick("run", shared.path, "--json")).hash).toBe(shared.hash);
  return shared;
}

/** Loads the engine into the page itself, as `engine`. */
export async function loadEngine(page: Page) {
  await page.route("**/generated/*", (route) =>
    route.fulfill({ path: `generated/${route.request().url().split("/").pop()}` }),
  );
  await page.goto("licences.txt");
  await page.evaluate(async () => {
    window.engine = await import(new URL("generated/engine.js", location.href).href);
    await engine.default({ module_or_path: "generated/engine_bg.wasm" });
  });
}
