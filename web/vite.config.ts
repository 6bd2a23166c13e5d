import react from "@vitejs/plugin-react";
import { readFileSync } from "node:fs";
import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  logLevel: "warn",
  plugins: [react()],
  worker: { format: "es" },
  // Written into the scripts, so that they can only ever load the engine that they were built with.
  define: { ENGINE_FILES: readFileSync(new URL("public/engine/manifest.json", import.meta.url), "utf8") },
});
