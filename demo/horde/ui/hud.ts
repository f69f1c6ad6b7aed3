import { Button, Layer, Node, ProgressBar } from 'zelkova2d';
import { AQUA, text } from '../look.js';
import { NIGHT_SECONDS, type Night } from '../world/night.js';
import { BUTTON_COLOR, TARGET } from './dialogs.js';

const MARGIN = 14;

/** The level, the time until dawn, the count of the slain and the pause button. */
export class Hud extends Layer {
  private readonly level = text('', 24, AQUA);
  private readonly slain = text('', 20);
  private readonly clock = text('', 40);
  private readonly experience = new ProgressBar({
    accessibleName: 'Experience',
    width: 220,
    height: 12,
    color: AQUA,
  });

  constructor(onPause: () => void) {
    super();
    const textStyle = { fontSize: 22, fontWeight: 'bold' } as const;
    const pause = new Button({
      text: 'Pause',
      textStyle,
      width: 100,
      height: TARGET,
      color: BUTTON_COLOR,
      onClick: onPause,
    });
    this.pin(this.level, 0, 0);
    this.pin(this.slain, 0, 32);
    this.pin(this.clock, 0.5, -6);
    this.pin(this.experience, 0.5, 48);
    this.pin(pause, 1, 0);
  }

  show({ level, slain, seconds, levelProgress }: Night): void {
    const left = Math.ceil(NIGHT_SECONDS - seconds);
    this.clock.text = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, '0')}`;
    this.level.text = `Level ${level}`;
    this.slain.text = `${slain} slain`;
    this.experience.value = levelProgress;
  }

  /** Hangs a node below the top edge, at a share of the way across, where it stays as the stage resizes. */
  private pin(node: Node, across: number, down: number): void {
    const hook = this.addChild(new Node());
    hook.setNormalizedPosition(across, 1);
    hook
      .addChild(node)
      .attr({ anchorX: across, anchorY: 1, x: MARGIN * (1 - 2 * across), y: -MARGIN - down });
  }
}
