// Lets the visitor choose how a page's stage draws, and says what is really drawing, and why.

import { Stage, type CompositorMode, type StageOptions } from 'zelkova2d';
import { webgl, type FallbackReason, type WebglRenderer } from 'zelkova2d/webgl';
import { find } from '../site/dom.js';
import { offerInspector } from '../site/toolbar.js';

interface Path {
  label: string;
  compositor: CompositorMode;
  /** The options for `webgl()`, if it is to be used. */
  gpu?: { software: boolean };
}

const PATHS: Path[] = [
  { label: 'Automatic', compositor: 'auto' },
  { label: 'Canvas calls', compositor: 'never' },
  { label: 'Compositor', compositor: 'always' },
  { label: 'WebGL2', compositor: 'auto', gpu: { software: false } },
  { label: 'WebGL2, even without a GPU', compositor: 'auto', gpu: { software: true } },
];

const FALLBACKS: Record<FallbackReason, string> = {
  unavailable: 'This browser has no WebGL2.',
  software: 'WebGL2 would run without a GPU here, which is far slower.',
  canvas: 'The canvas gave no WebGL2 context.',
};

/** Owns a page's stage. A canvas keeps its first kind of context, so some choices need a new canvas and stage. */
export class DrawingPaths {
  stage: Stage;
  /** Called after each choice. `isNew` if there is a new stage, which has the old one's nodes but is not started. */
  onChange: (isNew: boolean) => void = () => {};
  /** Called after each frame, of whichever stage is in use. */
  onFrame: (stage: Stage) => void = () => {};

  private path = PATHS[0]!;
  private renderer: WebglRenderer | undefined;
  private readonly blankCanvas: Node;
  private readonly status = find('#paths [role=status]', HTMLElement);

  /** @param options - Gives the options of each new stage. */
  constructor(
    canvas: HTMLCanvasElement,
    private readonly options: () => StageOptions,
  ) {
    this.blankCanvas = canvas.cloneNode();
    this.stage = this.open(canvas);
    this.status.before(...PATHS.map((path) => this.createChoice(path)));
  }

  private createChoice(path: Path): HTMLElement {
    const input = document.createElement('input');
    // With autocomplete, Back would tick the last visit's path while the first one draws.
    Object.assign(input, { type: 'radio', name: 'path', autocomplete: 'off', checked: path === this.path });
    input.addEventListener('change', () => this.choose(path));
    const label = document.createElement('label');
    label.append(input, path.label);
    return label;
  }

  private choose(path: Path): void {
    const isNew = path.gpu !== this.path.gpu;
    this.path = path;
    if (isNew) this.replaceStage();
    else this.stage.compositor = path.compositor;
    this.onChange(isNew);
  }

  private replaceStage(): void {
    const old = this.stage;
    const nodes = [...old.root.getChildren()];
    // Without cleanup, so that they keep their timers.
    old.root.removeAllChildren(false);
    old.dispose();
    const canvas = this.blankCanvas.cloneNode() as HTMLCanvasElement;
    (old.canvas as HTMLCanvasElement).replaceWith(canvas);
    this.stage = this.open(canvas);
    for (const node of nodes) this.stage.root.addChild(node);
  }

  private open(canvas: HTMLCanvasElement): Stage {
    const { compositor, gpu } = this.path;
    this.renderer = gpu && webgl(gpu);
    const stage = new Stage({ ...this.options(), canvas, compositor, renderer: this.renderer });
    stage.watchFrames(() => {
      if (!stage.stats.skipped) this.showStatus(this.describe());
      this.onFrame(stage);
    });
    canvas.addEventListener('webglcontextlost', () => this.showStatus(this.describe()));
    // A page that is paused would otherwise stay blank.
    canvas.addEventListener('webglcontextrestored', () => requestAnimationFrame(() => this.stage.render()));
    offerInspector(stage);
    return stage;
  }

  private showStatus(status: string): void {
    // Writing the same words again would make a screen reader repeat them.
    if (this.status.textContent !== status) this.status.textContent = status;
  }

  private describe(): string {
    const { rendererName, compositor, stats, canvas } = this.stage;
    if (rendererName === 'webgl') {
      const isLost = (canvas as HTMLCanvasElement).getContext('webgl2')!.isContextLost();
      return isLost
        ? 'Nothing is drawing: the browser has taken WebGL2 away for now.'
        : 'WebGL2 is drawing, as you asked.';
    }
    const reason = this.renderer?.fallbackReason;
    if (compositor === 'always' && !stats.batched)
      return 'Canvas calls are drawing, as the compositor cannot take what is in view.';
    // A mesh counts as batched on every path.
    const who = stats.batched > stats.unbatched ? 'The compositor is drawing' : 'Canvas calls are drawing';
    const why = compositor === 'auto' ? 'as the stage expects that to be faster' : 'as you asked';
    return `${reason ? `${FALLBACKS[reason]} ` : ''}${who}, ${why}.`;
  }
}
