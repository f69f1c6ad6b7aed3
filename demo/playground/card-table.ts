// The playground's scene: four sprites, and the edits made to them. It knows no controls.

import { Sprite, Stage, type Node, type Texture } from 'zelkova2d';
import { cardNames, cards, STAGE_SIZE } from './cards.js';
import type { CardName, Edit, ParentName } from './edits.js';

/** An edit that was turned down, with a message for the visitor. */
export class RefusedEdit extends Error {}

export interface TreeEntry {
  name: CardName;
  depth: number;
}

export class CardTable {
  stage: Stage;
  /** The edits made since the last reset. */
  history: Edit[] = [];

  readonly #canvas: HTMLCanvasElement;
  readonly #textures: ReadonlyMap<CardName, Texture>;
  readonly #sprites = new Map<CardName, Sprite>();

  constructor(canvas: HTMLCanvasElement, textures: ReadonlyMap<CardName, Texture>) {
    this.#canvas = canvas;
    this.#textures = textures;
    this.stage = this.#createStage();
  }

  /** Starts again with a new stage and sprites, so that arrivals count from 1, and applies `edits` to them. */
  reset(edits: readonly Edit[]): void {
    this.stage.dispose();
    this.stage = this.#createStage();
    this.history = [];
    for (const [name, texture] of this.#textures) {
      const sprite = new Sprite(texture);
      sprite.name = name;
      this.#sprites.set(name, sprite);
    }
    for (const edit of edits) this.apply(edit);
  }

  node(name: ParentName): Node {
    return name === 'root' ? this.stage.root : this.#sprites.get(name)!;
  }

  nameOf(node: Node): ParentName {
    // Not by node.name, which the inspector can edit.
    return cardNames.find((name) => this.node(name) === node) ?? 'root';
  }

  /** The cards under `name`, depth first. Siblings go by name, so rows stay put as z changes. */
  descendants(name: ParentName, depth = 0): TreeEntry[] {
    return cardNames
      .filter((card) => this.node(card).parent === this.node(name))
      .flatMap((card) => [{ name: card, depth }, ...this.descendants(card, depth + 1)]);
  }

  /** Why `parent` cannot take `card`, in a few words, if it cannot. */
  obstacle(card: CardName, parent: ParentName): string | undefined {
    if (this.descendants(card).some(({ name }) => name === parent)) return `is inside ${card}`;
    const { a, b, c, d } = this.node(parent).getNodeToWorldTransform();
    return a * d === b * c ? 'has a scale of 0' : undefined;
  }

  /** Makes one edit. Throws a RefusedEdit or a ZelkovaError, and changes nothing, if it is bad. */
  apply(edit: Edit): void {
    const node = this.node(edit.card);
    if (edit.kind === 'add') this.#add(edit.card, edit.parent);
    else if (edit.kind === 'remove') node.removeFromParent();
    else if (edit.kind === 'setVisible') node.setVisible(edit.value);
    else if (Number.isNaN(edit.value)) throw new RefusedEdit('A z must be a number.');
    else node[edit.kind](edit.value);
    this.history.push(edit);
  }

  #createStage(): Stage {
    const stage = new Stage({ canvas: this.#canvas, ...STAGE_SIZE, pixelRatio: 1 });
    stage.root.name = 'root';
    return stage;
  }

  #add(card: CardName, parentName: ParentName): void {
    const obstacle = this.obstacle(card, parentName);
    if (obstacle) throw new RefusedEdit(`${parentName} ${obstacle}.`);
    const node = this.node(card);
    const parent = this.node(parentName);

    // Undo the parent's transform, so that only the stacking changes. This can throw, so it comes first.
    const { x, y, rotation } = cards[card];
    node.setPosition(parent.convertToNodeSpace({ x, y }));
    node.rotation = rotation - (parentName === 'root' ? 0 : cards[parentName].rotation);

    if (node.parent) this.apply({ kind: 'remove', card });
    parent.addChild(node);
  }
}
