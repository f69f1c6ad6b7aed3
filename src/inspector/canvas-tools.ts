// The buttons that act on the canvas (pick, bounds and repaints), and what they put on the overlay.
import type { Node, Rect, Stage } from '../index.js';
import { button, setAttribute } from './elements.js';
import { Overlay, type PickHandlers } from './overlay.js';
import { Pace } from './pace.js';
import { Picker } from './picking.js';

/** More boxes than this hide the picture and slow the page. The frontmost are kept. */
const MOST_BOUNDS = 1000;
const TOOLS = ['Pick', 'Bounds', 'Repaints'] as const;
type Tool = (typeof TOOLS)[number];

export class CanvasTools {
  readonly buttons = TOOLS.map((tool) => button(tool, () => this.turn(tool, !this.active.has(tool))));
  private readonly active = new Set<Tool>();
  /** Null if the stage draws to no element of the page. */
  private readonly overlay: Overlay | null;
  private readonly picker: Picker;
  private readonly hoverPace = new Pace(30);
  private readonly boundsPace = new Pace(100);
  private readonly outlinePace = new Pace(0);
  private outlined: Node | null = null;
  private bounded: Node[] = [];
  private repaints: Rect[] = [];
  private readonly stage: Stage;

  constructor(stage: Stage, onSelect: (node: Node | null) => void) {
    this.stage = stage;
    this.picker = new Picker(stage);
    const handlers: PickHandlers = {
      onPick: (aim) => {
        if (!stage.isDisposed()) onSelect(this.picker.pick(aim));
      },
      onMoveAway: () => this.turn('Pick', false),
    };
    this.overlay =
      stage.canvas instanceof HTMLCanvasElement ? new Overlay(stage, stage.canvas, handlers) : null;
    for (const control of this.buttons) {
      control.ariaPressed = 'false';
      control.disabled = !this.overlay;
    }
  }

  open(): void {
    if (this.overlay) document.body.append(this.overlay.host);
  }

  close(): void {
    this.turn('Pick', false);
    this.picker.forget();
    this.bounded = [];
    this.outlined = null;
    this.overlay?.host.remove();
  }

  noteFrame(): void {
    if (this.active.has('Repaints')) this.repaints = this.stage.getRepaintedRects();
  }

  draw(selected: Node | null, other: Node | null): void {
    const { overlay, stage, active } = this;
    if (!overlay) return;
    // Following the canvas forces a layout, which an empty overlay can do without.
    if (selected || active.size) overlay.follow();
    // The box of a container costs a visit to all that it holds.
    if (selected !== this.outlined) this.outlinePace.hurry();
    this.outlined = selected;
    this.outlinePace.run(() => {
      overlay.outline('selected', [selected]);
      overlay.outline('other', [selected && other]);
    });
    overlay.shadeRepaints(active.has('Repaints') ? this.repaints : []);
    if (active.has('Bounds'))
      this.boundsPace.run(
        () =>
          (this.bounded = [...new Set(stage.getDrawnNodes().slice(0, stage.drawLimit))].slice(-MOST_BOUNDS)),
      );
    else this.bounded = [];
    overlay.outline('bounds', this.bounded);
    this.hoverPace.run(() =>
      overlay.outline('hovered', [overlay.pointer && this.picker.peek(overlay.pointer)]),
    );
  }

  private turn(tool: Tool, on: boolean): void {
    if (!this.overlay) return;
    if (on) this.active.add(tool);
    else this.active.delete(tool);
    setAttribute(this.buttons[TOOLS.indexOf(tool)]!, 'aria-pressed', on);
    this.overlay.follow();
    if (tool === 'Repaints') this.noteFrame();
    if (tool !== 'Pick') return;
    this.overlay.picking = on;
    if (on) addEventListener('keydown', this.cancelOnEscape, true);
    else removeEventListener('keydown', this.cancelOnEscape, true);
  }

  private readonly cancelOnEscape = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape') return;
    event.stopPropagation();
    this.turn('Pick', false);
  };
}
