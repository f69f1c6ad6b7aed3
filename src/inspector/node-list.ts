// A scrolling list of nodes that has elements only for the rows in view.
import type { Node } from '../index.js';
import { html, setAttribute, setText } from './elements.js';
import { kindOf, nameOf, notesOn } from './labels.js';
import { ROW_HEIGHT } from './styles.js';

/** In CSS pixels. Browsers limit an element's height, so the rows of a longer list move faster than it scrolls. */
const TALLEST = 8_000_000;
const INDENT = 14;
const DEEPEST_INDENT = 12;

export interface Row {
  node: Node;
  /** What stands before the name: an arrow, or a number. */
  marker: string;
  depth?: number;
  expanded?: boolean | null;
  dimmed: boolean;
}

export interface RowSource {
  readonly length: number;
  rowAt(index: number): Row;
  /** The user clicked a row or moved to it. */
  choose(index: number, onMarker: boolean): void;
}

export class NodeList {
  readonly element: HTMLElement;
  /** The selected row, or -1. */
  current = -1;
  private readonly rows = html('div', { class: 'rows', role: 'none' });
  private readonly extent = html('div', { class: 'extent', role: 'none' }, this.rows);
  private readonly source: RowSource;
  private readonly role: 'tree' | 'listbox';
  private first = 0;

  constructor(role: 'tree' | 'listbox', label: string, source: RowSource) {
    this.source = source;
    this.role = role;
    this.element = html('div', { class: 'list', role, 'aria-label': label, tabindex: '0' }, this.extent);
    this.element.addEventListener('scroll', () => this.draw());
    this.element.addEventListener('click', (event) => this.onClick(event));
    this.element.addEventListener('keydown', (event) => this.onKey(event));
  }

  /** Rewrites the rows in view. */
  draw(): void {
    const { element, rows, source } = this;
    const stretch = this.resize();
    const top = element.scrollTop * stretch;
    this.first = Math.floor(top / ROW_HEIGHT);
    const fitting = Math.ceil(element.clientHeight / ROW_HEIGHT) + 1;
    const count = Math.max(0, Math.min(fitting, source.length - this.first));
    while (rows.children.length > count) rows.lastElementChild!.remove();
    while (rows.children.length < count) rows.append(this.makeRow());
    rows.style.top = `${element.scrollTop - (top % ROW_HEIGHT)}px`;

    const shown = Array.from({ length: count }, (_, i) => source.rowAt(this.first + i));
    // Far down a deep tree, indents start from the shallowest row in view.
    const shallowest = Math.min(...shown.map(({ depth = 0 }) => depth));
    const margin = shallowest > DEEPEST_INDENT / 2 ? shallowest : 0;
    shown.forEach((row, i) => this.fillRow(rows.children[i] as HTMLElement, row, this.first + i, margin));
    setAttribute(element, 'aria-activedescendant', rows.children[this.current - this.first]?.id ?? null);
  }

  /** Marks the selected node's row. If that row was in view and has moved, the list scrolls after it. */
  follow(index: number): void {
    const offset = this.current - this.first;
    const movedInView = index !== this.current && offset >= 0 && offset < this.rows.children.length;
    this.current = index;
    if (movedInView && index >= 0) this.scrollTo(index);
    else this.draw();
  }

  /** Scrolls no further than it takes to show a row. */
  scrollTo(index: number): void {
    if (index < 0) return;
    const { element } = this;
    const stretch = this.resize();
    const latest = Math.floor((index * ROW_HEIGHT) / stretch);
    const earliest = Math.ceil(((index + 1) * ROW_HEIGHT - element.clientHeight) / stretch);
    element.scrollTop = Math.min(latest, Math.max(earliest, element.scrollTop));
    this.draw();
  }

  /** Fits the scrolling area to the rows, and returns how many pixels they move for each one scrolled. */
  private resize(): number {
    const height = this.source.length * ROW_HEIGHT;
    const view = this.element.clientHeight;
    this.extent.style.height = `${Math.min(height, TALLEST)}px`;
    return height > TALLEST ? (height - view) / (TALLEST - view) : 1;
  }

  private makeRow(): HTMLElement {
    const parts = ['marker', 'kind', 'name', 'notes'].map((name) => html('span', { class: name }));
    if (this.role === 'tree') parts[0]!.ariaHidden = 'true';
    return html('div', { class: 'row', role: this.role === 'tree' ? 'treeitem' : 'option' }, ...parts);
  }

  private fillRow(element: HTMLElement, row: Row, index: number, margin: number): void {
    const { node, marker, depth, expanded = null } = row;
    [marker, kindOf(node), nameOf(node), notesOn(node)].forEach((text, i) =>
      setText(element.children[i]!, text),
    );
    element.style.paddingLeft = `${Math.min((depth ?? 0) - margin, DEEPEST_INDENT) * INDENT}px`;
    element.classList.toggle('dimmed', row.dimmed);
    setAttribute(element, 'id', `${this.role}-${index}`);
    setAttribute(element, 'aria-selected', index === this.current);
    setAttribute(element, 'aria-expanded', expanded);
    setAttribute(element, 'aria-level', depth === undefined ? null : depth + 1);
  }

  private onClick(event: MouseEvent): void {
    const target = event.target as Element;
    const offset = [...this.rows.children].findIndex((row) => row.contains(target));
    if (offset >= 0) this.source.choose(this.first + offset, target.matches('.marker'));
  }

  private onKey(event: KeyboardEvent): void {
    const { length } = this.source;
    const page = Math.floor(this.element.clientHeight / ROW_HEIGHT);
    const moves: Record<string, number | undefined> = {
      ArrowUp: -1,
      ArrowDown: 1,
      PageUp: -page,
      PageDown: page,
      Home: -Infinity,
      End: Infinity,
    };
    const move = moves[event.key];
    if (move === undefined || !length) return;
    event.preventDefault();
    this.source.choose(Math.max(0, Math.min(this.current + move, length - 1)), false);
  }
}
