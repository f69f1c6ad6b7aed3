// Checks what a game passes to the inspector.
import { Node, Stage, ZelkovaError } from '../index.js';

function refuse(problem: string): never {
  throw new ZelkovaError('INVALID_ARGUMENT', `attachInspector: ${problem}`);
}

function describeValue(value: unknown): string {
  return value == null ? String(value) : `a value of type ${typeof value}`;
}

export function checkAttachment(stage: Stage, options: { container?: unknown; onClose?: unknown }): void {
  if (!(stage instanceof Stage)) refuse(`the stage must be a Stage, not ${describeValue(stage)}.`);
  if (stage.isDisposed()) {
    throw new ZelkovaError('DISPOSED', 'attachInspector: the stage has been disposed of. Make a new one.');
  }
  if (!globalThis.document?.body) refuse('it needs a page. Call it in a browser, once there is a body.');
  if (typeof options !== 'object' || !options)
    refuse(`the options must be an object, not ${describeValue(options)}.`);
  const { container, onClose } = options;
  if (onClose !== undefined && typeof onClose !== 'function') {
    refuse(`onClose must be a function, or left out, not ${describeValue(onClose)}.`);
  }
  if (container !== undefined && !(container instanceof Element)) {
    refuse(`container must be an element, or left out, not ${describeValue(container)}.`);
  }
}

export function checkSelection(node: Node | null): Node | null {
  if (node === null || node instanceof Node) return node;
  throw new ZelkovaError(
    'NOT_A_NODE',
    `Inspector.select: it takes a Node or null, not ${describeValue(node)}.`,
  );
}
