// A shared machine changes speed for seconds at a time. Pages that take short turns all meet the same changes.

const FRAMES_A_TURN = 5;
/** A page that keeps up with the display gets this many times the fewest frames. */
const FAST_PAGE_SHARE = 2;
const DISPLAY_MS = 1000 / 60;

/** Times warm pages in turn, for at least `frames` frames each. Resolves to a list of timings for each page. */
export async function timeInTurns(pages, frames) {
  const turns = Math.ceil(frames / FRAMES_A_TURN);
  const minFrames = Math.ceil(frames / turns);
  const most = minFrames * FAST_PAGE_SHARE;
  const budget = { minFrames, frames: most, ms: most * DISPLAY_MS };
  const timings = pages.map(() => []);
  for (let turn = 0; turn < turns; turn++) {
    for (const [i, page] of pages.entries())
      timings[i].push(...((await page.run(({ call }) => call('timeFrames', budget))) ?? []));
  }
  return timings;
}
