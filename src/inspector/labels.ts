// How nodes and numbers read in the panel.
import { Node, type Stage } from '../index.js';

const LONGEST_NAME = 120;

/** Unlike `node.stage`, this is safe to ask of a node that the game has destroyed. */
export function isOn(stage: Stage, node: Node | null): node is Node {
  return node !== null && !node.isDestroyed() && node.stage === stage;
}

export function kindOf(node: Node): string {
  return node.constructor.name || 'Node';
}

/** Its name, or else whatever tells it from its siblings. It may be empty. */
export function nameOf(node: Node): string {
  if (node.isDestroyed()) return '(destroyed)';
  if (node.name) return node.name.slice(0, LONGEST_NAME);
  if (node === node.stage?.root) return 'root';
  if (node.tag !== -1) return `#${node.tag}`;
  const label = 'visibleCharacters' in node ? node : (node as { label?: unknown }).label;
  const shown = (label as { text?: unknown } | null | undefined)?.text;
  return typeof shown === 'string' && shown ? `“${shown.slice(0, LONGEST_NAME)}”` : '';
}

export function titleOf(node: Node): string {
  return `${kindOf(node)} ${nameOf(node)}`.trim();
}

/** The settings that bear on whether, and in what order, a node is drawn. */
export function notesOn(node: Node): string {
  if (node.isDestroyed()) return '';
  const notes = [
    !node.visible && 'hidden',
    node.localZOrder && `z ${formatNumber(node.localZOrder)}`,
    node.globalZOrder && `global ${formatNumber(node.globalZOrder)}`,
    node.ySort && 'ySort',
    node.joinsYSort && 'joins ySort',
    node.sortingGroup && 'group',
    node.isolated && 'isolated',
    node.cached && 'cached',
    ...node.filters.map(({ kind }) => kind),
    node.getChildrenCount() && `(${formatCount(node.getChildrenCount())})`,
  ];
  return notes.filter(Boolean).join(' · ');
}

/** Rounds to seven digits, which is all that a 32-bit float holds. */
export function formatNumber(value: number): string {
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(7)));
}

export function formatCount(count: number): string {
  return count.toLocaleString('en');
}
