// Turns a page's events into input, and takes from the page only those that the game uses.
import type { Point } from '../geometry.js';
import type { StageCanvas, Viewport } from '../stage/viewport.js';
import { contentBox } from './content-box.js';
import type { Input } from './input.js';
import type { PointerInput } from './raw-input.js';

const MODIFIER_KEY = /^(Shift|Control|Alt)/;
/** In CSS pixels, for wheels that count in lines. */
const LINE_HEIGHT = 16;

/** Returns what stops it. A canvas that is not an element has no events. */
export function listenToPage(
  stageCanvas: StageCanvas | undefined,
  viewport: Viewport,
  input: Input,
  report: (error: unknown) => void,
): (() => void) | undefined {
  const canvas = stageCanvas as HTMLCanvasElement;
  const page = canvas?.ownerDocument;
  const view = page?.defaultView;
  if (!view) return undefined;
  const stops: (() => void)[] = [];

  function attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      report(error);
    }
  }

  function on<E extends Event>(target: EventTarget, type: string, handler: (event: E) => void): void {
    const listener = (event: Event): void => attempt(() => handler(event as E));
    target.addEventListener(type, listener, { passive: false });
    stops.push(() => target.removeEventListener(type, listener));
  }

  function locate({ clientX, clientY }: MouseEvent): Point {
    const outer = canvas.getBoundingClientRect();
    const box = contentBox(canvas);
    // A canvas that was hidden in mid-drag has no box, and the pointer is nowhere on it.
    if (!box || !outer.width || !outer.height) return { x: -1, y: -1 };
    const across = (((clientX - outer.left) * box.outerWidth) / outer.width - box.x) / box.width;
    const down = (((clientY - outer.top) * box.outerHeight) / outer.height - box.y) / box.height;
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
    for (const release of input.$keyReleases()) {
      if (!keepModifiers || !MODIFIER_KEY.test(release.code)) attempt(() => input.sendKey(release));
    }
  }

  function releaseAll(): void {
    releaseKeys();
    for (const cancel of input.$pointerCancels()) attempt(() => input.sendPointer(cancel));
  }

  on(canvas, 'pointerdown', (event: PointerEvent) => {
    sendPointer('down', event);
    // The browser refuses to capture a made-up pointer, or a locked one.
    const capturable = event.isTrusted && canvas.isConnected && !page.pointerLockElement;
    if (capturable && input.$isPressed(event.pointerId)) canvas.setPointerCapture(event.pointerId);
  });
  on(canvas, 'pointermove', (event: PointerEvent) => {
    // A context menu swallows the release.
    if (event.isTrusted && !event.buttons && input.$isPressed(event.pointerId)) sendPointer('cancel', event);
    sendPointer('move', event);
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
    const focused = nativeEvent.composedPath()[0] as Partial<HTMLElement>;
    if (!code || focused.isContentEditable || focused.matches?.('input,textarea,select')) return;
    const forPage = ctrlKey || metaKey || altKey || (code === 'Space' && focused.matches?.('button,summary'));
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

  return () => stops.forEach((stop) => stop());
}
