// Lets Vitest open its test page in WebKitGTK, which is Safari's engine, through the WebDriver that comes with it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { defineBrowserProvider } from '@vitest/browser';
import { findWebKitDriver } from './browser.js';
import { openDisplay } from './display.js';

const HOST = '127.0.0.1';

async function freePort() {
  const server = createServer().listen(0, HOST);
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function startDriver(timeout) {
  const port = await freePort();
  const driver = findWebKitDriver();
  const display = await openDisplay();
  const child = spawn(driver, [`--port=${port}`, `--host=${HOST}`], {
    stdio: 'ignore',
    // Keeps it on the software canvas, so that pixels match across machines.
    env: { ...display.env, WEBKIT_SKIA_ENABLE_CPU_RENDERING: '1' },
  });
  const stop = () => child.kill();
  process.once('exit', stop);

  async function send(method, path, body) {
    const response = await fetch(`http://${HOST}:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit's driver refused ${path}: ${value.message}`);
    return value;
  }
  for (
    const deadline = Date.now() + timeout;
    !(await send('GET', '/status').catch(() => null));
    await sleep(100)
  ) {
    if (child.exitCode !== null || Date.now() > deadline) throw new Error("WebKit's driver did not start.");
  }
  const { sessionId } = await send('POST', '/session', { capabilities: {} });
  return {
    open: (url) => send('POST', `/session/${sessionId}/url`, { url }),
    async close() {
      await send('DELETE', `/session/${sessionId}`).finally(stop);
      display.close();
    },
  };
}

function createProvider(project) {
  let driver;
  return {
    name: 'webkit-gtk',
    supportsParallelism: false,
    getCommandsContext: () => ({}),
    async openPage(_sessionId, url) {
      driver ??= await startDriver(project.config.browser.connectTimeout);
      await driver.open(url);
    },
    close: () => driver?.close(),
  };
}

/** A provider for Vitest's `browser.provider`. It only opens the page: no locators, input or screenshots. */
export function webKitGtk() {
  return defineBrowserProvider({
    name: 'webkit-gtk',
    supportedBrowser: ['webkit'],
    providerFactory: createProvider,
  });
}
