// Serves the demo on localhost and opens its pages in Chromium. A test fails if its page logs an
// error, throws, or asks for anything that the site does not serve.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium, type Browser, type BrowserContextOptions, type Page } from 'playwright';
import { build, createServer, preview, type PreviewServer, type ViteDevServer } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { chromiumArgs, findChromium } from '../../scripts/browser.js';

export const PHONE = { viewport: { width: 360, height: 740 }, deviceScaleFactor: 2 };

const config = {
  configFile: fileURLToPath(new URL('../../demo/vite.config.ts', import.meta.url)),
  logLevel: 'error',
} as const;
const anyLocalPort = { host: '127.0.0.1', port: 0 };

async function serveSource(scratch: string) {
  const server = await createServer({
    ...config,
    cacheDir: scratch,
    server: { ...anyLocalPort, watch: null },
  });
  return server.listen();
}

/** Serves the built site from a sub-folder, as a static host would. */
async function serveBuild(outDir: string) {
  await build({ ...config, build: { outDir } });
  return preview({ ...config, base: '/some/folder/', build: { outDir }, preview: anyLocalPort });
}

/** Starts a server and a browser for the calling file, and returns a function that opens a page. */
export function useSite(mode: 'source' | 'build' = 'source') {
  let scratch: string;
  let server: ViteDevServer | PreviewServer;
  let browser: Browser;

  beforeAll(async () => {
    scratch = mkdtempSync(join(tmpdir(), 'zelkova2d-demo-'));
    server = await (mode === 'source' ? serveSource(scratch) : serveBuild(scratch));
    browser = await chromium.launch({
      executablePath: findChromium(),
      args: chromiumArgs,
      // Playwright turns the page cache off, but visitors have it on.
      ignoreDefaultArgs: ['--disable-back-forward-cache'],
    });
  }, 120_000);

  afterAll(async () => {
    await browser?.close();
    await server?.close();
    rmSync(scratch, { recursive: true, force: true });
  });

  const home = () => server.resolvedUrls!.local[0]!;
  const kept = new Map<string, { page: Page; problems: string[] }>();

  async function load(path: string, options: BrowserContextOptions, missing?: string) {
    const page = await browser.newPage(options);
    const problems = watchForProblems(page, home());
    if (missing) await page.route(missing, (route) => route.fulfill({ status: 404 }));
    // The development server sends more files than the 250 that a page keeps a list of.
    await page.addInitScript(() => performance.setResourceTimingBufferSize(5000));
    await page.goto(home() + path);
    return { page, problems };
  }

  async function open(path: string, options: BrowserContextOptions = {}) {
    const { page, problems } = await load(path, options);
    onTestFinished(async () => {
      await page.close();
      expect(problems).toEqual([]);
    });
    return page;
  }

  /** One page for all the tests that ask for it, as each left it. Loading is most of a short test's time. */
  open.shared = async (path: string, options: BrowserContextOptions = {}) => {
    if (!kept.has(path)) kept.set(path, await load(path, options));
    const { page, problems } = kept.get(path)!;
    onTestFinished(() => expect(problems.splice(0)).toEqual([]));
    return page;
  };

  /** Closes a shared page, so that it stops drawing. */
  open.forget = (path: string) => kept.get(path)!.page.close();

  /** A page for which the files that match a glob are missing. It may log errors. */
  open.without = async (missing: string, path: string) => {
    const { page } = await load(path, {}, missing);
    onTestFinished(() => page.close());
    return page;
  };

  return open;
}

function watchForProblems(page: Page, home: string) {
  const problems: string[] = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => {
    if (message.type() === 'error') problems.push(message.text());
  });
  page.on('request', (request) => {
    if (!request.url().startsWith(home)) problems.push(`Left the site: ${request.url()}`);
  });
  return problems;
}

/** How far the page scrolls sideways, in CSS pixels. */
export function sidewaysOverflow(page: Page) {
  return page.locator('html').evaluate((html) => html.scrollWidth - html.clientWidth);
}
