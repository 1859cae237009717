import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const PORT = 4183;

export default defineConfig({
  testDir: "tests",
  timeout: 240_000,
  expect: { timeout: 60_000 },
  fullyParallel: true,
  workers: 2,
  reporter: "list",
  // GitHub Pages serves it from a folder too.
  webServer: { command: `npx vite preview --port ${PORT} --strictPort --bypass-lock --base /crowntick/`, port: PORT },
  use: {
    baseURL: `http://localhost:${PORT}/crowntick/`,
    actionTimeout: 60_000,
    launchOptions: {
      // With no GPU, painting on the CPU is much cheaper than emulating one.
      args: ["--disable-gpu"],
      executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    },
  },
  projects: [
    { name: "desk", use: { viewport: { width: 1280, height: 800 } } },
    {
      name: "phone",
      use: { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true },
      grepInvert: /@once/,
    },
  ],
});
