// Reads a whole file, and stops as soon as it is known to be over the limit.
import { checkLimit, MAX_FILE_BYTES } from './formats/limits.js';
import { MissingFile } from './load-errors.js';
import { nodeProcess } from '../platform.js';

/** In Node, a path or a file: URL is read from disk. */
export async function download(url: string, signal?: AbortSignal): Promise<Blob> {
  const files = nodeProcess()?.getBuiltinModule('fs/promises');
  if (files && !/^(https?|data|blob):/i.test(url)) {
    const path = /^file:/i.test(url) ? new URL(url) : url;
    const facts = await files.stat(path);
    if (!facts.isFile()) throw new Error('it is not a file');
    checkLimit('bytes', facts.size, MAX_FILE_BYTES);
    return new Blob([await files.readFile(path)]);
  }
  const response = await fetch(url, { signal });
  const reader = response.body?.getReader();
  try {
    if (!response.ok) {
      // Storage services answer 403 for a file that is not there.
      const Failure = [403, 404, 410].includes(response.status) ? MissingFile : Error;
      throw new Failure(`the server answered ${response.status}`);
    }
    checkLimit('bytes', Number(response.headers.get('content-length')), MAX_FILE_BYTES);
    return new Blob(reader ? await readChunks(reader) : [], {
      type: response.headers.get('content-type') ?? '',
    });
  } finally {
    // Frees the connection. It rejects only if the stream has already failed, which is reported above.
    reader?.cancel().catch(() => {});
  }
}

async function readChunks(reader: ReadableStreamDefaultReader<Uint8Array<ArrayBuffer>>): Promise<BlobPart[]> {
  const chunks: BlobPart[] = [];
  for (let size = 0; ;) {
    const { value } = await reader.read().catch((cause: unknown) => {
      throw new Error('the download broke off, so it is truncated', { cause });
    });
    if (!value) return chunks;
    checkLimit('bytes', (size += value.length), MAX_FILE_BYTES);
    chunks.push(value);
  }
}
