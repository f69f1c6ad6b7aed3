// The tree's controls: a row for each card on the stage, and a button for each one off it.

import { cloneTemplate, fillText, find } from '../site/dom.js';
import type { CardTable } from './card-table.js';
import { cardNames, cards } from './cards.js';
import type { CardName, Edit, ParentName } from './edits.js';

type OnEdit = (edit: Edit) => void;

/** One card's controls. They are made once and reused, so that an edit does not drop the focus. */
class CardControls {
  readonly row = cloneTemplate('#tree-row');
  readonly addButton = document.createElement('button');

  readonly #card: CardName;
  readonly #localZ = find('[name=localZ]', HTMLInputElement, this.row);
  readonly #globalZ = find('[name=globalZ]', HTMLInputElement, this.row);
  readonly #parent = find('[name=parent]', HTMLSelectElement, this.row);
  readonly #visible = find('[name=visible]', HTMLInputElement, this.row);
  readonly #remove = find('[name=remove]', HTMLButtonElement, this.row);

  constructor(card: CardName, onEdit: OnEdit) {
    this.#card = card;
    fillText(this.row, { name: card });
    find('img', HTMLImageElement, this.row).src = cards[card].image;
    this.#localZ.ariaLabel = `Local z of ${card}`;
    this.#globalZ.ariaLabel = `Global z of ${card}`;
    this.#parent.ariaLabel = `Parent of ${card}`;
    this.#visible.ariaLabel = `${card} is visible`;
    this.#remove.ariaLabel = this.#remove.title = `Remove ${card}`;

    this.#localZ.addEventListener('change', () => {
      onEdit({ kind: 'setLocalZOrder', card, value: this.#localZ.valueAsNumber });
    });
    this.#globalZ.addEventListener('change', () => {
      onEdit({ kind: 'setGlobalZOrder', card, value: this.#globalZ.valueAsNumber });
    });
    this.#parent.addEventListener('change', () => {
      onEdit({ kind: 'add', card, parent: this.#parent.value as ParentName });
      this.#parent.focus();
    });
    this.#visible.addEventListener('change', () => {
      onEdit({ kind: 'setVisible', card, value: this.#visible.checked });
    });
    onSingleClick(this.#remove, () => {
      onEdit({ kind: 'remove', card });
      this.addButton.focus();
    });
    onSingleClick(this.addButton, () => {
      onEdit({ kind: 'add', card, parent: 'root' });
      this.#remove.focus();
    });
  }

  showRow(table: CardTable, depth: number, parents: ParentName[]): HTMLElement {
    const node = table.node(this.#card);
    this.row.style.setProperty('--depth', String(depth));
    this.#localZ.value = String(node.localZOrder);
    this.#globalZ.value = String(node.globalZOrder);
    this.#visible.checked = node.visible;
    const options = parents
      .filter((name) => name !== this.#card)
      .map((name) => parentOption(name, table.obstacle(this.#card, name)));
    this.#parent.replaceChildren(...options);
    this.#parent.value = table.nameOf(node.parent!);
    return this.row;
  }

  showAddButton(table: CardTable): HTMLElement {
    const inside = table.descendants(this.#card).map(({ name }) => name);
    const suffix = inside.length > 0 ? ` (with ${inside.join(', ')})` : '';
    this.addButton.textContent = `Add ${this.#card}${suffix}`;
    return this.addButton;
  }
}

/** A click moves the rows, so the second half of a double click would land on another card's button. */
function onSingleClick(button: HTMLElement, handler: () => void): void {
  button.addEventListener('click', ({ detail }) => {
    if (detail < 2) handler();
  });
}

/** A parent that would be refused says why, and is disabled so that the arrow keys skip it. */
function parentOption(name: ParentName, obstacle: string | undefined): HTMLOptionElement {
  const option = new Option(obstacle ? `${name} ${obstacle}` : name, name);
  option.disabled = obstacle !== undefined;
  return option;
}

/** Builds the controls, and returns the function that brings them up to date with `table`. */
export function createTreePanel(table: CardTable, onEdit: OnEdit): () => void {
  const tree = find('#tree', HTMLElement);
  const offStage = find('#off-stage', HTMLElement);
  const controls = new Map(cardNames.map((card) => [card, new CardControls(card, onEdit)]));

  return () => {
    const entries = table.descendants('root');
    const parents: ParentName[] = ['root', ...entries.map(({ name }) => name).toSorted()];
    const detached = cardNames.filter((card) => table.node(card).parent === null);
    setChildren(
      tree,
      entries.map(({ name, depth }) => controls.get(name)!.showRow(table, depth, parents)),
    );
    setChildren(
      offStage,
      detached.map((card) => controls.get(card)!.showAddButton(table)),
    );
  };
}

/** Leaves a list alone if it is already right, since moving an element takes its focus away. */
function setChildren(list: HTMLElement, children: HTMLElement[]): void {
  const isSame =
    list.children.length === children.length &&
    children.every((child, index) => list.children[index] === child);
  if (!isSame) list.replaceChildren(...children);
}
