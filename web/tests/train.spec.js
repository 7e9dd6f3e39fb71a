import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { expect } from "@playwright/test";
import { press, status, test } from "./fixtures.js";

test("steers by keys and by a swipe", async ({ page }) => {
  await page.goto("/#train");
  await expect(status(page)).toContainText("Length 1");
  for (let step = 0; step < 10; step++) await page.keyboard.press("ArrowUp");
  await expect(status(page)).toContainText("Crashed!");
  await press(page, "New game");
  await expect(status(page)).toHaveText("Length 1, after 0 steps.");
  const swipe = { sourcePosition: { x: 50, y: 50 }, targetPosition: { x: 150, y: 60 } };
  await page.locator(".train").dragTo(page.locator(".train"), swipe);
  await expect(page.locator("#curl")).toContainText('"mov":"R"');
});

test("the autopilot fills the board from a page on another origin", async ({ page, baseURL }) => {
  const types = { js: "text/javascript", css: "text/css", svg: "image/svg+xml", html: "text/html" };
  const elsewhere = createServer(async ({ url }, response) => {
    const file = await readFile(new URL(`../public${url}`, import.meta.url), "utf8").catch(() => "");
    response.setHeader("Content-Type", types[url.split(".").pop()] ?? "text/plain");
    response.end(file.replace("<title>Tablero", `<meta name="tablero-api" content="${baseURL}/"><title>Tablero`));
  });
  await new Promise((resolve) => elsewhere.listen(0, "127.0.0.1", resolve));
  try {
    await page.goto(`http://127.0.0.1:${elsewhere.address().port}/index.html#train`);
    await page.getByLabel("Board", { exact: true }).selectOption("4");
    await expect(page.locator(".train")).toHaveAttribute("viewBox", "0 0 4 4");
    await press(page, "Autopilot");
    await expect(status(page)).toContainText("The board is full! Length 16");
    await expect(page.locator("#curl")).toContainText(`curl '${baseURL}/train'`);
  } finally {
    elsewhere.close();
  }
});
