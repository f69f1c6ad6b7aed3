// A stage's pointers and keys. The page's events and a program's own come in by the same three methods.
import { finite, object, reject } from '../checks.js';
import { beginOperation, endOperation } from '../callbacks.js';
import type { Node } from '../scene/node.js';
import type { Stage } from '../stage/stage.js';
import type { StageCanvas, Viewport } from '../stage/viewport.js';
import { listenToPage } from './page-events.js';
import { Pointer } from './pointer.js';
import type { KeyInput, PointerInput, WheelInput } from './raw-input.js';
import { audienceOf, deliver, listens, pathOf, pick, type Audience } from './routing.js';

const SCROLLING_KEY = /^(Arrow|Page|Space|Home|End)/;

/** A stage's input, as `stage.input`. If a handler throws, the others run, and then the `send` method throws. */
export class Input {
  private readonly stage: Stage;
  private readonly viewport: Viewport;
  private readonly pointers = new Map<number, Pointer>();
  private readonly held = new Map<string, { key: string; audience: Audience }>();
  /** The codes that the game has asked about, which are therefore its own. */
  private readonly polled = new Set<string>();
  private captured: string[] = [];
  private readonly stopListening: (() => void) | undefined;
  private disposed = false;

  /** @internal */
  constructor(stage: Stage, canvas: StageCanvas | undefined, viewport: Viewport) {
    this.stage = stage;
    this.viewport = viewport;
    this.stopListening = listenToPage(canvas, viewport, this, (error) => stage.$report(error));
  }

  /** Whether a key is held, by its place on the keyboard: `'KeyW'`, `'ArrowLeft'`, `'Space'`. */
  isKeyDown(code: string): boolean {
    this.polled.add(checkCode('Input.isKeyDown', code));
    return this.held.has(code);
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
    const {
      type,
      x,
      y,
      pointerId = 1,
      pointerType = 'mouse',
      button = 0,
    } = object(subject, 'the input', input);
    checkType(subject, type, ['down', 'move', 'up', 'cancel', 'leave']);
    checkNumbers(subject, { x, y, pointerId, button });
    if (this.disposed) return;
    const pointer = this.pointers.get(pointerId) ?? new Pointer(this.stage, pointerId, pointerType);
    this.pointers.set(pointerId, Object.assign(pointer, { x, y, nativeEvent: input.nativeEvent }));
    const hits = type === 'cancel' || type === 'leave' ? null : this.hitsAt(x, y);
    const mark = beginOperation();
    pointer.handle(type, hits, button);
    if (pointer.idle) this.pointers.delete(pointerId);
    endOperation(mark);
  }

  /** Acts as a wheel would. Handlers run before it returns. It costs one hit test. */
  sendWheel(input: WheelInput): void {
    const { x, y, deltaX = 0, deltaY = 0, nativeEvent } = object('Input.sendWheel', 'the input', input);
    checkNumbers('Input.sendWheel', { x, y, deltaX, deltaY });
    if (this.disposed || this.stage.$inputBlocked) return;
    const found = pick(this.stage, this.hitsAt(x, y) ?? [], (type) => type === 'wheel');
    if (!found) return;
    nativeEvent?.preventDefault();
    const mark = beginOperation();
    deliver('wheel', { x, y, deltaX, deltaY, nativeEvent, target: found.target }, pathOf(found.listener));
    endOperation(mark);
  }

  /** Acts as a key would. Handlers run before it returns. Releasing a key that is not down does nothing. */
  sendKey(input: KeyInput): void {
    const { type, code, key = code, nativeEvent } = object('Input.sendKey', 'the input', input);
    checkType('Input.sendKey', type, ['down', 'up']);
    const before = this.held.get(checkCode('Input.sendKey', code));
    if (this.disposed) return;
    const preventDefault = (): void => nativeEvent?.preventDefault();
    const fields = { code, key, repeat: false, nativeEvent, preventDefault, stopPropagation: undefined };
    const nodes = this.stage.$inputBlocked ? [] : [...this.stage.$context.listening];
    const mark = beginOperation();
    if (type === 'down') {
      const heard = audienceOf(nodes.filter((node) => listens(node, isKeyType)));
      this.held.set(code, { key, audience: new Map([...(before?.audience ?? []), ...heard]) });
      deliver('keydown', { ...fields, repeat: input.repeat ?? !!before }, nodes);
    } else if (before) {
      this.held.delete(code);
      deliver('keyup', fields, [...new Set([...before.audience.keys(), ...nodes])], before.audience);
    }
    endOperation(mark);
  }

  /** @internal Whether the page should do nothing with this key. */
  $claimsKey(code: string): boolean {
    if (this.captured.includes(code)) return true;
    if (!SCROLLING_KEY.test(code)) return false;
    return (
      this.polled.has(code) || [...this.stage.$context.listening].some((node) => listens(node, isKeyType))
    );
  }

  /** @internal Whether a listening node holds this pointer, or any. */
  $isPressed(pointerId?: number): boolean {
    return [...this.pointers].some(([id, { press }]) => press && id === (pointerId ?? id));
  }

  /** @internal Errors are held for the caller's operation. */
  $afterStep(): void {
    this.pointers.forEach(leaveDeparted);
  }

  /** @internal What would release each held key. */
  $keyReleases(): KeyInput[] {
    return [...this.held].map(([code, { key }]) => ({ type: 'up', code, key }));
  }

  /** @internal What would end each press and hover. */
  $pointerCancels(): PointerInput[] {
    return [...this.pointers].map(([pointerId, { x, y }]) => ({ type: 'cancel', x, y, pointerId }));
  }

  /** @internal */
  $dispose(): void {
    this.disposed = true;
    this.stopListening?.();
    this.pointers.clear();
    this.held.clear();
  }

  /** Null outside the picture, where nodes cannot be seen and so must not be pressed. */
  private hitsAt(x: number, y: number): Node[] | null {
    const view = this.viewport.visibleRect();
    if (x < view.x || y < view.y || x > view.x + view.width || y > view.y + view.height) return null;
    return this.stage.$context.listening.size ? this.stage.$hitsAt(x, y) : [];
  }
}

function isKeyType(type: string): boolean {
  return type.startsWith('key');
}

function checkCode(subject: string, code: string): string {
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
