import {
  button,
  expect,
  finding,
  go,
  linkTo,
  pixelOf,
  setPace,
  share,
  shareVerified,
  tap,
  taskIn,
  test,
} from "./support";

const CHEAP =
  "https://link.clashroyale.com/en/?clashroyale://copyDeck?deck=26000010;26000030;26000000;26000001;26000002;26000019;26000049;26000005&tt=159000000";

const ownMoves = (link) => taskIn(link).sitting.moves.filter((move) => move.team === "Blue");

/** Plays open a few seconds in, and the clock stops there. */
async function waitForPlays(page) {
  await expect(page.getByRole("timer")).toHaveText(/2:(5[0-4]|[0-4]\d)/);
  await setPace(page, 0);
}

const card = (page, slot) => page.getByRole("region", { name: "Your hand" }).getByRole("button").nth(slot);

test("a whole match is played with a pasted deck, and reviewed", async ({ page }) => {
  await page.goto("#play");
  await page.getByLabel("Your deck", { exact: true }).fill(CHEAP);
  await expect(button(page, "Spear Goblins")).toBeVisible();
  await button(page, "Start the match").click();
  await waitForPlays(page);
  await button(page, "Pause").click();
  await card(page, 0).click();
  await tap(page, 3.5, 25.5);
  await expect(page.getByRole("alert")).toBeVisible();
  await tap(page, 3.5, 9.5);
  await setPace(page, 50);
  await expect(page.getByText("You lose")).toBeVisible({ timeout: 150_000 });
  await expect(finding(page)).toContainText("Red wins");
  await expect(page.getByRole("img", { name: "Blue's chance of winning" })).toBeVisible();
  const { link } = await shareVerified(page);
  expect(ownMoves(link).map((move) => move.at)).toEqual([[3500, 9500]]);
});

test("two cards are dragged and keyed within one tick, and the match outlasts a reload and a visit elsewhere @once", async ({
  page,
  browser,
}) => {
  const pairing = { decks: [CHEAP, "giant-princes"], bot: "learned", seed: 1 };
  await page.goto(linkTo({ kind: "play", pairing, sitting: { team: "Blue", rival: "learned", tick: 0, moves: [] } }));
  await waitForPlays(page);
  // As on a slow phone, no picture comes between the plays, or before Share.
  await page.evaluate(() => void Object.assign(window, { requestAnimationFrame: () => 0 }));
  await card(page, 0).hover();
  await page.mouse.down();
  await page.mouse.move(...(await pixelOf(page, 14.5, 5.5)), { steps: 4 });
  await page.mouse.up();
  for (const key of ["2", "ArrowLeft", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  const { link, hash } = await shareVerified(page);
  await expect(button(page, "Paused: play on")).toBeVisible();
  const moves = ownMoves(link);
  expect(moves.map((move) => [move.tick - moves[0].tick, move.at])).toEqual([
    [0, [14500, 5500]],
    [1, [8500, 10500]],
  ]);

  await page.reload();
  await expect(button(page, "Paused: play on")).toBeVisible();
  await go(page, "Mod");
  await go(page, "Play");
  await expect(button(page, "Paused: play on")).toBeVisible();
  expect((await share(page, "The replay on the board")).hash).toBe(hash);

  const friend = await (await browser.newContext()).newPage();
  await friend.goto(link);
  await expect(button(friend, "Paused: play on")).toBeVisible();
  expect((await share(friend, "The replay on the board")).hash).toBe(hash);
  await friend.close();
});

test("a deck that cannot be played says why", async ({ page }) => {
  await page.goto("#play");
  await page.getByLabel("Your deck", { exact: true }).fill("Knight, Archers, Zap, Giant, Miner, Bats, Golem, Hog Ridr");
  await expect(page.getByRole("alert")).toContainText("did you mean `Hog Rider`?");
  await button(page, "Start the match").click();
  await expect(page.getByRole("alert")).toHaveCount(2);
  await expect(page.locator("canvas.board")).toBeHidden();
});
