// Measurements that a page cannot take of itself, made through the DevTools protocol.

const ROUGH_SAMPLING_BYTES = 16_384;
const FINEST_SAMPLING_BYTES = 32;
/** This many samples put the estimate within about 2%. */
const WANTED_SAMPLES = 4000;
const CPU_SAMPLING_MICROSECONDS = 100;

/** Bytes that survive a full collection: the JavaScript heap and typed arrays, without WASM memory. */
export async function retainedBytes(devtools) {
  // Buffers that one collection finds dead are only freed by the time of the next.
  await devtools.send('HeapProfiler.collectGarbage');
  await devtools.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await devtools.send('Runtime.getHeapUsage');
  return usedSize + backingStorageSize;
}

/**
 * Bytes of JavaScript heap allocated in a frame, by function name.
 *
 * Comparing heap sizes would miss whatever was collected in between, which flatters the worst engines most.
 * V8's allocation sampler also counts objects that have died.
 */
export async function garbageByFunction(devtools, runFrames, frames) {
  const rough = await sampleAllocations(devtools, () => runFrames(1), ROUGH_SAMPLING_BYTES);
  const interval = Math.max(FINEST_SAMPLING_BYTES, (total(rough) * frames) / WANTED_SAMPLES);
  // The median of three, because one may catch the compiler's own allocations.
  const samples = [];
  for (let i = 0; i < 3; i++)
    samples.push(await sampleAllocations(devtools, () => runFrames(frames), interval));
  return perFrame(samples.sort((a, b) => total(a) - total(b))[1], frames);
}

async function sampleAllocations(devtools, work, samplingInterval) {
  await devtools.send('HeapProfiler.startSampling', {
    samplingInterval,
    includeObjectsCollectedByMinorGC: true,
    includeObjectsCollectedByMajorGC: true,
  });
  await work();
  const { profile } = await devtools.send('HeapProfiler.stopSampling');

  const bytes = new Map();
  // Only stacks that pass through the page's own scripts count: the rest is the driver calling in.
  function collect({ callFrame, selfSize, children }, calledFromPage) {
    const inPage = calledFromPage || callFrame.url.startsWith('http');
    if (inPage && selfSize > 0) add(bytes, callFrame, selfSize);
    for (const child of children) collect(child, inPage);
  }
  collect(profile.head, false);
  return bytes;
}

/**
 * Milliseconds of self time in a frame, by function name. An inlined function may count as its caller.
 * `play` runs some frames, and resolves to how many.
 */
export async function selfTimeByFunction(devtools, play) {
  await devtools.send('Profiler.enable');
  await devtools.send('Profiler.setSamplingInterval', { interval: CPU_SAMPLING_MICROSECONDS });
  await devtools.send('Profiler.start');
  const frames = await play();
  const { profile } = await devtools.send('Profiler.stop');

  const callFrames = new Map(profile.nodes.map((node) => [node.id, node.callFrame]));
  const times = new Map();
  profile.samples.forEach((id, i) => add(times, callFrames.get(id), profile.timeDeltas[i] / 1000));
  times.delete('(idle)');
  times.delete('(program)');
  return perFrame(times, frames);
}

/** The sum of a by-function measurement. */
export function total(amounts) {
  return [...amounts.values()].reduce((sum, amount) => sum + amount, 0);
}

function add(amounts, { functionName, url, lineNumber }, amount) {
  const name = functionName || `(anonymous) ${url.split('/').at(-1)}:${lineNumber + 1}`;
  amounts.set(name, (amounts.get(name) ?? 0) + amount);
}

function perFrame(amounts, frames) {
  return new Map([...amounts].map(([name, amount]) => [name, amount / frames]));
}
