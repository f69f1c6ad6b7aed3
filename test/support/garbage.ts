const nextTask = () => new Promise((resolve) => setTimeout(resolve));

/** Collects all that is unreachable, and lets finalizers run. A WeakRef keeps its target until the task ends. */
export async function collect() {
  await nextTask();
  globalThis.gc!();
  await nextTask();
  await nextTask();
}
