// One entry's element, and what was last written to it.
import { HEIGHT, MATRIX_RESULT, WIDTH } from '../../assembly/layout.js';
import { core, heap } from '../core/instance.js';
import { invert, multiply, type AffineTransform } from '../geometry.js';
import { refusesClicks } from '../input/routing.js';
import type { Node } from '../scene/node.js';
import type { Stage } from '../stage/stage.js';
import type { Entry } from './entry.js';

/** The page's own rules for inputs and divs must not make it seen. */
const STYLE =
  'all:unset;position:absolute;left:0;top:0;box-sizing:border-box;transform-origin:0 0;white-space:pre;' +
  'color:transparent;forced-color-adjust:none;';
/** Roles whose name is their text. */
const READ_AS_TEXT = /^(button|switch|text|heading|status)$/;

export class Reflection {
  readonly entry: Entry;
  readonly element: HTMLElement;
  pass = 0;
  isInScrollView = false;
  /** The world matrix, the size and the stage's height, as last written. */
  private readonly place = new Float64Array(9).fill(NaN);
  private moved = false;
  private outer: Reflection | undefined;
  private name = '';
  private attributes: Entry['attributes'] | undefined;
  private disabled = false;

  constructor(entry: Entry, page: Document) {
    const { role, createInput, reveal } = entry.behavior;
    this.entry = entry;
    const element = (this.element = createInput?.(page) ?? page.createElement('div'));
    element.style.cssText = STYLE + (reveal ? 'overflow:clip' : createInput ? 'opacity:0' : '');
    if (!createInput && role !== 'text') element.setAttribute('role', role);
    if (role === 'heading') element.setAttribute('aria-level', '2');
  }

  /** It reads the core's memory directly, because it runs in every frame and must make no garbage. */
  static isOnScreen(node: Node, stage: Stage): boolean {
    core.nodeToWorld(node.$at);
    const { f64 } = heap;
    const at = MATRIX_RESULT >> 3;
    for (let axis = 0; axis < 2; axis++) {
      const along = f64[at + axis]! * f64[(node.$at + WIDTH) >> 3]!;
      const up = f64[at + 2 + axis]! * f64[(node.$at + HEIGHT) >> 3]!;
      const least = f64[at + 4 + axis]! + Math.min(along, 0) + Math.min(up, 0);
      if (least > (axis ? stage.height : stage.width) || least + Math.abs(along) + Math.abs(up) < 0)
        return false;
    }
    return true;
  }

  update(outer: Reflection | undefined, stageHeight: number): void {
    const { entry, element } = this;
    const { name, attributes, behavior } = entry;
    this.isInScrollView = !!(behavior.reveal ?? outer?.isInScrollView);
    this.moved = this.measure(stageHeight);
    if (this.moved || outer?.moved || outer !== this.outer) this.writePlace(outer);
    this.outer = outer;

    if (name !== this.name) {
      if (READ_AS_TEXT.test(behavior.role)) element.textContent = name;
      else this.write('aria-label', name);
      this.name = name;
    }
    if (attributes !== this.attributes) {
      for (const key in attributes) this.write(key, attributes[key]!);
      this.attributes = attributes;
    }
    const disabled = refusesClicks(entry.node);
    if (disabled !== this.disabled) this.write('aria-disabled', disabled ? 'true' : '');
    this.disabled = disabled;
    const tabIndex = entry.takesFocus ? '0' : behavior.cancel || behavior.createInput ? '-1' : '';
    if ((element.getAttribute('tabindex') ?? '') !== tabIndex) this.write('tabindex', tabIndex);
    behavior.updateInput?.(element as HTMLInputElement);
  }

  private write(attribute: string, value: string): void {
    if (value) this.element.setAttribute(attribute, value);
    else this.element.removeAttribute(attribute);
  }

  /** Says whether anything differs from before. */
  private measure(stageHeight: number): boolean {
    const { place } = this;
    const node = this.entry.node.$at;
    let moved = place[8] !== stageHeight;
    place[8] = stageHeight;
    core.nodeToWorld(node);
    for (let i = 0; i < 8; i++) {
      const value = heap.f64[i < 6 ? (MATRIX_RESULT >> 3) + i : ((node + WIDTH) >> 3) + i - 6]!;
      moved ||= value !== place[i];
      place[i] = value;
    }
    return moved;
  }

  /** From the element's pixels, which count down, to the stage's units, counted down too. */
  private toStage(): AffineTransform {
    const [a = 0, b = 0, c = 0, d = 0, tx = 0, ty = 0, , height = 0, stageHeight = 0] = this.place;
    return { a, b: -b, c: -c, d, tx: tx + c * height, ty: stageHeight - ty - d * height };
  }

  private writePlace(outer: Reflection | undefined): void {
    const { style } = this.element;
    const back = outer && invert(outer.toStage());
    const { a, b, c, d, tx, ty } = back ? multiply(back, this.toStage()) : this.toStage();
    style.transform = `matrix(${[a, b, c, d, tx, ty].map((part) => part.toFixed(3))})`;
    style.width = `${this.place[6]}px`;
    style.height = `${this.place[7]}px`;
  }
}
