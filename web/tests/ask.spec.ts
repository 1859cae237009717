import {
  button,
  crowntick,
  expect,
  finding,
  go,
  pickCard,
  share,
  shareVerified,
  tap,
  taskIn,
  test,
  time,
} from "./support";

test("it opens on a fight that moves, in the latest season", async ({ page }) => {
  await page.goto("");
  await expect.poll(async () => Number(await time(page).inputValue())).toBeGreaterThan(5);
  const picture = () => page.locator("canvas.board").evaluate((canvas) => canvas.toDataURL());
  const before = await picture();
  await expect.poll(picture).not.toBe(before);
  await expect(page.getByText(/Season .*, the latest\./)).toBeVisible();
});

test("a duel of picked cards and levels has the command line's answer", async ({ page }) => {
  await page.goto("");
  for (const card of ["Baby Dragon", "Skeleton Army", "Musketeer"]) await button(page, `Remove ${card}`).click();
  await button(page, "Change Mega Knight").click();
  await pickCard(page, "fireball");
  await button(page, "Add a card for Blue").click();
  await pickCard(page, "zap");
  await button(page, "Change P.E.K.K.A").click();
  await pickCard(page, "wizard");
  for (const level of [11, 16]) {
    await page.getByLabel("Level of Wizard").selectOption(`Lv ${level}`);
    const told = crowntick("duel", "--season", "latest", "--blue", "Fireball,Zap", "--red", `Wizard@${level}`);
    await expect(finding(page)).toHaveText(told.split("\n")[0]);
  }
  await shareVerified(page);
  await button(page, "Remove Wizard").click();
  await expect(page.getByRole("alert")).toContainText("A duel needs a card on each side");
  await button(page, "Share").click();
  await expect(page.getByRole("textbox", { name: "The link" })).toHaveValue(/#1\./);
  await expect(button(page, "The replay on the board")).toBeHidden();
});

test("the chart is browsed from card to card, and Back retraces that", async ({ page }) => {
  await page.goto("#chart");
  const tier = (heading, hits) =>
    page
      .locator("section", { hasText: heading })
      .locator(".tier", { has: page.getByRole("heading", { name: hits, exact: true }) });
  await tier("What kills Musketeer", "2 hits").getByRole("button", { name: "Fireball", exact: true }).click();
  await expect(tier("Killed by Fireball", "1 hit")).toContainText("Minions");
  await expect(page.getByText("What kills Fireball")).toBeHidden();
  await page.goBack();
  await page.getByLabel("Its level").selectOption("9");
  await expect(
    tier("What kills Musketeer", "1 hit").getByRole("button", { name: "Fireball", exact: true }),
  ).toBeVisible();
});

test("a push is set up by touch, and its counter is watched", async ({ page }) => {
  await page.goto("");
  await go(page, "Counter");
  await expect(finding(page)).toBeVisible();
  for (const card of ["Hog Rider", "Ice Spirit"]) await button(page, `Remove ${card}`).click();
  await expect(finding(page)).toContainText("set up");
  await tap(page, 9.5, 24.5);
  await pickCard(page, "prince");
  await button(page, "Move Prince").click();
  await tap(page, 14.5, 18.5);
  await expect(page.locator(".prompt")).toContainText("add an attacker");
  expect(taskIn((await share(page)).link).push.attackers).toEqual([{ card: "Prince", at: [14500, 18500] }]);
  await expect(finding(page)).toContainText(/the towers lose .* in place of \d+/);
  await button(page, /Mini P.E.K.K.A: \d+ damage taken, for 4 elixir/).click();
  await expect(button(page, "Pause")).toBeVisible();
  const { path } = await shareVerified(page);
  expect(crowntick("run", path)).toContain("Mini P.E.K.K.A");
});
