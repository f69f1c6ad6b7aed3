// A stacked bar for each recent frame: the game's callbacks, the core's walk, and the canvas calls.
import type { Stage, StageStats } from '../index.js';
import { html, setAttribute, setText, svg } from './elements.js';
import { formatCount, titleOf } from './labels.js';

const FRAMES = 120;
const NODES_NAMED = 3;
const PHASES = ['update', 'traverse', 'paint'] as const;
/** The graph is as tall as the first of these that holds its worst frame, in milliseconds. */
const CEILINGS = [1, 2, 4, 8, 16, 33, 66, 133];

const total = (times: number[]): number => times.reduce((sum, time) => sum + time, 0);

export class FrameGraph {
  readonly element: HTMLElement;
  /** Each frame's milliseconds in each phase, oldest first. */
  private readonly frames: number[][] = [];
  private readonly bars = PHASES.map((phase) => svg('path', { class: phase }));
  private readonly means = PHASES.map((phase) => html('span', { class: `key ${phase}` }));
  private readonly chart = svg(
    'svg',
    { role: 'img', viewBox: `0 0 ${FRAMES} 1`, preserveAspectRatio: 'none' },
    ...this.bars,
  );
  private readonly scale = html('span', { class: 'scale' });
  private readonly counters = html('p', { class: 'counters' });
  private readonly unbatched = html('p', { class: 'unbatched' });

  constructor() {
    const legend = html('p', {}, ...this.means);
    this.element = html(
      'div',
      { class: 'graph' },
      this.chart,
      this.scale,
      legend,
      this.counters,
      this.unbatched,
    );
  }

  record({ updateMs, traverseMs, paintMs }: StageStats): void {
    if (this.frames.push([updateMs, traverseMs, paintMs]) > FRAMES) this.frames.shift();
  }

  refresh(): void {
    const { frames } = this;
    const worst = Math.max(0, ...frames.map(total));
    const ceiling = CEILINGS.find((time) => time >= worst) ?? Math.ceil(worst);
    PHASES.forEach((phase, p) => {
      const bars = frames.map((times, i) => {
        const foot = 1 - total(times.slice(0, p)) / ceiling;
        return `M${FRAMES - frames.length + i} ${foot.toFixed(3)}h.8v${(-times[p]! / ceiling).toFixed(3)}h-.8z`;
      });
      setAttribute(this.bars[p]!, 'd', bars.join(''));
      const mean = total(frames.map((times) => times[p]!)) / (frames.length || 1);
      setText(this.means[p]!, `${phase} ${mean.toFixed(2)} ms`);
    });
    setText(this.scale, frames.length ? `${ceiling} ms` : 'No frames yet');
    setAttribute(
      this.chart,
      'aria-label',
      `Times of the last ${frames.length} frames. The worst took ${worst.toFixed(1)} ms.`,
    );
  }

  showCounts(stage: Stage): void {
    const { drawn, culled, repainted } = stage.stats;
    const counts = Object.entries({ nodes: stage.counts.nodes, drawn, culled });
    const parts = counts.map(([name, count]) => `${formatCount(count)} ${name}`);
    setText(this.counters, [...parts, `${Math.ceil(repainted * 100)}% repainted`].join(' · '));
    // A frame that paints nothing leaves the last word standing.
    if (repainted) setText(this.unbatched, describeBatching(stage.stats));
  }
}

/** It names the nodes only where they are themselves the cause. */
function describeBatching({ batched, unbatchedItems }: StageStats): string {
  const parts = unbatchedItems.map(({ reason, count, nodes }) => {
    const names =
      nodes.slice(0, NODES_NAMED).map(titleOf).join(', ') + (nodes.length > NODES_NAMED ? ', …' : '');
    return `${formatCount(count)} unbatched (${reason === 'off' || reason === 'no-gain' ? reason : `${reason}: ${names}`})`;
  });
  return [`${formatCount(batched)} batched`, ...parts].join(' · ');
}
