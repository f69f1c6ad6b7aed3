// The live tree, in stored order.
import type { Node, Stage } from '../index.js';
import { isOn } from './labels.js';
import { NodeList, type Row, type RowSource } from './node-list.js';
import { Outline } from './outline.js';

export class TreeView implements RowSource {
  private readonly list = new NodeList('tree', 'Nodes', this);
  readonly element = this.list.element;
  private readonly expanded = new Set<Node>();
  private outline = new Outline([], this.expanded);
  private selected: Node | null = null;
  private selectedParent: Node | null = null;
  private readonly stage: Stage;
  private readonly onSelect: (node: Node) => void;

  constructor(stage: Stage, onSelect: (node: Node) => void) {
    this.stage = stage;
    this.onSelect = onSelect;
    this.expanded.add(stage.root);
    if (stage.scene) this.expanded.add(stage.scene);
    this.element.addEventListener('keydown', (event) => this.onKey(event));
  }

  get length(): number {
    return this.outline.length;
  }

  rowAt(index: number): Row {
    const { node, depth } = this.outline.at(index);
    const present = isOn(this.stage, node);
    const expanded = present && node.getChildrenCount() ? this.expanded.has(node) : null;
    const marker = expanded === null ? '' : expanded ? '▾' : '▸';
    return { node, depth, expanded, marker, dimmed: !present || !node.visible };
  }

  choose(index: number, onMarker: boolean): void {
    const { node, expanded } = this.rowAt(index);
    if (onMarker && expanded !== null) this.toggle(node);
    else this.onSelect(node);
  }

  refresh(selected: Node | null): void {
    // The game may have moved the selected node under a parent that is collapsed.
    if (this.parentOf(selected) !== this.selectedParent) this.expandAbove(selected);
    this.selected = selected;
    this.list.follow(this.rebuild());
  }

  /** Expands a node's ancestors and scrolls to it. */
  reveal(node: Node | null): void {
    this.expandAbove(node);
    this.refresh(node);
    this.list.scrollTo(this.list.current);
  }

  /** Empties the list, so that it keeps no rows' nodes alive. */
  clear(): void {
    this.outline = new Outline([], new Set());
    this.list.draw();
  }

  private parentOf(node: Node | null): Node | null {
    return isOn(this.stage, node) ? node.parent : null;
  }

  private expandAbove(node: Node | null): void {
    this.selectedParent = this.parentOf(node);
    for (let above = this.selectedParent; above; above = above.parent) this.expanded.add(above);
  }

  /** Numbers the rows afresh, and returns the selected node's, or -1. */
  private rebuild(): number {
    const { stage, expanded, selected } = this;
    for (const node of expanded) if (!isOn(stage, node)) expanded.delete(node);
    this.outline = new Outline([stage.root], expanded);
    return selected ? this.outline.indexOf(selected) : -1;
  }

  private toggle(node: Node): void {
    if (!this.expanded.delete(node)) this.expanded.add(node);
    this.list.current = this.rebuild();
    this.list.draw();
  }

  private onKey(event: KeyboardEvent): void {
    const node = this.selected;
    if ((event.key !== 'ArrowLeft' && event.key !== 'ArrowRight') || !isOn(this.stage, node)) return;
    event.preventDefault();
    const inwards = event.key === 'ArrowRight';
    const next = inwards ? node.children[0] : node.parent;
    if (node.getChildrenCount() && this.expanded.has(node) !== inwards) this.toggle(node);
    else if (next) this.onSelect(next);
  }
}
