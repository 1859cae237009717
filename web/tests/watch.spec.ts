import { readFileSync } from "node:fs";
import {
  button,
  crowntick,
  drop,
  expect,
  finding,
  SAMPLES,
  setPace,
  share,
  shareVerified,
  tap,
  taskIn,
  test,
  time,
} from "./support";

const FIGHT = `(
    blue: (deck: "hog-cycle"), red: (deck: "giant-princes"), shuffle: false, ticks: 600,
    units: [(team: Red, card: "Knight", at: (9500, 24500))],
    plays: [
        (tick: 100, team: Blue, card: "Hog Rider", at: (3500, 14500)),
        (tick: 300, team: Red, card: "Prince", at: (14500, 20500)),
    ],
)`;

async function open(page, name, contents) {
  await setPace(page, 0);
  await drop(page, name, contents);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(name);
  await button(page, "Pause").click();
}

test("a scenario is scrubbed, inspected, stepped by phase and taken over", async ({ page }) => {
  await page.goto("#compare");
  await open(page, "fight.ron", FIGHT);
  await time(page).fill("0");
  await expect(page.locator(".clock")).toHaveText("0:00");
  await tap(page, 9.5, 24.5);
  await expect(page.getByRole("region", { name: "The inspected unit" })).toContainText("1766 of 1766");
  await button(page, "Close the inspector").click();

  for (const [jump, tick] of [
    ["The next play", 101],
    ["The next play", 301],
    ["The play before", 101],
    ["A tick back", 100],
  ]) {
    await button(page, jump).click();
    await expect(time(page)).toHaveValue(String(tick));
  }
  await button(page, "Next phase").click();
  await expect(page.getByRole("heading", { name: "Tick 100: Commands" })).toBeVisible();
  await button(page, "Spawn").click();
  await expect(page.locator(".phases")).toContainText("Blue's Hog Rider #8 appears");

  await time(page).fill("200");
  await expect(page.locator(".clock")).toHaveText("0:10");
  await page.getByLabel("Against").selectOption("Its recorded plays");
  await button(page, "Play as Red").click();
  await button(page, /^Giant\s*, 5 elixir/).click();
  // Red now sits at the bottom.
  await tap(page, 3.5, 9.5);
  await expect(button(page, /^Giant\s*, 5 elixir/)).toBeHidden();
  const { link } = await shareVerified(page);
  expect(taskIn(link).sitting.moves).toEqual([
    { tick: 100, team: "Blue", card: "Hog Rider", at: [3500, 14500] },
    { tick: 200, team: "Red", card: "Giant", at: [14500, 22500] },
  ]);
  await page.goBack();
  await expect(button(page, "Play as Red")).toBeVisible();
});

test("each stored kind of battle opens, and keeps its hash @once", async ({ page }) => {
  await page.goto("#compare");
  for (const name of ["replay-1.ron", "scenario.ron", "snapshot-1.json", "raid-replay-1.ron"]) {
    await open(page, name);
    expect((await shareVerified(page)).hash).toBe(JSON.parse(crowntick("run", `${SAMPLES}/${name}`, "--json")).hash);
  }
  await open(page, "trace-1.jsonl.gz");
  await expect(page.getByText("A trace holds only frames")).toBeVisible();
  await time(page).fill("150");
  await expect(page.locator(".clock")).toHaveText("0:07.5");
  await page.reload();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("trace-1.jsonl.gz");
  await expect(time(page)).toHaveValue("150");
  await open(page, "gym.msgpack.gz", readFileSync("../tests/recordings/royalegym.msgpack.gz"));
  await expect(page.getByText("A trace holds only frames")).toBeVisible();
});

test("a match log opens as the command line imports it, however it was saved @once", async ({ page }) => {
  const [log, imported] = [readFileSync(`${SAMPLES}/log.csv`, "utf8"), test.info().outputPath("imported.ron")];
  crowntick("import", `${SAMPLES}/log.csv`, "--season", "latest", "--out", imported);
  const { hash } = JSON.parse(crowntick("run", imported, "--json"));
  await page.goto("#compare");
  const excel = Buffer.from(`\ufeff${log.replaceAll(",", "\t").replaceAll("\n", "\r\n")}`, "utf16le");
  for (const [name, contents] of [
    ["log.csv", log],
    ["LOG.TXT", excel],
  ]) {
    await open(page, name, contents);
    await expect(page.getByText("What was assumed")).toBeVisible();
    expect((await share(page, "The replay on the board")).hash).toBe(hash);
  }
  await button(page, "Review Blue").click();
  await expect(finding(page)).toContainText("Blue's chance");
});

test("a bad file gets its cause, and what was open stays", async ({ page }) => {
  await page.goto("#compare");
  await open(page, "fight.ron", FIGHT);
  const crowd = Array.from(
    { length: 300 },
    (_, unit) => `(team: Red, card: "Golem", at: (${1000 + unit * 50}, 25000))`,
  );
  for (const [name, contents, cause] of [
    ["typo.ron", FIGHT.replace("Knight", "Knihgt"), /typo.ron:3:\d+: .*did you mean `Knight`/],
    ["empty.ron", "", /empty.ron/],
    ["deep.ron", "(".repeat(40_000), /deep.ron.*(deep|nest)/],
    ["photo.png", Buffer.from([0x89, 0x50, 0xff, 0]), /photo.png: unknown suffix/],
    ["cut.jsonl.gz", readFileSync(`${SAMPLES}/trace-1.jsonl.gz`).subarray(0, 40), /cut.jsonl.gz: line 1/],
    ["list.csv", "name,age\nAda,36\n", /list.csv/],
    [
      "crowd.ron",
      `(blue: (deck: "x-bow"), red: (deck: "x-bow"), idle_towers: true, units: [${crowd}])`,
      /over the page's limit/,
    ],
  ].slice(0, test.info().project.name === "desk" ? undefined : 1)) {
    await drop(page, name, contents);
    await expect(page.getByRole("alert")).toContainText(cause);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("fight.ron");
  }
  await button(page, "Dismiss").click();
  await time(page).fill("300");
  await expect(page.locator(".clock")).toHaveText("0:15");
});
