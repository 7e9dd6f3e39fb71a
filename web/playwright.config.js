import { execFileSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { defineConfig } from "@playwright/test";

const PORT = 7193;
const onPath = (name) => execFileSync("sh", ["-c", `command -v ${name} || true`], { encoding: "utf8" }).trim();

export default defineConfig({
  testDir: "tests",
  // The tests mostly wait for timers.
  fullyParallel: true,
  workers: 2,
  // A busy machine can upset a test of timing. The report lists any test that needed its second try.
  retries: 1,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: { baseURL: `http://127.0.0.1:${PORT}`, locale: "en-GB" },
  projects: [
    {
      name: "chromium",
      use: {
        launchOptions: {
          executablePath: process.env.CHROMIUM ?? onPath("chromium"),
          args: ["--disable-background-networking", "--disable-component-update"],
        },
      },
    },
    {
      name: "firefox",
      use: {
        browserName: "firefox",
        // This channel drives an ordinary Firefox, by WebDriver BiDi. Playwright is held at 1.64, as later releases
        // need a command that Firefox ESR 153 does not have.
        channel: "moz-firefox",
        launchOptions: {
          executablePath: process.env.FIREFOX ?? onPath("firefox-esr"),
          firefoxUserPrefs: { "network.dns.disabled": true },
        },
      },
    },
  ],
  webServer: {
    command: `${process.env.TABLERO ?? "../target/release/tablero"} --matches-per-minute 0 --listen 127.0.0.1:${PORT}`,
    env: { XDG_DATA_HOME: mkdtempSync(join(tmpdir(), "tablero-")) },
    url: `http://127.0.0.1:${PORT}/health`,
  },
});
