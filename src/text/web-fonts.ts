// Notices when the fonts of a page or a Worker change. No event says that an already loaded face has been added,
// which is the usual way to use FontFace, so the set is also polled while anything is watching.
import { fontNotice, fontSet } from '../assets/web-font.js';

const POLL_MS = 100;

interface FontWatcher {
  $fontsChanged(): void;
}

const watchers = /* @__PURE__ */ new Set<FontWatcher>();
const seenFaces = /* @__PURE__ */ new WeakSet<FontFace>();
let loadedFaces = 0;
let timer: ReturnType<typeof setInterval> | undefined;

/** Goes up when {@link checkFonts} finds a change. */
export let fontRevision = 0;

/**
 * In a Worker, Chromium goes on using the fallback that it first found for a font string. A last family, which no
 * font has, makes the string new after each change.
 */
export function currentFont(font: string): string {
  return fontRevision ? `${font}, "revision ${fontRevision}"` : font;
}

/** Tells the watchers if a face has arrived or gone since the last check. */
export function checkFonts(): void {
  let loaded = 0;
  let arrived = false;
  fontSet()?.forEach((face) => {
    if (face.status !== 'loaded') return;
    loaded++;
    arrived ||= !seenFaces.has(face);
    seenFaces.add(face);
  });
  if (!arrived && loaded === loadedFaces) return;
  loadedFaces = loaded;
  fontRevision++;
  for (const watcher of watchers) watcher.$fontsChanged();
}

/** The watcher is held until {@link unwatchFonts}. */
export function watchFonts(watcher: FontWatcher): void {
  const fonts = fontSet();
  if (!fonts) return;
  if (!watchers.size) {
    checkFonts();
    fontNotice.onAdded = checkFonts;
    fonts.addEventListener('loadingdone', checkFonts);
    timer = setInterval(checkFonts, POLL_MS);
  }
  watchers.add(watcher);
}

export function unwatchFonts(watcher: FontWatcher): void {
  if (!watchers.delete(watcher) || watchers.size) return;
  fontSet()!.removeEventListener('loadingdone', checkFonts);
  clearInterval(timer);
}
