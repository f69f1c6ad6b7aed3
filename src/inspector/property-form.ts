// Controls for the selected node's properties. They follow the node, except the one being typed in.
import type { Node } from '../index.js';
import { html, setAttribute, setText } from './elements.js';
import { listProperties, type Property } from './properties.js';

export class PropertyForm {
  readonly element = html('div', { class: 'properties', role: 'group', 'aria-label': 'Properties' });
  private readonly problem = html('p', { class: 'problem', role: 'alert' });
  private readonly inputs = new Map<Property, HTMLInputElement>();
  private node: Node | null = null;
  private readonly onEdit: () => void;

  constructor(onEdit: () => void) {
    this.onEdit = onEdit;
    this.element.append(...listProperties().map((property) => this.makeField(property)), this.problem);
  }

  refresh(selected: Node | null): void {
    const node = selected?.isDestroyed() ? null : selected;
    const changed = node !== this.node;
    this.node = node;
    this.element.hidden = !node;
    if (changed) this.report(null);
    for (const [property, input] of this.inputs) {
      const typing = property.control !== 'checkbox' && input.matches(':focus, [aria-invalid]');
      if (changed || !typing) this.show(property, input);
    }
  }

  private makeField(property: Property): HTMLElement {
    const type = property.control === 'checkbox' ? 'checkbox' : 'text';
    const input = html('input', { type, spellcheck: 'false', autocapitalize: 'off', autocomplete: 'off' });
    input.addEventListener('change', () => this.commit(property, input));
    input.addEventListener('keydown', ({ key }) => {
      if (key !== 'Escape') return;
      this.report(null);
      this.show(property, input);
    });
    this.inputs.set(property, input);
    return html('label', { class: type }, html('span', {}, property.label), input);
  }

  private show(property: Property, input: HTMLInputElement): void {
    if (!this.node || this.node.isDestroyed()) return;
    const text = property.read(this.node);
    if (property.control === 'checkbox') input.checked = text === 'true';
    else if (input.value !== text) input.value = text;
  }

  private commit(property: Property, input: HTMLInputElement): void {
    if (!this.node) return;
    try {
      property.write(this.node, property.control === 'checkbox' ? String(input.checked) : input.value);
    } catch (error) {
      this.report(input, error instanceof Error ? error.message : String(error));
      return;
    }
    this.report(null);
    this.show(property, input);
    this.onEdit();
  }

  /** Marks one input as wrong, or none. */
  private report(wrong: HTMLInputElement | null, message = ''): void {
    for (const input of this.inputs.values()) setAttribute(input, 'aria-invalid', input === wrong || null);
    setText(this.problem, message);
  }
}
