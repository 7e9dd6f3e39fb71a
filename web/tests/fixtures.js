import { test as base, expect } from "@playwright/test";

/** Fails a test whose page throws, opens a dialog, or asks for anything that is not on this machine. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
    page.on("request", (request) => /^https?:\/\/(?!127\.0\.0\.1)/.test(request.url()) && faults.push(request.url()));
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const press = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" }).click();
export const status = (page) => page.getByRole("status").first();
