// Reads a whole file, and stops as soon as it is known to be over the limit.
import { checkLimit, MAX_FILE_BYTES } from './formats/limits.js';
import { MissingFile } from './load-errors.js';
import { nodeProcess } from '../platform.js';

/** In Node, a path or a file: URL is read from disk. */
export async function download(url: string, signal?: AbortSignal): Promise<Blob> {
  const files = !/^(https?|data|blob):/i.test(url) && nodeProcess()?.getBuiltinModule('fs/promises');
  let file: Blob;
  if (files) {
    const path = /^file:/i.test(url) ? new URL(url) : url;
    const facts = await files.stat(path);
    if (!facts.isFile()) throw new Error('it is not a file');
    checkLimit('bytes', facts.size, MAX_FILE_BYTES);
    file = new Blob([await files.readFile(path)]);
  } else {
    file = await readResponse(await fetch(url, { signal }));
  }
  // Many servers answer for a missing file with their home page, and call it a success.
  const head = (await file.slice(0, 1024).text()).replace(/<!--.*?-->|<\?xml.*?>/gs, '');
  if (
    /^\s*<(!doctype\s+html|html|head|body|meta|title|script)\b/i.test(head) &&
    !/^[^?#]*\.html?($|[?#])/i.test(url)
  )
    throw new MissingFile('it is an HTML page. Check the path.');
  return file;
}

async function readResponse({ body, headers, ok, status }: Response): Promise<Blob> {
  const reader = body?.getReader();
  const chunks: BlobPart[] = [];
  try {
    // Storage services answer 403 for a file that is not there.
    if (!ok)
      throw new ([403, 404, 410].includes(status) ? MissingFile : Error)(`the server answered ${status}`);
    checkLimit('bytes', Number(headers.get('content-length')), MAX_FILE_BYTES);
    for (let size = 0; ;) {
      const read = await reader?.read().catch((cause: unknown) => {
        throw new Error('it is truncated', { cause });
      });
      if (!read?.value) return new Blob(chunks, { type: headers.get('content-type') ?? '' });
      checkLimit('bytes', (size += read.value.length), MAX_FILE_BYTES);
      chunks.push(read.value);
    }
  } finally {
    // Frees the connection. It rejects only if the stream has already failed, which is reported above.
    reader?.cancel().catch(() => {});
  }
}
