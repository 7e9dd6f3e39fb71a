import { execFileSync } from "node:child_process";
import { expect } from "@playwright/test";
import { press, status, test } from "./fixtures.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const controls = (page) => page.getByRole("group", { name: "Your move" });

test.use({ reducedMotion: "reduce" });

/** Does whatever the page offers, once. */
async function takeTurn(page) {
  const first = controls(page).locator("button:enabled").first();
  const label = await first.textContent();
  const answered = page.waitForResponse(/party\/(roll|move|minigame)/);
  if (label === "Press!") {
    const isRocket = (await status(page).textContent()).includes("rocket");
    await first.focus();
    for (let count = 0; count < (isRocket ? 50 : 5); count++) await page.keyboard.press("Space");
  } else {
    await first.click();
  }
  if (label === "Show the phrase") {
    await page.getByLabel("Vowels").fill("12");
    await press(page, "Answer");
  }
  expect((await answered).status()).toBe(200);
  await controls(page).locator("button, p").first().waitFor();
}

async function startGame(page, name) {
  await page.goto("/#party");
  await page.getByText("New game").click();
  await page.getByLabel("Name 1").fill(name);
  await page.getByLabel("Rounds").fill("2");
  await page.getByLabel("Seed").fill("4");
  await press(page, "Start");
  await expect(status(page)).toHaveText(`Round 1 of 2. ${name}: roll.`);
}

test("a game with markup for a name survives a reload and reaches its ranking", async ({ page }) => {
  await startGame(page, MARKUP);
  await press(page, "Roll the dice");
  await expect(page.locator(".goal").first()).toBeVisible();
  const offered = await controls(page).textContent();
  await page.reload();
  await expect(controls(page)).toHaveText(offered);
  while (!(await status(page).textContent()).startsWith("Game over")) await takeTurn(page);
  await expect(page.getByLabel("What happened")).toContainText(`${MARKUP} moved to cell`);
  await expect(page.locator("main img")).toHaveCount(0);
});

test("the curl command runs in a shell and gives the same reply", async ({ page }) => {
  const name = 'it\'s $(echo x) `y` \\ "z"';
  await startGame(page, name);
  const printed = execFileSync("sh", ["-c", `${await page.locator("#curl").textContent()} --silent --noproxy '*'`]);
  expect(JSON.parse(printed).game.players[0].name).toBe(name);
});

for (const game of ["cards", "lucky_stick", "number", "vowels", "race", "rockets", "rock_paper_scissors"]) {
  test(`${game} can be played`, async ({ page, request }) => {
    const post = async (path, data) => (await request.post(`/party/${path}`, { data })).json();
    let reply;
    for (let seed = 0; reply?.game.pending.game !== game; seed++) {
      reply = await post("new", { players: ["Ana", "Bo"], seed });
      while (reply.game.pending.type === "roll") {
        const { state, options } = await post("roll", { state: reply.state });
        reply = await post("move", { state, to: options[0].to });
      }
    }
    const saved = JSON.stringify({ state: reply.state, bots: [1], log: [] });
    await page.addInitScript((value) => localStorage.setItem("tablero.party", value), saved);
    await page.goto("/#party");
    await takeTurn(page);
    await expect(page.getByLabel("What happened")).toContainText(/Ana: .+; Bo: /);
  });
}
