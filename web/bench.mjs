// Ticks a second in Chromium, against the command line on one thread. Both play the same games.
//
//     cargo build --release && web/build && node web/bench.mjs

import { execFileSync } from "node:child_process";
import { chromium } from "@playwright/test";

const ROUNDS = 5;
const DECKS = ["hog-cycle", "royal-giant"];
const PROGRAM = process.env.CROWNTICK ?? `${import.meta.dirname}/../target/release/crowntick`;

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim(),
});
const page = await browser.newPage();
await page.route("**/*", (route) => {
  const file = new URL(route.request().url()).pathname;
  return route.fulfill(
    file === "/" ? { contentType: "text/html", body: "" } : { path: `${import.meta.dirname}/generated${file}` },
  );
});
await page.goto("http://localhost/");

function native(bot, games, seed) {
  const options = { season: "latest", blue: DECKS[0], red: DECKS[1], bot, games, seed, threads: 1 };
  const began = performance.now();
  const { hash } = JSON.parse(
    execFileSync(PROGRAM, ["batch", "--json", ...Object.entries(options).map((it) => `--${it.join("=")}`)]),
  );
  return { hash, seconds: (performance.now() - began) / 1000 };
}

async function inBrowser([decks, bot, games, seed]) {
  const engine = await import("/engine.js");
  await engine.default({ module_or_path: "/engine_bg.wasm" });
  const began = performance.now();
  const { hash, results } = engine.compare("latest", { decks, bot, seed }, games, { progress() {} });
  const seconds = (performance.now() - began) / 1000;
  const records = results.trim().split("\n").slice(1);
  return { hash, seconds, ticks: records.reduce((sum, line) => sum + JSON.parse(line).played.ticks, 0) };
}

for (const [bot, games] of [
  ["random", 200],
  ["scripted", 200],
  ["learned", 50],
]) {
  const rounds = [];
  for (let seed = 0; seed < ROUNDS; seed++) {
    const [ours, theirs] = [await page.evaluate(inBrowser, [DECKS, bot, games, seed]), native(bot, games, seed)];
    if (ours.hash !== theirs.hash) throw new Error(`the hashes differ, for ${bot} with seed ${seed}`);
    rounds.push([ours.ticks / ours.seconds, ours.ticks / theirs.seconds]);
  }
  const [web, machine] = rounds.sort((a, b) => a[0] / a[1] - b[0] / b[1])[Math.floor(ROUNDS / 2)];
  console.log(
    `${bot}: ${Math.round(web)} in Chromium, ${Math.round(machine)} native, ${(web / machine).toFixed(2)} of it`,
  );
}
await browser.close();
