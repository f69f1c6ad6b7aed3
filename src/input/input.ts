// A stage's pointers and keys. The page's events and a program's own come in by the same three methods.
import { finite, object, reject } from '../checks.js';
import { beginOperation, endOperation } from '../callbacks.js';
import type { Point } from '../geometry.js';
import { hoverRevision } from '../scene/listeners.js';
import type { Node } from '../scene/node.js';
import type { Stage } from '../stage/stage.js';
import type { StageCanvas } from '../dom-types.js';
import { listenToPage, type Page } from './page-events.js';
import { Pointer } from './pointer.js';
import type { KeyInput, PointerInput, WheelInput } from './raw-input.js';
import { deliver, listens, pathOf, pick } from './routing.js';
import { Switches, type Held, type SwitchFields } from './switches.js';

const SCROLLING_KEY = /^(Arrow|Page|Space|Home|End)/;
/** A hit test walks what a frame walks. Past this many nodes, a resting pointer is followed only every few frames. */
const HOVER_VISITS_PER_FRAME = 1000;
const LONGEST_HOVER_WAIT = 12;

/** What input asks of the widgets' focus. */
export interface FocusGate {
  /** Whether a dialog or a focused widget keeps a key from the game for now. With no key, whether it keeps them all. */
  withholds(held?: Held): boolean;
  openDialogs(): Node[];
  /** Whether a dialog that is not among these has come between a press and its listener. */
  cutsOff(listener: Node, dialogsBefore: readonly Node[]): boolean;
  /** Acts on a key or a gamepad's button, and returns the listeners that may still have it. */
  route(code: string, fields: SwitchFields, held: Held, listeners: Node[]): Node[];
  /** Tab has gone down, and the game has not claimed it. */
  tab(nativeEvent: KeyboardEvent | undefined, held: ReadonlyMap<string, Held>): void;
  pointerWentDown(): void;
  /** Whether an element of the page stands for one of this stage's nodes. */
  owns(element: unknown): boolean;
}

/** A stage's input, as `stage.input`. If a handler throws, the others run, and then the `send` method throws. */
export class Input {
  /** Whether a right click or a long press on the canvas opens the browser's menu. True at first. */
  contextMenu: boolean = true;
  /** @internal */
  $focus: FocusGate | undefined;
  /** @internal Offered each fresh press before anything else is, to bind it. Says whether it took it. */
  $takesPress: ((code: string, padIndex?: number) => boolean) | undefined;
  /** @internal A number that changes whenever the game moves a camera. The first camera brings it. */
  $countPans: (() => number) | undefined;
  /** @internal */
  readonly $pointers = new Map<number, Pointer>();
  /** @internal */
  readonly $keys: Switches;
  private readonly stage: Stage;
  /** The keys that the game has asked about, which must therefore not scroll the page. */
  private readonly polled = new Set<string>();
  private captured: string[] = [];
  private readonly page: Page | undefined;
  private shownCursor = '';
  private seenHoverRevision = 0;
  /** Frames until resting pointers look again at a scene that has changed. 0 if it has not. */
  private hoverWait = 0;
  private disposed = false;

  /** @internal */
  constructor(stage: Stage, canvas: StageCanvas | undefined) {
    this.stage = stage;
    this.$keys = new Switches(stage, 'key');
    this.page = listenToPage(canvas, stage.$viewport, this, (error) => stage.$report(error));
    const { phases } = stage.$context;
    phases.eachStep.add(() => this.$keys.beginStep());
    phases.afterSteps.add(() => this.$pointers.forEach(leaveDeparted));
    phases.afterDraw.add(() => this.afterDraw());
    phases.dispose.add(() => this.dispose());
  }

  /** The CSS cursor that the node under the pointer asks for, or empty. A canvas element is given it for you. */
  get cursor(): string {
    return this.shownCursor;
  }

  /** Whether a key is held, by its place on the keyboard: `'KeyW'`, `'ArrowLeft'`, `'Space'`. */
  isKeyDown(code: string): boolean {
    return this.$keys.isDown(this.poll('Input.isKeyDown', code));
  }

  /** Whether a key went down since the step before this one. True for one step, however short the tap. */
  wasPressed(code: string): boolean {
    return this.$keys.changed('+', this.poll('Input.wasPressed', code));
  }

  /** Like {@link wasPressed}, for a key that came up. */
  wasReleased(code: string): boolean {
    return this.$keys.changed('-', this.poll('Input.wasReleased', code));
  }

  /**
   * Keeps these keys from the page, in place of any given before: `['Tab', 'Slash']`.
   * Keys that scroll are kept anyway, once the game listens to keys or polls them.
   */
  captureKeys(codes: readonly string[]): void {
    if (!Array.isArray(codes)) reject('Input.captureKeys', 'the codes', 'an array', codes);
    this.captured = codes.map((code) => checkCode('Input.captureKeys', code));
  }

  /** Acts as a mouse, finger or pen would. Handlers run before it returns. It costs one hit test. */
  sendPointer(input: PointerInput): void {
    const subject = 'Input.sendPointer';
    const { type, x, y, pointerId = 1, button = 0 } = object(subject, 'the input', input);
    checkType(subject, type, ['down', 'move', 'up', 'cancel', 'leave']);
    checkNumbers(subject, { x, y, pointerId, button });
    if (this.disposed) return;
    const pointer = this.$pointers.get(pointerId) ?? new Pointer(this.stage, input, this.hitsAt);
    this.$pointers.set(pointerId, pointer);
    const mark = beginOperation();
    if (type === 'down') this.$focus?.pointerWentDown();
    if (!pointer.handle(input)) this.$pointers.delete(pointerId);
    this.showCursor(pointer.cursor);
    endOperation(mark);
  }

  /** Acts as a wheel would. Handlers run before it returns. It costs one hit test. */
  sendWheel(input: WheelInput): void {
    const { x, y, deltaX = 0, deltaY = 0, nativeEvent } = object('Input.sendWheel', 'the input', input);
    checkNumbers('Input.sendWheel', { x, y, deltaX, deltaY });
    if (this.disposed || this.stage.$inputBlocked) return;
    const found = pick(this.stage, this.hitsAt(input) ?? [], (node) => listens(node, /^wheel( |$)/));
    if (!found) return;
    nativeEvent?.preventDefault();
    const mark = beginOperation();
    deliver('wheel', { x, y, deltaX, deltaY, nativeEvent, target: found.target }, pathOf(found.listener));
    endOperation(mark);
  }

  /** Acts as a key would. Handlers run before it returns. Releasing a key that is not down does nothing. */
  sendKey(input: KeyInput): void {
    const { type, code, key = code, repeat, nativeEvent } = object('Input.sendKey', 'the input', input);
    checkType('Input.sendKey', type, ['down', 'up']);
    checkCode('Input.sendKey', code);
    if (this.disposed) return;
    let claimed = this.captured.includes(code);
    const preventDefault = (): void => {
      claimed = true;
      nativeEvent?.preventDefault();
    };
    const fields = { code, key, repeat, nativeEvent, preventDefault };
    const mark = beginOperation();
    if (type === 'down') this.$keys.press(code, fields);
    else this.$keys.release(code, fields);
    if (type === 'down' && code === 'Tab' && !claimed && !nativeEvent?.defaultPrevented)
      this.$focus?.tab(nativeEvent, this.$keys.held);
    endOperation(mark);
  }

  /** @internal Whether the page should do nothing with this key. */
  $claimsKey(code: string): boolean {
    if (this.captured.includes(code)) return true;
    return SCROLLING_KEY.test(code) && (this.polled.has(code) || this.$keys.listeners().length > 0);
  }

  /** @internal Whether a listening node holds this pointer, or any. */
  $isPressed(pointerId?: number): boolean {
    return [...this.$pointers].some(([id, { presses }]) => presses.length && id === (pointerId ?? id));
  }

  private dispose(): void {
    this.disposed = true;
    this.showCursor('');
    this.page?.stop();
    this.$pointers.clear();
    this.$keys.held.clear();
  }

  private poll(subject: string, code: string): string {
    this.polled.add(checkCode(subject, code));
    return code;
  }

  private afterDraw(): void {
    if (!hoverRevision || !this.$pointers.size) return;
    const { visited } = this.stage.stats;
    if (!this.hoverWait && (visited || this.seenHoverRevision !== hoverRevision)) {
      this.hoverWait = Math.min(1 + Math.floor(visited / HOVER_VISITS_PER_FRAME), LONGEST_HOVER_WAIT);
    }
    if (!this.hoverWait || --this.hoverWait) return;
    this.seenHoverRevision = hoverRevision;
    for (const pointer of this.$pointers.values()) {
      pointer.rest();
      this.showCursor(pointer.cursor);
    }
  }

  private showCursor(wanted: string): void {
    const cursor = this.disposed ? '' : wanted;
    if (cursor !== this.shownCursor) this.page?.showCursor(cursor);
    this.shownCursor = cursor;
  }

  /** Null outside the picture, where nodes cannot be seen and so must not be pressed. */
  private readonly hitsAt = ({ x, y }: Point): Node[] | null => {
    const view = this.stage.$viewport.visibleRect();
    if (x < view.x || y < view.y || x > view.x + view.width || y > view.y + view.height) return null;
    return this.stage.$context.listening.size || hoverRevision ? this.stage.$hitsAt(x, y) : [];
  };
}

export function checkCode(subject: string, code: string): string {
  // Every code is a capitalised word, so this catches 'w', 'W', 'space' and key numbers.
  if (typeof code !== 'string' || code.length < 2 || code[0]! < 'A' || code[0]! > 'Z') {
    reject(subject, 'the code', 'like "KeyW", "ArrowLeft" or "Space"', code);
  }
  return code;
}

function checkType(subject: string, type: string, types: string[]): void {
  if (!types.includes(type)) reject(subject, 'type', `one of ${types.join(', ')}`, type);
}

function checkNumbers(subject: string, values: Record<string, number>): void {
  for (const name in values) finite(subject, name, values[name]);
}

function leaveDeparted(pointer: Pointer): void {
  pointer.leaveDeparted();
}
