import {
  Controls,
  fadeOut,
  fadeTo,
  LayerColor,
  moveBy,
  Node,
  removeSelf,
  repeat,
  Scene,
  sequence,
  TouchStick,
} from 'zelkova2d';
import type { Context } from '../context.js';
import { EMBER, FOREST, GROUND } from '../palette.js';
import { Hud } from '../ui/hud.js';
import { button, menu, onPress, pinned, text } from '../ui/widgets.js';
import { Battle } from '../world/battle.js';

const FADE_IN = sequence(fadeOut(0.5), removeSelf());
const SHAKE = repeat(sequence(moveBy(0.04, 14, -8), moveBy(0.04, -14, 8)), 3);
const FLASH = sequence(fadeTo(0.05, 70), fadeTo(0.4, 0));
/** How quickly the view catches up with the wren, per second. */
const CAMERA_PULL = 6;

export interface PlayOptions {
  onLose(score: number): void;
  onQuit(): void;
}

/** One round: the battle, seen through a camera, under the controls and the score. */
export class PlayScreen extends Scene {
  private readonly battle: Battle;
  private readonly hud: Hud;
  private readonly stick = new TouchStick({ radius: 90 });
  private controls!: Controls<'fly'>;
  private readonly shaker = new Node();
  private readonly flash = new LayerColor(EMBER);
  private pauseMenu: Node | undefined;
  private isLost = false;

  constructor(
    context: Context,
    private readonly options: PlayOptions,
  ) {
    super();
    this.battle = new Battle(context, {
      heading: () => this.heading(),
      onScore: (score) => this.hud.showScore(score),
      onBite: (livesLeft) => this.showBite(livesLeft),
    });
    this.hud = new Hud(context.art, this.battle, () => this.openMenu());
    this.flash.opacity = 0;

    const camera = pinned(0.5, 0.5);
    camera.addChild(this.shaker).addChild(this.battle);
    for (const layer of [new LayerColor(GROUND), camera, this.flash, this.stick, this.hud])
      this.addChild(layer);
    this.addChild(new LayerColor(FOREST)).runAction(FADE_IN);

    onPress(this, ['KeyP', 'Escape', 'Start'], () => (this.isMenuOpen ? this.closeMenu() : this.openMenu()));
    // A higher priority runs later, so the camera sees where the wren is now.
    this.scheduleUpdate(1);
  }

  get score(): number {
    return this.battle.score;
  }

  get isMenuOpen(): boolean {
    return this.pauseMenu !== undefined;
  }

  override onEnter(): void {
    this.controls = new Controls(this.stage!, { fly: ['wasd', 'arrows', 'dpad', 'stick:left'] });
    this.controls.attach('fly', this.stick);
  }

  override update(dt: number): void {
    if (this.isMenuOpen) return;
    const { battle } = this;
    const share = 1 - Math.exp(-CAMERA_PULL * dt);
    battle.x += (-battle.wren.x - battle.x) * share;
    battle.y += (-battle.wren.y - battle.y) * share;
  }

  openMenu(): void {
    if (this.isMenuOpen || this.isLost) return;
    this.battle.pause(true);
    this.stick.visible = this.hud.visible = false;
    this.pauseMenu = menu(170, [
      [170, text('Paused', 140)],
      [-30, button('Resume', 'gold', () => this.closeMenu())],
      [-195, button('Quit', 'dark', this.options.onQuit)],
    ]);
    onPress(this.pauseMenu, ['Enter', 'Space', 'A'], () => this.closeMenu());
    onPress(this.pauseMenu, ['KeyQ', 'B'], this.options.onQuit);
    this.addChild(this.pauseMenu);
  }

  private heading(): number | undefined {
    const { x, y } = this.controls.getVector('fly');
    return x || y ? Math.atan2(y, x) : undefined;
  }

  private closeMenu(): void {
    this.pauseMenu?.removeFromParent();
    this.pauseMenu = undefined;
    this.stick.visible = this.hud.visible = true;
    this.battle.resume(true);
  }

  private showBite(livesLeft: number): void {
    this.hud.dropLeaf();
    this.shaker.runAction(SHAKE);
    this.flash.runAction(FLASH);
    if (livesLeft > 0) return;

    this.isLost = true;
    this.scheduleOnce(() => this.options.onLose(this.score), 0.7);
  }
}
