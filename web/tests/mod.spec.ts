import { button, drop, expect, finding, linkTo, shareVerified, test } from "./support";

const editor = (page) => page.getByRole("textbox", { name: "The mod" });

test("a mod's faults are marked in place, and once mended it changes the fight and the chart", async ({ page }) => {
  await page.goto("#mod");
  await expect(finding(page)).toHaveCount(2);
  const before = await finding(page).first().textContent();

  await editor(page).fill('// Ünïcödé 🙂\n(patch: {"Valkyrie": (body: (hitpionts: 1))})');
  await expect(page.locator(".cm-lintRange-error")).toHaveText("hitpionts");
  await expect(button(page, /mod.ron:2:.*did you mean `hitpoints`/)).toBeVisible();
  await expect(page.locator(".finding.stale").first()).toHaveText(before);

  await editor(page).fill('(patch: {"Valkyrie": (body: (hitpoints: 60))})');
  await expect(finding(page).first()).toContainText("Blue wins");
  await expect(
    page
      .getByRole("cell", { name: /Zap now kills Valkyrie/ })
      .or(page.getByText(/Zap.*Valkyrie/))
      .first(),
  ).toBeVisible();
  await expect(page.locator(".cm-lintRange-error")).toBeHidden();
  await shareVerified(page);
  await page.reload();
  await expect(editor(page)).toContainText("hitpoints: 60");
});

test("the example of a new card fights, and Back returns to the visitor's own mod @once", async ({ page }) => {
  await page.goto("#mod");
  await editor(page).fill("// Mine\n()");
  await button(page, "A new card").click();
  await expect(finding(page).first()).toContainText("wins");
  await button(page, "Add a card for Red").click();
  await page.getByRole("dialog").getByRole("button", { name: "Bone Golem" }).click();
  await expect(button(page, "Change Bone Golem")).toHaveCount(2);
  await page.goBack();
  await expect(editor(page)).toContainText("// Mine");
});

test("a dropped mod opens in the editor, and a friend's link does not replace it @once", async ({ page }) => {
  await page.goto("#compare");
  await drop(page, "mod.ron");
  await expect(editor(page)).toContainText("Squire");
  await page.goto(linkTo({ kind: "mod", text: "// Theirs\n()", fight: { blue: [], red: [], towers: false } }));
  await expect(editor(page)).toContainText("// Theirs");
  await editor(page).fill("// Theirs, changed\n()");
  await page.reload();
  await page.goto(linkTo({ kind: "mod", text: "// Another\n()", fight: { blue: [], red: [], towers: false } }));
  await expect(editor(page)).toContainText("// Another");
  await button(page, "Return to yours").click();
  await expect(editor(page)).toContainText("// Theirs, changed");
  await button(page, "Return to yours").click();
  await expect(editor(page)).toContainText("Squire");
});

test("two tabs keep their own mods @once", async ({ page, context }) => {
  await page.goto("#mod");
  await editor(page).fill("// First\n()");
  await expect(page).toHaveURL(/#1\./);
  const other = await context.newPage();
  await other.goto("#mod");
  await expect(editor(other)).toContainText("// First");
  await editor(other).fill("// Second\n()");
  await editor(page).fill("// First again\n()");
  await other.reload();
  await expect(editor(other)).toContainText("// Second");
});
