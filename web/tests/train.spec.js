import { expect } from "@playwright/test";
import { breakServer, control, openSaved, press, saved, sentTo, slowDown, status, test, visit } from "./fixtures.js";

function openGame(page, board, train) {
  return openSaved(page, "train", { game: { board, train, seed: 1, status: "playing", steps: 0 }, starting: null });
}

test("the autopilot fills a board", async ({ page }) => {
  await page.goto("/#train");
  await press(page, "4×4");
  await expect(status(page)).toContainText("of 16");
  await press(page, "Fastest");
  await press(page, "Autopilot");
  await expect(status(page)).toContainText("You win");
});

test("keys steer even after a choice, and the game survives leaving, a crash and a new game", async ({ page }) => {
  await openGame(page, ["@···", "····", "····", "···*"], [[0, 0]]);
  await press(page, "Slow");
  for (const key of ["ArrowRight", "ArrowDown", "ArrowLeft"]) await page.keyboard.press(key);
  await expect(status(page)).toContainText("after 3 steps");
  await visit(page, "Party");
  await visit(page, "Train");
  await press(page, "Steer left");
  await expect(status(page)).toContainText("Game over: the train crashed");
  await press(page, "Take it back");
  await press(page, "New game");
  await press(page, "4×4, length 1");
  await expect(status(page)).toHaveText("Length 1 of 16, after 3 steps.");
});

test("a trapped train is a game over, and no error", async ({ page }) => {
  await openGame(
    page,
    ["@o·", "oo·", "··*"],
    [
      [0, 0],
      [0, 1],
      [1, 1],
      [1, 0],
    ],
  );
  await press(page, "Autopilot");
  await expect(status(page)).toContainText("Game over: the train is trapped");
  await expect(page.getByRole("alert")).toBeHidden();
});

test("a key just after New game on a slow link steers the new train", async ({ page }) => {
  await openGame(page, ["@···", "····", "····", "···*"], [[0, 0]]);
  await breakServer(page, (route) => setTimeout(() => route.continue(), 400));
  await press(page, "6×6");
  await page.keyboard.press("ArrowDown");
  expect((await sentTo(page, "/train")).board).toHaveLength(6);
  await expect.poll(async () => (await saved(page, "train")).keys).toBe("");
  await expect(status(page)).toContainText("of 36");
});

test("an unfinished game is kept until it is deleted", async ({ page }) => {
  const game = (steps) => ({
    board: ["@·", "·*"],
    train: [[0, 0]],
    seed: 1,
    status: steps === 1 ? "playing" : "crashed",
    steps,
  });
  const earlier = Array.from({ length: 21 }, (_, index) => game(21 - index));
  await openSaved(page, "train", { game: game(22), earlier, starting: null });
  await press(page, "New game");
  await expect(status(page)).toContainText("after no steps");
  const kept = async () => (await saved(page, "train")).earlier.map(({ steps }) => steps);
  expect((await kept()).slice(-2)).toEqual([3, 1]);

  for (const answer of ["Cancel", "Delete"]) {
    expect(await kept()).toHaveLength(21);
    await control(page, /^Delete: /)
      .last()
      .click();
    await press(page, answer);
  }
  expect((await kept()).at(-1)).toBe(3);
});

test("the autopilot is safe in every maze, and fills one", async ({ page }) => {
  await page.goto("/#train");
  for (const [maze, cells] of [
    ["Rooms", 160],
    ["Spiral", 112],
    ["Comb", 124],
    ["Pillars", 84],
  ]) {
    await press(page, maze);
    await expect(status(page)).toHaveText(`Length 1 of ${cells}, after no steps.`);
    await press(page, "Autopilot");
    await expect(page.getByText("cannot crash from here")).toBeVisible();
  }
  await press(page, "Fastest");
  await expect(status(page)).toContainText("You win");
});

test("a train crosses an edge that wraps, also after a reload", async ({ page }) => {
  await page.goto("/#train");
  await press(page, "Wrap round");
  await expect(control(page, "Wrap round")).toHaveAttribute("aria-pressed", "true");
  await page.reload();
  await expect(page.locator(".edge.open")).toBeVisible();
  for (let step = 0; step < 10; step++) await page.keyboard.press("ArrowLeft");
  await expect(status(page)).toHaveText(/^Length \d+ of 100, after 10 steps\.$/);
});

test("on a slow link, choices add up, and waiting keys do not drive an earlier game", async ({ page }) => {
  await openGame(page, ["@···", "····", "····", "···*"], [[0, 0]]);
  await page.keyboard.press("ArrowDown");
  await expect(status(page)).toContainText("after 1 step");
  await slowDown(page, 1500);
  for (const name of ["Rooms", "Wrap round"]) await press(page, name);
  await expect(status(page)).toContainText("of 160");
  for (let step = 0; step < 5; step++) await page.keyboard.press("ArrowLeft");
  await press(page, "4×4, length 1");
  expect((await saved(page, "train")).keys).toBe("");
});
