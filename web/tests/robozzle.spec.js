import { expect } from "@playwright/test";
import { press, status, test } from "./fixtures.js";

test("writes a program, watches it run, and solves the next level", async ({ page }) => {
  await page.goto("/#robozzle");
  for (const name of ["forward", "only on red", "turn right", "only on red", "turn right"]) await press(page, name);
  await press(page, "Hint");
  await expect(status(page)).toHaveText("Added “call F1” to F1.");
  await press(page, "Run");
  await expect(page.locator(".slot[aria-current]")).toHaveCount(1);
  await expect(status(page)).toHaveText("Cleared! Steps: 8.");
  await press(page, "Next level");
  await press(page, "Solve");
  await expect(status(page)).toHaveText("Solved in 2 slots, the fewest possible. Run it.");
});

test("opens a pasted puzzle, and says what is wrong with a bad one", async ({ page }) => {
  const puzzle = { Colors: ["BB"], Items: [".."], RobotRow: "0", RobotCol: "0", RobotDir: "0", SubLengths: ["1"] };
  const open = async (pasted) => {
    await page.getByLabel("Puzzle as JSON").fill(JSON.stringify(pasted));
    await press(page, "Open puzzle");
  };
  await page.goto("/#robozzle");
  await page.getByText("Paste a robozzle.com puzzle").click();
  await open(puzzle);
  await expect(page.getByRole("alert")).toContainText("no star");
  await open({ ...puzzle, Items: [".*"] });
  await expect(page.getByRole("button", { name: /^F1 slot/ })).toHaveCount(1);
  await press(page, "forward");
  await press(page, "Run");
  await expect(status(page)).toHaveText("Cleared! Steps: 1.");
});
