import { execFileSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { defineConfig } from "@playwright/test";

const PORT = 7193;
const chromium = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();

export default defineConfig({
  testDir: "tests",
  workers: 1,
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: {
    baseURL: `http://127.0.0.1:${PORT}`,
    launchOptions: {
      executablePath: chromium,
      args: ["--disable-background-networking", "--disable-component-update"],
    },
  },
  webServer: {
    command: `${process.env.TABLERO ?? "../target/release/tablero"} --matches-per-minute 0 --listen 127.0.0.1:${PORT}`,
    env: { XDG_DATA_HOME: mkdtempSync(join(tmpdir(), "tablero-")) },
    url: `http://127.0.0.1:${PORT}/health`,
  },
});
