// The entry point 'zelkova2d/inspector'. This folder uses only the library's public API.
import type { Node, Stage } from '../index.js';
import { checkAttachment, checkSelection } from './arguments.js';
import { Panel } from './panel.js';

/** Where the inspector goes, and how it starts. */
export interface InspectorOptions {
  /** An element to put the inspector in. By default it floats over the page. */
  container?: HTMLElement;
  /** Whether it starts open, as it does by default. Closed, it is one button and does no work. */
  open?: boolean;
  /** Called when the open panel is folded, by its Close button or by `close`. */
  onClose?: () => void;
}

/** What {@link attachInspector} returns. After `dispose`, its methods do nothing. */
export interface Inspector {
  /** Shows a node in the tree, with its properties and explanations. It need not be on the stage. Null clears. */
  select(node: Node | null): void;
  /** Opens the panel. */
  open(): void;
  /** Folds the panel to a button, and ends its picking, scrubbing and pausing. */
  close(): void;
  /** Closes the panel and takes it off the page. Edits to nodes stay. */
  dispose(): void;
}

/** Adds a panel to the page that shows a stage's tree, draw list and frame times. Throws where there is no page. */
export function attachInspector(stage: Stage, options: InspectorOptions = {}): Inspector {
  checkAttachment(stage, options);
  let panel: Panel | null = new Panel(stage, options.container, options.onClose);
  if (options.open ?? true) panel.open();
  return {
    select: (node) => panel?.select(checkSelection(node)),
    open: () => panel?.open(),
    close: () => panel?.close(),
    dispose() {
      panel?.dispose();
      panel = null;
    },
  };
}
