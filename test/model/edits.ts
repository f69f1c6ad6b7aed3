// The random edits. Each is applied to a real node and to its model.
import fc from 'fast-check';
import type { Node } from 'zelkova2d';
import { expectCode } from '../support/errors';
import type { ModelNode } from './model';
import { NAMES, TAGS, type TwinWorld } from './twin-world';

const choice = fc.nat(999);
const flag = fc.boolean();
const localZ = fc.constantFrom(0, 0, 0, 1, 1, -1, -1, 2, -2, 300, 70_000, 2 ** 31 - 1, -(2 ** 31));
const globalZ = fc.constantFrom(0, -0, 1, 1, -1, 0.5, 1 + 2 ** -40, -1e300);
const arrival = fc.constantFrom(0, 1, 2, 2, 3, 40, 2 ** 31 - 2, 2 ** 31 - 1);
const tag = fc.constantFrom(...TAGS);
const name = fc.constantFrom(...NAMES);
// The stage is 200 by 100, so many of these are off screen, and a parent at -500 brings a child at 550 back.
const coordinate = fc.constantFrom(0, 0, 30, 50, 12.25, -500, 550, 550, 5000);
const angle = fc.constantFrom(0, 90, 180, 30, -45, 400);
const shear = fc.constantFrom(0, 20, -35);
const scale = fc.constantFrom(1, 1, -1, 2, 0.1, 0);
const length = fc.constantFrom(0, 10, 40, 1200);
const byte = fc.constantFrom(255, 200, 128, 1, 0);
const matrix = fc.constantFrom(null, [1, 0, 0, 1, -500, 0], [0, 1, -2, 0, 5, 7]);

interface Target {
  world: TwinWorld;
  model: ModelNode;
  node: Node;
}

const kinds: { weight: number; arbitrary: fc.Arbitrary<unknown[]> }[] = [];
const actions = new Map<string, (target: Target, ...values) => void>();

function define(
  kind: string,
  weight: number,
  values: fc.Arbitrary<unknown>[],
  action: (target: Target, ...values) => void,
) {
  kinds.push({ weight, arbitrary: fc.tuple(fc.constant(kind), choice, ...values) });
  actions.set(kind, action);
}

/** A setter, with the model's fields that it should change. */
function defineSetter(
  method: string,
  weight: number,
  values: fc.Arbitrary<unknown>[],
  fields: (...values) => object,
) {
  define(method, weight, values, ({ model, node }, ...given) => {
    node[method](...given);
    Object.assign(model, fields(...given));
  });
}

function addNew(
  { world, model, node }: Target,
  paints: boolean,
  z: number,
  label: number | string,
  x: number,
) {
  const child = world.create(paints);
  world.real(child).setPosition(x, 40);
  node.addChild(world.real(child), z, label as never);
  model.add(child, z);
  Object.assign(child, { x, y: 40, [typeof label === 'number' ? 'tag' : 'name']: label });
}

function reorder({ world, model, node }: Target, child: ModelNode, z: number) {
  node.reorderChild(world.real(child), z);
  model.reorder(child, z);
}

define('addNew', 10, [flag, localZ, fc.oneof(tag, name), coordinate], addNew);

// Lists of more than 32 children are indexed, and sorted another way.
define('addCrowd', 3, [fc.constantFrom(12, 31, 33, 70), choice], (target, count, seed) => {
  if (target.world.models.length > 200) return;
  const labels = [...TAGS, ...NAMES];
  for (let i = 0; i < count; i++) {
    const mixed = (seed + i) * (i + 7);
    addNew(
      target,
      i % 5 > 0,
      (mixed % 5) - 2,
      labels[(mixed + i) % labels.length],
      ((mixed * 37) % 1400) - 600,
    );
  }
});

define('addExisting', 8, [choice, flag], ({ world, model, node }, which, detachFirst) => {
  const child = world.pick(which);
  if (child === world.root) return;
  if (detachFirst) {
    world.real(child).removeFromParent();
    child.detach();
  }
  const isAncestor = child.subtree().includes(model);
  const call = () => node.addChild(world.real(child));
  if (!child.parent && !isAncestor) {
    call();
    model.add(child, child.localZOrder);
  } else if (!child.parent || !isAncestor) {
    expectCode(isAncestor ? 'CYCLE' : 'HAS_PARENT', call);
  }
});

define('removeFromParent', 3, [flag], ({ model, node }, cleanup) => {
  node.removeFromParentAndCleanup(cleanup);
  model.detach();
});

define('removeSome', 2, [fc.integer({ min: 1, max: 9 })], ({ world, model, node }, stride) => {
  for (const child of model.children.filter((_, i) => i % 10 < stride)) {
    node.removeChild(world.real(child));
    child.detach();
  }
});

define('removeChildByTag', 2, [tag], ({ model, node }, value) => {
  node.removeChildByTag(value);
  model.children.find((child) => child.tag === value)?.detach();
});

define('removeChildByName', 2, [name], ({ model, node }, value) => {
  node.removeChildByName(value);
  model.children.find((child) => child.name === value)?.detach();
});

define('removeAllChildren', 1, [], ({ model, node }) => {
  node.removeAllChildren();
  while (model.children.length > 0) model.children[0].detach();
});

define('destroy', 2, [], ({ world, model }) => {
  if (model !== world.root) world.destroy(model);
});

define('reorderChild', 5, [choice, localZ], (target, which, z) => {
  const { children } = target.model;
  if (children.length > 0) reorder(target, children[which % children.length], z);
});

define('shuffle', 2, [choice], (target, seed) => {
  target.model.children.forEach((child, i) => reorder(target, child, (((seed + i) * 7919) % 601) - 300));
});

define('setLocalZOrder', 5, [localZ], ({ model, node }, z) => {
  node.setLocalZOrder(z);
  if (z !== model.localZOrder) model.parent?.reorder(model, z);
  model.localZOrder = z;
});

define('setOrderOfArrival', 5, [arrival], ({ world, model, node }, value) => {
  if (model.parent) world.adoptArrivals(model.parent);
  node.setOrderOfArrival(value);
  model.arrival = value;
});

define('sortAllChildren', 3, [], ({ model, node }) => {
  node.sortAllChildren();
  model.sort();
});

define('setGlobalZOrder', 5, [globalZ], ({ world, model, node }, z) => {
  if (model !== world.root) node.globalZOrder = model.globalZOrder = z;
});

define('sortingGroup', 3, [flag], ({ model, node }, on) => {
  node.sortingGroup = model.sortingGroup = on;
});

define('ySort', 3, [flag], ({ model, node }, on) => {
  node.ySort = model.ySort = on;
});

// Only by name: rounding in a turned joiner's matrix could break a tie that the model keeps.
define('joinsYSort', 0, [flag], ({ model, node }, on) => {
  node.joinsYSort = model.joinsYSort = on;
});

define('setAdditionalTransform', 1, [matrix], ({ model, node }, values) => {
  const [a, b, c, d, tx, ty] = values ?? [];
  node.setAdditionalTransform(values && { a, b, c, d, tx, ty });
  model.additional = values;
});

defineSetter('setTag', 3, [fc.oneof(tag, fc.constant(-1))], (value) => ({ tag: value }));
defineSetter('setName', 3, [fc.oneof(name, fc.constant(''))], (value) => ({ name: value }));
defineSetter('setVisible', 3, [fc.constantFrom(true, true, false)], (visible) => ({ visible }));
defineSetter('setPosition', 10, [coordinate, fc.constantFrom(0, 0, 40, -40, 900)], (x, y) => ({
  x,
  y,
  normalized: null,
}));
defineSetter('setNormalizedPosition', 2, [scale, scale], (x, y) => ({ normalized: { x, y } }));
defineSetter('setScaleX', 1, [scale], (scaleX) => ({ scaleX }));
defineSetter('setScaleY', 1, [scale], (scaleY) => ({ scaleY }));
defineSetter('setRotation', 2, [angle], (value) => ({ rotationX: value, rotationY: value }));
defineSetter('setRotationSkewX', 1, [angle], (rotationX) => ({ rotationX }));
defineSetter('setSkewX', 1, [shear], (skewX) => ({ skewX }));
defineSetter('setSkewY', 1, [shear], (skewY) => ({ skewY }));
defineSetter('setAnchorPoint', 1, [scale, scale], (x, y) => ({ anchor: { x, y } }));
defineSetter('setContentSize', 2, [length, length], (width, height) => ({ size: { width, height } }));
defineSetter('ignoreAnchorPointForPosition', 1, [flag], (ignoresAnchor) => ({ ignoresAnchor }));
defineSetter('setOpacity', 2, [byte], (opacity) => ({ opacity }));
defineSetter('setColor', 1, [byte, byte, byte], (red) => ({ red }));
defineSetter('setCascadeOpacityEnabled', 2, [flag], (cascadesOpacity) => ({ cascadesOpacity }));
defineSetter('setCascadeColorEnabled', 1, [flag], (cascadesColor) => ({ cascadesColor }));

// Looking can settle a deferred sort or restore a parked tree, so it happens at random too, not after every edit.
define('render', 16, [fc.constantFrom(1, 1, 4)], ({ world }, frames) => {
  for (let i = 0; i < frames; i++) world.compareFrame();
});
define('compareDrawOrder', 3, [], ({ world }) => world.compareDrawOrder());
define('compareLookups', 5, [], ({ world, model }) => world.compareLookups(model));
define('compareNode', 5, [], ({ world, model }) => world.compareNode(model));

export const anyEdit = fc.oneof(...kinds);

export function applyEdit(world: TwinWorld, [kind, which, ...values]) {
  edit(world, world.pick(which), kind, ...values);
}

export function edit(world: TwinWorld, model: ModelNode, kind: string, ...values) {
  actions.get(kind)!({ world, model, node: world.real(model) }, ...values);
}
