// One entry's element, and what was last written to it.
import { refusesClicks } from '../input/routing.js';
import { hitShapeOf } from '../scene/hit-shape.js';
import type { Stage } from '../stage/stage.js';
import type { Entry } from './entry.js';
import { OverlayBox } from './overlay-box.js';

/** Roles whose name is their text. */
const READ_AS_TEXT = /^(button|switch|text|heading|status)$/;

export class Reflection {
  readonly entry: Entry;
  readonly element: HTMLElement;
  /** What holds its members' elements. A scroll view's follows the content, so scrolling moves only that. */
  readonly inside: OverlayBox;
  pass = 0;
  isInScrollView = false;
  private readonly box: OverlayBox;
  private name = '';
  private attributes: Entry['attributes'] | undefined;
  private disabled = false;
  private tabIndex = '';

  constructor(entry: Entry, page: Document) {
    const { role, createInput, scrolled } = entry.behavior;
    const element = createInput?.(page) ?? page.createElement('div');
    this.entry = entry;
    this.element = element;
    const style = createInput ? 'all:unset;opacity:0;' : scrolled ? 'overflow:clip;' : '';
    this.box = new OverlayBox(element, entry.node, style);
    this.inside = scrolled
      ? new OverlayBox(element.appendChild(page.createElement('div')), scrolled)
      : this.box;
    if (!createInput && role !== 'text') element.setAttribute('role', role);
    if (role === 'heading') element.setAttribute('aria-level', '2');
  }

  update(outer: Reflection | undefined, stage: Stage): void {
    const { entry, element, box, inside } = this;
    const { name, attributes, behavior } = entry;
    this.isInScrollView = !!(behavior.reveal ?? outer?.isInScrollView);
    // A dialog's hit area is everywhere.
    box.place(outer?.inside, stage, entry.members ? null : hitShapeOf(entry.node)?.bounds);
    if (behavior.scrolled?.$context) inside.place(box, stage);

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
    if (tabIndex !== this.tabIndex) this.write('tabindex', tabIndex);
    this.tabIndex = tabIndex;
    behavior.updateInput?.(element as HTMLInputElement);
  }

  private write(attribute: string, value: string): void {
    if (value) this.element.setAttribute(attribute, value);
    else this.element.removeAttribute(attribute);
  }
}
