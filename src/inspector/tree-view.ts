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
    const { stage, expanded, list } = this;
    this.selected = selected;
    for (const node of expanded) if (!isOn(stage, node)) expanded.delete(node);
    this.outline = new Outline([stage.root], expanded);
    list.current = selected ? this.outline.indexOf(selected) : -1;
    list.draw();
  }

  /** Expands a node's ancestors and scrolls to it. */
  reveal(node: Node | null): void {
    if (isOn(this.stage, node))
      for (let above = node.parent; above; above = above.parent) this.expanded.add(above);
    this.refresh(node);
    this.list.scrollTo(this.list.current);
  }

  /** Lets go of the nodes that it lists. */
  clear(): void {
    this.outline = new Outline([], new Set());
    this.list.draw();
  }

  private toggle(node: Node): void {
    if (!this.expanded.delete(node)) this.expanded.add(node);
    this.refresh(this.selected);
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
