// Each page has a process of its own, so no measurement inherits another's heap or compiled code.

/**
 * Calls `work({ call, devtools })`, where `call` runs one of the steps in page/main.ts.
 * Resolves to its result, or to `{ skipped: reason }` at the time limit. Rejects if the page throws.
 */
export async function inFreshPage({ browser, url }, { timeLimitSeconds }, work) {
  const page = await browser.newPage();
  let timer;
  const interruption = new Promise((resolve, reject) => {
    const timedOut = { skipped: `timed out after ${timeLimitSeconds} s` };
    timer = setTimeout(resolve, timeLimitSeconds * 1000, timedOut);
    page.on('pageerror', reject);
  });

  async function openAndWork() {
    await page.goto(url);
    const devtools = await page.context().newCDPSession(page);
    const call = (step, ...args) =>
      page.evaluate((request) => globalThis.bench[request.step](...request.args), { step, args });
    return work({ call, devtools });
  }

  try {
    return await Promise.race([openAndWork(), interruption]);
  } finally {
    clearTimeout(timer);
    await page.close();
  }
}
