import { Layer } from './layer.js';

/** One screen of a game: a {@link Layer} that `stage.runScene` and its kin switch between. */
export class Scene extends Layer {
  /** Keeps the type checker from taking any layer for a scene. */
  declare protected readonly $scene: never;
}
