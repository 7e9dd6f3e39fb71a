import { expect } from "@playwright/test";
import { move, openSaved, post, press, saved, sentTo, square, status, test } from "./fixtures.js";

const play = (page, text) => move(page, ...text.split(/[-x]/).slice(0, 2));

/** Touches the squares of a move for as long as the board has a choice. */
async function playWhole(page, text) {
  const [from, ...landings] = text.split(/[-x]/);
  await expect(square(page, from)).toHaveClass(/movable/);
  await move(page, from);
  for (const landing of landings)
    if (await page.locator(`.target[data-square="${landing}"]`).isVisible()) await move(page, landing);
}

test("the daily puzzle is the date's, refuses a wrong move, outlasts a reload, and is solved", async ({ page }) => {
  await page.goto("/");
  await page.getByRole("link", { name: "Daily puzzle" }).click();
  const request = await sentTo(page, "/checkers/puzzle");
  expect(String(request.seed)).toBe(new Date().toLocaleDateString("sv").replaceAll("-", ""));
  const { puzzle } = await post(page, "/checkers/puzzle", request);
  const { legal } = await post(page, "/checkers/play", { fen: puzzle.fen });
  await expect(page.locator(".movable").first()).toBeVisible();
  await expect(status(page)).toContainText("to move and win");

  const wrong = legal.find(({ move }) => move !== puzzle.solution[0]).move;
  await play(page, wrong);
  await expect(status(page)).toHaveText(`${wrong} is not it. Try another move.`);
  for (const [ply, text] of puzzle.solution.entries()) {
    if (ply % 2 === 0) await playWhole(page, text);
    if (ply === 0) await page.reload();
  }
  await expect(status(page)).toHaveText("Solved, with a hint or a second try. There is a new one tomorrow.");
});

test("a stream of puzzles has a difficulty, hints and a streak", async ({ page }) => {
  await openSaved(page, "puzzles", { seed: 1, difficulty: 1 });
  const { puzzle } = await post(page, "/checkers/puzzle", { seed: 1, difficulty: 1 });
  for (const text of puzzle.solution.filter((_, ply) => ply % 2 === 0)) await playWhole(page, text);
  await expect(status(page)).toHaveText("Solved!");
  for (const name of ["From the start", "Skip"]) await press(page, name);
  await press(page.locator(".panel"), "2");
  await expect(page.locator(".panel")).toContainText(/difficulty 2.*in a row: 1/);
  await press(page, "Hint");
  await expect(page.locator(".arrow.advised")).toHaveAttribute(
    "data-move",
    (await saved(page, "puzzles")).exercise.solution[0],
  );
  await expect(page.locator(".panel")).toContainText("in a row: 0");
  await page.getByLabel("Variant").selectOption("antidraughts");
  await expect(status(page)).toContainText("No puzzle could be made");
});

test("after a review, a mistake is played again until a good move is found", async ({ page }) => {
  await page.goto("/");
  await press(page, "Open");
  await page.getByLabel("Or paste PDN").fill('[GameType "20"] 1. 32-28 18-23 2. 37-32 23-29 3. 34x23 17-22');
  await press(page, "Open the text");
  await expect(page.locator(".moves .move")).toHaveCount(6);
  await press(page, "Review");
  await page.getByRole("link", { name: "Learn from White's mistakes" }).click();
  await expect(status(page)).toHaveText("37-32 was played here. Find a better move.");
  await playWhole(page, "37-32");
  await expect(status(page)).toContainText("37-32 is not it");

  await press(page, "Hint");
  const best = await page.locator(".arrow.advised").getAttribute("data-move");
  await playWhole(page, best === "38-32" ? "33-29" : "38-32");
  await expect(status(page)).toHaveText(`That is a good move too. The engine chose ${best}.`);
  await press(page, "From the start");
  await playWhole(page, best);
  await expect(status(page)).toHaveText("Yes! That is the best move.");
  await page.getByRole("link", { name: "Back to the game" }).click();
  await expect(page.locator(".moves .move")).toHaveCount(6);
});

test("a save from another day gives today's puzzle, and no review gives no mistakes", async ({ page }) => {
  await openSaved(page, "daily", { seed: 20000101 });
  expect((await sentTo(page, "/checkers/puzzle")).seed).toBeGreaterThan(20260000);
  await page.evaluate(() =>
    localStorage.setItem("tablero.checkers", '{"game": {"review": {"nodes": [1], "verdicts": {}}}}'),
  );
  await page.goto("/#mistakes/b");
  await expect(status(page)).toContainText("Review a game first");
});
