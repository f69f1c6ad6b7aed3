// Loads that are shared, in flight or finished. An entry lives while something holds it: a caller who is waiting,
// the game once it has been handed the result, or another entry, as an atlas holds its images.
import { abortable, abortError } from './load-errors.js';

interface Entry {
  readonly key: string;
  readonly url: string;
  readonly result: Promise<unknown>;
  /** Aborts when the entry goes, which stops its work and lets go of all that it holds. */
  readonly life: AbortController;
  readonly holds: Set<Hold>;
  isLoaded: boolean;
  /** Whether the game has been handed the result, and has not released it. */
  isKept: boolean;
}

interface Hold {
  readonly byGame: boolean;
  release(): void;
}

export interface Request<T> {
  /** Requests with the same key share one result. */
  key: string;
  /** What `release` knows it by. */
  url: string;
  /** `life` aborts when nothing wants the result any more. */
  load(life: AbortSignal): Promise<T>;
}

export class Cache {
  private readonly entries = new Map<string, Entry>();

  hasLoaded(key: string): boolean {
    return this.entries.get(key)?.isLoaded ?? false;
  }

  /** The signal can end the wait. After that, the result stays until it is released. */
  async getForGame<T>(request: Request<T>, signal?: AbortSignal): Promise<T> {
    const entry = this.entryFor(request);
    const unloaded = new AbortController();
    const hold = this.hold(entry, true, () => unloaded.abort());
    try {
      const wait = (): Promise<unknown> => abortable(request.url, unloaded.signal, () => entry.result);
      const result = await abortable(request.url, signal, wait);
      if (unloaded.signal.aborted) throw abortError(request.url);
      // One lasting hold is enough, however often the game asks.
      if (entry.isKept) hold.release();
      entry.isKept = true;
      return result as T;
    } catch (error) {
      hold.release();
      throw error;
    }
  }

  /** The result stays for as long as the entry whose life this is. */
  getForEntry<T>(request: Request<T>, life: AbortSignal): Promise<T> {
    return abortable(request.url, life, () => {
      const entry = this.entryFor(request);
      life.addEventListener('abort', this.hold(entry, false).release);
      return entry.result as Promise<T>;
    });
  }

  /** Ends the game's holds on one URL, or on all. Returns whether there were any. */
  release(url?: string): boolean {
    const entries = [...this.entries.values()].filter((entry) => url === undefined || entry.url === url);
    const holds = entries.flatMap((entry) => [...entry.holds].filter((hold) => hold.byGame));
    for (const entry of entries) entry.isKept = false;
    for (const hold of holds) hold.release();
    return holds.length > 0;
  }

  private entryFor({ key, url, load }: Request<unknown>): Entry {
    const known = this.entries.get(key);
    if (known) return known;
    const life = new AbortController();
    // Started a moment later, so that the entry and its first hold exist before any of the game's code can run.
    const result = Promise.resolve(life.signal).then(load);
    const entry: Entry = { key, url, result, life, holds: new Set(), isLoaded: false, isKept: false };
    result.then(
      () => (entry.isLoaded = true),
      () => this.drop(entry),
    );
    this.entries.set(key, entry);
    return entry;
  }

  private hold(entry: Entry, byGame: boolean, released?: () => void): Hold {
    const hold: Hold = {
      byGame,
      release: () => {
        entry.holds.delete(hold);
        released?.();
        if (entry.holds.size === 0) this.drop(entry);
      },
    };
    entry.holds.add(hold);
    return hold;
  }

  private drop(entry: Entry): void {
    if (this.entries.get(entry.key) === entry) this.entries.delete(entry.key);
    entry.life.abort();
  }
}
