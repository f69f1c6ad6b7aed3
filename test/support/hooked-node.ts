import { Node } from 'zelkova2d';

/** Reports each hook to a listener. It never calls `super`, which the engine must not need. */
export class HookedNode extends Node {
  listener: (hook: string, node: HookedNode) => unknown;

  constructor(listener: HookedNode['listener']) {
    super();
    this.listener = listener;
  }

  override onEnter() {
    this.listener('onEnter', this);
  }

  override onEnterTransitionDidFinish() {
    this.listener('onEnterTransitionDidFinish', this);
  }

  override onExitTransitionDidStart() {
    this.listener('onExitTransitionDidStart', this);
  }

  override onExit() {
    this.listener('onExit', this);
  }

  override cleanup() {
    this.listener('cleanup', this);
  }
}
