import type { Frame } from './plugin.js';

/** A run ends after `frames` frames or `ms` milliseconds, whichever is first, but not before `minFrames`. */
export interface Budget {
  minFrames: number;
  frames: number;
  ms: number;
}

const taskChannel = new MessageChannel();
taskChannel.port1.start();

/** Returns each frame's milliseconds. Every frame is a task of its own, as in a game. */
export async function timeFrames(frame: Frame, budget: Budget): Promise<number[]> {
  const times: number[] = [];
  const deadline = performance.now() + budget.ms;
  while (times.length < budget.minFrames || (times.length < budget.frames && performance.now() < deadline)) {
    await nextTask();
    times.push(time(frame));
  }
  return times;
}

/** The milliseconds that `work` takes. */
export function time(work: () => void): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** Unlike setTimeout, a message has no minimum delay. */
export function nextTask(): Promise<unknown> {
  return new Promise((resolve) => {
    taskChannel.port1.addEventListener('message', resolve, { once: true });
    taskChannel.port2.postMessage(null);
  });
}
