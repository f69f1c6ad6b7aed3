// Says whether the selected node shows, and why it is in front of or behind the one selected before.
import { explainVisibility, type Node, type Stage } from '../index.js';
import { button, html, setAttribute, setText } from './elements.js';
import { isOn, titleOf } from './labels.js';

export class Explanations {
  readonly element: HTMLElement;
  /** The node that the selected one is compared with. */
  other: Node | null = null;
  private readonly title = html('h3');
  private readonly visibility = html('p');
  private readonly order = html('p');
  private readonly visibilityCard: HTMLElement;
  private readonly orderCard: HTMLElement;
  private readonly causeButton: HTMLElement;
  private readonly pin = html('input', { type: 'checkbox' });
  private readonly pinText = html('span');
  private readonly pinLabel = html('label', { class: 'checkbox' }, this.pinText, this.pin);
  private cause: Node | null = null;
  private readonly stage: Stage;

  constructor(stage: Stage, onSelect: (node: Node | null) => void) {
    this.stage = stage;
    this.causeButton = button('', () => onSelect(this.cause));
    this.visibilityCard = card('Does it show?', this.visibility, this.causeButton);
    this.orderCard = card('Which is in front?', this.order, this.pinLabel);
    this.element = html('div', { class: 'explanations' }, this.title, this.visibilityCard, this.orderCard);
  }

  /** Takes note of the node that the selection is leaving. */
  leave(previous: Node | null): void {
    if (!this.pin.checked) this.other = previous;
  }

  refresh(selected: Node | null): void {
    if (!isOn(this.stage, this.other)) {
      this.other = null;
      this.pin.checked = false;
    }
    const alive = selected !== null && !selected.isDestroyed();
    setText(this.title, selected ? titleOf(selected) : 'Select a node, or pick one on the canvas.');
    this.title.classList.toggle('hint', !selected);
    this.visibilityCard.hidden = !alive;
    this.orderCard.hidden = !isOn(this.stage, selected);
    if (!alive) return;
    this.showVisibility(selected);
    if (!this.orderCard.hidden) this.showOrder(selected);
  }

  private showVisibility(node: Node): void {
    const { reason, cause, message } = explainVisibility(node);
    this.cause = cause === node ? null : cause;
    setText(this.visibility, message);
    setAttribute(this.visibilityCard, 'data-reason', reason);
    this.causeButton.hidden = !this.cause;
    if (this.cause) setText(this.causeButton, `Select ${titleOf(this.cause)}`);
  }

  private showOrder(node: Node): void {
    const { other } = this;
    const comparable = other !== null && other !== node;
    setText(
      this.order,
      comparable
        ? this.stage.explainOrder(node, other).message
        : 'Select another node to compare it with this one.',
    );
    this.pinLabel.hidden = !other;
    if (other) setText(this.pinText, `Keep comparing with ${titleOf(other)}`);
  }
}

function card(question: string, ...answer: Element[]): HTMLElement {
  return html(
    'div',
    { class: 'card', role: 'group', 'aria-label': question },
    html('h4', {}, question),
    ...answer,
  );
}
