// Describes the public API as the built declarations give it, without comments or private members.
// `npm run api` writes the report, and test/docs/api-report.test.ts fails when it is out of date.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import ts from 'typescript';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const REPORT = join(ROOT, 'docs/api/report.md');

const INTRODUCTION = `# Public API

Every signature in the package's declarations. \`npm run api\` writes this file, and \`npm test\` fails when it is out of
date. For the same with explanations, run \`npm run docs\` and open \`build/docs/index.html\`.`;

const printer = ts.createPrinter({ removeComments: true });

const byName = (a, b) => (a.name < b.name ? -1 : Number(a.name > b.name));

/** A private constructor stays, because it is what forbids `new`. */
function isPrivate(node) {
  if (!ts.isClassElement(node) || ts.isConstructorDeclaration(node)) return false;
  const flags = ts.getCombinedModifierFlags(node);
  return Boolean(flags & ts.ModifierFlags.Private || (node.name && ts.isPrivateIdentifier(node.name)));
}

function print(declaration) {
  const statement = ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration;
  const shown = ts.visitEachChild(statement, (child) => (isPrivate(child) ? undefined : child), undefined);
  const text = printer.printNode(ts.EmitHint.Unspecified, shown, statement.getSourceFile());
  return text.replace(/^(export )?(declare )?/, '');
}

/** The symbol behind an import or an export, and whether any step on the way passes on only its type. */
function follow(checker, symbol) {
  let typeOnly = false;
  while (symbol.flags & ts.SymbolFlags.Alias) {
    typeOnly ||= symbol.declarations.some(ts.isTypeOnlyImportOrExportDeclaration);
    symbol = checker.getImmediateAliasedSymbol(symbol);
  }
  return { target: symbol, typeOnly };
}

function describeExport(checker, symbol) {
  const { target, typeOnly } = follow(checker, symbol);
  const notes = [];
  if (typeOnly && target.flags & ts.SymbolFlags.Value) notes.push('// Exported as a type only.');
  if (target.name !== symbol.name) notes.push(`// Exported as ${symbol.name}.`);
  return { name: symbol.name, target, text: [...notes, ...target.declarations.map(print)].join('\n') };
}

/** What a file declares at its top level. */
function declaredIn(checker, file) {
  return file.statements
    .flatMap((statement) =>
      ts.isVariableStatement(statement) ? statement.declarationList.declarations : [statement],
    )
    .filter((declaration) => declaration.name)
    .map((declaration) => checker.getSymbolAtLocation(declaration.name));
}

function section(title, items) {
  const texts = items.toSorted(byName).map(({ text }) => text);
  return `## ${title}\n\n\`\`\`ts\n${texts.join('\n\n')}\n\`\`\``;
}

/** @param entries - From the name that a user imports to the path of its declarations. */
export function describeDeclarations(entries) {
  const options = { noLib: true, types: [], moduleResolution: ts.ModuleResolutionKind.Bundler };
  const program = ts.createProgram(Object.values(entries), options);
  const checker = program.getTypeChecker();
  const unexported = new Set(program.getSourceFiles().flatMap((file) => declaredIn(checker, file)));

  const sections = Object.entries(entries).map(([name, path]) => {
    const module = checker.getSymbolAtLocation(program.getSourceFile(path));
    const items = checker.getExportsOfModule(module).map((symbol) => describeExport(checker, symbol));
    for (const { target } of items) unexported.delete(target);
    return section(name, items);
  });
  const rest = [...unexported].map((symbol) => describeExport(checker, symbol));
  return [...sections, section('Used above, but not exported', rest)].join('\n\n');
}

/** Builds the package in a folder of its own, so that nothing using dist/ is disturbed. */
export async function makeReport() {
  const folder = mkdtempSync(join(tmpdir(), 'zelkova2d-api-'));
  try {
    execFileSync(process.execPath, [join(ROOT, 'scripts/build-package.js'), folder]);
    const { name, exports } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
    const entries = Object.entries(exports)
      .filter(([, { types }]) => types)
      .map(([subpath, { types }]) => [name + subpath.slice(1), join(folder, basename(types))]);
    const text = `${INTRODUCTION}\n\n${describeDeclarations(Object.fromEntries(entries))}\n`;
    return await format(text, { ...(await resolveConfig(REPORT)), filepath: REPORT });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  mkdirSync(dirname(REPORT), { recursive: true });
  writeFileSync(REPORT, await makeReport());
}
