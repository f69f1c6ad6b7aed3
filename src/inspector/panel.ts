// Puts the inspector's parts together, holds the selection, and keeps them up to date while it is open.
import type { Node, Stage } from '../index.js';
import { CanvasTools } from './canvas-tools.js';
import { DrawListView } from './draw-list-view.js';
import { button, html, setAttribute, shadowHost } from './elements.js';
import { Explanations } from './explanations.js';
import { FrameGraph } from './frame-graph.js';
import { Pace } from './pace.js';
import { Playback } from './playback.js';
import { PropertyForm } from './property-form.js';
import { PANEL_CSS } from './styles.js';
import { TreeView } from './tree-view.js';

export class Panel {
  private readonly stage: Stage;
  private readonly onClose: (() => void) | undefined;
  private readonly playback: Playback;
  private readonly tools: CanvasTools;
  private readonly tree: TreeView;
  private readonly draws: DrawListView;
  private readonly explanations: Explanations;
  private readonly graph = new FrameGraph();
  private readonly form = new PropertyForm(() => this.onEdit());
  private readonly launcher = button('Inspector', () => this.open());
  private readonly closeButton = button('Close', () => this.close());
  private readonly pauseButton = button('Pause', () => this.playback.togglePause());
  private readonly treeButton = button('Tree', () => this.show(this.tree));
  private readonly drawsButton = button('Draw list', () => this.show(this.draws));
  private readonly body = html('div', { class: 'body' });
  private readonly panel = html('section', { class: 'panel', 'aria-label': 'Inspector', hidden: '' });
  private readonly host: HTMLElement;
  private readonly scenePace = new Pace(200);
  private readonly explanationPace = new Pace(200);
  private readonly graphPace = new Pace(100);
  private view: TreeView | DrawListView;
  private selected: Node | null = null;
  private stopWatching: (() => void) | null = null;
  private request = 0;

  constructor(stage: Stage, container: HTMLElement | undefined, onClose: (() => void) | undefined) {
    const select = (node: Node | null): void => this.select(node);
    this.stage = stage;
    this.onClose = onClose;
    this.playback = new Playback(stage);
    this.tools = new CanvasTools(stage, select);
    this.view = this.tree = new TreeView(stage, select);
    this.draws = new DrawListView(stage, this.playback, select);
    this.explanations = new Explanations(stage, select);
    this.layOut();
    this.host = shadowHost('zelkova2d-inspector', PANEL_CSS, this.launcher, this.panel);
    this.host.toggleAttribute('floating', !container);
    (container ?? document.body).append(this.host);
  }

  open(): void {
    if (!this.panel.hidden) return;
    this.swap(this.launcher, this.panel, this.closeButton);
    if (this.stage.isDisposed()) return this.showDisposed();
    this.stopWatching = this.stage.watchFrames(() => this.onFrame());
    this.request = requestAnimationFrame(this.tick);
    this.tools.open();
    this.show(this.view);
  }

  close(): void {
    if (this.panel.hidden) return;
    this.stopWork();
    this.swap(this.panel, this.launcher, this.launcher);
    this.onClose?.();
  }

  dispose(): void {
    this.stopWork();
    this.host.remove();
  }

  select(node: Node | null): void {
    if (node !== this.selected) this.explanations.leave(this.selected);
    this.selected = node;
    if (!this.stopWatching || this.stage.isDisposed()) return;
    this.view.reveal(node);
    this.graph.showCounts(this.stage);
    this.form.refresh(node);
    this.explanationPace.hurry();
    this.explain();
  }

  private layOut(): void {
    const { tree, draws, panel } = this;
    this.launcher.className = 'launcher';
    this.closeButton.className = 'close';
    const tools = html('div', { class: 'tools' }, ...this.tools.buttons, this.pauseButton);
    const tabs = html('div', { class: 'tabs' }, this.treeButton, this.drawsButton);
    this.body.append(
      this.graph.element,
      html('div', { class: 'lists' }, tabs, tree.element, draws.element),
      html('div', { class: 'details' }, this.explanations.element, this.form.element),
    );
    panel.append(html('header', {}, html('h2', {}, 'Inspector'), tools, this.closeButton), this.body);
    // Keys pressed here are not for the game. Releases pass, so that none of its keys sticks.
    panel.addEventListener('keydown', (event) => event.stopPropagation());
    this.launcher.addEventListener('keydown', (event) => {
      if (event.key === 'Enter' || event.key === ' ') event.stopPropagation();
    });
  }

  /** Shows one element in place of another, and hands on the focus if that had it. */
  private swap(from: HTMLElement, to: HTMLElement, focus: HTMLElement): void {
    const focused = from.matches(':focus-within');
    from.hidden = true;
    to.hidden = false;
    if (focused) focus.focus({ preventScroll: true });
  }

  private show(view: TreeView | DrawListView): void {
    const { tree, draws } = this;
    if (view !== this.view) this.view.clear();
    this.view = view;
    tree.element.hidden = view !== tree;
    draws.element.hidden = view !== draws;
    setAttribute(this.treeButton, 'aria-pressed', view === tree);
    setAttribute(this.drawsButton, 'aria-pressed', view === draws);
    this.select(this.selected);
  }

  private onEdit(): void {
    this.playback.wantFrame();
    this.scenePace.hurry();
    this.explanationPace.hurry();
  }

  private onFrame(): void {
    this.playback.noteFrame();
    this.tools.noteFrame();
    if (!this.playback.rendering) this.graph.record(this.stage.stats);
  }

  private readonly tick = (): void => {
    const { stage, draws } = this;
    this.playback.flush();
    // That frame ran the game's painters, which may have closed the inspector.
    if (!this.stopWatching) return;
    if (stage.isDisposed()) return this.showDisposed();
    this.request = requestAnimationFrame(this.tick);
    draws.advance();
    this.tools.draw(draws.lastPainted ?? this.selected, this.explanations.other);
    setAttribute(this.pauseButton, 'aria-pressed', stage.isPaused());
    this.graphPace.run(() => this.graph.refresh());
    this.scenePace.run(() => {
      this.view.refresh(this.selected);
      this.graph.showCounts(stage);
      this.form.refresh(this.selected);
    });
    this.explain();
  };

  /** Paced apart from the lists, which would otherwise stand still after a costly explanation. */
  private explain(): void {
    this.explanationPace.run(() => this.explanations.refresh(this.selected));
  }

  /** Stops all work, and undoes what the inspector has done to the stage. */
  private stopWork(): void {
    cancelAnimationFrame(this.request);
    this.stopWatching?.();
    this.stopWatching = null;
    this.tools.close();
    this.view.clear();
    this.playback.release();
  }

  private showDisposed(): void {
    this.stopWork();
    for (const control of [...this.tools.buttons, this.pauseButton]) control.disabled = true;
    this.body.replaceChildren(
      html('p', { class: 'hint', role: 'status' }, 'The stage has been disposed of.'),
    );
  }
}
