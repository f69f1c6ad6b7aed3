// Horde: the night, the controls, and the dialogs between. Nothing from here down touches the DOM, so the game also
// runs on a headless stage.

import { blur, Controls, Layer, TouchStick, type Dialog, type Node } from 'zelkova2d';
import { Dice } from '../scenes/dice.js';
import type { Art } from './art.js';
import { backdrop, button, dialog, paragraph, upgradeCard } from './ui/dialogs.js';
import { Hud } from './ui/hud.js';
import { offerUpgrades } from './upgrades.js';
import { Night } from './world/night.js';

/** The shorter side of the stage that the game is laid out for, in stage units. */
export const DESIGN_SIZE = 580;
const OUT_OF_FOCUS = [blur(4)];
const STORY = 'Last until dawn. Your swords swing by themselves, and gems make you stronger.';

export class Horde extends Layer {
  /** How many monsters there are by dawn. */
  armySize: number;
  night: Night;

  private readonly dice: Dice;
  private readonly stick = this.addChild(new TouchStick({ side: 'both' }));
  private readonly hud = this.addChild(new Hud(() => this.openMenu()));
  private readonly backdrop = this.addChild(backdrop(), 1);
  private controls!: Controls<'move' | 'pause'>;
  private question: Dialog | undefined;

  /** The same seed, steps and input always give the same game. */
  constructor(
    private readonly art: Art,
    { seed, armySize }: { seed: number; armySize: number },
  ) {
    super();
    this.name = 'horde';
    this.armySize = armySize;
    this.dice = new Dice(seed);
    this.night = this.fallNight();
    this.ask('Horde', [paragraph(STORY), button('Play', () => this.carryOn())]);
    this.scheduleUpdate(1);
  }

  /** Controls belong to a stage, and each way of drawing may bring a new one. */
  override onEnter(): void {
    this.controls = new Controls(this.stage!, {
      move: ['wasd', 'arrows', 'dpad', 'stick:left'],
      pause: ['KeyP', 'Escape', 'pad:Start'],
    });
    this.controls.attach('move', this.stick);
  }

  override update(): void {
    this.hud.show(this.night);
    if (this.controls.wasPressed('pause')) this.openMenu();
  }

  /** Pauses the game, unless a dialog has done so already. */
  openMenu(): void {
    if (this.question) return;
    const resume = (): void => this.carryOn();
    const menu = this.ask('Paused', [button('Resume', resume), button('Start again', () => this.restart())]);
    menu.onCancel = resume;
    menu.on('keydown', ({ code, repeat }) => code === 'KeyP' && !repeat && resume());
    menu.on('gamepaddown', (event) => event.button === 'Start' && resume());
  }

  private fallNight(): Night {
    const { art, dice } = this;
    const night = new Night({
      art,
      dice,
      armySize: () => this.armySize,
      steering: () => this.controls.getVector('move'),
    });
    night.on('levelup', () => this.showUpgrades());
    night.on('end', () => this.showEnding());
    return this.addChild(night, -1);
  }

  private restart(): void {
    this.night.removeFromParent();
    this.night = this.fallNight();
    this.carryOn();
  }

  private showUpgrades(): void {
    const { hero, level } = this.night;
    const cards = offerUpgrades(this.dice).map((upgrade) =>
      upgradeCard(this.art.atlas, upgrade, () => {
        upgrade.apply(hero);
        this.carryOn();
      }),
    );
    this.ask(`Level ${level}`, cards);
  }

  private showEnding(): void {
    const { hero, slain, seconds } = this.night;
    const tale = `You slew ${slain.toLocaleString('en')} monsters in ${Math.floor(seconds)} seconds.`;
    this.ask(hero.isAlive ? 'Dawn breaks!' : 'Overrun', [
      paragraph(tale),
      button('Play again', () => this.restart()),
    ]);
  }

  /** Stops the night until {@link carryOn}. */
  private ask(title: string, rows: Node[]): Dialog {
    this.night.timeScale = 0;
    // It stands still, so it is blurred only once.
    this.night.filters = OUT_OF_FOCUS;
    this.backdrop.visible = true;
    this.question = this.addChild(dialog(title, rows), 2);
    return this.question;
  }

  private carryOn(): void {
    this.question?.close();
    this.question = undefined;
    this.backdrop.visible = false;
    this.night.filters = [];
    this.night.timeScale = 1;
  }
}
