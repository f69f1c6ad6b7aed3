import type { Node } from 'zelkova2d';
import { cloneTemplate, fillText, find } from '../site/dom.js';
import type { CardTable } from './card-table.js';
import { cards } from './cards.js';

/** Lists the engine's draw order, with the three keys that placed each card and why it follows the last. */
export function showDrawList(table: CardTable, drawOrder: readonly Node[]): void {
  const rows = drawOrder.map((node, index) => createRow(table, node, drawOrder[index - 1]));
  find('#draw-list', HTMLElement).replaceChildren(...rows);
}

function createRow(table: CardTable, node: Node, behind: Node | undefined): HTMLElement {
  const row = cloneTemplate('#draw-row');
  const picture = find('img', HTMLImageElement, row);
  const name = table.nameOf(node);
  if (name === 'root') {
    picture.remove();
    fillText(row, { name, keys: 'has no picture' });
  } else {
    picture.src = cards[name].image;
    const keys = `global ${node.globalZOrder} · local ${node.localZOrder} · arrival ${node.getOrderOfArrival()}`;
    fillText(row, { name, keys });
  }
  if (behind) fillText(row, { why: table.stage.explainOrder(node, behind).message });
  else find('p', HTMLElement, row).remove();
  return row;
}
