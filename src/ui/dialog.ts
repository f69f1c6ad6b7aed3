import { HEIGHT, NORMALIZED, WIDTH } from '../../assembly/layout.js';
import type { Action } from '../actions/action.js';
import { callFunc } from '../actions/instant.js';
import { sequence } from '../actions/sequence.js';
import type { ColorValue } from '../draw/pigment.js';
import { checkNode } from '../scene/arguments.js';
import { getNumber, hasFlag } from '../scene/fields.js';
import { setHitArea } from '../scene/hit-shape.js';
import { REMOVING } from '../scene/life.js';
import type { Node } from '../scene/node.js';
import type { RunningAction } from '../scene/running-action.js';
import { paceOf } from '../scene/time-scale.js';
import type { Stage } from '../stage/stage.js';
import { ACTIONS } from '../time/action-protocol.js';
import { click } from './focus-keeper.js';
import { Panel } from './panel.js';
import { plate } from './plain.js';
import { addFace, checkContent, checkOptions, chooseSize, DARK, GROOVE, type Face } from './skin.js';
import { makeEntry, widgetsOf } from './stage-widgets.js';
import { keepPresses, shapeWidget, type WidgetOptions } from './widget.js';

const EVERYWHERE = { x: -1e7, y: -1e7, width: 2e7, height: 2e7 };
const MARGIN = 20;

interface Closing {
  run: RunningAction;
  /** Whether the dialog has been removed and added again since it began. */
  wasMoved(): boolean;
  /** Undoes what the action has done. */
  undo(): void;
}

/** How the default panel follows the content. A side that the game gives, at first or later, stays as it is. */
interface Fitting {
  /** Weakly, so that it can be removed and forgotten. */
  content: WeakRef<Node>;
  /** What the dialog last gave itself, or NaN for a side that was given. */
  width: number;
  height: number;
}

/** For a new {@link Dialog}. */
export interface DialogOptions extends WidgetOptions {
  /** Centred in the dialog, which by default then keeps to its size and a margin. */
  content?: Node;
  /** By default the background's, or else 400. */
  width?: number;
  /** By default the background's, or else 300. */
  height?: number;
  /** The colour of the default background. A very dark green by default. */
  color?: ColorValue;
  /** A rounded panel by default. */
  background?: Face;
  /** See {@link Dialog.onCancel}. */
  onCancel?: () => void;
}

/**
 * A panel that holds focus while it is on stage and shown. The game gets no keys or gamepad buttons meanwhile, and
 * what is behind it gets no pointer: a click anywhere else is the dialog's. Its anchor starts at its centre.
 */
export class Dialog extends Panel {
  /** Called for Escape and for the B button. It closes nothing by itself. */
  onCancel: (() => void) | null;
  /** @internal */
  private $closing: Closing | undefined;
  /** @internal Unless it was given a background. */
  private readonly $fitting: Fitting | undefined;

  constructor(options: DialogOptions = {}) {
    checkOptions('new Dialog', options, ['content', 'color', 'onCancel'], ['background']);
    const { content, background, color = DARK } = options;
    if (content !== undefined) checkContent('new Dialog', content, [background]);
    const inner = content?.getContentSize();
    const plain = inner
      ? { width: inner.width + 2 * MARGIN, height: inner.height + 2 * MARGIN }
      : { width: 400, height: 300 };
    const size = chooseSize('new Dialog', options, background, plain);
    super(size);
    this.onCancel = options.onCancel ?? null;
    shapeWidget(this);
    addFace(this, background ?? plate(16, color, GROOVE), -1);
    if (content && !background) {
      const [width, height] = [options.width ? NaN : size.width, options.height ? NaN : size.height];
      this.$fitting = { content: new WeakRef(content), width, height };
    }
    content?.setAnchorPoint(0.5, 0.5);
    if (content) this.addChild(content).setNormalizedPosition(0.5, 0.5);
    setHitArea(this, { bounds: EVERYWHERE });
    keepPresses(this);
    this.on('wheel', (event) => event.stopPropagation());
    const cancel = (): void => this.onCancel?.();
    const entry = makeEntry(
      this,
      { role: 'dialog', activate: (device) => click(this, device), cancel, cancels: () => !!this.onCancel },
      options.accessibleName,
    );
    entry.set('aria-modal', 'true');
  }

  /** @internal */
  get $refusesClicks(): boolean {
    return this.$closing !== undefined;
  }

  /** Adds it to a parent, unless it is open there already. Unlike `addChild`, it works while the dialog is closing. */
  open(parent: Node): void {
    checkNode(this, 'the parent', parent);
    if (this.$closing) {
      this.removeFromParent(false);
      this.$endClosing();
    }
    if (this.parent !== parent) parent.addChild(this);
  }

  /**
   * Lets go of the keys and takes no more clicks, at once. It is removed after the action, such as a fade, or without
   * it if its time is stopped. It then looks as it did before, and its timers and actions wait for it to open again.
   */
  close(action?: Action): void {
    if (this.$closing) return;
    if (!action || !this.stage) return this.removeFromParent(false);
    const { opacity, color, visible, scaleX, scaleY, rotation, x, y, parent } = this;
    const share = hasFlag(this, NORMALIZED) && this.getNormalizedPosition();
    const arrival = this.getOrderOfArrival();
    // One that is still opening goes on from there when it opens again, or it would be left half open.
    const held = actionsOf(this).map((task) => ({ task, speed: task.speed }));
    const finish = callFunc(() => this.$closing === closing && this.removeFromParent(false));
    const closing: Closing = {
      run: this.runAction(sequence(action, finish)),
      wasMoved: () => this.parent !== parent || this.getOrderOfArrival() !== arrival,
      undo: () => {
        Object.assign(this, { opacity, color, visible, scaleX, scaleY, rotation, x, y });
        if (share) this.setNormalizedPosition(share);
        for (const { task, speed } of held) task.speed = speed;
      },
    };
    for (const { task } of held) task.speed = 0;
    this.$closing = closing;
  }

  /** @internal */
  override $entered(stage: Stage): void {
    widgetsOf(stage.$context).tended.add(this);
    if (this.$closing?.wasMoved()) this.$endClosing();
  }

  /** @internal If it only leaves with its scene, it goes on closing when that comes back. */
  override $exited(stage: Stage): void {
    widgetsOf(stage.$context).tended.delete(this);
    if (this.$life & REMOVING) this.$endClosing();
  }

  /** @internal */
  private $endClosing(): void {
    if (!this.$closing) return;
    const { run, undo } = this.$closing;
    this.$closing = undefined;
    if (!run.isDone) run.stop();
    undo();
  }

  /** @internal */
  $fit(): void {
    if (this.$fitting) this.$followContent(this.$fitting);
    if (!this.$closing) return;
    const stage = this.stage!;
    const isStopped = stage.isPaused() || !stage.timeScale || this.isPaused() || paceOf(this)?.scale === 0;
    if (isStopped || this.$closing.run.isDone) this.removeFromParent(false);
  }

  /** @internal */
  private $followContent(fitting: Fitting): void {
    const content = fitting.content.deref();
    if (!content?.$context || content.parent !== this) return;
    const width = getNumber(this, WIDTH);
    const height = getNumber(this, HEIGHT);
    fitting.width = width === fitting.width ? getNumber(content, WIDTH) + 2 * MARGIN : NaN;
    fitting.height = height === fitting.height ? getNumber(content, HEIGHT) + 2 * MARGIN : NaN;
    if ((fitting.width || width) !== width || (fitting.height || height) !== height)
      this.setContentSize(fitting.width || width, fitting.height || height);
  }
}

function actionsOf(node: Node): RunningAction[] {
  return (node.$belongings?.tasks?.findAll(ACTIONS) ?? []) as unknown as RunningAction[];
}
