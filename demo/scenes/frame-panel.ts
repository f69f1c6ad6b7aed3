// Fills the page's `#frames` section with a graph and figures of where each frame's time goes.

import type { Stage } from 'zelkova2d';
import { fillText, find } from '../site/dom.js';
import { FrameGraph, type FrameTimes } from './frame-graph.js';

const PHASES = ['update', 'engine', 'paint', 'frame'] as const;
const READOUT_INTERVAL_MS = 250;
const CONTENT = `
  <h2>Frame time <small>mean, in ms</small></h2>
  <canvas id="graph" role="img" aria-label="Graph of recent frame times"></canvas>
  <dl>
    <dt style="--swatch: var(--update)">The page’s own updates</dt>
    <dd data-text="update">–</dd>
    <dt style="--swatch: var(--engine)">Scene graph</dt>
    <dd data-text="engine">–</dd>
    <dt style="--swatch: var(--paint)">Drawing calls</dt>
    <dd data-text="paint">–</dd>
    <dt style="--swatch: var(--frame)">Frame to frame</dt>
    <dd data-text="frame">–</dd>
  </dl>
  <p class="note">
    Compare the ways of drawing by frame to frame, which is never less than your display's interval.
    The compositor fills its pixels during the drawing calls; the others do so later, where only that
    figure shows it.
  </p>`;

export class FramePanel {
  private readonly section = find('#frames', HTMLElement);
  private readonly graph: FrameGraph;
  /** A frame's length is known only when the next begins. */
  private unfinished: Omit<FrameTimes, 'frame'> | undefined;
  private gameTime = 0;
  private lastReadoutAt = 0;

  constructor() {
    this.section.innerHTML = CONTENT;
    this.graph = new FrameGraph(find('#graph', HTMLCanvasElement));
    // A hidden tab gets no frames, and that gap is not a slow frame.
    document.addEventListener('visibilitychange', () => (this.unfinished = undefined));
  }

  /** Call it after each frame. One in which no time has passed is left out. */
  record({ stats, time, rawDt }: Stage): void {
    const isRunning = time > this.gameTime;
    if (isRunning && this.unfinished) this.show({ ...this.unfinished, frame: rawDt * 1000 });
    const phases = { update: stats.updateMs, engine: stats.traverseMs, paint: stats.paintMs };
    this.unfinished = isRunning ? phases : undefined;
    this.gameTime = time;
  }

  /** Forgets every frame, so that no mean mixes two settings. */
  clear(): void {
    this.unfinished = undefined;
    this.graph.clear();
    for (const phase of PHASES) fillText(this.section, { [phase]: '–' });
  }

  private show(times: FrameTimes): void {
    this.graph.add(times);
    if (performance.now() - this.lastReadoutAt < READOUT_INTERVAL_MS) return;
    this.lastReadoutAt = performance.now();
    for (const phase of PHASES) fillText(this.section, { [phase]: this.graph.mean(phase).toFixed(2) });
  }
}
