// Runs frames as a game does, one to each requestAnimationFrame. Run back to back they would keep the
// processor's caches warm, which flatters an engine that touches much memory.

/** A run ends after `frames` frames or `ms` milliseconds, whichever is first, but not before `minFrames`. */
export interface Budget {
  minFrames: number;
  frames: number;
  ms: number;
}

export interface Timing {
  /** Milliseconds until the engine returned. */
  main: number;
  /** Milliseconds until the pixels were there. */
  whole: number;
  phase: string | undefined;
}

/** One frame, and what waits for its drawing to finish. */
export interface Player {
  frame(): string | void;
  finish(): void;
}

export async function timeFrames(player: Player, budget: Budget): Promise<Timing[]> {
  const timings: Timing[] = [];
  // The first callback can come while the driver's message is still being handled.
  await new Promise(requestAnimationFrame);
  const isDue = spend(budget);
  while (isDue(timings.length)) {
    timings.push(await new Promise((resolve) => requestAnimationFrame(() => resolve(timeFrame(player)))));
  }
  return timings;
}

/** Runs frames back to back, only so that the engine's code gets compiled. */
export async function warmUp(player: Player, budget: Budget): Promise<void> {
  const isDue = spend(budget);
  const { port1, port2 } = new MessageChannel();
  for (let frames = 0; isDue(frames); frames++) {
    timeFrame(player);
    // Each frame is a task of its own. Unlike setTimeout, a message has no minimum delay.
    await new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
  }
}

function spend({ minFrames, frames, ms }: Budget): (done: number) => boolean {
  const deadline = performance.now() + ms;
  return (done) => done < minFrames || (done < frames && performance.now() < deadline);
}

function timeFrame({ frame, finish }: Player): Timing {
  const start = performance.now();
  const phase = frame() ?? undefined;
  const main = performance.now() - start;
  finish();
  return { main, whole: performance.now() - start, phase };
}
