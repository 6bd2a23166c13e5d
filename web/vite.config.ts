import react from "@vitejs/plugin-react";
import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";

const POLICY =
  "default-src 'self' blob: data:; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'";

/** The page may reach no other host. The development server's own scripts would break this. */
const ownHostOnly: Plugin = {
  name: "own-host-only",
  apply: "build",
  transformIndexHtml: () => [
    { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY } },
  ],
};

const offline = VitePWA({
  injectRegister: false,
  manifest: {
    name: "mmstats",
    description: "Odds for Mutants & Masterminds",
    theme_color: "#2450c8",
    icons: [{ src: "icon.svg", sizes: "any", type: "image/svg+xml" }],
  },
  workbox: {
    clientsClaim: true,
    globPatterns: ["**/*"],
    // PDF support is larger than all the rest, so it is kept only once it has been asked for.
    globIgnores: ["engine/pdf-*"],
    runtimeCaching: [
      {
        urlPattern: /\/engine\/pdf-/,
        handler: "CacheFirst",
        options: { cacheName: "mmstats-pdf", expiration: { maxEntries: 1 } },
      },
    ],
    // These are named by their contents, so what the page has just loaded need not be fetched again.
    dontCacheBustURLsMatching: /^(assets\/|engine\/[a-z]+-)/,
    maximumFileSizeToCacheInBytes: 10e6,
    navigateFallback: null,
    ignoreURLParametersMatching: [/./],
  },
});

export default defineConfig({
  base: "./",
  logLevel: "warn",
  plugins: [react(), ownHostOnly, offline],
  worker: { format: "es" },
  // Written into the scripts, so that they can only ever load the engine that they were built with.
  define: { ENGINE_FILES: readFileSync(new URL("public/engine/manifest.json", import.meta.url), "utf8") },
});
