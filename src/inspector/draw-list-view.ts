// The last frame's draws, back to front, and the scrubber that paints only the first so many.
import type { Node, Stage } from '../index.js';
import { button, html, setAttribute, setText } from './elements.js';
import { formatCount } from './labels.js';
import { NodeList, type Row, type RowSource } from './node-list.js';
import type { Playback } from './playback.js';

/** A replay shows each draw for this long, and speeds up to finish within LONGEST_REPLAY_MS. */
const DRAW_MS = 250;
const LONGEST_REPLAY_MS = 6000;

export class DrawListView implements RowSource {
  readonly element: HTMLElement;
  private readonly list = new NodeList('listbox', 'Draws, back to front', this);
  private readonly slider = html('input', { type: 'range', min: '0', 'aria-label': 'Draws painted' });
  private readonly readout = html('span', { class: 'readout' });
  private readonly liveButton = button('Live', () => this.goLive());
  private drawn: Node[] = [];
  private replayStart: number | null = null;
  private readonly stage: Stage;
  private readonly playback: Playback;
  private readonly onSelect: (node: Node) => void;

  constructor(stage: Stage, playback: Playback, onSelect: (node: Node) => void) {
    this.stage = stage;
    this.playback = playback;
    this.onSelect = onSelect;
    const replay = button('Replay', () => this.replay());
    const scrubber = html('div', { class: 'scrubber' }, this.slider, this.readout, replay, this.liveButton);
    this.element = html('div', { class: 'draws' }, scrubber, this.list.element);
    this.slider.addEventListener('input', () => {
      this.replayStart = null;
      this.scrub(this.slider.valueAsNumber);
    });
  }

  get length(): number {
    return this.drawn.length;
  }

  /** The node that the scrubber has stopped at. */
  get lastPainted(): Node | null {
    return (this.playback.scrubbing && this.drawn[this.painted - 1]) || null;
  }

  rowAt(index: number): Row {
    return { node: this.drawn[index]!, marker: String(index + 1), dimmed: index >= this.painted };
  }

  choose(index: number): void {
    this.onSelect(this.drawn[index]!);
  }

  refresh(selected: Node | null): void {
    this.drawn = this.stage.getDrawnNodes();
    this.list.follow(selected ? this.drawn.indexOf(selected) : -1);
    this.drawScrubber();
  }

  reveal(node: Node | null): void {
    this.refresh(node);
    this.list.scrollTo(this.list.current);
  }

  /** Drops its references to nodes, and ends any scrubbing. */
  clear(): void {
    this.drawn = [];
    this.goLive();
  }

  /** Moves a replay on, if there is one. */
  advance(): void {
    if (!this.playback.scrubbing) this.replayStart = null;
    if (this.replayStart === null) return;
    const drawMs = Math.min(DRAW_MS, LONGEST_REPLAY_MS / this.length);
    const count = Math.floor((performance.now() - this.replayStart) / drawMs);
    if (count > this.length) this.goLive();
    else if (count !== this.painted) this.scrub(count);
  }

  private get painted(): number {
    return Math.min(this.stage.drawLimit, this.length);
  }

  private replay(): void {
    this.scrub(0);
    this.replayStart = performance.now();
  }

  private scrub(count: number): void {
    this.playback.scrub(count);
    this.draw();
    this.list.scrollTo(Math.max(0, count - 1));
  }

  private goLive(): void {
    this.playback.endScrub();
    this.draw();
  }

  private draw(): void {
    this.drawScrubber();
    this.list.draw();
  }

  private drawScrubber(): void {
    setAttribute(this.slider, 'max', this.length);
    this.slider.valueAsNumber = this.painted;
    setText(this.readout, `${formatCount(this.painted)} of ${formatCount(this.length)}`);
    setAttribute(this.liveButton, 'aria-pressed', !this.playback.scrubbing);
  }
}
