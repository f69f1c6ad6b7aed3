import { Dialog, setAccessible, type TextSpan } from 'zelkova2d';
import { dismiss, GOLD, INNER_WIDTH, PANEL_WIDTH, text } from './look.js';

const HEIGHT = 150;
const LETTERS_A_SECOND = 40;

/** What a villager says, typed out a line at a time. A click, E, Enter or the A button hurries it, then goes on. */
export class Dialogue extends Dialog {
  private readonly speech = text('', { maxWidth: INNER_WIDTH });
  private readonly lines: TextSpan[][];

  constructor(speaker: string, lines: TextSpan[][]) {
    super({
      accessibleName: speaker,
      width: PANEL_WIDTH,
      height: HEIGHT,
      onCancel: () => this.removeFromParent(),
    });
    this.lines = [...lines];
    this.anchorY = 0;
    this.setNormalizedPosition(0.5, 0.03);
    const corner = { anchorX: 0, anchorY: 1, x: 20 };
    this.addChild(text(speaker, { fontWeight: 'bold', color: GOLD })).attr({ ...corner, y: HEIGHT - 14 });
    this.addChild(this.speech).attr({ ...corner, y: HEIGHT - 44 });
    const prompt = this.addChild(text('E, Enter or tap ▼', { fontSize: 14, color: GOLD })).attr({
      anchorX: 1,
      x: PANEL_WIDTH - 20,
      y: 18,
    });

    this.schedule((dt) => {
      if (this.isTyping()) this.speech.visibleCharacters += LETTERS_A_SECOND * dt;
      if (prompt.visible === this.isTyping()) prompt.visible = !prompt.visible;
    });
    this.on('click', () => this.goOn());
    this.on('keydown', ({ code, repeat }) => code === 'KeyE' && !repeat && this.goOn());
    this.nextLine();
  }

  private goOn(): void {
    if (this.isTyping()) this.speech.visibleCharacters = Infinity;
    else this.nextLine();
  }

  private isTyping(): boolean {
    return this.speech.visibleCharacters < this.speech.characterCount;
  }

  private nextLine(): void {
    const line = this.lines.shift();
    if (!line) return dismiss(this);
    this.speech.setSpans(line);
    this.speech.visibleCharacters = 0;
    // A screen reader gets the whole line at once.
    setAccessible(this.speech, { role: 'status', name: this.speech.text });
  }
}
