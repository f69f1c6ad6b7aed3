// A real stage and its model, side by side, with the comparisons between them.
import { assert } from 'vitest';
import { Node, Sprite } from 'zelkova2d';
import { blankTexture, drawnLabels, recordingStage } from '../support/recording-canvas';
import { ModelNode } from './model';

export const TAGS = [0, 1, -7, 2 ** 31 - 1];
export const NAMES = ['a', 'b', 'A', 'ab', '木'];

export class TwinWorld {
  stage;
  canvas;
  root = new ModelNode(0);
  models = [this.root];
  #nodes = new Map<ModelNode, Node>();
  #nextId = 1;

  constructor({ stage, canvas } = recordingStage()) {
    this.stage = stage;
    this.canvas = canvas;
    this.#nodes.set(this.root, this.stage.root);
  }

  real(model: ModelNode) {
    return this.#nodes.get(model)!;
  }

  /** Half of all picks fall on the oldest few nodes, so that edits meet each other. */
  pick(choice: number) {
    const range = choice % 2 ? this.models.length : Math.min(this.models.length, 5);
    return this.models[(choice >> 1) % range];
  }

  textureFor(model: ModelNode) {
    return blankTexture(20, 10, model.id);
  }

  create(paints: boolean) {
    const model = new ModelNode(this.#nextId++);
    if (paints) Object.assign(model, { anchor: { x: 0.5, y: 0.5 }, size: { width: 20, height: 10 } });
    this.#nodes.set(model, paints ? new Sprite(this.textureFor(model)) : new Node());
    this.models.push(model);
    return model;
  }

  destroy(model: ModelNode) {
    const doomed = new Set(model.subtree());
    this.real(model).destroy();
    model.detach();
    for (const gone of doomed) assert.isTrue(this.real(gone).isDestroyed());
    this.models = this.models.filter((kept) => !doomed.has(kept));
  }

  /** Frees every slot, so that the validator does not slow down from one run to the next. */
  dispose() {
    this.stage.dispose();
    for (const model of this.models.slice(1)) this.real(model).destroy();
  }

  compareDrawOrder() {
    this.#assertSameNodes(this.stage.getDrawOrder(), this.root.drawOrder(), 'draw order');
  }

  /** Everything plainly in view is painted, in order, at the right place and opacity. */
  compareFrame() {
    this.stage.render();
    const drawn = new Set(drawnLabels(this.canvas));
    const due = this.shownSprites().filter((model) => drawn.has(model.id) || this.#isPlainlyInView(model));
    assert.equal(drawnLabels(this.canvas).join(), due.map((model) => model.id).join(), 'painted sprites');

    for (const [i, model] of due.entries()) {
      const { corners, alpha } = this.canvas.picture[i];
      assertClose(corners, this.corners(model), 1e-3 + roundingOf(model), `corners of ${model.id}`);
      assert.closeTo(alpha, model.displayed('opacity') / 255, 1e-6, `alpha of ${model.id}`);
    }
  }

  shownSprites() {
    return this.root.drawOrder().filter((model) => this.real(model) instanceof Sprite);
  }

  compareLookups(model: ModelNode) {
    const node = this.real(model);
    const first = (matches) => this.#nodes.get(model.children.find(matches)!) ?? null;
    for (const tag of TAGS) {
      assert(node.getChildByTag(tag) === first((child) => child.tag === tag), `tag ${tag} under ${model.id}`);
    }
    for (const name of NAMES) {
      assert(
        node.getChildByName(name) === first((child) => child.name === name),
        `name ${name} under ${model.id}`,
      );
    }
  }

  compareNode(model: ModelNode) {
    const node = this.real(model);
    this.compareLookups(model);
    assert.equal(node.getChildrenCount(), model.children.length);
    this.#assertSameNodes(node.getChildren(), model.children, `children of ${model.id}`);
    assert(node.parent === (model.parent && this.real(model.parent)), `parent of ${model.id}`);
    assert.equal(node.isRunning(), model.top() === this.root, `running of ${model.id}`);
    for (const key of [
      'localZOrder',
      'globalZOrder',
      'sortingGroup',
      'ySort',
      'visible',
      'tag',
      'name',
      'x',
      'y',
      'opacity',
    ]) {
      assert.equal(node[key], model[key], `${key} of ${model.id}`);
    }
    assert.equal(node.getDisplayedOpacity(), model.displayed('opacity'), `displayed opacity of ${model.id}`);
    assert.equal(node.getDisplayedColor().r, model.displayed('red'), `displayed red of ${model.id}`);

    const { a, b, c, d, tx, ty } = node.getNodeToWorldTransform();
    const expected = [...model.toWorld(0, 0), ...model.toWorld(1, 0), ...model.toWorld(0, 1)];
    assertClose(
      [tx, ty, tx + a, ty + b, tx + c, ty + d],
      expected,
      1e-9 + model.roundingError(1),
      `transform of ${model.id}`,
    );
  }

  /** The core may renumber arrivals. The model takes over its numbers, provided they mean the same order. */
  adoptArrivals(parent: ModelNode) {
    const before = parent.sortedChildren().map((child) => child.id);
    for (const child of parent.children) child.arrival = this.real(child).getOrderOfArrival();
    const after = parent.sortedChildren().map((child) => child.id);
    assert.deepEqual(after, before, `arrivals under ${parent.id}`);
  }

  /** The top left, top right and bottom left corners, in device pixels. */
  corners(model: ModelNode) {
    const { width, height } = model.size;
    const points = [model.toWorld(0, height), model.toWorld(width, height), model.toWorld(0, 0)];
    return points.flatMap(([x, y]) => [x, this.stage.height - y]);
  }

  /** Whether no axis separates the sprite from the view, less a margin for rounding. */
  #isPlainlyInView(model: ModelNode) {
    const [x0, y0, x1, y1, x2, y2] = this.corners(model);
    const [ux, uy, vx, vy] = [x1 - x0, y1 - y0, x2 - x0, y2 - y0];
    const [dx, dy] = [(x1 + x2 - this.stage.width) / 2, (y1 + y2 - this.stage.height) / 2];
    const margin = 0.01 + roundingOf(model);
    const [halfWidth, halfHeight] = [this.stage.width / 2 - margin, this.stage.height / 2 - margin];
    const overlapsAlong = (x, y) =>
      Math.abs(dx * x + dy * y) <
      (Math.abs(ux * x + uy * y) + Math.abs(vx * x + vy * y)) / 2 +
        halfWidth * Math.abs(x) +
        halfHeight * Math.abs(y);
    const overlaps =
      overlapsAlong(1, 0) && overlapsAlong(0, 1) && overlapsAlong(-uy, ux) && overlapsAlong(-vy, vx);
    return overlaps && halfHeight > 0 && Math.abs(ux * vy - vx * uy) > 0.01 && model.displayed('opacity') > 0;
  }

  #assertSameNodes(actual: readonly Node[], expected: ModelNode[], what: string) {
    const ids = new Map([...this.#nodes].map(([model, node]) => [node, model.id]));
    assert.equal(actual.map((node) => ids.get(node)).join(), expected.map((model) => model.id).join(), what);
  }
}

function roundingOf(model: ModelNode) {
  return model.roundingError(Math.hypot(model.size.width, model.size.height));
}

function assertClose(actual: number[], expected: number[], tolerance: number, what: string) {
  const allowed = tolerance * Math.max(1, ...expected.map((value) => Math.abs(value) / 100));
  if (expected.every((value, i) => Math.abs(actual[i] - value) <= allowed)) return;
  assert.fail(`${what}: got ${actual}, expected ${expected}`);
}
