// What the village's menus have in common.

import { Button, Dialog, fadeOut, Label, Layout, setAccessible, type LabelStyle, type Node } from 'zelkova2d';

export const GOLD = '#f2c86b';
/** It fits the shorter side of the view. */
export const PANEL_WIDTH = 424;
/** 44 CSS pixels on a small phone, which is what a finger needs. */
export const TARGET = 54;
const MARGIN = 20;
export const INNER_WIDTH = PANEL_WIDTH - 2 * MARGIN;

export function text(words: string, style: LabelStyle = {}): Label {
  return new Label(words, { fontSize: 20, color: '#f6f1df', ...style });
}

/** A dialog that is fading still covers the village, so the second half of a double click moves nobody. */
export function dismiss(dialog: Dialog): void {
  dialog.close(fadeOut(0.3));
}

/** A dialog with a title, some rows, and a button that closes it. `keys` names the keys that do so too. */
export function panel(title: string, rows: Node[], keys = 'Esc'): Dialog {
  const heading = text(title, { fontSize: 28, fontWeight: 'bold', color: GOLD });
  setAccessible(heading, { role: 'heading', name: title });
  const close = new Button({ text: `Close (${keys})`, height: TARGET, onClick: () => dismiss(dialog) });
  const content = new Layout({ gap: 10, children: [heading, ...rows, close] });
  const onCancel = (): void => dialog.close();
  const dialog = new Dialog({ accessibleName: title, width: PANEL_WIDTH, content, onCancel });
  dialog.setNormalizedPosition(0.5, 0.5);
  return dialog;
}
