// The conditions that every random test runs under. Set MODEL_SEED and MODEL_RUNS to search further.
import { setDetachOnAllocate, validateCore } from '../../src/core/diagnostics';
import { parkAll } from '../../src/core/parking';

export const runOptions = {
  seed: Number(process.env.MODEL_SEED ?? 1),
  numRuns: Number(process.env.MODEL_RUNS ?? 80),
};

export const conditions = [
  { title: 'as shipped', parks: false, detaches: false },
  { title: 'parking detached trees after every edit', parks: true, detaches: false },
  { title: 'detaching the memory views on every allocation', parks: true, detaches: true },
];

/** Runs `body`, which calls the function it is given after each edit. */
export function under({ parks, detaches }, body: (afterEdit: () => void) => void) {
  setDetachOnAllocate(detaches);
  try {
    body(() => {
      if (parks) parkAll();
      validateCore();
    });
  } finally {
    setDetachOnAllocate(false);
  }
}
