// A web server on this machine, whose files a test sets, holds back and counts.
import { createServer } from 'node:http';
import { createCanvas } from '@napi-rs/canvas';
import { expect, onTestFinished } from 'vitest';
import { ZelkovaError } from 'zelkova2d';

export function png(width = 8, height = 8) {
  const canvas = createCanvas(width, height);
  canvas.getContext('2d').fillRect(1, 1, 3, 3);
  return canvas.toBuffer('image/png');
}

export const sheet = (image, meta = {}) =>
  JSON.stringify({
    frames: { [`in ${image}`]: { frame: { x: 0, y: 0, w: 8, h: 8 } } },
    meta: { image, ...meta },
  });

/** A file is its content, or a function that takes the response. */
export async function serve(files) {
  const requests = [];
  const server = createServer((request, response) => {
    const name = decodeURIComponent(request.url.split('?')[0].slice(1));
    requests.push(name);
    if (typeof files[name] === 'function') files[name](response);
    else response.writeHead(name in files ? 200 : 404).end(files[name]);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  const url = (name) => `http://127.0.0.1:${server.address().port}/${name}`;
  /** Resolves to the next response for this name, which is left to the test to send. */
  const hold = (name) => new Promise((resolve) => (files[name] = resolve));
  return { files, requests, url, hold };
}

export async function expectRejection(promise, code, ...parts) {
  const error = await promise.catch((reason) => reason);
  expect(error).toBeInstanceOf(ZelkovaError);
  expect(error.code, error.message).toBe(code);
  for (const part of parts) expect(error.message).toContain(part);
  return error;
}
