import { test as base, expect } from "@playwright/test";

/** Runs in the page. Firefox does not give a request's body to its driver. */
function recordBodies() {
  const send = window.fetch;
  window.bodies = {};
  window.fetch = (url, init) => {
    window.bodies[new URL(url, location.href).pathname] = init?.body;
    return send(url, init);
  };
}

/** Fails a test whose pages throw, break the content policy, open a dialog, or ask for anything from elsewhere. */
export const test = base.extend({
  context: async ({ context }, use) => {
    const faults = await watch(context);
    await use(context);
    expect(faults).toEqual([]);
  },
  /** Makes a page in a browser of its own, as a friend has. */
  newDevice: async ({ browser }, use) => {
    const devices = [];
    await use(async (options) => {
      const context = await browser.newContext(options);
      devices.push({ context, faults: await watch(context) });
      return context.newPage();
    });
    for (const { context } of devices) await context.close();
    expect(devices.flatMap(({ faults }) => faults)).toEqual([]);
  },
});

async function watch(context) {
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  context.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  context.on("request", (request) => /^https?:\/\/(?!127\.0\.0\.1)/.test(request.url()) && faults.push(request.url()));
  await context.addInitScript(recordBodies);
  return faults;
}

export const PHONE = { width: 320, height: 568 };

export const control = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
export const press = (page, name) => control(page, name).first().click();
export const status = (page) => page.getByRole("status").first();
export const square = (page, number) => page.locator(`[data-square="${number}"]`);
export const saved = (page, key) => page.evaluate((key) => JSON.parse(localStorage.getItem(`tablero.${key}`)), key);

/** Two quick taps on one spot, whatever is there by the second. The page makes them, as a driver can be too slow. */
export async function doubleTap(page, name) {
  await control(page, name).first().click({ trial: true });
  await control(page, name)
    .first()
    .evaluate(async (first) => {
      const { x, y, width, height } = first.getBoundingClientRect();
      const spot = { clientX: x + width / 2, clientY: y + height / 2, detail: 1, bubbles: true, cancelable: true };
      const tap = () =>
        document.elementFromPoint(spot.clientX, spot.clientY).dispatchEvent(new MouseEvent("click", spot));
      const began = performance.now();
      tap();
      await new Promise((resolve) => setTimeout(resolve, 250));
      // On a machine that has stalled, it would be a tap of its own.
      if (performance.now() - began < 450) tap();
    });
}

export async function visit(page, tab) {
  await page.getByRole("link", { name: tab, exact: true }).click();
}

export async function move(page, ...squares) {
  for (const number of squares) await square(page, number).click();
}

/** Makes API requests fail as `fault` does, until the function that it returns is called. */
export async function breakServer(page, fault = (route) => route.abort()) {
  const isApi = ({ pathname }) => pathname !== "/" && !/\.(js|css|svg)$/.test(pathname);
  let isBroken = true;
  await page.route(isApi, (route) => (isBroken ? fault(route) : route.continue()));
  return () => {
    isBroken = false;
  };
}

/** Delays every API request. */
export const slowDown = (page, ms) =>
  breakServer(page, (route) => setTimeout(() => route.continue().catch(() => {}), ms));

/** Answers the next request to a path with a 500. */
export function failOnce(page, path) {
  const reply = { status: 500, json: { error: "a fault", code: "internal", field: null } };
  return page.route(`**${path}`, (route) => route.fulfill(reply), { times: 1 });
}

/** The body of the page's last request to a path, once there has been one. */
export async function sentTo(page, path) {
  const body = await page.waitForFunction((path) => window.bodies[path], path);
  return JSON.parse(await body.jsonValue());
}

/** Lets the server take a request, and loses its reply. */
export async function loseReply(route) {
  const request = route.request();
  const postData =
    request.postData() ??
    (await request.frame().evaluate((path) => window.bodies?.[path], new URL(request.url()).pathname));
  await route.fetch({ postData, headers: { authorization: request.headers().authorization ?? "" } });
  await route.abort();
}

export const expectNoSidewaysScroll = (page) =>
  expect
    .poll(() => page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth))
    .toBe(0);

export async function post(page, path, data) {
  return (await page.request.post(path, { data })).json();
}

/** Opens a game with this already saved. */
export async function openSaved(page, key, value) {
  await page.goto("/health");
  await page.evaluate(([key, value]) => localStorage.setItem(`tablero.${key}`, JSON.stringify(value)), [key, value]);
  await page.goto(`/#${key}`);
}

export async function expectOnScreen(page, ...selectors) {
  for (const selector of selectors) await expect(page.locator(selector), selector).toBeInViewport({ ratio: 0.99 });
}
