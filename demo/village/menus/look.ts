// What the village's menus have in common.

import { Button, Dialog, Label, Layout, setAccessible, type LabelStyle, type Node } from 'zelkova2d';

export const GOLD = '#f2c86b';
/** It fits the shorter side of the view. */
export const PANEL_WIDTH = 440;
const MARGIN = 20;
export const INNER_WIDTH = PANEL_WIDTH - 2 * MARGIN;

export function text(words: string, style: LabelStyle = {}): Label {
  return new Label(words, { fontSize: 20, color: '#f6f1df', ...style });
}

/** A dialog with a title, some rows, and a button that closes it. */
export function panel(title: string, rows: Node[]): Dialog {
  const close = (): void => dialog.close();
  const heading = text(title, { fontSize: 28, fontWeight: 'bold', color: GOLD });
  setAccessible(heading, { role: 'heading', name: title });
  const children = [heading, ...rows, new Button({ text: 'Close', height: 52, onClick: close })];
  const content = new Layout({ gap: 12, children });
  const dialog = new Dialog({ accessibleName: title, width: PANEL_WIDTH, content, onCancel: close });
  dialog.setNormalizedPosition(0.5, 0.5);
  return dialog;
}
