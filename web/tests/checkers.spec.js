import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { breakServer, control, move, post, press, sentTo, square, status, test, visit } from "./fixtures.js";

const GAME =
  '[White "Ana"][Black "<b>Bo</b>"] 1. 11-15 {Old faithful} 23-19 (1... 22-18 15x22) 2. 8-11 22-17 3. 4-8 1-0';
const moves = (page) => page.locator(".moves .move");
const current = (page) => page.locator('.moves [aria-current="true"]');

async function openFile(page, text) {
  if (!(await page.getByRole("dialog").isVisible())) await press(page, "Open");
  await page.locator("[type=file]").setInputFiles({ name: "a.pdn", mimeType: "text/plain", buffer: Buffer.from(text) });
}

async function savedFile(page, browserName) {
  if (browserName === "chromium") {
    const download = page.waitForEvent("download");
    await press(page, "Save");
    return readFileSync(await (await download).path());
  }
  // Firefox's driver does not report this download, so the file is read where the page hands it over.
  await page.evaluate(() => {
    const create = URL.createObjectURL;
    window.savedText = new Promise((resolve) => {
      URL.createObjectURL = (file) => {
        resolve(file.text());
        return create(file);
      };
    });
  });
  await press(page, "Save");
  return Buffer.from(await page.evaluate(() => window.savedText));
}

async function newGame(page, variant, side) {
  await press(page, "New game");
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Variant").selectOption(variant);
  await press(dialog, side);
  await press(dialog, "Start");
}

test.beforeEach(async ({ page }) => {
  await page.goto("/");
  await expect(status(page)).toHaveText("Your move, as Black.");
});

test("a whole game is played, and ends with its result", async ({ page }) => {
  await page.getByLabel("Opponent's level").selectOption("8");
  await page.clock.install();
  while (!/wins/.test(await status(page).textContent())) {
    const offered = page.locator(".target, .movable").first();
    if (await offered.isVisible()) await offered.dispatchEvent("click");
    else await page.clock.runFor(500);
  }
  await expect(page.locator(".result")).toContainText("White wins");
});

test("every variant can be played, with the user's side at the bottom", async ({ page }) => {
  const { variants } = await (await page.request.get("/checkers/variants")).json();
  for (const { id, name, squares } of variants) {
    await newGame(page, id, "White");
    await expect(page.getByRole("group", { name: `${name} board` }).locator("[data-square]")).toHaveCount(
      squares.length,
    );
    await expect(status(page)).toContainText("Your move, as White");
    const [piece, board] = [
      await page.locator(".movable").first().boundingBox(),
      await page.locator(".board").boundingBox(),
    ];
    expect(piece.y, id).toBeGreaterThan(board.y + board.height / 2);
    await page.locator(".movable").first().click();
    await page.locator(".target").first().click();
    await expect(moves(page)).not.toHaveCount(0);
  }
});

test("a piece can be dragged, and springs back from a wrong square", async ({ page }) => {
  await square(page, 11).dragTo(square(page, 20));
  await expect(moves(page)).toHaveCount(0);
  await square(page, 11).dragTo(square(page, 15));
  await expect(moves(page).first()).toHaveText("11-15");
});

test("the game, the side and the level survive a reload, another tab and another window", async ({ page, context }) => {
  await page.getByLabel("Opponent's level").selectOption("5");
  await press(page, "White");
  await expect(moves(page)).toHaveCount(1);
  const played = await moves(page).textContent();
  await page.reload();
  await visit(page, "Train");
  await visit(page, "Checkers");
  await expect(status(page)).toHaveText("Your move, as White.");
  await expect(moves(page)).toHaveText(played);
  await expect(page.getByLabel("Opponent's level")).toHaveValue("5");
  const second = await context.newPage();
  await second.goto("/");
  await move(second, 21, 17);
  await expect(moves(page).nth(1)).toHaveText("21-17");
});

test("the curl for the opponent's move gives that move", async ({ page }) => {
  await page.getByLabel("Opponent's level").selectOption("1");
  await page.getByText("The last request").click();
  await move(page, 11, 15);
  await expect(page.locator("#curl")).toContainText("/checkers/best");
  const [command, played] = [await page.locator("#curl").textContent(), await current(page).textContent()];
  for (let run = 0; run < 5; run++) expect(JSON.parse(execSync(`${command} -s --noproxy '*'`)).move).toBe(played);
});

test("a move and a new game wait out a server that is away", async ({ page }) => {
  let mend = await breakServer(page);
  await move(page, 11, 15);
  await expect(page.getByRole("alert")).toContainText("not answering");
  await expect(control(page, "Hint")).toBeDisabled();
  await page.reload();
  mend();
  await expect(moves(page)).toHaveCount(2);

  mend = await breakServer(page);
  await newGame(page, "english", "Black");
  await expect(page.getByRole("alert")).toContainText("not answering");
  await expect(moves(page)).toHaveCount(2);
  mend();
  await expect(moves(page)).toHaveCount(0);
  await press(page, "Hint");
  await expect(status(page)).toContainText("Try");
  await expect(page.locator(".arrow.advised")).toBeVisible();
  await press(page, "Open");
  await press(page, "English checkers, 2 moves");
  await expect(moves(page)).toHaveCount(2);
});

test("the opponent moves after a 503, after Undo and Forward, mid-file, and in the next game", async ({ page }) => {
  const busy = { status: 503, json: { error: "busy", code: "overloaded" } };
  await page.route("**/checkers/best", (route) => route.fulfill(busy), { times: 2 });
  await move(page, 9, 13);
  await expect(page.getByRole("alert")).toContainText("busy");
  await expect(page.locator(".movable")).toHaveCount(0);
  await expect(moves(page)).toHaveCount(2);
  await press(page, "Undo");
  await expect(current(page)).toHaveCount(0);
  await press(page, "Forward");
  await expect(current(page)).toHaveText(await moves(page).nth(1).textContent());

  await openFile(page, GAME);
  await press(page, "11-15");
  await press(page, "Black");
  await expect(status(page)).toContainText("Your move, as Black");
  await newGame(page, "english", "Black");
  await move(page, 9, 13);
  await expect(moves(page)).toHaveCount(2);
});

test("empty and damaged files are explained, and disturb nothing", async ({ page }) => {
  await openFile(page, `${GAME}\n\n[Event "Bad"][FEN "nonsense"] *\n\n[Event "Cut"] 1. 9-13 9-14 *`);
  await expect(control(page, /Ana – <b>Bo<\/b>/)).toBeVisible();
  await openFile(page, "");
  await expect(page.getByRole("alert")).toContainText("No game of checkers could be read there.");
  await press(page, /2\. Bad/);
  await expect(page.getByRole("alert")).toContainText("That game cannot be opened");
  await press(page, /3\. Cut/);
  await expect(moves(page)).toHaveText(["9-13"]);
  await press(page, "Open");
  await press(page, /1\. Ana/);
  await expect(moves(page)).toHaveCount(7);
});

test("the move list is numbered, can be walked, and is saved whole", async ({ page, browserName }) => {
  await openFile(page, GAME);
  await expect(page.locator(".moves")).toHaveText(
    "1.11-15Old faithful1…23-191…22-182.15x222.8-1122-173.4-8Black wins.",
  );
  const mend = await breakServer(page, (route) => setTimeout(() => route.continue().catch(() => {}), 300));
  await control(page, "Forward").click({ clickCount: 4 });
  await expect(current(page)).toHaveText("22-17");
  mend();
  await press(page, "11-15");
  await expect(status(page)).toHaveText("White to move.");
  await move(page, 23, 19);
  await expect(current(page)).toHaveText("23-19");
  await expect(moves(page)).toHaveCount(7);
  await page.getByLabel("Comment on this move").fill("Mine");

  const { games } = await post(page, "/checkers/pdn/import", await savedFile(page, browserName));
  expect(games[0]).toMatchObject({
    tags: { White: "Ana" },
    winner: "b",
    moves: ["11-15", "23-19", "8-11", "22-17", "4-8"],
    variations: [{ parent: 0, ply: 1, moves: ["22-18", "15x22"] }],
    notes: [
      { ply: 1, comment: "Old faithful" },
      { ply: 2, comment: "Mine" },
    ],
  });
});

test("the list follows the current move of a long game", async ({ page }) => {
  await openFile(page, `[FEN "B:WK32:BK1"] ${"1-5 32-28 5-1 28-32 ".repeat(50)}`);
  await expect(moves(page)).toHaveCount(200);
  await page.keyboard.press("End");
  await expect(moves(page).last()).toBeInViewport();
  await page.keyboard.press("ArrowLeft");
  await expect(current(page)).toHaveText("5-1");
});

test("by keyboard, one Tab reaches a piece, which is put down or moved", async ({ page }) => {
  await control(page, "Español").focus();
  await page.keyboard.press("Tab");
  await expect(square(page, 12)).toBeFocused();
  for (const putDown of ["Enter", "Escape"]) {
    await page.keyboard.press("Enter");
    await expect(page.locator(".picked")).toHaveCount(1);
    await page.keyboard.press(putDown);
    await expect(page.locator(".picked")).toHaveCount(0);
  }
  for (const key of ["Enter", "ArrowUp", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect(moves(page).first()).toHaveText("12-16");
});

test("a draw can be claimed, or played on from", async ({ page }) => {
  await openFile(page, `[FEN "B:WK32:BK1"] ${"1-5 32-28 5-1 28-32 ".repeat(2)}`);
  await expect(moves(page)).toHaveCount(8);
  await press(page, "Last move");
  await expect(status(page)).toContainText("A draw can be claimed");
  for (const name of ["Claim the draw", "Back", "Forward"]) await press(page, name);
  await expect(status(page)).toContainText("Drawn");
  await expect(page.locator(".movable")).toHaveCount(0);
  await press(page, "Play on");
  await move(page, 1, 6);
  await expect(moves(page)).toHaveCount(9);
});

test("a position is set up, played from with a double jump, and shared as a picture", async ({ page }) => {
  await press(page, "Set up a position");
  await page.getByLabel("FEN").fill("B:W99");
  await expect(status(page)).toContainText("cannot be read");
  await press(page, "Clear the board");
  await move(page, 6, 15, 32);
  await press(page, "black king");
  await move(page, 1);
  await expect(page.getByLabel("FEN")).toHaveValue("B:W6,15,32:BK1");
  await press(page, "Play from here");
  await expect(status(page)).toContainText("A capture must be made");
  await press(page, "Share");
  await expect(page.locator(".diagram")).toHaveJSProperty("naturalWidth", 720);
  await press(page, "Close");
  await move(page, 1, 19);
  await expect(moves(page).first()).toHaveText("1x10x19");
});

test("a review marks the blunder on the list and the graph, and shows a better move", async ({ page }) => {
  await openFile(page, '[GameType "20"] 1. 32-28 18-23 2. 37-32 23-29 3. 34x23 17-22');
  await expect(moves(page)).toHaveCount(6);
  await press(page, "Review");
  await press(page, "Go to the losing move");
  await expect(current(page)).toHaveText("37-32??");
  await expect(page.locator(".arrow.faulty")).toHaveAttribute("data-move", "37-32");
  await expect(page.locator(".arrow.advised polyline")).toHaveAttribute("points", /^\S+ \S+$/);
  await expect(page.locator(".graph .blunder")).not.toHaveCount(0);
  await press(page, "Show the better move");
  await expect(page.locator('.variation [aria-current="true"]')).toBeVisible();
});

test("browsing a long file does not push out the user's own game", async ({ page }) => {
  await move(page, 9, 13);
  await expect(moves(page)).toHaveCount(2);
  await openFile(page, Array.from({ length: 23 }, (_, game) => `[Event "E${game + 1}"] 1. 11-15 *\n\n`).join(""));
  for (let game = 1; game <= 23; game++) {
    await press(page, new RegExp(`^${game}\\. E`));
    await expect(page.getByRole("heading", { name: `E${game}`, exact: true })).toBeVisible();
    await press(page, "Open");
  }
  await expect(control(page, "English checkers, 2 moves")).toBeVisible();
});

test("stepping forward against the opponent follows the list, and a review follows the board", async ({ page }) => {
  // No engine would choose this reply.
  await openFile(page, "1. 9-13 22-17 2. 13x22 *");
  await press(page, "9-13");
  await press(page, "Black");
  await expect(current(page)).toHaveText("22-17");
  await press(page, "Both");
  await press(page, "First move");
  await expect(page.locator(".last[data-square]")).toHaveCount(0);
  await move(page, 11, 15);
  await expect(current(page)).toHaveText("11-15");
  await press(page, "Review");
  expect((await sentTo(page, "/checkers/review")).moves).toEqual(["11-15"]);
});

test("a problem shows its result, and can be played", async ({ page }) => {
  await openFile(page, '[FEN "W:W22,27,31:B14,15"] 0-1');
  await expect(page.locator(".result")).toHaveText("White wins.");
  await expect(status(page)).toHaveText("White to move.");
});

test("the editor undoes one piece at a time, even after it was closed", async ({ page }) => {
  for (const name of ["Set up a position", "Clear the board"]) await press(page, name);
  await move(page, 21, 22, 23);
  await press(page, "Undo");
  await expect(page.getByLabel("FEN")).toHaveValue("B:W21,22:B");
  for (const name of ["Close", "Set up a position", "Undo"]) await press(page, name);
  await expect(page.getByLabel("FEN")).toHaveValue("B:W21,22:B");
});

test("a position that is set up is played from the side that the user has", async ({ page }) => {
  for (const name of ["Both", "Set up a position", "Play from here"]) await press(page, name);
  await expect(status(page)).toHaveText("Black to move.");
  await expect(control(page, "Both")).toHaveAttribute("aria-pressed", "true");
});

test("a file's list names the winner, and a variant that was assumed is shown and can be corrected", async ({
  page,
}) => {
  await openFile(page, '[Event "A"][Black "Bo"] 1. 11-15 1-0\n\n[Event "B"] 1. 11-15 0-1');
  await expect(page.locator(".records button")).toHaveText(["1. White – Bo, ABlack won: Bo", "2. BWhite won"]);
  await press(page, /1\. White/);
  await expect(page.locator(".panel")).toContainText("English checkers");
  await press(page, "Change it");
  await page.getByLabel("Variant of games that name none").selectOption("pool");
  for (const name of ["Read the file again", /1\. White/]) await press(page, name);
  await expect(page.locator(".panel")).toContainText("Pool checkers");
  await openFile(page, "1. 9-13 *");
  await expect(page.locator(".panel")).toContainText("English checkers");
});

test("a file's faults and warnings are told in the server's words", async ({ page }) => {
  await openFile(page, '[Event "Chess"]\n1. e4 e5 2. Nf3 Nc6 1-0');
  await expect(page.getByRole("alert")).toContainText(/cannot be opened.*e4/);
  await openFile(page, "1. 11-15 22-18 2. 9-13 *");
  await expect(page.getByRole("alert")).toContainText(/2 moves.*9-13.*compulsory/);
  await expect(page.locator(".panel")).toContainText(/could not be read.*9-13/);
  await openFile(page, "1. 11-15 hurrah 22-18 *");
  await expect(page.getByRole("alert")).toContainText("See the note under the moves");
  await expect(page.locator(".panel")).toContainText(/Some text was skipped.*hurrah/);
});

test("stepping forward to the end of a game shows its result, and adds no move", async ({ page }) => {
  await openFile(page, "1. 11-15 23-19 2. 8-11 1-0");
  for (const name of ["23-19", "Black", "Forward"]) await press(page, name);
  await expect(status(page)).toHaveText("Well played! Black wins.");
  await expect(moves(page)).toHaveCount(3);
  for (const name of ["Both", "Play on", "First move", "Last move"]) await press(page, name);
  await expect(status(page)).toHaveText("Black wins.");
  await press(page, "Play on");
  await move(page, 22, 17);
  await expect(page.locator(".moves")).toHaveText(/8-1122-17$/);
});

test("a move that is refused is explained by its rule", async ({ page }) => {
  await move(page, 11, 19);
  await expect(status(page)).toHaveText("That piece does not move in that way.");
  await openFile(page, '[FEN "B:W18,32:B1,15"] *');
  await expect(status(page)).toContainText("Black to move");
  await move(page, 1, 6);
  await expect(status(page)).toContainText("You can capture, so you must");
  await move(page, 15, 18);
  await expect(status(page)).toHaveText("There is already a piece on 18.");
});

test("a capture may take a route that the list of legal moves leaves out", async ({ page }) => {
  await openFile(page, '[GameType "20"][FEN "W:WK46,50:B37,19,20,30,9,1"] *');
  await expect(status(page)).toContainText("White to move");
  await move(page, 46, 28);
  await expect(square(page, 28)).toHaveClass(/picked/);
  await move(page, 14);
  while ((await moves(page).count()) === 0) await page.locator(".target, .moves .move").first().click();
  await expect(moves(page)).toHaveText(/^46x32x14x/);

  // The list has this ring in one direction only.
  for (const ring of [
    [21, 12, 23, 32],
    [23, 12, 21, 32],
  ]) {
    await openFile(page, `[Event "${ring}"][GameType "20"][FEN "W:W32:B1,17,18,27,28"] *`);
    await expect(page.getByRole("heading", { name: `${ring}` })).toBeVisible();
    await move(page, 32);
    for (const landing of ring) {
      await move(page, landing);
      await expect(page.locator(`.moves .move, .picked[data-square="${landing}"]`)).toHaveCount(1);
    }
    await expect(moves(page)).toHaveCount(1);
  }
});
