import { expect } from "@playwright/test";
import { press, status, test } from "./fixtures.js";

test("no game is wider than a phone", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  for (const game of ["checkers", "train", "robozzle", "party"]) {
    await page.goto(`/#${game}`);
    await expect(status(page)).not.toBeEmpty();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  }
});

test("the explorer sends a request", async ({ page }) => {
  await page.goto("/docs");
  await page.getByText("Find the first move").click();
  await press(page, "Execute");
  await expect(page.locator(".live-responses-table")).toContainText("37-19");
});
