// Holds the architecture: imports run one way, nothing imports in a circle, and the demo and the benchmarks
// use only what users can.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { describe, expect, test } from 'vitest';

const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** A file may import from its own row and from those before it. '*' is any other file directly in the folder. */
const LAYERS = {
  assembly: [
    ['layout.ts'],
    ['memory', 'math'],
    ['tree'],
    ['space'],
    ['frame'],
    ['raster', 'collision', 'effects', 'meshes'],
    ['index.ts'],
  ],
  src: [
    ['*'],
    ['core'],
    ['draw', 'paint'],
    ['time'],
    ['scene'],
    ['assets', 'vectors'],
    ['nodes', 'text', 'particles', 'collision', 'camera', 'tiles', 'actions', 'input'],
    ['ui'],
    ['render', 'effects', 'meshes'],
    ['spine'],
    ['stage'],
    ['index.ts'],
    ['inspector'],
  ],
};

/** The types that a public signature on a lower floor has to name, and who may import each. */
const TYPES_FROM_ABOVE = {
  // `node.stage`, and so whatever a node or a widget does with its stage.
  'src/stage/stage.ts': /^src\/(scene|nodes|camera|tiles|input|ui|meshes|spine)\//,
  // `node.runAction`
  'src/actions/action.ts': /^src\/scene\/(active-node|running-action)\.ts$/,
  // `node.on`
  'src/input/events.ts': /^src\/scene\/interactive-node\.ts$/,
  // `node.hitArea`
  'src/nodes/drawing/path.ts': /^src\/scene\/hit-shape\.ts$/,
};

function sourceFiles(folder) {
  return readdirSync(ROOT + folder, { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory())
      return ['node_modules', 'dist', 'build'].includes(entry.name) ? [] : sourceFiles(path);
    return /\.m?[jt]s$/.test(path) ? [path] : [];
  });
}

/** A path from the repository's root, or a package's name unchanged. */
function resolveImport(from, specifier) {
  if (!specifier.startsWith('.')) return specifier;
  const path = posix.join(posix.dirname(from), specifier);
  const typeScript = [path.replace(/(\.js)?$/, '.ts'), `${path}/index.ts`];
  return typeScript.find((candidate) => existsSync(ROOT + candidate)) ?? path;
}

function importsOf(from, text = readFileSync(ROOT + from, 'utf8')) {
  const imports = [];
  const add = (literal, typeOnly) => {
    if (!literal || !ts.isStringLiteralLike(literal)) return;
    imports.push({ from, to: resolveImport(from, literal.text), typeOnly });
  };
  const visit = (node) => {
    if (ts.isImportDeclaration(node)) add(node.moduleSpecifier, node.importClause?.isTypeOnly ?? false);
    if (ts.isExportDeclaration(node)) add(node.moduleSpecifier, node.isTypeOnly);
    if (ts.isImportTypeNode(node)) add(node.argument.literal, true);
    if (ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword)
      add(node.arguments[0], false);
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(from, text, ts.ScriptTarget.Latest));
  return imports;
}

const topFolder = (path) => path.split('/')[0];

/** The file's row in LAYERS, or -1. */
function layerOf(path) {
  const [top, name, ...rest] = path.split('/');
  const rowOf = (member) => LAYERS[top].findIndex((row) => row.includes(member));
  return rowOf(name) < 0 && rest.length === 0 ? rowOf('*') : rowOf(name);
}

function isAllowed({ from, to, typeOnly }) {
  const top = topFolder(from);
  if (!(top in LAYERS)) return !(topFolder(to) in LAYERS);
  if (from.startsWith('src/inspector/')) return to === 'src/index.ts' || to.startsWith('src/inspector/');
  if (topFolder(to) === top)
    return layerOf(to) <= layerOf(from) || (typeOnly && !!TYPES_FROM_ABOVE[to]?.test(from));
  if (top === 'assembly') return false;
  if (to === 'fzstd') return from === 'src/assets/maps/zstd.ts';
  if (to === 'saxes' || to === 'tiff') return from === `src/assets/formats/${to}.ts`;
  if (/^assembly\/raster\/[\w-]*layout\.ts$/.test(to)) return layerOf(from) >= layerOf('src/draw/');
  if (to === 'assembly/effects/layout.ts') return layerOf(from) === layerOf('src/effects/');
  if (to === 'assembly/meshes/layout.ts') return /^src\/(meshes|spine)\//.test(from);
  if (to === '@esotericsoftware/spine-core') return from.startsWith('src/spine/');
  if (to === 'fast-png') return from === 'src/assets/formats/premultiplied.ts';
  if (to === 'assembly/collision/layout.ts') return from.startsWith('src/collision/');
  return to === 'assembly/layout.ts' || (topFolder(to) === 'as-bind' && from.startsWith('src/core/'));
}

/** One circle of files, or null. */
function findCycle(imports) {
  const cleared = new Set();
  const search = (file, trail) => {
    if (trail.includes(file)) return [...trail.slice(trail.indexOf(file)), file];
    if (cleared.has(file)) return null;
    for (const { from, to, typeOnly } of imports) {
      const cycle = from === file && !typeOnly && search(to, [...trail, file]);
      if (cycle) return cycle;
    }
    cleared.add(file);
    return null;
  };
  return imports.reduce((cycle, { from }) => cycle ?? search(from, []), null);
}

describe.each(['assembly', 'src', 'demo', 'bench'])('%s/', (folder) => {
  const imports = sourceFiles(folder).flatMap((file) => importsOf(file));

  test('imports only what it may', () => {
    expect(imports).not.toEqual([]);
    expect(imports.filter((entry) => !isAllowed(entry)).map(({ from, to }) => `${from} -> ${to}`)).toEqual(
      [],
    );
  });

  test('has no import cycle', () => {
    expect(findCycle(imports)).toBeNull();
  });
});

test('every file of the engine has a layer', () => {
  const files = Object.keys(LAYERS).flatMap(sourceFiles);
  expect(files.filter((file) => layerOf(file) < 0)).toEqual([]);
});

test('nothing in the core or the scene knows the canvas', () => {
  const knows = (file) =>
    /Canvas(Rend|Image|Elem)|createCanvas|scratchContext|getContext/.test(readFileSync(ROOT + file, 'utf8'));
  expect(knows('src/render/canvas/backend.ts')).toBe(true);
  expect(['src/core', 'src/scene'].flatMap(sourceFiles).filter(knows)).toEqual([]);
});

describe('the rules themselves', () => {
  test.each([
    ['src/stage/a.ts', "import { b } from '../scene/b.js'", true],
    ['src/scene/a.ts', "import type { B } from '../stage/b.js'", false],
    ['src/scene/a.ts', "import type { Stage } from '../stage/stage.js'", true],
    ['src/scene/a.ts', "import { type Stage } from '../stage/stage.js'", false],
    ['src/core/a.ts', "import type { Stage } from '../stage/stage.js'", false],
    ['src/scene/a.ts', "export * from '../stage/b.js'", false],
    ['src/scene/a.ts', "await import('../stage/b.js')", false],
    ['src/errors.ts', "import '../src/core/b.js'", false],
    ['src/scene/a.ts', "import { X } from '../../assembly/layout.js'", true],
    ['src/render/a.ts', "import { X } from '../../assembly/raster/layout.js'", true],
    ['src/errors.ts', "import { X } from '../assembly/raster/layout.js'", false],
    ['src/core/a.ts', "import { b } from '../../assembly/tree/b.js'", false],
    ['src/scene/a.ts', "import { b } from 'as-bind'", false],
    ['src/inspector/a.ts', "import { b } from '../scene/b.js'", false],
    ['assembly/tree/a.ts', "import { b } from '../frame/b'", false],
    ['demo/a.ts', "import { Node } from 'zelkova2d'", true],
    ['bench/a.ts', "import type { B } from '../src/scene/b.js'", false],
  ])('%s: %s is allowed: %s', (file, text, allowed) => {
    expect(importsOf(file, text).map(isAllowed)).toEqual([allowed]);
  });

  test('a cycle is found and named', () => {
    const imports = ['ab', 'bc', 'cb'].map(([from, to]) => ({ from, to }));
    expect(findCycle(imports)).toEqual(['b', 'c', 'b']);
  });
});
