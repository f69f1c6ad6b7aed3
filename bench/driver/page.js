// Each page has a process of its own, so no measurement inherits another's heap or compiled code.

/**
 * Calls `work(pages)` with `count` fresh pages, and closes them afterwards.
 *
 * `page.run(job)` calls `job({ call, devtools })`, where `call` runs one of the steps in page/main.ts. Once a page
 * has thrown, crashed or used up its time limit or met the run's `deadline`, it is closed, `page.skipped` says why, and `run` resolves to
 * undefined.
 */
export async function withFreshPages({ browser, url, deadline }, count, { timeLimitSeconds }, work) {
  const tabs = [];
  try {
    while (tabs.length < count) tabs.push(await browser.newPage());
    return await work(await Promise.all(tabs.map((tab) => openPage(tab, url, timeLimitSeconds, deadline))));
  } finally {
    await Promise.all(tabs.map((tab) => tab.close()));
  }
}

async function openPage(tab, url, timeLimitSeconds, deadline) {
  const failure = new Promise((_, reject) => {
    tab.on('pageerror', reject);
    tab.on('crash', () => reject(new Error('The page crashed.')));
  });
  await Promise.race([tab.goto(url), failure]);
  const devtools = await tab.context().newCDPSession(tab);
  const call = (step, ...args) =>
    tab.evaluate((request) => globalThis.bench[request.step](...request.args), { step, args });
  const page = { run, skipped: undefined };
  let msLeft = timeLimitSeconds * 1000;

  async function run(job) {
    if (page.skipped) return undefined;
    const start = performance.now();
    let timer;
    const timeUp = new Promise((resolve) => {
      timer = setTimeout(
        () => {
          page.skipped =
            msLeft < deadline - start ? `timed out after ${timeLimitSeconds} s` : 'the run ran out of time';
          resolve();
        },
        Math.max(1, Math.min(msLeft, deadline - start)),
      );
    });
    try {
      return await Promise.race([failure, job({ call, devtools }), timeUp]);
    } catch (error) {
      console.error(error);
      // The reason goes into one cell of a table.
      page.skipped = `failed: ${error.message.split('\n')[0].replaceAll('|', '/')}`;
      return undefined;
    } finally {
      clearTimeout(timer);
      msLeft -= performance.now() - start;
      if (page.skipped) await tab.close();
    }
  }
  return page;
}
