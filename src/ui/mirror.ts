// The page's copy of a stage's widgets: an unseen element over each one in view, for screen readers, Tab and typing.
// The page is written to only when something has changed.
import { attempt, beginOperation, endOperation } from '../callbacks.js';
import type { Stage } from '../stage/stage.js';
import { isShown, type Entry } from './entry.js';
import type { FocusKeeper } from './focus-keeper.js';
import { MirrorRoot } from './mirror-root.js';
import { compareInTree } from './navigation.js';
import { isOnScreen } from './overlay-box.js';
import { Reflection } from './reflection.js';
import { forEachRowNearView } from './rows-near-view.js';

export class Mirror {
  private readonly stage: Stage;
  private readonly keeper: FocusKeeper;
  private readonly canvas: HTMLCanvasElement;
  private readonly root: MirrorRoot;
  private readonly reflections = new Map<Entry, Reflection>();
  private readonly entries = new WeakMap<object, Entry>();
  /** The scroll views among the reflections. */
  private readonly scrollers = new Set<Reflection>();
  private dialog: Entry | undefined;
  /** Counts updates. A reflection that the latest did not reach is removed. */
  private pass = 0;
  /** True while the mirror itself moves the page's focus or removes elements. */
  private busy = false;
  private isBackFromMenu = false;

  constructor(stage: Stage, keeper: FocusKeeper) {
    this.stage = stage;
    this.keeper = keeper;
    this.canvas = stage.canvas as HTMLCanvasElement;
    this.root = new MirrorRoot(this.canvas, stage.$viewport);
    this.listen('focusin', (entry) => keeper.enterFromPage(entry));
    this.listen('focusout', (entry, { relatedTarget }) => {
      // When the whole window loses focus, the element stays active, and will have it back.
      if (entry === keeper.focused && !this.owns(relatedTarget) && !this.owns(this.active()))
        keeper.focus(undefined);
    });
    // No pointer reaches these elements, so a click comes from a screen reader or voice control.
    this.listen('click', (entry) => entry.behavior.createInput || entry.behavior.activate?.('keyboard'));
  }

  owns(element: unknown): boolean {
    return this.entries.has(element as object);
  }

  /** False if some other control of the page has it. */
  hasPageFocus(): boolean {
    const active = this.active();
    return (
      !active || active === this.canvas || active === this.canvas.ownerDocument.body || this.owns(active)
    );
  }

  update(): void {
    const { keeper } = this;
    this.pass++;
    this.dialog = keeper.dialog;
    if (this.dialog) this.visit(this.dialog);
    else keeper.outermost.forEach(this.visit);
    if (keeper.focused) this.visit(keeper.focused);
    this.scrollers.forEach(this.visitRows);
    this.reflections.forEach(this.dropIfPassed);
    this.root.update(this.reflections.size > 0);
  }

  /** Gives the page's focus to the focused entry's element, or back to the canvas. */
  followFocus(): void {
    const { focused } = this.keeper;
    if (this.busy || this.stage.isDisposed()) return;
    if (focused) this.update();
    const element = focused && this.reflections.get(focused)?.element;
    if (element ? this.hasPageFocus() : this.owns(this.active())) this.movePageFocus(element ?? this.canvas);
  }

  /** For when a dialog opens, or the game asks for focus outright. */
  takePageFocus(): void {
    if (!this.hasPageFocus()) this.movePageFocus(this.canvas);
    this.followFocus();
  }

  /**
   * The canvas is outlined when a menu hands it focus, so that focus is never lost from sight, but the play that follows
   * is not. Input restores the style when the canvas loses focus.
   */
  notePlay(): void {
    if (this.isBackFromMenu) this.canvas.style.outlineStyle = 'none';
    this.isBackFromMenu = false;
  }

  /** Whether the player is using one of the page's own fields. */
  isTypingElsewhere(): boolean {
    return !this.hasPageFocus() && this.active()!.matches('input,textarea,select,[contenteditable]');
  }

  /** For a Tab past the ends. Going forwards, the browser then takes it on out of the game. */
  stepOut(backwards: boolean): void {
    this.movePageFocus(backwards ? this.canvas : this.root.end, true);
  }

  drop(entry: Entry): void {
    const reflection = this.reflections.get(entry);
    if (!reflection) return;
    const { element } = reflection;
    if (element.contains(this.active())) this.movePageFocus(this.canvas);
    element.remove();
    this.reflections.delete(entry);
    this.scrollers.delete(reflection);
    if (!this.reflections.size) this.root.update(false);
  }

  private readonly visit = (entry: Entry): Reflection | undefined => {
    let reflection = this.reflections.get(entry);
    if (reflection?.pass === this.pass) return reflection;
    const { node, behavior, group } = entry;
    if (!isShown(node) || (!entry.name && behavior.role === 'progressbar')) return undefined;
    const outer = group && entry !== this.dialog ? this.visit(group) : undefined;
    if (group && entry !== this.dialog && !outer) return undefined;
    // Visiting a dialog visits its members.
    if ((reflection = this.reflections.get(entry))?.pass === this.pass) return reflection;
    const isNeeded = entry === this.dialog || !!this.keeper.focused?.isWithin(entry);
    if (!isNeeded && !outer?.isInScrollView && !isOnScreen(node, this.stage)) return undefined;

    if (!reflection)
      this.reflections.set(entry, (reflection = new Reflection(entry, this.canvas.ownerDocument)));
    const parent = outer?.inside.element ?? this.root.surface;
    if (reflection.element.parentNode !== parent) this.insert(reflection, parent);
    reflection.pass = this.pass;
    reflection.update(outer, this.stage);
    if (behavior.reveal) this.scrollers.add(reflection);
    else entry.members?.forEach(this.visit);
    return reflection;
  };

  private readonly visitRows = ({ entry, pass }: Reflection): void => {
    if (pass === this.pass) forEachRowNearView(entry, this.visit);
  };

  private readonly dropIfPassed = ({ entry, pass }: Reflection): void => {
    if (pass !== this.pass) this.drop(entry);
  };

  /** In tree order, which is the order that a screen reader reads in. */
  private insert({ entry, element }: Reflection, parent: HTMLElement): void {
    const comesLater = (other: Element): boolean =>
      compareInTree(this.entries.get(other)!.node, entry.node) > 0;
    let before = parent.lastElementChild;
    while (before && comesLater(before)) before = before.previousElementSibling;
    this.entries.set(element, entry);
    if (element.contains(this.active())) this.movePageFocus(this.canvas);
    if (before) before.after(element);
    else parent.prepend(element);
  }

  private movePageFocus(element: HTMLElement, byTab: boolean = false): void {
    this.isBackFromMenu = element === this.canvas && !byTab && !this.stage.isDisposed();
    if (this.keeper.usesPointer) this.notePlay();
    this.busy = true;
    element.focus({ preventScroll: true });
    this.busy = false;
  }

  private active(): Element | null {
    return (this.canvas.getRootNode() as Document).activeElement ?? null;
  }

  private listen(
    type: 'focusin' | 'focusout' | 'click',
    handle: (entry: Entry, event: FocusEvent) => unknown,
  ): void {
    this.root.surface.addEventListener(type, (event) => {
      const entry = this.entries.get(event.target!);
      if (entry?.registry && !this.busy) runForPage(this.stage, () => handle(entry, event));
    });
  }
}

/** A page's event has no caller to throw to. */
export function runForPage(stage: Stage, work: () => unknown): void {
  try {
    const mark = beginOperation();
    attempt(work);
    endOperation(mark);
  } catch (error) {
    stage.$report(error);
  }
}
