import { Button, Layer, Layout, type TextSpan } from 'zelkova2d';
import type { Item, Village } from '../village.js';
import { bag } from './bag.js';
import { Dialogue } from './dialogue.js';
import { GOLD, TARGET } from './look.js';
import { Minimap } from './minimap.js';
import { settingsPanel, type Settings } from './settings.js';

/** The minimap and the two buttons over the village, and the dialogs that they and the villagers open. */
export class Menus extends Layer {
  private readonly found = new Set<Item>();
  private readonly settings: Settings = { name: '', isNight: false };

  constructor(village: Village) {
    super();
    const openBag = (): unknown => this.addChild(bag(village.items, this.found));
    const openSettings = (): unknown => this.addChild(settingsPanel(this.settings, village));
    const children = [
      new Button({ text: 'Bag', width: 88, height: TARGET, onClick: openBag }),
      new Button({ text: 'Settings', width: 124, height: TARGET, onClick: openSettings }),
    ];
    const corner = this.addChild(new Layout({ direction: 'row', gap: 10, padding: 12, children }));
    corner.attr({ anchorX: 1, anchorY: 1 }).setNormalizedPosition(1, 1);
    this.addChild(new Minimap(village)).setNormalizedPosition(0, 1);

    // An open dialog keeps keys and buttons from these, so no second one can open.
    this.on('keydown', ({ code, repeat }) => {
      if (code === 'KeyB' && !repeat) openBag();
    });
    this.on('gamepaddown', ({ button }) => {
      if (button === 'Y') openBag();
      if (button === 'Start') openSettings();
    });
  }

  keep(item: Item): void {
    this.found.add(item);
  }

  talk(speaker: string, lines: string[]): void {
    const name = this.settings.name.trim() || 'Traveller';
    const greeting: TextSpan[] = [
      { text: 'Hello, ' },
      { text: name, color: GOLD, fontWeight: 'bold' },
      { text: '!' },
    ];
    this.addChild(new Dialogue(speaker, [greeting, ...lines.map((line) => [{ text: line }])]));
  }
}
