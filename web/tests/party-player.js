/** Does the first thing that a party's screen offers, and says whether there was one. */
export function playPartyStep(page) {
  return page.evaluate(() => {
    const count = document.querySelector(".overlay input");
    if (count) {
      count.value = "9";
      count.dispatchEvent(new Event("input"));
    }
    const offered = [
      ...document.querySelectorAll(":is(.overlay:not(:has(.ranking)), .controls) button:enabled:not([aria-disabled])"),
    ];
    // Any hand will do, so long as two players do not tie for ever.
    const button = offered[Math.floor(Math.random() * offered.length)];
    const isMasher = button?.matches(".masher");
    for (let press = 0; press < (isMasher ? 60 : 1); press++) button?.click();
    return Boolean(button) && !isMasher;
  });
}
