// A random game in a large world: a camera roams over wide and deep trees, while parts of them change.
import { validateCore } from '../../src/core/diagnostics';
import { seededRandom } from '../support/random';
import { edit } from './edits';
import type { ModelNode } from './model';
import { NAMES, TAGS, type TwinWorld } from './twin-world';

export interface Extremes {
  scales: number[];
  distances: number[];
}

export class RoamingGame {
  /** What the frames did, so that a test can tell that it met culling and skipping. */
  seen = { drawn: 0, skipped: 0, mostlyAsleep: 0 };
  #world: TwinWorld;
  #extremes: Extremes;
  #random;
  #layers: ModelNode[] = [];

  constructor(world: TwinWorld, seed: number, extremes: Extremes) {
    this.#world = world;
    this.#extremes = extremes;
    this.#random = seededRandom(seed);
  }

  play(turns: number) {
    const world = this.#world;
    const { below, chance, pick } = this.#random;
    this.#addLayer(this.#addChain(world.root, pick([0, 1, 3])), 150 + below(250));
    this.#addLayer(this.#addChain(pick(world.models), pick([0, 2])), pick([31, 33, 80]));
    this.#addChain(pick(world.models), 40);

    for (let turn = 0; turn < turns; turn++) {
      for (let i = pick([0, 1, 1, 3, 12]); i > 0; i--) this.#change();
      if (chance(0.25)) this.#transform(pick(ancestry(pick(world.models))));
      if (chance(0.15)) this.#lookAway();
      if (chance(0.6)) this.#lookAt(pick(world.models));
      this.#render(pick([1, 1, 2, 3]));
      // Reading pays an owed sort, so most turns go without.
      if (chance(0.15)) world.compareNode(this.#layer());
      if (chance(0.3)) world.compareNode(pick(world.models));
      if (chance(0.05)) world.compareDrawOrder();
      validateCore();
    }
    for (const layer of this.#layers) if (world.models.includes(layer)) world.compareNode(layer);
    world.compareDrawOrder();
  }

  #edit(model: ModelNode, kind: string, ...values) {
    edit(this.#world, model, kind, ...values);
  }

  #layer() {
    const layer = this.#random.pick(this.#layers);
    return this.#world.models.includes(layer) ? layer : this.#world.root;
  }

  #render(frames: number) {
    const { stats } = this.#world.stage;
    for (let i = 0; i < frames; i++) {
      this.#world.compareFrame();
      if (stats.skipped) this.seen.skipped++;
      else if (stats.drawn > 0) this.seen.drawn++;
      if (stats.drawn > 0 && stats.culled > stats.visited) this.seen.mostlyAsleep++;
    }
  }

  /** Only the root moves, so that nothing is woken. */
  #lookAt(model: ModelNode) {
    const { root } = this.#world;
    const { between, chance, pick } = this.#random;
    const [x0, y0, x1, y1] = this.#world.corners(model);
    const zoom = (Math.abs(root.scaleX) * pick([3, 20, 20, 300])) / Math.hypot(x1 - x0, y1 - y0);
    if (chance(0.7)) {
      const scale = zoom > 1e-7 && zoom < 1e7 ? zoom : 1;
      for (const setter of ['setScaleX', 'setScaleY']) this.#edit(root, setter, scale);
    }
    const [x, y] = model.toWorld(0, 0);
    const [viewX, viewY] = [pick([0, 200, between(0, 200)]), pick([0, 100, between(0, 100)])];
    this.#edit(root, 'setPosition', root.x + viewX - x, root.y + viewY - y);
  }

  /** Whole layers fall asleep, and may be changed while they are. */
  #lookAway() {
    const { root } = this.#world;
    const { x, y } = root;
    this.#edit(root, 'setPosition', x + 1e8, y);
    this.#render(3);
    if (this.#random.chance(0.7)) this.#change();
    this.#edit(root, 'setPosition', x, y);
  }

  #spawn(parent: ModelNode, paints: boolean, x: number, y: number) {
    const { pick } = this.#random;
    this.#edit(parent, 'addNew', paints, pick([0, 0, 0, -1, 1]), pick([...TAGS, ...NAMES]), 0);
    const model = this.#world.models.at(-1)!;
    this.#edit(model, 'setPosition', x, y);
    return model;
  }

  #addChain(top: ModelNode, depth: number) {
    const { between, chance } = this.#random;
    for (let i = 0; i < depth; i++) {
      top = this.#spawn(top, chance(0.6), between(-60, 90), between(-60, 90));
      if (chance(Math.min(0.5, 2 / depth))) this.#transform(top);
    }
    return top;
  }

  #addLayer(parent: ModelNode, count: number) {
    const { between, chance, pick } = this.#random;
    const layer = this.#spawn(parent, false, 0, 0);
    this.#layers.push(layer);
    this.#edit(layer, 'ySort', chance(0.5));
    this.#edit(layer, 'setContentSize', pick([0, 3000]), pick([0, 3000]));
    const clusters = Array.from({ length: 6 }, () => [...this.#somewhere(), pick([0, 1e-3, 80, 900, 900])]);
    for (let i = 0; i < count; i++) {
      const [x, y, spread] = pick(clusters);
      const child = this.#spawn(
        layer,
        chance(0.95),
        x + between(-spread, spread),
        y + between(-spread, spread),
      );
      if (chance(0.15)) this.#transform(child);
      if (chance(0.2)) this.#edit(child, 'setNormalizedPosition', between(0, 1), between(0, 1));
      if (chance(0.08)) this.#addChain(child, 2);
    }
  }

  #somewhere() {
    const { between, pick } = this.#random;
    const distance = pick(this.#extremes.distances);
    return [between(-distance, distance), between(-distance, distance)];
  }

  #transform(model: ModelNode) {
    const { between, chance, pick } = this.#random;
    const scale = pick(this.#extremes.scales);
    const angle = pick([0, 90, 180, 45, between(-360, 360)]);
    const matrix = [between(-2, 2), between(-2, 2), between(-2, 2), 1, ...this.#somewhere()];
    const edits = pick([
      [['setRotation', angle]],
      [['setRotationSkewX', angle]],
      [[pick(['setSkewX', 'setSkewY']), between(-70, 70)]],
      [[pick(['setScaleX', 'setScaleY']), scale]],
      [
        ['setScaleX', scale],
        ['setScaleY', scale],
      ],
      [['setAdditionalTransform', chance(0.7) ? matrix : null]],
      [
        ['setAnchorPoint', between(-9, 9), between(-9, 9)],
        ['ignoreAnchorPointForPosition', chance(0.5)],
      ],
      [['setContentSize', pick([0, 5, 400, 3000]), pick([5, 400, 3000])]],
      [['setNormalizedPosition', between(-2, 2), between(-2, 2)]],
      [['setPosition', ...this.#somewhere()]],
    ]);
    for (const [kind, ...values] of edits) this.#edit(model, kind, ...values);
  }

  #change() {
    const { below, between, chance, pick } = this.#random;
    const { models, root } = this.#world;
    const [model, other, layer] = [pick(models), pick(models), this.#layer()];
    const reorderSome = () => {
      for (let i = pick([1, 5, 60]); i > 0; i--) this.#edit(layer, 'reorderChild', below(999), below(5) - 2);
    };
    pick([
      () => this.#transform(model),
      () => this.#edit(model, 'setPosition', other.x, other.y),
      () => this.#edit(model, 'setPosition', model.x + between(-90, 90), model.y + between(-90, 90)),
      () => this.#spawn(layer, true, other.x + pick([0, 7]), other.y),
      () => model.children.length < 3 && this.#edit(model, pick(['destroy', 'removeFromParent']), true),
      () => this.#edit(chance(0.5) ? layer : model, 'addExisting', below(2 * models.length), true),
      () => this.#edit(model, 'setVisible', model === root || !model.visible),
      () => this.#edit(pick(models.filter(({ visible }) => !visible)) ?? root, 'setVisible', true),
      () => this.#edit(model, 'setOpacity', pick([0, 128, 255])),
      () => this.#edit(pick(ancestry(model)), 'setCascadeOpacityEnabled', chance(0.5)),
      () => this.#edit(model, 'setLocalZOrder', below(5) - 2),
      () => chance(0.3) && this.#edit(model, 'setOrderOfArrival', below(4)),
      reorderSome,
      reorderSome,
      () => this.#edit(layer, pick(['shuffle', 'sortAllChildren']), below(999)),
      () => this.#edit(layer, 'removeChildByTag', pick(TAGS)),
      () => this.#edit(layer, 'setContentSize', between(0, 3000), between(0, 3000)),
      () => this.#edit(model, 'setGlobalZOrder', pick([0, 1, -1, 0.5])),
      () => this.#edit(pick(ancestry(model)), pick(['sortingGroup', 'ySort']), chance(0.6)),
    ])();
  }
}

function ancestry(model: ModelNode): ModelNode[] {
  return model.parent ? [model, ...ancestry(model.parent)] : [model];
}
