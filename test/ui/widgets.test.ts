import { expect, test } from 'vitest';
import {
  Button,
  Dialog,
  explainVisibility,
  fadeOut,
  getFocus,
  hide,
  tintTo,
  moveBy,
  NineSliceSprite,
  rotateBy,
  Scene,
  setAccessible,
  spawn,
  Sprite,
  SpriteFrame,
  Texture,
  Layout,
  Node,
  ProgressBar,
  ProgressDial,
  ScrollView,
  setFocus,
  Slider,
  TextField,
  Toggle,
} from 'zelkova2d';
import { box, inputStage } from '../input/support';
import { expectCode } from '../support/errors';

function withWidget(Kind, options) {
  const tools = inputStage();
  const changes = [];
  const widget = new Kind({ onChange: (value) => changes.push(value), ...options });
  tools.stage.root.addChild(widget).setPosition(200, 150);
  tools.listen(tools.stage.root);
  tools.stage.step(0);
  return { ...tools, widget, changes };
}

test("a toggle flips on its switch or caption, tells only of the player's changes, and keeps the click", () => {
  const { widget, changes, tap, heard } = withWidget(Toggle, { text: 'Music' });
  for (const x of [160, 240]) tap(x, 150);
  widget.checked = true;
  widget.enabled = false;
  tap(160, 150);
  expect([changes, widget.checked, heard()]).toEqual([[true, false], true, '']);
});

test('a slider follows a drag beyond its ends, in exact steps', () => {
  const { widget, changes, send } = withWidget(Slider, { step: 0.1 });
  send('down', 165, 150);
  for (const x of [166, 390, 0]) send('move', x, 20);
  send('up', 0, 20);
  widget.value = 0.68;
  expect([changes, widget.value]).toEqual([[0.3, 1, 0], 0.7]);
});

test('a text field without a page takes characters up to its limit, and hides a password', () => {
  const { stage, widget, changes, tap } = withWidget(TextField, { maxLength: 3, password: true });
  tap(200, 150);
  for (const key of ['é', 'Shift', '😀', 'x', 'Backspace'])
    stage.input.sendKey({ type: 'down', code: key === 'Backspace' ? key : 'KeyA', key });
  const shown = widget.$label.text;
  expect([changes, shown]).toEqual([['é', 'é😀', 'é'], '•']);
  setFocus(stage, null);
  stage.input.sendKey({ type: 'down', code: 'KeyB', key: 'b' });
  expect(widget.text).toBe('é');
});

const corners = (layout) =>
  layout.children.map((child) => Object.values(child.getBoundingBox()).slice(0, 2).join());

test.each([
  [{ gap: 5, padding: 2 }, [34, 74], ['12,62', '2,27', '7,2']],
  [{ align: 'end' }, [30, 60], ['20,50', '0,20', '10,0']],
  [{ direction: 'row', align: 'start' }, [60, 30], ['0,20', '10,0', '40,10']],
  [{ columns: 2, gap: 1 }, [51, 51], ['5,31', '21,21', '0,0']],
])('a layout of %j places boxes whatever their anchors and scales', (options, size, expected) => {
  const layout = new Layout(options);
  box(layout, 'a', 7, 7, 10).setAnchorPoint(1, 0.5);
  box(layout, 'b', 0, 0, 15).setScale(-2);
  box(layout, 'c', 0, 0, 20);
  expect([Object.values(layout.getContentSize()), corners(layout)]).toEqual([size, expected]);
});

test('nested layouts follow a resize, a hiding, a reordering and a removal in the next frame', () => {
  const { stage } = inputStage();
  const inner = new Layout();
  const [a, b] = [10, 20].map((size) => box(inner, '', 0, 0, size));
  const outer = stage.root.addChild(new Layout({ children: [inner] }));
  const last = box(outer, 'last', 0, 0, 5);
  const after = (edit) => (edit(), stage.step(0), [outer.height, last.y]);
  expect(after(() => a.setContentSize(10, 40))).toEqual([65, 0]);
  expect(after(() => (b.visible = false))).toEqual([45, 0]);
  expect(after(() => (last.localZOrder = -1))).toEqual([45, 40]);
  expect(after(() => a.destroy())).toEqual([5, 0]);
});

test.each([
  [Toggle, { txt: 'a' }, 'INVALID_ARGUMENT'],
  [Toggle, { on: 'on.png' }, 'INVALID_ARGUMENT'],
  [Toggle, { onChange: 1 }, 'INVALID_ARGUMENT'],
  [Slider, { min: 1 }, 'INVALID_NUMBER'],
  [Slider, { value: '1' }, 'INVALID_NUMBER'],
  [ProgressBar, { value: NaN }, 'INVALID_NUMBER'],
  [ProgressDial, { color: 'reed' }, 'INVALID_ARGUMENT'],
  [ProgressDial, null, 'INVALID_ARGUMENT'],
  [TextField, { inputMode: 'number' }, 'INVALID_ARGUMENT'],
  [TextField, { maxLength: -1 }, 'INVALID_NUMBER'],
  [Dialog, { background: new Node() }, 'INVALID_ARGUMENT'],
  [ScrollView, { height: 0 }, 'INVALID_NUMBER'],
  [Layout, { columns: 0 }, 'INVALID_NUMBER'],
  [Layout, { children: [{}] }, 'NOT_A_NODE'],
])('bad options are refused: %#', (Kind, options, code) => {
  expectCode(code, () => new Kind(options));
});

test('a dialog that closed by an action opens again as it was, and keeps to its content', () => {
  const { stage } = inputStage();
  const content = new Layout({ children: [new Button()] });
  const dialog = stage.root.addChild(new Dialog({ content })).attr({ x: 200, y: 150 });
  dialog.close(spawn(fadeOut(0.2), moveBy(0.2, 0, 50)));
  for (let i = 0; i < 3; i++) stage.step(0.1);
  expect([dialog.parent, dialog.opacity, dialog.y]).toEqual([null, 255, 150]);
  stage.root.addChild(dialog);
  content.addChild(new Button({ width: 300 }));
  stage.step(0);
  expect(dialog.getBoundingBoxToWorld()).toEqual({ x: 30, y: 82, width: 340, height: 136 });
});

test('a dialog goes on closing after a pushed scene, and can be opened while it closes', () => {
  const { stage } = inputStage();
  const [level, dialog] = [new Scene(), new Dialog()];
  stage.runScene(level);
  dialog.setNormalizedPosition(0.5, 0.5);
  for (const interrupt of [
    () => (stage.pushScene(new Scene()), stage.popScene()),
    () => dialog.open(level),
  ]) {
    dialog.open(level);
    stage.step(0);
    dialog.close(spawn(fadeOut(1), moveBy(1, 0, 50)));
    stage.step(0.5);
    interrupt();
    const isOpen = getFocus(stage) === dialog;
    stage.step(1);
    expect([dialog.parent, dialog.opacity]).toEqual([isOpen ? level : null, 255]);
  }
  stage.setDesignResolutionSize(800, 600);
  stage.step(0);
  expect([getFocus(stage), dialog.x, dialog.y]).toEqual([dialog, 400, 300]);
});

test('a dialog that was closing in one scene opens as it was in another', () => {
  const { stage } = inputStage();
  stage.runScene(new Scene());
  const dialog = stage.scene.addChild(new Dialog());
  dialog.close(spawn(hide(), tintTo(1, 'black')));
  stage.step(0.5);
  stage.replaceScene(new Scene());
  dialog.removeFromParent();
  stage.scene.addChild(dialog);
  stage.step(1);
  expect([dialog.parent, dialog.visible, dialog.getColor().r]).toEqual([stage.scene, true, 255]);
});

test('a dialog follows its content only while it has it', () => {
  const { stage } = inputStage();
  const content = new Node().attr({ width: 10, height: 10 });
  const dialog = stage.root.addChild(new Dialog({ content }));
  content.removeFromParent();
  stage.root.addChild(content).width = 300;
  stage.step(0);
  expect(dialog.width).toBe(50);
  content.removeFromParent();
  dialog.addChild(content);
  stage.step(0);
  expect(dialog.width).toBe(340);
});

test('a still press ends when a dialog opens, but not when one above another closes', () => {
  const { stage, send, listen, heard } = inputStage();
  listen(stage.root.addChild(new Button(), 1, 'go')).setPosition(200, 150);
  send('down', 200, 150);
  const dialogs = [0, 1].map(() => stage.root.addChild(new Dialog()));
  stage.step(0);
  expect(heard()).toBe('go:down go:cancel');
  send('down', 200, 150);
  dialogs[1].close();
  stage.step(0);
  send('up', 200, 150);
  expect(heard()).toBe('go:down go:up go:click');
  send('down', 200, 150);
  dialogs[0].close();
  dialogs[1].open(stage.root);
  stage.step(0);
  expect(heard()).toBe('go:down go:cancel');
});

test('a widget that is refused adopts none of its nodes', () => {
  const { stage } = inputStage();
  const node = new Node().attr({ width: 9, height: 9 });
  expectCode('INVALID_ARGUMENT', () => new Layout({ children: [node, node] }));
  expectCode('INVALID_ARGUMENT', () => new Dialog({ content: node, background: node }));
  expectCode('INVALID_ARGUMENT', () => new ScrollView({ content: node, bar: node }));
  expectCode('HAS_PARENT', () => new Button({ normal: node, hover: stage.root }));
  expectCode('HAS_PARENT', () => new Layout({ children: [node, stage.root] }));
  expect(node.parent).toBeNull();
});

test.each([
  ['the stage is paused', (stage) => stage.pause()],
  ["the stage's time scale is 0", (stage) => (stage.timeScale = 0)],
  ["an ancestor's time scale is 0", (stage) => (stage.root.timeScale = 0)],
])('a dialog closes without its action when %s', (_, stop) => {
  const { stage } = inputStage();
  const dialog = stage.root.addChild(new Dialog());
  dialog.close(fadeOut(1));
  stage.step(0.1);
  expect(dialog.parent).toBe(stage.root);
  stop(stage);
  stage.step(0.1);
  expect(dialog.parent).toBeNull();
});

test.each([
  ['a dialog opens', (stage) => stage.root.addChild(new Dialog())],
  ['an overlay is pushed', (stage) => stage.pushOverlay(new Scene())],
  ['its scene shrinks to nothing', (stage) => stage.scene.setScale(0)],
])('a drag moves nothing once %s', (_, interrupt) => {
  for (const widget of [
    new Slider(),
    new ScrollView({ content: new Node().attr({ width: 900, height: 900 }), direction: 'horizontal' }),
  ]) {
    const { stage, send } = inputStage();
    const state = () => widget.value ?? widget.content.x;
    stage.runScene(new Scene());
    stage.scene.addChild(widget).setPosition(200, 150);
    stage.step(0);
    const atFirst = state();
    send('down', 200, 150);
    send('move', 180, 150);
    const before = state();
    interrupt(stage);
    for (const type of ['move', 'up']) send(type, 150, 150);
    expect([before === atFirst, state()]).toEqual([false, before]);
  }
});

test('a face with nine-slice borders keeps its corners, if they leave a middle', () => {
  const texture = Texture.from({ width: 20, height: 20 });
  const faceFor = (side) => {
    const borders = { left: side, right: side, top: 1, bottom: 1 };
    const normal = new SpriteFrame(texture, { x: 0, y: 0, width: 20, height: 20 }, { borders });
    const face = new Button({ normal, width: 260 }).$faces.normal;
    return [face.constructor, face.width];
  };
  expect([4, 10].map(faceFor)).toEqual([
    [NineSliceSprite, 260],
    [Sprite, 260],
  ]);
});

test('a widget is explained as a whole', () => {
  const { stage } = inputStage();
  const button = stage.root.addChild(new Button({ text: 'Go' }), 0, 'go').attr({ x: 200, y: 150 });
  stage.step(0);
  expect(explainVisibility(button)).toMatchObject({ visible: true, message: 'Button "go" is in view.' });
  button.x = 5000;
  expect(explainVisibility(button)).toMatchObject({ reason: 'offScreen', cause: button });
});

test('an array is not options', () => {
  for (const Kind of [Slider, ProgressBar, ProgressDial]) expectCode('INVALID_ARGUMENT', () => new Kind([]));
});

test('a slider keeps to its steps through zero, and from an end that is between two', () => {
  expect(new Slider({ min: -0.3, max: 0.3, step: 0.1, value: 0 }).value).toBe(0);
  const { stage, widget, changes } = withWidget(Slider, { max: 10, step: 3, value: 10 });
  setFocus(stage, widget);
  for (const code of ['ArrowLeft', 'ArrowLeft', 'ArrowRight', 'ArrowRight'])
    stage.input.sendKey({ type: 'down', code });
  expect(changes).toEqual([9, 6, 9, 10]);
});

test('a field takes and deletes whole characters, and lays out only what can show', () => {
  const { stage, widget, changes, tap } = withWidget(TextField, { text: 'a', maxLength: 6 });
  tap(200, 150);
  for (const key of ['🇯🇵', '🇫🇷', 'Backspace'])
    stage.input.sendKey({ type: 'down', code: key === 'Backspace' ? key : 'KeyA', key });
  expect(changes).toEqual(['a🇯🇵', 'a']);
  widget.text = 'i'.repeat(1e6);
  expect(widget.$label.text.length).toBeLessThan(300);
  expect(widget.$label.width).toBeGreaterThan(widget.width);
});

test.each([Button, Toggle, Slider, TextField])('a control can start disabled: %#', (Kind) => {
  expect(new Kind({ enabled: false }).enabled).toBe(false);
  expectCode('INVALID_ARGUMENT', () => new Kind({ enabled: 'no' }));
});

test("a widget's children are only the game's", () => {
  const { stage } = inputStage();
  for (const Kind of [Button, Toggle, Slider, TextField, ProgressBar, ProgressDial, Dialog]) {
    const widget = stage.root.addChild(new Kind());
    setAccessible(widget, { name: 'It' });
    setFocus(stage, widget);
    expect(widget.children, Kind.name).toEqual([]);
  }
  const view = new ScrollView();
  expect(view.children.map((child) => child === view.content)).toEqual([true]);
});

test('what turned in a dialog turns again when it is reopened', () => {
  const { stage } = inputStage();
  const spinner = new Node();
  const dialog = new Dialog({ content: spinner });
  spinner.runAction(rotateBy(100, 100));
  for (const action of [undefined, fadeOut(0), undefined]) {
    dialog.open(stage.root);
    stage.step(1);
    dialog.close(action);
    stage.step(0);
  }
  expect(spinner.rotation).toBeCloseTo(3);
});

test('a dialog keeps a side that the game sets, and follows its content with the other', () => {
  const { stage } = inputStage();
  const content = new Node().attr({ width: 10, height: 10 });
  const dialog = stage.root.addChild(new Dialog({ content })).attr({ width: 200 });
  content.setContentSize(30, 30);
  for (let i = 0; i < 2; i++) stage.step(0);
  expect(dialog.getContentSize()).toEqual({ width: 200, height: 70 });
});
