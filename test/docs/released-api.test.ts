// A program written against the last release must keep compiling, so its signatures may be widened but never lost.
import { readFileSync } from 'node:fs';
import ts from 'typescript';
import { expect, test } from 'vitest';

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');

/** Each declaration of a report, with the heading that it stands under. */
function declarationsIn(report) {
  return [...report.matchAll(/^## (.+)\s+```ts([^]*?)^```/gm)].flatMap(([, entry, code]) =>
    ts.createSourceFile('report.d.ts', code, ts.ScriptTarget.Latest, true).statements.map((node) => ({
      entry,
      node,
      name: (node.name ?? node.declarationList.declarations[0].name).text,
    })),
  );
}

const isOptional = (node) => node.kind === ts.SyntaxKind.QuestionToken;
const armsOf = (node) => (ts.isUnionTypeNode(node) ? node.types : [node]);

function childrenOf(node) {
  const children = [];
  ts.forEachChild(node, (child) => void children.push(child));
  return children;
}

/** Whether `now` is `then`, but for unions with more arms and parameters made optional, where users supply values. */
function covers(now, then, mayWiden = false) {
  if (mayWiden && ts.isUnionTypeNode(now))
    return armsOf(then).every((arm) => now.types.some((other) => covers(other, arm, true)));
  if (now.kind !== then.kind) return false;
  const inside = mayWiden || ts.isParameter(then) || ts.isTypeAliasDeclaration(then) || !!then.questionToken;
  const before = childrenOf(then);
  const after = childrenOf(now).filter(
    (child) => !isOptional(child) || !ts.isParameter(now) || then.questionToken,
  );
  if (!before.length && !after.length) return now.getText() === then.getText();
  return before.length === after.length && before.every((child, i) => covers(after[i], child, inside));
}

/** With those that it inherits, since a member may move to a base class. */
function membersOf(name, declarations) {
  return declarations
    .filter((declaration) => declaration.name === name)
    .flatMap(({ node }) => [
      ...(node.members ?? []),
      ...(node.heritageClauses ?? [])
        .flatMap((clause) => clause.types)
        .flatMap((base) => membersOf(base.expression.getText(), declarations)),
    ]);
}

function lostFrom(released, current) {
  const [before, after] = [released, current].map(declarationsIn);
  return before.flatMap(({ entry, name, node }) => {
    const namesakes = after.filter((other) => other.name === name && other.entry === entry);
    if (!namesakes.length) return [name];
    if (!node.members) return namesakes.some((other) => covers(other.node, node)) ? [] : [node.getText()];
    const members = membersOf(name, after);
    const lost = membersOf(name, before).filter((member) => !members.some((other) => covers(other, member)));
    return lost.map((member) => `${name}: ${member.getText()}`);
  });
}

test('every released signature is still in the API report', () => {
  const released = read('released-api.md');
  expect(declarationsIn(released).length).toBeGreaterThan(100);
  expect(lostFrom(released, read('../../docs/api/report.md'))).toEqual([]);
});

test.each([
  ['class A extends B {} class B { f(x?: string | number): string }', []],
  ['class A { f(x: number): string }', ['A: f(x: string): string']],
  ['class A { f(x: string, y: string): string }', ['A: f(x: string): string']],
  ['class A { f(x: string): string | null }', ['A: f(x: string): string']],
  ['class B { f(x: string): string }', ['A']],
])('a change to %s loses %j', (changed, lost) => {
  const report = (code) => `## main\n\n\`\`\`ts\n${code}\n\`\`\``;
  expect(lostFrom(report('class A { f(x: string): string }'), report(changed))).toEqual(lost);
});
