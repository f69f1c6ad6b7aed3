// A screen that nobody sees, for browsers that need one on Linux: WebKit to run at all, and Firefox for WebGL.
import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** Returns the environment to start a browser with, and a function that closes the screen. */
export async function openDisplay() {
  if (process.platform !== 'linux') return { env: process.env, close() {} };
  const server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1280x1024x24', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  await once(server, 'spawn').catch((cause) => {
    throw new Error('Could not start Xvfb. On Debian, install xvfb.', { cause });
  });
  const close = () => server.kill();
  process.once('exit', close);
  const [number] = await once(server.stdout, 'data');
  return { env: { ...process.env, DISPLAY: `:${String(number).trim()}` }, close };
}
