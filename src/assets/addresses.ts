// Where a file is. An address is a URL, absolute or relative, or in Node a path.
import { reject } from '../checks.js';
import { nodeProcess } from '../platform.js';

export function checkAddress(subject: string, what: string, url: unknown): string {
  if (!(url instanceof URL) && (typeof url !== 'string' || !url))
    reject(subject, what, 'a string or a URL', url);
  return String(url);
}

/** For messages: whole, unless it is a data URL or absurdly long. */
export function showAddress(url: string): string {
  const room = /^data:/i.test(url) ? 60 : 1000;
  return `"${url.length > room ? `${url.slice(0, room)}…` : url}"`;
}

function isPath(url: string): boolean {
  return !!nodeProcess() && !/^(https?|data|blob|file):/i.test(url);
}

/** One spelling for all the ways to write an address. One that is not valid is left for the read to refuse. */
export function absoluteAddress(url: string): string {
  if (isPath(url)) return nodeProcess()!.getBuiltinModule('url').pathToFileURL(url).href;
  try {
    return new URL(url, globalThis.document?.baseURI ?? globalThis.location?.href).href;
  } catch {
    return url;
  }
}

export function lastSegment(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

/** The file's own address, with `.png` for its extension. Undefined for a data or blob URL. */
export function pngBeside(fileUrl: string): string | undefined {
  if (/^(data|blob):/i.test(fileUrl)) return undefined;
  const path = isPath(fileUrl) ? fileUrl : fileUrl.split(/[?#]/)[0];
  return `${path.replace(/\.\w*$/, '')}.png`;
}

/**
 * The address of a file that another file names. Tools write file names, not URLs, so `#` and `%` are ordinary
 * characters. Undefined if there is no folder to look in, as with a data or blob URL.
 */
export function addressBeside(fileUrl: string, name: string): string | undefined {
  if (/^(https?:\/\/|data:)/i.test(name)) return name;
  if (/^(data|blob):/i.test(fileUrl)) return undefined;
  let path = name.replaceAll('\\', '/');
  // A drive or a network share was on the artist's machine.
  if (/^([a-z]:|\/)\//i.test(path)) path = lastSegment(path);
  if (isPath(fileUrl)) {
    const folder = path.startsWith('/') ? '' : fileUrl.slice(0, fileUrl.length - lastSegment(fileUrl).length);
    return folder + path.split('?')[0];
  }
  // oxlint-disable-next-line no-control-regex -- URL would drop these silently.
  const escaped = path.replace(/[%#\0- ]/g, encodeURIComponent);
  try {
    return new URL(path.startsWith('/') ? escaped : `./${escaped}`, absoluteAddress(fileUrl)).href;
  } catch {
    return undefined;
  }
}
