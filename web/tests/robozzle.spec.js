import { expect } from "@playwright/test";
import {
  control,
  doubleTap,
  expectOnScreen,
  openSaved,
  PHONE,
  press,
  saved,
  sentTo,
  status,
  test,
} from "./fixtures.js";

const PUZZLE = {
  Title: "A title that is a good deal longer than a phone is wide",
  Colors: ["BB"],
  Items: [".*"],
  RobotRow: 0,
  RobotCol: 0,
  RobotDir: 0,
  SubLengths: [2, 0, 0, 0, 0],
};

async function expectProgram(page, ...names) {
  const labels = () =>
    page.locator(".slot").evaluateAll((slots) => slots.map((slot) => slot.ariaLabel.replace(/^.*?: /, "")));
  await expect.poll(labels).toEqual(names);
}

async function openLevel(page, name) {
  await press(page, /Levels/);
  await press(page.getByRole("dialog"), name);
}

async function paste(page, text) {
  if (!(await page.getByRole("dialog").isVisible())) await openLevel(page, "Open a link or puzzle");
  await page.getByRole("textbox").fill(text);
  await press(page, "Open it");
}

test.beforeEach(({ page }) => page.goto("/#robozzle"));

test("the first lesson teaches F1, and progress and programs are kept", async ({ page }) => {
  await expect(status(page)).toContainText("Put F1 after it, and the program starts again");
  await press(page, "Run");
  await expect(status(page)).toContainText("The program is empty");
  for (const name of ["forward", "F1: start again", "Run", "Next lesson", "turn left"]) await press(page, name);
  await page.reload();
  await expect(control(page, "F1 slot 1: turn left")).toBeVisible();
  await press(page, "Solve it for me");
  await expect(status(page)).toContainText("Here is a solution");
  await press(page, "Undo");
  await expectProgram(page, "turn left", "empty", "empty", "empty", "empty");
  await openLevel(page, /The long straight.*cleared/);
  await expectProgram(page, "forward", "F1: start again");
});

test("a colour is for the next command, a reload overwrites nothing, and a hint stays", async ({ page }) => {
  await openLevel(page, /Turn on red/);
  await press(page, "Hint");
  await expect(status(page)).toContainText("Hint: F1, slot 1");
  await press(page, "Clear");
  for (const name of ["forward", "only on red", "turn right"]) await press(page, name);
  await expectProgram(page, "forward", "turn right on red", "empty");
  await page.reload();
  for (const name of ["turn left", /slot 1/, "only on blue"]) await press(page, name);
  await expectProgram(page, "forward on blue", "turn right on red", "turn left");
  await press(page, "Clear");
  for (const name of ["forward", /slot 3/, "F1: start again", "Hint"]) await press(page, name);
  await expect(status(page)).toContainText("Now run it!");
  await press(page, "turn left");
  await expectProgram(page, "forward", "turn right on red", "F1: start again");
});

test("an endless program says so, and stops", async ({ page }) => {
  for (const name of ["turn left", "F1: start again", "Run"]) await press(page, name);
  await expect(status(page)).toContainText("never ends");
  await expect(status(page)).toContainText("goes on and on");
});

test("hints lead through every lesson, and the last has an ending", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await press(page, "Slow");
  while (!(await page.getByText("That was the last lesson").isVisible())) {
    if (await control(page, "Next lesson").isVisible()) await press(page, "Next lesson");
    await page.evaluate(() => scrollTo(0, 0));
    await expectOnScreen(page, ".status", ".stage", ".controls");
    do {
      await press(page, "Hint");
      await expect(status(page)).toContainText("Hint:");
    } while (!(await status(page).textContent()).includes("Now run it"));
    await press(page, "Run");
    await press(page, "Skip");
    await expect(status(page)).toContainText("Cleared!");
  }
  await expect(page.getByText("You have cleared them all")).toBeVisible();
});

test("a pasted puzzle is checked, and shows its whole title on a phone", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await paste(page, "{");
  await expect(page.getByRole("alert")).toContainText("not a link or a whole puzzle");
  await paste(page, JSON.stringify({ ...PUZZLE, SubLengths: [0, 3, 0, 0, 0] }));
  await expect(page.getByRole("alert")).toContainText("no slots in F1");
  await paste(page, JSON.stringify({ board: [[2, 5], [2]], point: [0, 0, 1], fn: [2] }));
  await expect(page.getByRole("alert")).toContainText(/The server says: .*row/);
  await paste(page, JSON.stringify(PUZZLE));
  await expect(page.locator(".title")).toContainText(PUZZLE.Title);
  await expectOnScreen(page, ".title", ".stage");
  expect(await page.locator(".title").evaluate((title) => title.scrollWidth <= title.clientWidth)).toBe(true);
});

test("the editor says whether a level can be solved, and a link carries it with its program", async ({
  page,
  newDevice,
}) => {
  await openLevel(page, "Make a level");
  await expect(status(page)).toContainText("It can be solved, in 2 slots");
  await expect(status(page)).toContainText(/Its difficulty is about 1\.\d of 5/);
  await page.getByLabel("F1 slots").selectOption("2");
  await expect(page.locator(".panel")).toContainText("Every solution needs repeating.");
  await press(page, "Undo");
  await press(page, "star");
  await press(page, /Row 1, column 1:/);
  await expect(status(page)).toContainText("cannot reach the ringed star");
  await press(page, "Undo");
  for (const name of ["Save and play", "forward", "F1: start again", "Share"]) await press(page, name);
  const link = await page.getByTitle("The level and your program", { exact: true }).textContent();

  const friend = await newDevice();
  await friend.goto(link);
  await expectProgram(friend, "forward", "F1: start again", "empty", "empty");
  await press(friend, "Run");
  await expect(status(friend)).toContainText("Cleared!");
  await friend.goto(link.replace("design=", "design=!"));
  await expect(friend.getByRole("alert")).toContainText("link is damaged");
});

test("a double tap on Skip does not ask for a hint", async ({ page }) => {
  for (const name of ["Slow", "turn left", "F1: start again", "Run"]) await press(page, name);
  await doubleTap(page, "Skip");
  await expect(control(page, "Hint")).toBeEnabled();
  await expect(status(page)).toContainText("goes on and on");
  await expectProgram(page, "turn left", "F1: start again");
});

const openOwn = (page, level, program) =>
  openSaved(page, "robozzle", {
    own: [{ paint: [], timeout: 1000, ...level }],
    current: "own 0",
    work: { "own 0": { program } },
    stepMs: 40,
  });

test("the running slot stays in sight on a phone", async ({ page }) => {
  await page.setViewportSize(PHONE);
  const program = [[[10, -1]], [], [], [], Array(10).fill([1, -1])];
  await openOwn(page, { board: [[2, 5]], point: [0, 0, 1], fn: [10, 10, 10, 10, 10] }, program);
  await press(page, "Run");
  await expect(status(page)).toContainText("ended with stars left");
  await expect(page.locator(".slot.active")).toBeInViewport({ ratio: 0.9 });
});

test("a run that never ends is shown to its last star", async ({ page }) => {
  const board = [[2, ...Array(28).fill(5), 3, -1, 5]];
  await openOwn(page, { board, point: [0, 0, 1], fn: [4] }, [
    [
      [0, 2],
      [1, 0],
      [6, -1],
    ],
  ]);
  await press(page, "Run");
  await expect(status(page)).toContainText("goes on and on");
  await expect(page.locator(".stage .star")).toHaveCount(1);
});

test("a level is ticked only when the robot has cleared it, and a skipped F1 is explained", async ({ page }) => {
  for (const name of ["Slow", "forward", "only on red", "F1: start again", "Run"]) await press(page, name);
  await expect(status(page)).toContainText("It skipped “F1 on red”, as the robot was on blue.");
  for (const name of ["only on red", "Run"]) await press(page, name);
  await expect(status(page)).toHaveText("Running…");
  expect(await page.locator(".title").textContent()).not.toContain("✓");
  await press(page, "Skip");
  await expect(page.locator(".title")).toContainText("✓");
});

test("a level is renamed, keeps its title in a link, and is deleted", async ({ page }) => {
  for (const [RobotDir, Title] of ["One", "Two"].entries()) {
    await paste(page, JSON.stringify({ ...PUZZLE, Title, RobotDir }));
    await expect(page.locator(".title")).toContainText(Title);
  }
  await press(page, "turn left");
  await openLevel(page, "Rename: Two");
  await page.getByLabel("Title").fill("Dos & más?");
  for (const name of ["Rename", "Delete: One", "Delete", "Close", "Share"]) await press(page, name);
  expect((await saved(page, "robozzle")).own.map((level) => level?.title)).toEqual([undefined, "Dos & más?"]);
  await expectProgram(page, "turn left", "empty");
  const link = await page.getByTitle("The level", { exact: true }).textContent();
  await page.evaluate(() => localStorage.clear());
  await page.goto(link);
  await expect(page.locator(".title")).toContainText("Dos & más?");
});

test("Edit a copy asks before it replaces a draft, and Undo brings back its title", async ({ page }) => {
  await openLevel(page, "Make a level");
  await page.getByLabel("Title").fill("Mine");
  for (const name of ["Close", "Edit a copy", "Replace it"]) await press(page, name);
  await expect(page.getByLabel("Title")).toHaveValue("The long straight");
  await press(page, "Undo");
  await expect(page.getByLabel("Title")).toHaveValue("Mine");
});

test("a link for homework has no hints and no solution, and nor has the pupil's reply", async ({ page }) => {
  await press(page, "Share");
  await page.getByLabel("Homework").check();
  await page.goto(await page.getByTitle("The level", { exact: true }).textContent());
  await expect(page.getByText("This level is homework")).toBeVisible();
  await page.reload();
  await press(page, "Share");
  await expect(page.getByTitle("The level and your program", { exact: true })).toContainText("help=off");
  await press(page, "Close");
  await expect(control(page, /Hint|Solve it|Edit a copy/)).toHaveCount(0);
  await openLevel(page, /1\. The long straight/);
  await expect(control(page, "Hint")).toBeVisible();
});

test("a new level is made by difficulty and concept, and can be cleared", async ({ page }) => {
  await openLevel(page, "A new level");
  await press(page, "1");
  await page.getByLabel("colours").check();
  await press(page, "Make it");
  expect(await sentTo(page, "/robozzle/generate")).toMatchObject({ difficulty: 1, concepts: ["conditions"] });
  await expect(page.locator(".title")).toContainText(/Level \d+, difficulty/);
  await press(page, "Solve it for me");
  await expect(control(page, / on (red|green|blue)$/).first()).toHaveClass(/slot/);
  for (const name of ["Run", "Skip"]) await press(page, name);
  await expect(status(page)).toContainText("Cleared!");
});

test("Undo keeps the cursor in its function, and a renamed level is found again", async ({ page }) => {
  const puzzle = JSON.stringify({ ...PUZZLE, SubLengths: [1, 2, 0, 0, 0] });
  await paste(page, puzzle);
  for (const name of [/F2 slot 1/, "forward", "turn left", "Undo", "turn right"]) await press(page, name);
  await openLevel(page, /^Rename/);
  await page.getByRole("textbox").fill("Mine");
  for (const name of ["Rename", "Open a link or puzzle"]) await press(page, name);
  await paste(page, puzzle);
  await expect(status(page)).toContainText("Opened");
  await expectProgram(page, "empty", "forward", "turn right");
});
