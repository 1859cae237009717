import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { test } from "@playwright/test";
import { expect, loadEngine, SAMPLES, SEASON } from "./support";

test("every card, some raids and the learned bot have their pinned hashes under WebAssembly @once", async ({
  page,
}) => {
  await loadEngine(page);
  const table = await page.evaluate(() => engine.pinnedHashes());
  expect(table.split("\n")).toEqual(readFileSync("../tests/engine/pinned_cards.txt", "utf8").split("\n"));
});

test("the whole site is under 3 MB gzipped @once", () => {
  const files = readdirSync("dist", { recursive: true, withFileTypes: true }).filter((it) => it.isFile());
  const sizes = files.map((it) => gzipSync(readFileSync(`${it.parentPath}/${it.name}`)).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(3_000_000);
});

test("a match that is taken over keeps its past, with each bot, and goes on alike from any later link @once", async ({
  page,
}) => {
  await loadEngine(page);
  for (const name of ["replay-1.ron", "snapshot-1.json", "log.csv"]) {
    const bytes = [...readFileSync(`${SAMPLES}/${name}`)];
    for (const rival of ["learned", "search", "scripted", "random", undefined]) {
      const [before, after, straight, resumed] = await page.evaluate(
        ([season, name, bytes, rival]) => {
          const open = (sitting) =>
            new engine.Theatre({ season, source: { kind: "file", name }, sitting }, new Uint8Array(bytes));
          const sides = (theatre) => theatre.shoot({ progress: 1, zoom: 1, hasOverlays: false, hints: [] }).hud.sides;
          const original = open();
          original.seek(160);
          const seated = open(original.takeOver(true, rival));
          const past = [sides(original), sides(seated)];
          seated.advance(150);
          const linked = open(seated.sitting());
          for (const theatre of [seated, linked]) theatre.advance(300);
          return [...past, seated.save().hash, linked.save().hash];
        },
        [SEASON, name, bytes, rival],
      );
      expect({ name, rival, after, resumed }).toEqual({ name, rival, after: before, resumed: straight });
    }
  }
});
