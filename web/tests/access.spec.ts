import axe from "axe-core";
import { button, expect, finding, test, time } from "./support";

async function audit(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => axe.run());
  expect(violations.flatMap((rule) => rule.nodes.map((node) => `${rule.id}: ${node.html}`))).toEqual([]);
  expect(await page.locator("main").evaluate((main) => main.scrollWidth <= innerWidth)).toBe(true);
}

test("every page has labelled controls and enough contrast, and fits the screen", async ({ page }) => {
  const pages = {
    duel: ".finding",
    chart: ".tier",
    counter: ".row",
    watch: ".plays",
    mod: ".finding ~ .finding",
    compare: ".card",
    play: ".card",
  };
  for (const [kind, ready] of Object.entries(pages)) {
    await page.goto(`#${kind}`);
    await expect(page).toHaveURL(/#1\./);
    await page.locator(ready).first().waitFor();
    await audit(page);
  }
  await button(page, "Start the match").click();
  await page.locator(".hand").waitFor();
  await audit(page);
  await button(page, "Share").click();
  await button(page, "The replay on the board").waitFor();
  await audit(page);
});

test("the keyboard alone changes a duel, steps through it and inspects a unit @once", async ({ page }) => {
  const tabTo = async (target) => {
    await target.waitFor();
    while (!(await target.evaluate((it) => it === document.activeElement))) await page.keyboard.press("Tab");
  };
  await page.goto("");
  await tabTo(button(page, "Add a card for Blue"));
  await page.keyboard.press("Enter");
  await expect(page.getByRole("searchbox")).toBeFocused();
  await page.keyboard.type("sparky\n");
  await expect(button(page, "Change Sparky")).toBeVisible();
  await expect(button(page, "Add a card for Blue")).toBeFocused();
  await expect(finding(page)).toBeVisible();
  await expect(page.getByRole("cell", { name: "Sparky" }).first()).toBeVisible();

  await tabTo(time(page));
  for (const key of ["Home", ".", ".", ".", ","]) await page.keyboard.press(key);
  await expect(time(page)).toHaveValue("2");
  await page.keyboard.press("u");
  await expect(page.getByRole("region", { name: "The inspected unit" })).toContainText("Hitpoints");
  await page.keyboard.press(" ");
  await expect(button(page, "Pause")).toBeVisible();
});

test("a match fits the smallest phone, upright and on its side @once", async ({ page }) => {
  await page.goto("#watch");
  await button(page, "Play as Blue").click();
  await page.locator(".hand").waitFor();
  for (const [width, height] of [
    [320, 568],
    [667, 375],
  ]) {
    await page.setViewportSize({ width, height });
    for (const control of await page.locator(".top :is(a, button), .stage button").all()) {
      await expect(control).toBeInViewport({ ratio: 0.99 });
    }
    expect((await page.locator("canvas.board").boundingBox()).height).toBeGreaterThan(280);
  }
});
