import { readFileSync } from "node:fs";
import { button, drop, expect, finding, go, linkTo, SAMPLES, share, taskIn, test } from "./support";

const pick = (card) => ({ card, level: 11 });
const duel = (blue, red) => ({ kind: "duel", fight: { blue: blue.map(pick), red: red.map(pick), towers: false } });

for (const line of readFileSync(`${SAMPLES}/links-1.txt`, "utf8").trim().split("\n")) {
  const [, link, shown] = line.match(/^(\S+) (.*)$/);
  test(`a stored link of version 1 opens whole: ${shown} @once`, async ({ page }) => {
    await page.goto(link);
    await expect(page.locator("main")).toContainText(shown);
    expect(taskIn((await share(page)).link)).toEqual(taskIn(link));
  });
}

test("the address carries the work, and Back, Forward and a reload keep it", async ({ page }) => {
  await page.goto("");
  await button(page, "Remove Baby Dragon").click();
  await expect.poll(() => page.url().includes("#1.") && taskIn(page.url()).fight.blue).toEqual([pick("Mega Knight")]);
  await go(page, "Compare");
  await page.getByLabel("Games").selectOption("400");
  await expect.poll(() => page.url().includes("#1.") && taskIn(page.url()).games).toBe(400);
  const addresses = [];
  page.on("framenavigated", (frame) => addresses.push(frame.url()));
  await page.goBack();
  await expect(button(page, "Change Mega Knight")).toBeVisible();
  await expect(button(page, "Change Baby Dragon")).toBeHidden();
  await page.goForward();
  await expect(page.getByLabel("Games")).toBeVisible();
  expect(addresses).toEqual([expect.stringContaining("#1."), page.url()]);
  await page.reload();
  await expect(page.getByLabel("Games").locator(":checked")).toHaveText("400");
  await page.goto("");
  await expect(finding(page)).toBeVisible();
  await expect(button(page, "Change Baby Dragon")).toBeHidden();
});

test("a bad link gets its cause, and loses nothing @once", async ({ page }) => {
  await page.goto("");
  await button(page, "Remove Baby Dragon").click();
  const good = linkTo(duel(["Knight"], ["Giant"]));
  const pairing = { decks: ["x-bow", "x-bow"], bot: "search", seed: 0 };
  for (const [link, cause] of [
    [good.slice(0, -9), "cut short"],
    ["#nonsense", "not a link"],
    [good.replace("#1.", "#2."), "format version 2"],
    [`#1.${"A".repeat(60_000)}`, "limit of 60000 characters"],
    [linkTo(duel([], []), " ".repeat(2 ** 21)), "limit of 1 MB"],
    [linkTo(duel(["Knight, Knight"], [])), "nknown card"],
    [linkTo({ kind: "dance" }), "unknown variant `dance`"],
    [linkTo({ ...duel([], []), extra: 1 }), "unknown field `extra`"],
    [linkTo(duel([], []), "", "1.0"), "nknown season"],
    [linkTo(duel(Array(13).fill("Knight"), [])), "13 cards on a side are over the limit of 12"],
    [linkTo({ kind: "compare", pairing, games: 2001 }), "2001 games are over the limit of 2000"],
    [linkTo({ kind: "watch", file: "a.ron", tick: 0 }, "(blue: 1)"), "a.ron:1:"],
    [linkTo({ kind: "play", pairing, sitting: { team: "Blue", rival: "nobody", tick: 0, moves: [] } }), "nknown bot"],
  ]) {
    await page.goto(link);
    await expect(page.getByRole("alert")).toContainText(cause);
    await expect(button(page, "Change Mega Knight")).toBeVisible();
    await expect(button(page, "Change Baby Dragon")).toBeHidden();
  }
  await page.goto(`${good}).`);
  await expect(finding(page)).toContainText("Blue wins");
  await expect(page.getByRole("alert")).toBeHidden();
});

test("text from a link or a file stays text @once", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const text = `(cards: {"${markup}": (extends: "Knight", card: (id: 1))})`;
  await page.goto(linkTo({ ...duel([markup], ["Skeletons"]), kind: "mod", text }));
  await expect(finding(page).first()).toContainText(markup);
  await expect(finding(page)).toHaveCount(2);
  await expect(page.locator("main img")).toHaveCount(0);
  await drop(page, `${markup}.ron`, readFileSync(`${SAMPLES}/scenario.ron`));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(`${markup}.ron`);
  await expect(page.locator("main img")).toHaveCount(0);
});
