// Compiles every TypeScript block in the manual against the library, as one strict program.
// The tutorial and the README's first example must stand alone. Any other block is a fragment: it may
// use the library's exports without importing them, and the names in GIVEN without declaring them.

import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import * as library from '../../src/index.js';
import { codeBlocks, manualPages, ROOT, TUTORIAL, tutorialSteps } from './code-blocks.js';

const GIVEN = {
  stage: 'Stage',
  canvas: 'HTMLCanvasElement',
  texture: 'Texture',
  scene: 'Scene',
  hero: 'Sprite',
  node: 'Node',
  parent: 'Node',
  world: 'Node',
  a: 'Node',
  b: 'Node',
  card: 'Node',
  ship: 'Node',
  enemy: 'Node',
  sea: 'Node',
  map: 'TileMap',
  camera: 'Camera',
  score: 'Label',
  points: 'number',
  health: 'number',
  Level: 'typeof Scene',
};

const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile);
const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT);

/** The names that a block imports or declares at its top level. */
function ownNames(code: string) {
  const names = new Set<string>();
  const visit = (node) => {
    if (node.name && ts.isIdentifier(node.name) && !ts.isExpression(node)) names.add(node.name.text);
    if (ts.isVariableDeclaration(node)) visit(node.name);
    else if (!ts.isExpression(node) && !ts.isFunctionLike(node) && !ts.isClassLike(node) && !ts.isBlock(node))
      ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile('block.ts', code, ts.ScriptTarget.Latest));
  return names;
}

/** Imports and declarations, not globals: the DOM already has a `Node` and a `parent`. One line long. */
function preamble(code: string) {
  const own = ownNames(code);
  const imports = Object.keys(library).filter((name) => !own.has(name));
  const given = Object.entries(GIVEN).filter(([name]) => !own.has(name));
  const declarations = given.map(([name, type]) => `declare const ${name}: ${type};`);
  return `import { ${imports.join(', ')} } from 'zelkova2d'; ${declarations.join(' ')} `;
}

/** Each sample is padded so that an error's line number is the one on its page. */
function manualSamples() {
  const blocks = manualPages()
    .filter((page) => page !== TUTORIAL)
    .flatMap((page) =>
      codeBlocks(page, 'ts').map(({ code, line }, index) => {
        const start = page === 'README.md' && index === 0 ? '' : preamble(code);
        return { name: page, text: start + '\n'.repeat(line - 1) + code };
      }),
    );
  const steps = tutorialSteps().map((text, index) => ({ name: `main.ts after step ${index + 1}`, text }));
  return [...blocks, ...steps];
}

function typeErrors(samples: { name: string; text: string }[]) {
  const paths = samples.map((_, index) => join(ROOT, `sample-${index}.ts`).replaceAll('\\', '/'));
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => samples[paths.indexOf(path)]?.text ?? ts.sys.readFile(path);
  const program = ts.createProgram(paths, options, host);
  return paths.flatMap((path, index) => {
    const file = program.getSourceFile(path)!;
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map(
      (error) => {
        const line = file.getLineAndCharacterOfPosition(error.start!).line + 1;
        return `${samples[index]!.name}:${line} ${ts.flattenDiagnosticMessageText(error.messageText, ' ')}`;
      },
    );
  });
}

test('the code in the manual type-checks, where a misuse does not', () => {
  const samples = manualSamples();
  expect(samples.map((sample) => sample.name)).toEqual(
    expect.arrayContaining(['README.md', 'docs/time.md', 'main.ts after step 5']),
  );
  const misuse = { name: 'misuse', text: preamble('') + 'parent.x = stage.root;' };
  expect(typeErrors([...samples, misuse])).toEqual([
    "misuse:1 Type 'Node' is not assignable to type 'number'.",
  ]);
});
