import { expect } from "@playwright/test";
import {
  breakServer,
  control,
  doubleTap,
  expectOnScreen,
  failOnce,
  openSaved,
  PHONE,
  post,
  press,
  saved,
  status,
  test,
  visit,
} from "./fixtures.js";
import { playPartyStep } from "./party-player.js";

/** Opens the first seeded game between Ana and Bo at the point where `isWanted` holds of what is pending. */
async function openAt(page, isWanted, rules) {
  for (let seed = 1; ; seed++) {
    let reply = await post(page, "/party/new", { players: ["Ana", "Bo"], seed, rules });
    while (reply.game.pending.type !== "over") {
      const { state, game } = reply;
      const { type, options, min, taken } = game.pending;
      if (isWanted(game.pending, game)) return openSaved(page, "party", { state, bots: [], log: ["An older line."] });
      if (type === "roll") reply = await post(page, "/party/roll", { state });
      else if (type === "move") reply = await post(page, "/party/move", { state, to: options[0].to });
      else reply = await post(page, "/party/minigame", { state, value: min + (taken.length || game.pending.player) });
    }
  }
}

const openMinigame = (page, name) => openAt(page, ({ game, player }) => game === name && player === 0);
const log = (page) => page.locator(".log");

test("a whole party fits a phone at every step, and ends in a ranking", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await page.clock.install();
  await page.goto("/#party");
  await page.getByLabel("Seat 4").selectOption("bot");
  await page.getByLabel("Seed").fill("3");
  await press(page, "Start");
  await expect(status(page)).toHaveText("Player to roll.");
  while (!(await page.locator(".ranking").isVisible())) {
    await expectOnScreen(page, ".status", ".chips", ".stage", ".controls");
    if (!(await playPartyStep(page))) await page.clock.runFor(1000);
  }
  await expect(page.locator(".ranking tr").nth(1)).toContainText("1st");
  await expect(page.locator(".ranking")).toContainText("Coins");
});

test("a race counts down, stops and hands over, and its score outlasts a server that is away", async ({ page }) => {
  await openMinigame(page, "race");
  await press(page, "Ana is ready");
  await expect(page.locator(".masher")).toHaveText("3");
  await expect(control(page, "Press! 0")).toBeFocused();
  const mend = await breakServer(page);
  for (let count = 0; count < 7; count++) await page.keyboard.press("Space");
  await expect(page.locator(".overlay")).toHaveText("Stop!7 presses");
  await page.reload();
  mend();
  await expect(page.getByText("Pass the device to Bo")).toBeVisible();
  for (let count = 0; count < 7; count++) await page.keyboard.press("Space");
  await press(page, "Bo is ready");
  await expect(log(page)).toContainText("The race: Ana won. Ana: 7 presses (+5 coins); Bo: 0 presses");
});

test("late presses of a rocket are not the next person's", async ({ page }) => {
  await openMinigame(page, "rockets");
  await press(page, "Ana is ready");
  await control(page, "Press! 0").hover();
  for (let count = 0; count < 60; count++) {
    await page.mouse.down();
    await page.mouse.up();
  }
  await expect(control(page, "Bo is ready")).toBeEnabled();
});

test("a double click answers for one, and a hand stays hidden", async ({ page }) => {
  await openMinigame(page, "rock_paper_scissors");
  await page.getByText("The last request").click();
  await press(page, "Ana is ready");
  await control(page, "Paper").dblclick({ delay: 60 });
  await expect(page.locator("#exchange")).toContainText("Hidden until");
  await press(page, "Bo is ready");
  await expect(control(page, "Paper")).not.toBeFocused();
  await press(page, "Paper");
  await expect(log(page)).toContainText("A duel: a tie, so it is played again");
});

test("everyone sees the phrase together, once", async ({ page }) => {
  await openMinigame(page, "vowels");
  await press(page, "Show the phrase");
  const phrase = await page.locator(".phrase").textContent();
  await page.reload();
  for (const name of ["Ana", "Bo"]) {
    await press(page, `${name} is ready`);
    await expect(page.getByText(phrase)).toHaveCount(0);
    await page.getByRole("textbox").fill("9");
    await press(page, "Answer");
    await expect(page.getByRole("textbox")).toBeHidden();
    if (name === "Ana") await page.reload();
  }
  await expect(log(page)).toContainText("Count the vowels: a tie between Ana and Bo");
});

test("a second window follows, and never saves an older game", async ({ page, context }) => {
  await openAt(page, ({ type }) => type === "roll");
  await expect(log(page)).toHaveText("An older line.");
  const second = await context.newPage();
  await second.goto("/#party");
  await press(page, "Roll");
  await expect(status(second)).toContainText("Ana rolled");
  const { state } = await saved(page, "party");
  await press(second, "New game");
  await second.getByLabel("Rounds").fill("9");
  expect((await saved(page, "party")).state).toBe(state);
});

test("a duel is foretold and names its stake", async ({ page }) => {
  await openAt(page, ({ options, player }, { players }) =>
    options?.some(({ to, kind }) => kind === "white" && to === players[1 - player].cell),
  );
  await expect(page.locator(".goal text").first()).toHaveText("1");
  await press(page, /Plain cell.*may duel/);
  await expect(page.locator(".overlay")).toContainText("the loser goes back a step");
});

test("a star that costs too much is explained, and still is when its player next acts", async ({ page }) => {
  const passesStar = ({ options }, { star }) => options?.some(({ path }) => path.includes(star));
  await openAt(page, passesStar, { star_price: 999 });
  await expect(page.locator(".scores")).toContainText("★ costs 999 coins");
  const name = (await status(page).textContent()).split(" ")[0];
  await page.clock.install();
  await press(page, /past the ★, with too few coins to buy it/);
  while ((await status(page).textContent()) !== `${name} to roll.`) {
    if (!(await playPartyStep(page))) await page.clock.runFor(1000);
  }
  await expect(page.locator(".news")).toContainText(`${name} passed the star, but did not have its price of 999 coins`);
});

test("no pawn hides the star", async ({ page }) => {
  await openAt(page, (_, { star, players }) => players[1].cell === star, { star_price: 999 });
  await page.locator(".star").hover();
  await page.locator(".pawn.seat-1").hover();
});

test("the form names what is wrong, and asks before it replaces a game", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await page.goto("/#party");
  await page.getByLabel("Name 2").fill(" ");
  await press(page, "Start");
  await expect(page.getByRole("alert")).toContainText("Name 2 must have");
  await page.getByLabel("Name 2").fill("<i>Bo</i>");
  await page.getByLabel("Rounds").fill("");
  await press(page, "Start");
  await expect(page.getByRole("alert")).toHaveText("Choose from 1 to 100 rounds.");
  await page.getByLabel("Rounds").fill("2");
  for (const name of ["Start", "Roll", "New game", "Start", "Start the new one"]) await press(page, name);
  await expect(status(page)).toHaveText("Player to roll.");
  await expectOnScreen(page, ".status", ".stage", ".controls");
  await press(page, "New game");
  await press(page, /<i>Bo<\/i>, Blas: round 1/);
  await expect(status(page)).toContainText("Player rolled");
});

test("a double tap on a destination does not skip the move", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await openAt(page, ({ options }) => options?.[0].kind === "green");
  await doubleTap(page, /Win 10 coins/);
  await expect(status(page)).toContainText("won 10 coins on a green cell");
});

test("a score outlasts a 500 and a new game", async ({ page }) => {
  await openMinigame(page, "number");
  await failOnce(page, "/party/minigame");
  for (const name of ["Ana is ready", "7"]) await press(page, name);
  await expect(control(page, "Try again")).toBeVisible();
  for (const name of ["New game", "Start", "Start the new one", "New game", /^Ana, Bo: round/]) await press(page, name);
  for (const name of ["Bo is ready", "2"]) await press(page, name);
  await expect(log(page)).toContainText("Ana: 7");
});

test("a hand stays hidden in another tab", async ({ page }) => {
  await page.goto("/#train");
  await expect(status(page)).toContainText("Length 1");
  await openMinigame(page, "rock_paper_scissors");
  await page.getByText("The last request").click();
  for (const name of ["Ana is ready", "Paper"]) await press(page, name);
  await expect(control(page, "Bo is ready")).toBeVisible();
  await visit(page, "Train");
  await expect(status(page)).toContainText("Length 1");
  await expect(page.locator("#exchange")).toContainText("Hidden until");
});

test("a reload gives no second try at the race, and Space never scrolls", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await openMinigame(page, "race");
  await press(page, "Ana is ready");
  await page.evaluate(() => scrollTo(0, 0));
  await page.keyboard.press("Space");
  await expect(control(page, "Press! 0")).toBeFocused();
  expect(await page.evaluate(() => scrollY)).toBe(0);
  for (let count = 0; count < 3; count++) await page.keyboard.press("Space");
  await page.reload();
  await expect(page.locator(".overlay")).toHaveText("Stop!3 presses");
  await page.keyboard.press("Space");
  await expect(control(page, "Bo is ready")).toBeVisible();
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

test("a minigame's result has a card, which stays with its round until it is dismissed", async ({ page }) => {
  await openAt(page, ({ game, player }, { round }) => game === "number" && player === 0 && round === 1);
  for (const name of ["Ana is ready", "7", "Bo is ready", "2"]) await press(page, name);
  for (const wait of [() => page.waitForTimeout(4000), () => page.reload()]) {
    await expect(page.locator(".result tr")).toHaveCount(2);
    await wait();
    await expect(page.locator(".overlay")).toContainText(/Guess the number: .*The answer was \d/);
    await expect(page.locator(".scores")).toContainText("Round 1 of");
  }
  await press(page, "Continue");
  await expect(page.locator(".scores")).toContainText("Round 2 of");
});
