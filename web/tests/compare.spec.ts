import { button, crowntick, expect, finding, go, share, test } from "./support";

test("two decks are compared to the command line's hash, and the result outlasts a reload", async ({ page }) => {
  await page.goto("#compare");
  await page.getByLabel("A ready deck for Deck B").selectOption("x-bow");
  await page.getByLabel("Both are played by").selectOption("Scripted: easier");
  await page.getByLabel("Games").selectOption("20");
  await button(page, "Compare the decks").click();
  await expect(button(page, "Watch the first game")).toBeVisible();
  await expect(page.getByRole("cell", { name: /[\d.]+% to [\d.]+%/ })).toHaveCount(2);
  const { path, hash } = await share(page, "Every game's result");
  const batch = ["batch", "--season", "latest", "--blue", "hog-cycle", "--red", "x-bow", "--games", "20", "--json"];
  expect([crowntick(...batch), crowntick("merge", path, "--json")].map((it) => JSON.parse(it).hash)).toEqual([
    hash,
    hash,
  ]);
  await page.reload();
  await button(page, "Watch the first game").click();
  await expect(button(page, "Pause")).toBeVisible();
});

test("a long comparison shows its figures so far, goes on behind another page, and can be cancelled", async ({
  page,
}) => {
  await page.goto("#compare");
  await page.getByLabel("Games").selectOption("2000");
  await button(page, "Compare the decks").click();
  await expect(finding(page)).toContainText("Deck A");
  await go(page, "Ask");
  await expect(finding(page)).toContainText("wins after");
  await go(page, "Compare");
  expect(await page.getByRole("progressbar").evaluate((bar) => bar.value)).toBeGreaterThan(0);
  const workers = page.workers().length;
  await button(page, "Cancel").click();
  await expect(page.getByText("These figures are of the games that were played")).toBeVisible();
  await expect.poll(() => page.workers().length).toBeLessThan(workers);
});
