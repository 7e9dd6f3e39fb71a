import { expect } from "@playwright/test";
import {
  breakServer,
  control,
  doubleTap,
  expectOnScreen,
  loseReply,
  move,
  PHONE,
  post,
  press,
  saved,
  status,
  test,
  visit,
} from "./fixtures.js";
import { playPartyStep } from "./party-player.js";

const shown = (page, title) => page.getByTitle(title, { exact: true }).textContent();

async function invite(page, setUp) {
  await page.goto("/#friends");
  await page.getByLabel("Your name").first().fill("Ana");
  await setUp();
  await press(page, "Make an invite");
}

async function join(page, name) {
  await page.locator(".card", { hasText: "Invite code" }).getByLabel("Your name").fill(name);
  await press(page, "Join");
}

test("checkers by a link, with clocks, a watcher, a sleeping phone, offers and a study", async ({
  page,
  newDevice,
}) => {
  await invite(page, () => page.getByLabel("Clock").selectOption("3+2"));
  const [link, watching] = [await shown(page, "Invite link"), await shown(page, "Link for watchers")];
  const [friend, watcher] = [await newDevice({ viewport: PHONE }), await newDevice()];
  await friend.goto(link);
  await join(friend, "<b>Bo</b>");
  await watcher.goto(watching);
  await expect(status(page)).toHaveText(/^Your move. With no first move, the match is called off in 9:5\d.$/);
  await expect(status(friend)).toContainText("Ana to move.");
  await expectOnScreen(friend, ".status", ".players", ".stage", ".controls");
  await expect(watcher.locator(".players")).toContainText("<b>Bo</b>3:00");

  await friend.context().setOffline(true);
  await expect(friend.getByRole("alert")).toContainText("the clock is still running");
  await friend.context().setOffline(false);
  await expect(friend.getByRole("alert")).toBeHidden({ timeout: 8000 });
  await friend.context().setOffline(true);
  await move(page, 11, 15);
  await expect(status(watcher)).toContainText("<b>Bo</b> to move.");
  await expect(watcher.locator(".movable")).toHaveCount(0);
  await friend.context().setOffline(false);
  await expect(status(friend)).toContainText("Your move.");
  await friend.goto(link);
  await expect(status(friend)).toContainText("Your move.");

  // The server takes this move, and its reply is lost.
  await friend.route("**/actions", loseReply, { times: 1 });
  await move(friend, 24, 20);
  await expect(page.locator(".moves .move")).toHaveText(["11-15", "24-20"]);
  await expect(page.locator("time").first()).toContainText("2:5");

  await press(page, "Offer a draw");
  await expect(status(page)).toHaveText("Your move. You have offered a draw.");
  await expect(status(friend)).toHaveText("Ana to move. Ana offers a draw.");
  await doubleTap(friend, "Decline");
  await expect(status(page)).toHaveText("Your move. <b>Bo</b> declined the draw.");
  await expect(friend.getByRole("dialog")).toBeHidden();
  await press(page, "Offer a draw");
  await expect(page.getByRole("alert")).toContainText("only once in a turn");
  await press(friend, "Offer a draw");
  await press(page, "Accept the draw");
  await expect(status(watcher)).toHaveText("Drawn: both sides agreed.");
  await page.getByRole("link", { name: "Study the game" }).click();
  await expect(page.locator(".moves button")).toHaveText(["11-15", "24-20"]);
});

test("two seats in one browser, by a code, with a move that waits for the server and a resignation", async ({
  page,
  context,
}) => {
  await invite(page, () => page.getByLabel("Variant").selectOption("international"));
  const code = await shown(page, "Invite code");
  const friend = await context.newPage();
  await friend.goto("/#friends");
  await friend.getByLabel("Invite code").fill("AAAA-AAAA");
  await press(friend, "Join");
  await expect(friend.getByRole("alert")).toContainText("No match has that code");
  await friend.getByLabel("Invite code").fill(` ${code.toLowerCase()} `);
  await friend.getByLabel("Your name").last().fill("Bo");
  for (const name of ["Take another seat", "Take it"]) await press(friend, name);
  await expect(status(friend)).toHaveText("Your move.");
  const mend = await breakServer(friend);
  await move(friend, 32, 28);
  await friend.reload();
  mend();
  await expect(status(page)).toHaveText("Your move.");
  await move(page, 19, 23);
  for (const answer of ["Decline", "Allow the takeback"]) {
    await press(answer === "Decline" ? friend : page, "Take back");
    await press(answer === "Decline" ? page : friend, answer);
  }
  await expect(status(page)).toHaveText("Your move. Bo allowed the takeback.");
  await move(page, 18, 23);
  await press(page, "Resign");
  await press(page, "Yes, resign");
  await expect(status(friend)).toHaveText("You win: Ana resigned.");
  await expect(status(page)).toHaveText("Bo wins: you resigned.");
  await expect(page.locator(".result")).toHaveText("White wins: Black resigned.");

  await press(page, "Rematch");
  await expect(status(page)).toContainText("Waiting for the others to accept");
  await expect(status(friend)).toContainText("Ana wants a rematch.");
  await press(friend, "Accept the rematch");
  await expect(status(page)).toHaveText("Your move.");
  await move(page, 32, 28);
  await expect(status(friend)).toHaveText("Your move.");
  for (const name of ["Resign", "Yes, resign", "Rematch", "Leave"]) await press(page, name);
  await expect(status(friend)).toContainText("The rematch was called off.");
  await expect(friend.getByRole("link", { name: "Another match" })).toBeVisible();
  await friend.goto("/#match/nothing");
  await expect(friend.getByText("There is no such match")).toBeVisible();
});

test("a party between two devices and a bot reaches the same ranking on both", async ({ page, newDevice }) => {
  await invite(page, async () => {
    await press(page, "Datos Party");
    await page.getByLabel("Bots", { exact: true }).selectOption("1");
    await page.getByLabel("Rounds").fill("2");
    await page.getByLabel("Time for a turn").selectOption("120");
  });
  const friend = await newDevice({ viewport: PHONE });
  await friend.goto(await shown(page, "Invite link"));
  await join(friend, "Bo");
  await expect(friend.locator(".scores")).toContainText("left");
  const isOver = (device) => device.locator(".ranking").isVisible();
  while (!(await isOver(page)) || !(await isOver(friend))) {
    await Promise.all([playPartyStep(page), playPartyStep(friend), page.waitForTimeout(100)]);
  }
  await friend.reload();
  await expect(friend.locator(".ranking")).toHaveText(await page.locator(".ranking").textContent());
  await expect(friend.locator(".log")).toHaveText(await page.locator(".log").textContent());
});

test("a host keeps their seat where nothing can be saved", async ({ page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await invite(page, () => expect(page.getByRole("alert")).toContainText("will not save"));
  expect(await shown(page, "Invite link")).toContain("invite=");
});

test("a second window stays in the lobby, and lists the new match", async ({ page, context }) => {
  const second = await context.newPage();
  await second.goto("/#friends");
  await breakServer(page, (route) => setTimeout(() => route.continue().catch(() => {}), 200));
  await invite(page, () => {});
  await expect(status(page)).toContainText("Waiting for a friend");
  await expect(second.getByRole("link", { name: /English checkers.*Waiting for players/ })).toBeVisible();
});

test("an invite says who is asking, outlasts a reload, and leads its host to their own seat", async ({
  page,
  newDevice,
}) => {
  await invite(page, () => page.getByLabel("Clock").selectOption("5+3"));
  const link = await shown(page, "Invite link");
  await page.goto(link);
  await press(page, "Take another seat");
  await press(page, "Cancel");
  await page.getByRole("link", { name: "Go to your match" }).click();
  await expect(status(page)).toContainText("Waiting for a friend");

  const friend = await newDevice();
  await friend.goto("/#friends?invite=AAAA-AAAA");
  await expect(friend.getByRole("alert")).toContainText("No match has that code");
  await expect(control(friend, "Make an invite")).toBeVisible();
  await friend.goto(link);
  await friend.reload();
  await expect(status(friend)).toHaveText(
    "Ana invites you to play English checkers. You will play White. Clock: 5 min + 3 s.",
  );
  await join(friend, "Bo");
  await expect(status(page)).toContainText("Your move");
  for (const device of [page, friend]) await visit(device, "Friends");
  await expect(page.locator(".item a")).toHaveText("English checkers, with BoYour turn");
  await expect(friend.locator(".item a")).toHaveText("English checkers, with AnaWaiting for Ana");
});

test("the log says when a bot has played for someone whose time ran out", async ({ page }) => {
  const { match } = await post(page, "/matches", {
    game: "party",
    seats: [{ name: "Ana" }, { bot: 5 }],
    turn_ms: 1000,
  });
  await page.goto(`/#match/${match.id}`);
  await expect(page.locator(".log")).toContainText(
    /Ana rolled \d and \d\.Ana ran out of time, so a bot played for them/,
  );
  await expect(page.locator(".log")).toContainText(/Bot.* rolled/);
  await expect(page.locator(".log")).not.toContainText(/Bot[^.]* ran out of time/);
});

test("a guest leaves or is removed, and the host calls the match off", async ({ page, newDevice }) => {
  await invite(page, async () => {
    await press(page, "Datos Party");
    await page.getByLabel("Friends").selectOption("2");
  });
  const [link, friend] = [await shown(page, "Invite link"), await newDevice()];
  await friend.goto(link);
  await join(friend, "Bo");
  await expect(page.locator(".seats")).toContainText("Bo");
  await press(friend, "Leave");
  await expect(friend.getByText("Your matches")).toBeHidden();
  await expect(page.locator(".seats")).not.toContainText("Bo");
  await friend.goto(link);
  await join(friend, "Cy");
  for (const name of ["Remove Cy", "Remove"]) await press(page, name);
  await expect(status(friend)).toHaveText("You no longer have a seat in this match.");
  await friend.getByRole("link", { name: "Join again" }).click();
  await join(friend, "Di");
  await expect(friend.locator(".seats")).toContainText("Di");
  await friend.goto("/health");
  for (const name of ["Remove Di", "Remove"]) await press(page, name);
  await expect(page.locator(".seats")).not.toContainText("Di");
  await friend.goto("/#friends");
  await expect.poll(async () => (await saved(friend, "friends")).tickets).toEqual([]);
  for (const name of ["Call it off", "Yes, call it off"]) await press(page, name);
  await expect(status(page)).toHaveText("The match was called off.");
});

test("a match of days starts with a bot, which allows a takeback", async ({ page }) => {
  await invite(page, () => page.getByLabel("Clock").selectOption("3 days a move"));
  await press(page, "Start with bots");
  await expect(status(page)).toContainText(/Your move.*called off in (3 d 0 h|2 d 23 h)/);
  await move(page, 11, 15);
  await expect(page.locator("time")).toHaveText(/^(3 d 0 h|2 d 23 h)$/);
  await press(page, "Take back");
  await expect(page.locator(".moves")).toHaveText("No moves yet.");
  await expect(status(page)).toHaveText("Your move. Bot allowed the takeback.");
  for (const name of ["Resign", "Yes, resign", "Rematch", "Abort", "Yes, call it off"]) await press(page, name);
  await expect(status(page)).toHaveText("The match was called off.");
});

test("two strangers are paired, and the first keeps asking while it waits", async ({ page, newDevice }) => {
  const stranger = await newDevice();
  for (const [device, name] of [
    [page, "Ana"],
    [stranger, "Bo"],
  ]) {
    await device.goto("/#friends");
    await device.getByLabel("Your name").first().fill(name);
    await device.getByLabel("Variant").selectOption("thai");
    await device.getByLabel("Clock").selectOption("15+10");
  }
  await press(page, "Play a stranger");
  await expect(status(page)).toContainText("Looking for someone");
  await page.waitForResponse("**/matches/quick");
  await visit(page, "Friends");
  await expect(page.locator(".item")).toContainText("Waiting for players");
  await press(page, "Play a stranger");
  await expect(status(page)).toContainText("Looking for someone");
  await press(stranger, "Play a stranger");
  for (const device of [page, stranger]) await expect(device.locator(".players")).toHaveText(/Ana.*Bo|Bo.*Ana/);
});

test("a party is played on a television, with a phone as its controller, and then again", async ({
  page,
  newDevice,
}) => {
  await invite(page, async () => {
    for (const name of ["Datos Party", "A television"]) await press(page, name);
    await page.getByLabel("Rounds").fill("1");
  });
  const link = await shown(page, "Invite link");
  await expect(page.locator(".qr")).toHaveAttribute(
    "src",
    new RegExp(`qr.svg\\?${new URLSearchParams({ text: link })}$`),
  );
  await expect(page.locator(".qr")).not.toHaveJSProperty("naturalWidth", 0);
  const phone = await newDevice({ viewport: PHONE });
  await phone.goto(link);
  await join(phone, "Bo");
  await press(phone, "Roll");
  await expect(page.locator(".goal").first()).toBeVisible();
  await expect(phone.locator(".drawing")).toBeHidden();
  while (!(await phone.locator(".ranking").isVisible()))
    await Promise.all([playPartyStep(phone), phone.waitForTimeout(100)]);
  await expect(page.locator(".ranking")).toHaveText(await phone.locator(".ranking").textContent(), { timeout: 60_000 });

  await press(phone, "Rematch");
  await expect(status(page)).toHaveText("Waiting for Bo…");
  for (const name of ["Leave", "Yes, leave"]) await press(phone, name);
  await expect(status(page)).toHaveText("The match was called off.");
});

test("a class races at RoboZZle, and the teacher's table follows", async ({ page, newDevice }) => {
  await invite(page, async () => {
    await press(page, "RoboZZle race");
    await page.getByLabel("Turn on red").uncheck();
    await page.getByLabel("Time for the race").selectOption("5 minutes");
  });
  const [link, bo, cy] = [await shown(page, "Invite link"), await newDevice({ viewport: PHONE }), await newDevice()];
  await bo.goto(link);
  await expect(status(bo)).toContainText("You are invited to join: RoboZZle race");
  await join(bo, "Bo");
  await expect(status(page)).toContainText("1 racer has joined");
  await press(page, "Start the race");
  await cy.goto(link);
  await join(cy, "Cy");

  await press(bo, "Español");
  await expect(bo.locator(".scores")).toContainText("La recta larga");
  await press(bo, "English");
  await expectOnScreen(bo, ".screen .status", ".stage", ".controls");
  for (const name of ["forward", "Run"]) await press(bo, name);
  await expect(control(bo, "Hint")).toBeHidden();
  for (const name of ["forward", "F1: start again"]) await press(cy, name);
  await cy.reload();
  for (const name of ["Run", "Next level"]) await press(cy, name);
  await expect(cy.locator(".scores")).toContainText(/Downstairs · Place 1 of 2 · 4:\d\d left/);
  await expect(page.locator(".race-table tr")).toHaveText(["Racer12", "1Cy✓ 21 attempt·", /^2Bo★ \d+1 attempt·$/]);
  for (const name of ["Finish the race", "Yes, finish it"]) await press(page, name);
  await expect(status(bo)).toHaveText("The race is over: Cy won!");
});
