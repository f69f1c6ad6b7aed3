// Every change to the playground is one of these records, whether a preset or a control made it.

export type CardName = 'A' | 'B' | 'C' | 'D';
export type ParentName = CardName | 'root';

export type Edit =
  | { kind: 'add'; card: CardName; parent: ParentName }
  | { kind: 'remove'; card: CardName }
  | { kind: 'setLocalZOrder' | 'setGlobalZOrder' | 'setOrderOfArrival'; card: CardName; value: number }
  | { kind: 'setVisible'; card: CardName; value: boolean };

/** The line of code that an edit stands for. */
export function toCode(edit: Edit): string {
  if (edit.kind === 'add') return `${edit.parent}.addChild(${edit.card});`;
  if (edit.kind === 'remove') return `${edit.card}.removeFromParent();`;
  return `${edit.card}.${edit.kind}(${edit.value});`;
}
