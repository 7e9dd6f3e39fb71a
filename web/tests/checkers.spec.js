import { expect } from "@playwright/test";
import { press, status, test } from "./fixtures.js";

const square = (page, number) => page.getByRole("button", { name: new RegExp(`^${number},`) });

test("plays the engine by keyboard, takes a hint and undoes", async ({ page }) => {
  await page.goto("/");
  await square(page, 11).press("Enter");
  await expect(square(page, 15)).toHaveAccessibleName("15, empty, move here");
  await square(page, 15).press("Enter");
  await expect(page.getByLabel("Moves")).toHaveText(/^11-15 \d+-\d+/);
  await press(page, "Hint");
  await expect(status(page)).toHaveText(/^Try \d+/);
  await press(page, "Undo");
  await expect(square(page, 11)).toHaveAccessibleName("11, black man, can move");
});

test("steps through a file, and chooses between two double jumps", async ({ page }) => {
  await page.goto("/#checkers");
  const buffer = Buffer.from('[Event "Fork"][FEN "W:W7,8,15,20:B3"] 20-16 *\n[Event "Bad"] 1. 11-18 *');
  await page.getByLabel("Step through a PDN file").setInputFiles({ name: "it's.pdn", mimeType: "text/plain", buffer });
  await press(page, "Forward");
  await expect(status(page)).toHaveText("Black to move, and must capture.");
  await square(page, 3).click();
  await square(page, 12).click();
  await expect(page.getByLabel("Moves")).toHaveText("20-16 3x12x19");
  await page.getByLabel("Game in the file").selectOption("1");
  await expect(page.getByRole("alert")).toContainText('Line 2: "11-18" cannot be played');
});
