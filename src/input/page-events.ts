// Turns a page's events into input, and takes from the page only those that the game uses.
import type { Point } from '../geometry.js';
import type { StageCanvas } from '../dom-types.js';
import type { StageView } from './stage-view.js';
import { offsetOf, pictureBox } from './content-box.js';
import type { Input } from './input.js';
import type { PointerInput } from './raw-input.js';

const MODIFIER_KEY = /^(Shift|Control|Alt)/;
/** In CSS pixels, for wheels that count in lines. */
const LINE_HEIGHT = 16;

/** By pointer event's `button`, its bit in `buttons`. */
const BUTTON_BITS = [1, 4, 2, 8, 16, 32];

/** The canvas's side of input. */
export interface Page {
  /** Empty gives the page's own cursor back. */
  showCursor(cursor: string): void;
  stop(): void;
}

/** A canvas that is not an element has no events. */
export function listenToPage(
  stageCanvas: StageCanvas | undefined,
  viewport: StageView,
  input: Input,
  report: (error: unknown) => void,
): Page | undefined {
  const canvas = stageCanvas as HTMLCanvasElement;
  const page = canvas?.ownerDocument;
  const view = page?.defaultView;
  if (!view) return undefined;
  const { style } = canvas;
  const { outlineStyle } = style;
  const listening = new AbortController();
  const hadTabIndex = canvas.hasAttribute('tabindex');
  let pageCursor: string | undefined;

  function attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      report(error);
    }
  }

  function on<E extends Event>(target: EventTarget, type: string, handler: (event: E) => void): void {
    const listener = (event: Event): void => attempt(() => handler(event as E));
    target.addEventListener(type, listener, { passive: false, signal: listening.signal });
  }

  function locate(event: MouseEvent): Point {
    const box = pictureBox(canvas);
    // A canvas that was hidden in mid-drag has no box, and the pointer is nowhere on it.
    if (!box) return { x: -1, y: -1 };
    const { x, y } = offsetOf(event, canvas);
    const across = (x - box.x) / box.width;
    const down = (y - box.y) / box.height;
    return {
      x: (across * viewport.pixelWidth - viewport.offsetX) / viewport.scaleX,
      y: ((1 - down) * viewport.pixelHeight - viewport.offsetY) / viewport.scaleY,
    };
  }

  function sendPointer(type: PointerInput['type'], nativeEvent: PointerEvent): void {
    const { pointerId, pointerType, button } = nativeEvent;
    attempt(() =>
      input.sendPointer({ type, ...locate(nativeEvent), pointerId, pointerType, button, nativeEvent }),
    );
  }

  function releaseKeys(keepModifiers = false): void {
    for (const [code, { fields }] of input.$keys.held) {
      if (!keepModifiers || !MODIFIER_KEY.test(code))
        attempt(() => input.sendKey({ type: 'up', code, key: fields.key }));
    }
  }

  function releaseAll(): void {
    releaseKeys();
    for (const [pointerId, { x, y }] of input.$pointers)
      attempt(() => input.sendPointer({ type: 'cancel', x, y, pointerId }));
  }

  if (!hadTabIndex) canvas.tabIndex = 0;
  on(canvas, 'blur', () => page.activeElement !== canvas && (style.outlineStyle = outlineStyle));
  on(canvas, 'contextmenu', (event) => input.contextMenu || event.preventDefault());
  on(canvas, 'pointerdown', (event: PointerEvent) => {
    // Otherwise the browser outlines a clicked canvas at the first key.
    style.outlineStyle = 'none';
    // The browser would drag a selection that has the canvas in it, and the game would lose the pointer.
    const selection = view.getSelection();
    if (selection?.containsNode(canvas, true)) selection.empty();
    const focused = page.activeElement;
    sendPointer('down', event);
    // A touch that the game takes moves no focus by itself. A handler may have, though.
    const takenTouch = event.pointerType !== 'mouse' && input.$isPressed(event.pointerId);
    if (takenTouch && focused === page.activeElement) canvas.focus({ preventScroll: true });
    // The browser refuses to capture a made-up pointer, or a locked one.
    const capturable = event.isTrusted && canvas.isConnected && !page.pointerLockElement;
    if (capturable && input.$isPressed(event.pointerId)) canvas.setPointerCapture(event.pointerId);
  });
  on(canvas, 'pointermove', (event: PointerEvent) => {
    // A context menu swallows the release.
    if (event.isTrusted && !event.buttons && input.$isPressed(event.pointerId)) sendPointer('cancel', event);
    // While one button is down, the others' presses and releases come as moves.
    const changed = event.isTrusted && BUTTON_BITS[event.button];
    sendPointer(!changed ? 'move' : event.buttons & changed ? 'down' : 'up', event);
  });
  for (const type of ['up', 'cancel', 'leave'] as const) {
    on(canvas, `pointer${type}`, (event: PointerEvent) => sendPointer(type, event));
  }
  // A release that misses the canvas, because capture was lost or refused.
  on(view, 'pointerup', (event: PointerEvent) => {
    if (input.$isPressed(event.pointerId)) sendPointer('up', event);
  });
  // Unlike touch-action, this is decided touch by touch: it follows pointerdown, which has found any listener.
  on(canvas, 'touchstart', (event) => {
    if (event.cancelable && input.$isPressed()) event.preventDefault();
  });
  on(canvas, 'wheel', (nativeEvent: WheelEvent) => {
    const unit = [1, LINE_HEIGHT, canvas.clientHeight][nativeEvent.deltaMode]!;
    const { deltaX, deltaY } = nativeEvent;
    input.sendWheel({ ...locate(nativeEvent), deltaX: deltaX * unit, deltaY: deltaY * unit, nativeEvent });
  });

  on(view, 'keydown', (nativeEvent: KeyboardEvent) => {
    const { code, key, repeat, ctrlKey, metaKey, altKey } = nativeEvent;
    const focused = nativeEvent.composedPath()[0] as Partial<HTMLInputElement>;
    const forControl = isForControl(focused, code);
    if (!code || (forControl && !input.$focus?.owns(focused))) return;
    const isShortcut = ctrlKey || metaKey || altKey;
    const forPage = forControl || isShortcut || (code === 'Space' && focused.matches?.('button,summary'));
    if (!forPage && input.$claimsKey(code)) nativeEvent.preventDefault();
    input.sendKey({ type: 'down', code, key, repeat, nativeEvent });
  });
  on(view, 'keyup', (nativeEvent: KeyboardEvent) => {
    const { code, key } = nativeEvent;
    if (code) attempt(() => input.sendKey({ type: 'up', code, key, nativeEvent }));
    // macOS reports no release for a key that comes up while Meta is down.
    if (key === 'Meta') releaseKeys(true);
  });
  on(view, 'blur', releaseAll);
  on(page, 'visibilitychange', () => page.hidden && releaseAll());

  return {
    showCursor(cursor) {
      pageCursor ??= style.cursor;
      style.cursor = cursor || pageCursor;
      if (!cursor) pageCursor = undefined;
    },
    stop() {
      style.outlineStyle = outlineStyle;
      if (!hadTabIndex) canvas.removeAttribute('tabindex');
      listening.abort();
    },
  };
}

/** Whether the page's focused control has a use for the key. A text field uses every key. */
function isForControl(focused: Partial<HTMLInputElement>, code: string): boolean {
  if (!focused.matches?.('input'))
    return !!(focused.isContentEditable || focused.matches?.('textarea,select'));
  const { type } = focused;
  if (type === 'checkbox') return code === 'Space';
  if (type === 'radio') return /^(Space|Arrow)/.test(code);
  if (type === 'range') return /^(Arrow|Page|Home|End)/.test(code);
  return !/^(button|submit|reset|image|file|color)$/.test(type!) || /Space|Enter/.test(code);
}
