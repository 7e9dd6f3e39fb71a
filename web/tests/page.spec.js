import { expect } from "@playwright/test";
import { breakServer, expectNoSidewaysScroll, expectOnScreen, PHONE, press, status, test } from "./fixtures.js";

for (const size of [
  PHONE,
  { width: 568, height: 320 },
  { width: 390, height: 844 },
  { width: 768, height: 1024 },
  { width: 1366, height: 640 },
]) {
  test(`each board and its controls fit a screen of ${size.width} by ${size.height}`, async ({ page }) => {
    await page.setViewportSize(size);
    for (const game of ["checkers", "train", "robozzle", "party"]) {
      await page.goto(`/#${game}`);
      if (game === "party") await press(page, "Start");
      await expectOnScreen(page, `.${game} .status`, `.${game} .stage`, `.${game} .controls`);
      await expectNoSidewaysScroll(page);
    }
  });
}

test("the request panel is folded away, and shows indented, coloured JSON", async ({ page }) => {
  await page.goto("/");
  await expect(status(page)).toContainText("Your move");
  await expect(page.locator("#reply")).toBeHidden();
  await page.getByText("The last request").click();
  expect(await page.locator("#reply").textContent()).toContain('\n  "legal": [\n    {\n      "move": "9-13"');
  const colour = (selector) =>
    page
      .locator(selector)
      .first()
      .evaluate((element) => getComputedStyle(element).color);
  expect(await colour(".json-key")).not.toBe(await colour(".json-text"));
});

test("a hung server is reported soon, and the request is sent again", async ({ page }) => {
  const mend = await breakServer(page, () => {});
  await page.goto("/#train");
  await expect(page.getByRole("alert")).toContainText("Waiting for the server");
  mend();
  await expect(status(page)).toContainText("Length 1");
  await expect(page.getByRole("alert")).toBeHidden();
});

test("the explorer is ours, suits a phone and the dark, sends a request, and leads back", async ({
  newDevice,
  browserName,
}) => {
  const page = await newDevice({ viewport: PHONE, isMobile: true, colorScheme: "dark" });
  await page.goto("/docs");
  await expect(page).toHaveTitle("API explorer · Tablero");
  await page.getByText("Find the first move").click();
  await press(page, "Execute");
  await expect(page.locator(".live-responses-table")).toContainText("37-19");
  expect(await page.evaluate(() => innerWidth)).toBe(PHONE.width);
  // Firefox's driver cannot set the colour scheme.
  if (browserName === "chromium") await expect(page.locator("html")).toHaveClass("dark-mode");
  await page.getByRole("link", { name: "Back to the playground" }).click();
  await expect(status(page)).toContainText("Your move");
});

test("the explorer shows a picture in a reply", async ({ page }) => {
  await page.goto("/docs/");
  await page.locator('[data-path="/checkers/diagram.png"]').click();
  await press(page, "Execute");
  await expect
    .poll(() => page.locator(".live-responses-table img").evaluate((picture) => picture.naturalWidth))
    .toBeGreaterThan(0);
});
