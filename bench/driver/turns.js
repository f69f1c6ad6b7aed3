// A shared machine changes speed for seconds at a time. Pages that take short turns all meet the same changes.

const SLICE_MS = 25;
/** Even the slowest page gets a frame at this interval, in turns. */
const LONGEST_WAIT = 12;

/**
 * Times warm pages in turn. Resolves to a list of frame times in milliseconds for each page.
 * With `everyTurn`, no page sits out.
 */
export async function timeInTurns(pages, { turns, everyTurn = false }) {
  const players = pages.map((page) => ({ page, times: [], creditMs: 0 }));
  for (let turn = 0; turn < turns; turn++) {
    for (const player of players) {
      // A page whose frame overran its slice sits out turns, which spreads its few frames over the whole run.
      player.creditMs += SLICE_MS;
      if (!everyTurn && player.creditMs <= 0 && turn % LONGEST_WAIT !== 0) continue;
      const budget = { minFrames: 1, frames: Infinity, ms: Math.min(player.creditMs, SLICE_MS) };
      const times = (await player.page.run(({ call }) => call('timeFrames', budget))) ?? [];
      player.times.push(...times);
      player.creditMs -= times.reduce((sum, ms) => sum + ms, 0);
    }
  }
  return players.map(({ times }) => times);
}
