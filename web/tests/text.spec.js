import { readdirSync, readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { en } from "../public/text/en.js";
import { es } from "../public/text/es.js";
import { expectNoSidewaysScroll, expectOnScreen, PHONE, press, sentTo, test } from "./fixtures.js";

const PUBLIC = new URL("../public/", import.meta.url);
const sources = readdirSync(PUBLIC, { recursive: true })
  .filter((name) => name.endsWith(".js") && !name.startsWith("text/"))
  .map((name) => [name, readFileSync(new URL(name, PUBLIC), "utf8")]);

const placeholders = (message) => [...new Set(JSON.stringify(message).match(/\{\w+\}/g))].sort();
const isServersText = (key) => /^(variant|lesson)\./.test(key);

test("both catalogues have the same keys, with the same placeholders", () => {
  const shape = (catalogue) =>
    Object.fromEntries(
      Object.entries(catalogue)
        .filter(([key]) => !isServersText(key))
        .map(([key, message]) => [key, placeholders(message)]),
    );
  expect(shape(es)).toEqual(shape(en));
});

test("every variant, lesson and rule of the server has its words", async ({ request }) => {
  const { variants } = await (await request.get("/checkers/variants")).json();
  const { levels } = await (await request.get("/robozzle/levels")).json();
  const translated = [
    ...variants.flatMap(({ id }) => [`variant.${id}.name`, `variant.${id}.rules`]),
    ...levels.flatMap(({ id }) => [`lesson.${id}.title`, `lesson.${id}.text`]),
  ];
  expect(Object.keys(es).filter(isServersText).sort()).toEqual(translated.sort());

  const manual = readFileSync(new URL("../../docs/checkers.md", import.meta.url), "utf8");
  const table = manual.split("### Refused moves")[1].split("\n## ")[0].split("|---|\n")[1];
  const rules = table.split("\n").flatMap((row) => row.split("|")[1]?.match(/\w+/g) ?? []);
  expect(
    Object.keys(en)
      .filter((key) => key.startsWith("rule."))
      .sort(),
  ).toEqual(rules.map((name) => `rule.${name}`).sort());
});

test("no sentence is written outside the catalogues", () => {
  const sentences = sources.flatMap(([name, source]) => {
    const code = source.replace(/\/\*[\s\S]*?\*\/|\/\/ .*|new Error\(.*/g, "");
    return code.match(/["`][A-Z][a-z]+,? [a-z]+.*?["`]/g)?.map((sentence) => `${name}: ${sentence}`) ?? [];
  });
  expect(sentences).toEqual([]);
});

test.describe("in a Spanish browser", () => {
  test.use({ locale: "es-MX" });

  test("the page is in Spanish, and the switch changes a game under way and is remembered", async ({ page }) => {
    await page.goto("/#party");
    await expect(page).toHaveTitle("Fiesta · Tablero");
    for (const name of ["Empezar", "Tirar"]) await press(page, name);
    expect((await sentTo(page, "/party/new")).phrases[0]).toContain("Un tren");
    await expect(page.locator(".log")).toHaveText(/^Jugador sacó \d y \d\.$/);
    await press(page, "English");
    await expect(page.locator(".log")).toHaveText(/^Jugador rolled \d and \d\.$/);
    await page.reload();
    await expect(page.locator("html")).toHaveAttribute("lang", "en");
  });

  test("each board and its controls fit a phone", async ({ page }) => {
    await page.setViewportSize(PHONE);
    for (const tab of ["checkers", "daily", "train", "robozzle"]) {
      await page.goto(`/#${tab}`);
      await expectOnScreen(page, "nav", "#language", ".screen .status", ".stage", ".controls");
      await expectNoSidewaysScroll(page);
    }
  });
});
