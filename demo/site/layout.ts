// What every page shares, added to its HTML by Vite. To add a page, create demo/NAME/index.html:
// it is built, styled and listed in the navigation under its <title>.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Plugin, PreviewServer, ViteDevServer } from 'vite';

export interface Page {
  /** The address relative to the front page, such as `swarm/`. Empty for the front page. */
  path: string;
  file: string;
  title: string;
}

const TITLE = /<title>(.*?)<\/title>/;

/** Shows any file that fails to load, and any uncaught error. It is inline, so it cannot fail to load itself. */
const FAILURE_NOTICE = `<p id="failure" role="alert" hidden></p>
    <script>
      function showFailure(cause) {
        const notice = document.getElementById('failure');
        notice.hidden = false;
        notice.textContent = 'Part of this page is not working. Reload to try again. ' + cause;
      }
      addEventListener('unhandledrejection', ({ reason }) => showFailure(reason));
      addEventListener('error', ({ error, target }) => {
        if (error || target.src) showFailure(error ?? target.src + ' did not load.');
      }, true);
    </script>`;

/** Lists the front page, then every folder that has an index.html, by name. */
export function findPages(root: string): Page[] {
  const folders = readdirSync(root).map((name) => `${name}/`);
  return ['', ...folders.toSorted()]
    .map((path) => ({ path, file: join(root, path, 'index.html') }))
    .filter(({ file }) => existsSync(file))
    .map(({ path, file }) => ({
      path,
      file,
      title: TITLE.exec(readFileSync(file, 'utf8'))?.[1] ?? path,
    }));
}

/** Gives each page the stylesheet, the icon, the failure notice, and the header with its toolbar. */
export function siteLayout(root: string): Plugin {
  return {
    name: 'site-layout',
    configureServer: (server) => addMissingSlashes(server, root),
    configurePreviewServer: (server) => addMissingSlashes(server, root),
    transformIndexHtml: {
      // Runs first, so that Vite bundles the files that these tags name.
      order: 'pre',
      handler(html, { filename }) {
        const pages = findPages(root);
        const current = pages.find((page) => page.file === resolve(filename));
        return html
          .replace(TITLE, head('$1'))
          .replace('<body>', `<body>${FAILURE_NOTICE}${header(pages, current)}`);
      },
    },
  };
}

/** Redirects `/game` to `/game/`, as static hosts do. */
function addMissingSlashes({ middlewares, config }: ViteDevServer | PreviewServer, root: string): void {
  middlewares.use(({ url = '' }, response, next) => {
    const [pathname] = url.split('?');
    if (!findPages(root).some(({ path }) => `${pathname}/` === config.base + path)) return next();
    response.writeHead(302, { Location: `${pathname}/${url.slice(pathname.length)}` }).end();
  });
}

function head(title: string): string {
  return `<title>${title} · zelkova2d</title>
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <link rel="icon" href="/site/logo.svg" />
    <link rel="stylesheet" href="/site/site.css" />
    <link rel="stylesheet" href="/site/toolbar.css" />
    <link rel="stylesheet" href="/site/phone.css" />`;
}

function header(pages: Page[], current: Page | undefined): string {
  const home = current?.path ? '../' : './';
  const links = pages.map((page) => {
    const marker = page === current ? ' aria-current="page"' : '';
    return `<a href="${home}${page.path}"${marker}>${page.title}</a>`;
  });
  return `
    <header class="masthead">
      <a class="brand" href="${home}"><img src="/site/logo.svg" alt="" />zelkova2d</a>
      <p>A 2D scene graph for web games</p>
      <nav aria-label="Demos">${links.join('')}</nav>
      ${toolbar(current?.path.slice(0, -1) || 'playground')}
    </header>
    <dialog id="source" aria-labelledby="source-title">
      <form method="dialog">
        <h2 id="source-title">Source</h2>
        <select aria-label="File" autocomplete="off"></select>
        <button>Close</button>
      </form>
      <pre tabindex="0" role="region" aria-label="Source code"></pre>
    </dialog>`;
}

function toolbar(folder: string): string {
  return `<div class="toolbar">
        <button id="show-source" aria-haspopup="dialog" data-folder="${folder}">Source</button>
        <button id="show-inspector" aria-expanded="false" disabled>Inspector</button>
      </div>`;
}
