import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

/** The font's licence must travel with it. */
const fontLicence: Plugin = {
  name: "font-licence",
  generateBundle() {
    this.emitFile({ type: "asset", fileName: "OFL.txt", source: readFileSync("../assets/font/OFL.txt") });
  },
};

export default defineConfig({
  // GitHub Pages serves a project from a folder.
  base: "./",
  plugins: [fontLicence],
  build: { license: { fileName: "licences.txt" } },
  worker: { format: "es" },
  server: { fs: { allow: [".", "../assets/font"] } },
});
