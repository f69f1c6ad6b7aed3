// How a load ends early: with an error that names its URL, or by being aborted.
import { ZelkovaError } from '../errors.js';
import { showAddress } from './addresses.js';

/** Throws INVALID_FILE if that is the cause's code, and otherwise LOAD_FAILED. An abort passes through. */
export function failLoad(url: string | URL, reason: string, cause?: unknown): never {
  const code = cause instanceof ZelkovaError ? cause.code : undefined;
  if (code === 'ABORTED') throw cause;
  const message = `Could not load ${showAddress(String(url))}: ${reason}`;
  throw new ZelkovaError(code === 'INVALID_FILE' ? code : 'LOAD_FAILED', message, { cause });
}

/** For a file that a map can do without until one of its tiles is used. Any other failure is thrown again. */
export function keepIfMissing(error: unknown): Error {
  if (!isMissingFile(error)) throw error;
  return error as Error;
}

/** Runs a step of a load, and adds the URL to whatever it throws. */
export async function naming<T>(url: string | URL, step: () => T | Promise<T>): Promise<T> {
  try {
    return await step();
  } catch (cause) {
    // It names a file already.
    if (cause instanceof ZelkovaError && cause.code === 'LOAD_FAILED') throw cause;
    failLoad(url, reasonOf(cause), cause);
  }
}

/** The cause of a failure that means there is no such file, rather than a bad one or a bad connection. */
export class MissingFile extends Error {}

export function isMissingFile(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return (
    error instanceof MissingFile || ('code' in error && error.code === 'ENOENT') || isMissingFile(error.cause)
  );
}

export function reasonOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

export function abortError(url: string, cause?: unknown): ZelkovaError {
  return new ZelkovaError('ABORTED', `Loading ${showAddress(url)} was aborted.`, { cause });
}

/** Rejects the moment the signal aborts, even if the work cannot be stopped. */
export function abortable<T>(
  url: string,
  signal: AbortSignal | undefined,
  work: () => Promise<T>,
): Promise<T> {
  if (!signal) return work();
  return new Promise((resolve, refuse) => {
    const abort = (): void => refuse(abortError(url, signal.reason));
    if (signal.aborted) return abort();
    signal.addEventListener('abort', abort);
    work()
      .finally(() => signal.removeEventListener('abort', abort))
      .then(resolve, refuse);
  });
}
