import { expect } from "@playwright/test";
import {
  breakServer,
  control,
  failOnce,
  move,
  openSaved,
  press,
  saved,
  slowDown,
  square,
  status,
  test,
} from "./fixtures.js";

const moves = (page) => page.locator(".moves .move");

async function openCheckers(page) {
  await page.goto("/");
  await expect(status(page)).toContainText("Your move");
}

test("of two windows, only one sends a move, and both show it once", async ({ page, context }) => {
  const slower = await context.newPage();
  for (const window of [page, slower]) await openCheckers(window);
  await slowDown(page, 200);
  await slowDown(slower, 600);
  const searches = [];
  context.on("request", (request) => request.url().endsWith("/best") && searches.push(request));
  await press(page, "Both");
  await move(page, 11, 15);
  await expect(status(slower)).toHaveText("White to move.");
  await expect(moves(slower)).toHaveText(["11-15"]);
  await press(slower, "Turn the board");
  await slower.reload();
  await expect(moves(slower)).toHaveText(["11-15"]);

  await press(page, "Black");
  await expect(moves(slower)).toHaveCount(2);
  expect(searches).toHaveLength(1);
});

test("a window takes over the task of one that has frozen", async ({ page, context }) => {
  const second = await context.newPage();
  await page.addInitScript(() => {
    window.setInterval = () => {};
  });
  for (const window of [page, second]) await openCheckers(window);
  await breakServer(page, () => {});
  await move(page, 11, 15);
  await expect(moves(second)).toHaveCount(2);
});

test("a saved move that is not legal is dropped, and the game goes on", async ({ page }) => {
  await openCheckers(page);
  const save = await saved(page, "checkers");
  const tree = ["", "11-15", "11-15"].map((move, id) => ({
    move,
    parent: Math.max(0, id - 1),
    children: id < 2 ? [id + 1] : [],
  }));
  await openSaved(page, "checkers", { ...save, game: { ...save.game, tree, cursor: 2, seat: "both" } });
  await expect(page.getByRole("alert")).toContainText("a move that cannot be played, 11-15");
  await move(page, 22, 18);
  await expect(moves(page)).toHaveText(["11-15", "22-18"]);
});

for (const [key, save] of [
  ["train", { game: { board: 7 }, starting: null }],
  ["train", { game: null, starting: null }],
  ["checkers", { game: { tree: [] } }],
  ["robozzle", { own: 3 }],
  ["party", { setup: null }],
  ["friends", { tickets: 3 }],
]) {
  test(`the save ${JSON.stringify(save)} is set aside`, async ({ page }) => {
    await openSaved(page, key, save);
    await expect(page.getByRole("alert")).toContainText("could not be read");
    await expect(page.locator(".card").first()).toBeVisible();
    expect(await saved(page, `${key}.unreadable`)).toEqual(save);
  });
}

test("a save that the server refuses leaves a way out", async ({ page }) => {
  await openCheckers(page);
  const save = await saved(page, "checkers");
  await openSaved(page, "checkers", { ...save, game: { ...save.game, fen: "nonsense" } });
  await press(page, "Start afresh");
  await expect(status(page)).toContainText("Your move");
});

test("after a 500, Try again stays until it is pressed", async ({ page }) => {
  await openCheckers(page);
  await failOnce(page, "/checkers/best");
  await move(page, 11, 15);
  await expect(page.getByRole("alert")).toContainText("The server made a mistake");
  await square(page, 10).click();
  await press(page, "Try again");
  await expect(moves(page)).toHaveCount(2);
  await expect(page.getByRole("alert")).toBeHidden();
});

test("Try again can be pressed while a dialog is open", async ({ page }) => {
  await openCheckers(page);
  await failOnce(page, "/checkers/pdn/import");
  await press(page, "Open");
  await page.getByLabel("Or paste PDN").fill("1. 9-13 *");
  await press(page, "Open the text");
  await press(page, "Try again");
  await expect(moves(page)).toHaveText(["9-13"]);
});

test("the focus goes back to the button that opened a dialog", async ({ page }) => {
  await openCheckers(page);
  for (const way of ["Close", "Start"]) {
    await press(page, "New game");
    await press(page, way);
    await expect(control(page, "New game")).toBeFocused();
  }
  for (const name of ["Set up a position", "Close"]) await press(page, name);
  await expect(page.locator(".screen")).toBeFocused();
  await page.goto("/#party");
  for (const name of ["Start", "New game", "Start", "Start the new one"]) await press(page, name);
  await expect(control(page, "New game")).toBeFocused();
});

test("closing a dialog changes nothing, even on a slow link", async ({ page }) => {
  await openCheckers(page);
  await press(page, "New game");
  await page.getByRole("dialog").getByLabel("Opponent's level").selectOption("9");
  await press(page, "Close");
  await expect(page.getByLabel("Opponent's level")).toHaveValue("3");

  await page.goto("/#party");
  for (const name of ["Start", "Roll"]) await press(page, name);
  await expect(status(page)).toContainText("rolled");
  const { state } = await saved(page, "party");
  await slowDown(page, 1500);
  for (const name of ["New game", "Start", "Start the new one", "Keep playing"]) await press(page, name);
  await page.waitForTimeout(2000);
  expect((await saved(page, "party")).state).toBe(state);
});

test("after a 500, a review can be given up, and a position is asked for again by itself", async ({ page }) => {
  await openCheckers(page);
  await move(page, 11, 15);
  await expect(moves(page)).toHaveCount(2);
  await failOnce(page, "/checkers/review");
  for (const name of ["Review", "Cancel"]) await press(page, name);
  await expect(control(page, "Review")).toBeEnabled();
  await failOnce(page, "/checkers/play");
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("The server made a mistake");
  await expect(moves(page)).toHaveCount(2);
});
