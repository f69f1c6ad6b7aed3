import { Button, Layout, Node, ProgressBar, ScrollView, setAccessible, Sprite, type Dialog } from 'zelkova2d';
import type { Item } from '../village.js';
import { INNER_WIDTH, panel, TARGET, text } from './look.js';

/** A list of all that there is to find. What has not been found yet shows only as a shadow. */
export function bag(items: readonly Item[], found: ReadonlySet<Item>): Dialog {
  const note = text('', { fontSize: 17, maxWidth: INNER_WIDTH, align: 'center' });
  // It has room for two lines, so that nothing moves when the note changes.
  const noteBox = new Node().attr({ width: INNER_WIDTH, height: 44 });
  noteBox.addChild(note).setNormalizedPosition(0.5, 0.5);
  const say = (words: string): void => {
    note.text = words;
    setAccessible(note, { role: 'status', name: words });
  };
  say(`You have found ${found.size} of ${items.length} things.`);

  const rows = items.map((item) => {
    const isFound = found.has(item);
    const row = new Button({
      text: item.name,
      width: INNER_WIDTH - 32,
      height: TARGET,
      color: isFound ? undefined : '#55685c',
      onClick: () => say(isFound ? item.description : `${item.name}: not found yet.`),
    });
    row.addChild(new Sprite(item.frame)).attr({ x: 32, y: 28, scale: 2, color: isFound ? 'white' : 'black' });
    return row;
  });
  const content = new Layout({ gap: 6, padding: 8, children: rows });
  const parts = [
    new ProgressBar({
      accessibleName: 'Found',
      width: INNER_WIDTH,
      height: 10,
      value: found.size / items.length,
    }),
    new ScrollView({ accessibleName: 'Things', width: INNER_WIDTH, height: 200, content }),
    noteBox,
  ];
  const dialog = panel('Bag', parts, 'B');
  dialog.on('keydown', ({ code, repeat }) => code === 'KeyB' && !repeat && dialog.close());
  dialog.on('gamepaddown', ({ button }) => button === 'Y' && dialog.close());
  return dialog;
}
