import { resolve } from "node:path";
import { defineConfig } from "vitest/config";

const build = resolve(import.meta.dirname, "../../build");

export default defineConfig({
  base: "./",
  resolve: { alias: { "choque-engine": `${build}/wasm/docs/playground/engine/engine.mjs` } },
  build: {
    outDir: `${build}/playground`,
    emptyOutDir: true,
    chunkSizeWarningLimit: 1000,
    license: { fileName: "licenses.txt" },
  },
  preview: { host: "localhost", port: 8080, strictPort: true },
  test: { testTimeout: 120_000, hookTimeout: 60_000, fileParallelism: false },
});
