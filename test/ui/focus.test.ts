import { expect, test, vi } from 'vitest';
import {
  Button,
  Dialog,
  enableGamepads,
  fadeOut,
  fadeTransition,
  getFocus,
  Layout,
  Node,
  reparent,
  Scene,
  ScrollView,
  setAccessible,
  setFocus,
  setFocusRing,
} from 'zelkova2d';
import { box, inputStage } from '../input/support';
import { expectCode } from '../support/errors';
import { gallery, rows } from './gallery';

/** Buttons a, b and c above d, e and f. */
function withMenu() {
  const tools = inputStage({ width: 480, height: 480 });
  const { stage, listen } = tools;
  const buttons = Object.fromEntries(
    [...'abcdef'].map((name) => [
      name,
      listen(Object.assign(new Button({ width: 80 }), { name }), ['click']),
    ]),
  );
  stage.root
    .addChild(new Layout({ columns: 3, gap: 10, children: Object.values(buttons) }))
    .setPosition(240, 240);
  const pads = enableGamepads(stage);
  const focused = () => getFocus(stage)?.name || getFocus(stage)?.label?.text || '-';
  /** Taps keys, or gamepad buttons such as `@A`, and says what had focus after each. */
  const press = (codes) =>
    codes
      .split(' ')
      .map((code) => {
        if (code[0] === '@') for (const buttons of [{ [code.slice(1)]: 1 }, {}]) pads.send({ buttons });
        else for (const type of ['down', 'up']) stage.input.sendKey({ type, code });
        stage.step(0);
        return focused();
      })
      .join(' ');
  return { ...tools, ...buttons, press, focused, pads };
}

test('Tab goes in tree order, past what is disabled, hidden, paused or off screen, and then leaves', () => {
  const { stage, b, c, d, press } = withMenu();
  b.enabled = false;
  c.visible = false;
  d.pause();
  stage.root.addChild(new Button()).x = -500;
  expect(press('Tab Tab Tab Tab')).toBe('a e f -');
  stage.input.sendKey({ type: 'down', code: 'ShiftLeft' });
  expect(press('Tab Tab')).toBe('f e');
});

test('arrows and a gamepad move by place, and Enter, Space and A click', () => {
  const { press, heard } = withMenu();
  expect(press('ArrowDown Enter Tab ArrowRight ArrowDown ArrowDown Enter ArrowLeft Space')).toBe(
    '- - a b e e e d d',
  );
  expect(press('Escape @Down @Right @Right @A')).toBe('- a b c c');
  expect(heard()).toBe('e:click d:click c:click');
});

test('a gamepad starts focus only in a scene that has no use for its directions', () => {
  const { stage, press, pads, a } = withMenu();
  const stop = stage.root.on('gamepaddown', () => {});
  expect(press('@Down')).toBe('-');
  stop();
  const level = new Scene();
  reparent(a.parent, level);
  stage.runScene(level);
  level.schedule(() => pads.wasPressed('Start'));
  expect(press('@Down')).toBe('a');
  level.schedule(() => pads.getStick('left'));
  stage.step(0.1);
  expect(press('@Down @Down')).toBe('- -');
  const pause = new Scene();
  pause.addChild(new Button(), 0, 'resume').setPosition(100, 100);
  stage.pushOverlay(pause);
  stage.step(0.1);
  expect(press('@Down')).toBe('resume');
});

test('outside a layout, a sibling takes over from a widget that is disabled, but not from one that has gone', () => {
  const { stage } = withMenu();
  const hud = stage.root.addChild(new Node());
  const [buy, sell] = [0, 1, 2].map((i) => hud.addChild(new Button()).attr({ x: 100, y: 50 + 50 * i }));
  setFocus(stage, buy);
  buy.enabled = false;
  expect(getFocus(stage) === sell).toBe(true);
  sell.removeFromParent();
  expect(getFocus(stage)).toBeNull();
});

test('a game can keep Tab for itself', () => {
  const { stage, press } = withMenu();
  const stop = stage.root.on('keydown', (event) => event.preventDefault());
  expect(press('Tab')).toBe('-');
  stop();
  stage.input.captureKeys(['Tab']);
  expect(press('Tab')).toBe('-');
});

test('the ring shows for keys and not for pointers, and focus is announced', () => {
  const { stage, a, press, tap, listen, heard } = withMenu();
  listen(a, ['focus', 'blur']);
  const { nodes } = stage.counts;
  const rings = () => stage.counts.nodes - nodes;
  press('Tab');
  expect(rings()).toBe(1);
  setFocusRing(stage, null);
  expect(rings()).toBe(0);
  setFocusRing(stage, 'red');
  tap(5, 5);
  expect([rings(), getFocus(stage), heard()]).toEqual([0, null, 'a:focus a:blur']);
});

test.each(['removeFromParent', 'destroy', 'pause'])(
  'a focused button can %s itself in its click, and its nearest sibling takes over',
  (method) => {
    const { a, press } = withMenu();
    a.onClick = () => a[method]();
    // The layout moves b into a place that has been left empty.
    expect(press('Tab Enter Enter Tab')).toBe(method === 'pause' ? 'a d d e' : 'a b b c');
  },
);

test('a dialog keeps keys, polling and the pointer from the game, and gives focus back', () => {
  const { stage, b, press, heard, tap, listen } = withMenu();
  const log = [];
  const { dialog, list } = gallery(log);
  b.onClick = () => stage.root.addChild(dialog);
  setFocus(stage, b);
  listen(stage.root, ['keydown', 'pointerdown', 'gamepaddown']);
  stage.input.sendKey({ type: 'down', code: 'KeyW' });
  press('Enter');
  expect([stage.input.isKeyDown('KeyW'), heard()]).toEqual([false, ':keydown b:click']);
  stage.input.sendKey({ type: 'down', code: 'KeyJ', key: 'J' });
  press('Space Backspace Enter ArrowDown Space @Down @Right ArrowLeft @Down @Down @Down @Down @A');
  expect(log.join(' ')).toBe('text:J text:J  text:J submit:J music:true volume:5 volume:4 row:3');
  expect(list.scrollY).toBe(62);
  tap(2, 2);
  expect([press('@B'), heard()]).toEqual(['b', '']);
  expect(stage.input.isKeyDown('KeyW')).toBe(true);
});

test('dialogs stack, and one with no widgets is clicked itself', () => {
  const { stage, press, listen, heard } = withMenu();
  const [lower, upper] = ['lower', 'upper'].map((name) => {
    const dialog = Object.assign(new Dialog({ onCancel: () => (dialog.visible = false) }), { name });
    return listen(dialog, ['click']);
  });
  lower.addChild(rows(2));
  stage.root.addChild(lower);
  expect(press('ArrowDown')).toBe('Row 1');
  stage.root.addChild(upper);
  expect([press('Enter Escape Escape'), heard()]).toEqual(['upper Row 1 -', 'upper:click']);
});

test('a scroll view with no widgets takes focus, and arrows scroll it to its end before they leave', () => {
  const { stage, press } = withMenu();
  const view = Object.assign(new ScrollView({ height: 100 }), { name: 'view' });
  view.content.setContentSize(300, 170);
  stage.root.addChild(view).setPosition(240, 400);
  expect(setFocus(stage, view)).toBe(true);
  expect([press('ArrowDown ArrowDown ArrowDown'), view.scrollY]).toEqual(['view view b', 70]);
});

test('any node can be made a button, and bad calls are refused', () => {
  const { stage, a, press, listen, heard } = withMenu();
  const card = listen(box(stage.root, 'card'), ['click']);
  expectCode('INVALID_ARGUMENT', () => setFocus(stage, card));
  setAccessible(card, { name: 'Ace' });
  expect([setFocus(stage, card), setFocus(stage, new Button())]).toEqual([false, false]);
  setAccessible(card, { role: 'button' });
  expect([setFocus(stage, card), press('Space'), heard()]).toEqual([true, 'card', 'card:click']);
  for (const options of [{ role: 'img' }, { name: 3 }, { label: 'x' }])
    expectCode('INVALID_ARGUMENT', () => setAccessible(a, options));
});

test('the ring takes no room in a layout that has focus', () => {
  const { stage } = withMenu();
  const row = stage.root.addChild(new Layout({ direction: 'row' }));
  box(row, 'icon', 0, 0, 30);
  setAccessible(row, { role: 'button', name: 'Row' });
  setFocus(stage, row);
  stage.step(0);
  expect([row.width, row.getChildrenCount()]).toEqual([30, 1]);
});

test('an overlay takes focus and input from the scene below, and a paused dialog holds nothing', () => {
  const { stage, a, press, tap, heard } = withMenu();
  const [level, pause] = [new Scene(), new Scene()];
  reparent(a.parent, level);
  stage.runScene(level);
  expect(press('AltLeft Tab')).toBe('- a');
  pause.addChild(new Button({ text: 'Resume' })).setPosition(100, 50);
  pause.addChild(new Dialog({ width: 1, height: 1 }));
  stage.pushOverlay(pause);
  stage.step(0);
  pause.children[1].pause();
  tap(150, 270);
  expect([press('Enter Tab Tab'), heard()]).toEqual(['- Resume -', '']);
});

test('an arrow in a long list measures only the rows near the view', () => {
  const { stage, press } = withMenu();
  const { content } = stage.root.addChild(new ScrollView({ content: rows(600) }));
  setFocus(stage, content.children[300]);
  for (let i = 0; i < 2; i++) stage.step(0);
  const measured = vi.spyOn(Button.prototype, 'getNodeToWorldTransform');
  expect(press('ArrowDown')).toBe('Row 301');
  expect(measured.mock.calls.length).toBeGreaterThan(0);
  expect(measured.mock.calls.length).toBeLessThan(30);
  measured.mockRestore();
});

test.each(['pushScene', 'pushOverlay'])('focus comes back after %s and popScene', (push) => {
  const { stage, a, press } = withMenu();
  const level = new Scene();
  reparent(a.parent, level);
  stage.runScene(level);
  expect(press('Tab Tab')).toBe('a b');
  stage[push](new Scene());
  expect(press('AltLeft')).toBe('-');
  stage.popScene();
  expect(press('AltLeft ArrowRight')).toBe('b c');
});

const WAYS_IN = {
  'during a step': (stage, scene, ask) => stage.root.scheduleOnce(() => (stage.pushOverlay(scene), ask())),
  'in onEnter': (stage, scene, ask) => stage.pushScene(Object.assign(scene, { onEnter: ask })),
  'under a fade': (stage, scene, ask) => (stage.pushScene(scene, fadeTransition(0.3)), ask()),
};

test.each(Object.keys(WAYS_IN))("a new scene's widget can be given focus %s", (way) => {
  const { stage, a, press } = withMenu();
  stage.runScene(new Scene());
  reparent(a.parent, stage.scene);
  press('Tab');
  const scene = new Scene();
  const button = scene.addChild(new Button({ text: 'new' }));
  expect(setFocus(stage, button)).toBe(false);
  const answers = [];
  WAYS_IN[way](stage, scene, () => answers.push(setFocus(stage, button)));
  for (let i = 0; i < 5; i++) stage.step(0.1);
  expect([answers, press('AltLeft')]).toEqual([[true], 'new']);
  stage.popScene();
  expect(press('AltLeft')).toBe('a');
});

test('a widget can be given focus in the step that pops the overlay above it', () => {
  const { stage, a, press } = withMenu();
  stage.runScene(new Scene());
  reparent(a.parent, stage.scene);
  stage.pushOverlay(new Scene());
  stage.root.scheduleOnce(() => (stage.popScene(), setFocus(stage, a)));
  expect(press('AltLeft')).toBe('a');
});

test("a dialog that a key opens focuses its list's first row, even after a click", () => {
  const { stage, press, tap } = withMenu();
  const dialog = new Dialog({ content: new ScrollView({ content: rows(30) }) }).attr({ x: 240, y: 240 });
  stage.root.on('keydown', () => dialog.open(stage.root));
  tap(2, 2);
  expect(press('KeyI ArrowDown')).toBe('Row 0 Row 1');
});

test('a level that polls the arrows does not take them from an overlay', () => {
  const { stage, a, press } = withMenu();
  stage.runScene(new Scene());
  stage.scene.schedule(() => stage.input.isKeyDown('ArrowDown'));
  stage.pushOverlay(new Scene());
  reparent(a.parent, stage.scene);
  setFocus(stage, a);
  expect(press('AltLeft ArrowDown')).toBe('a d');
});

test('a dialog opened by pointer takes the first Enter, and none while it fades', () => {
  const { stage, press, tap, heard, listen } = withMenu();
  const content = listen(new Button().attr({ name: 'ok' }), ['click']);
  const onCancel = vi.fn(() => dialog.close(fadeOut(1)));
  const dialog = new Dialog({ content, onCancel });
  tap(2, 2);
  stage.root.addChild(dialog).setPosition(240, 100);
  expect([press('Enter Escape Escape Enter'), dialog.width]).toEqual(['ok - - -', 200]);
  tap(240, 100);
  expect([heard(), onCancel.mock.calls.length, dialog.parent]).toEqual(['ok:click', 1, stage.root]);
  stage.step(1);
  expect(dialog.parent).toBeNull();
});

test('the key that closes an overlay is not polled by the scene that comes back', () => {
  const { stage, press } = withMenu();
  const [level, menu] = [new Scene(), new Scene()];
  level.schedule(() => stage.input.wasPressed('Escape') && stage.scene === level && stage.pushOverlay(menu));
  menu.on('keydown', () => stage.popScene());
  stage.runScene(level);
  expect([1, 2, 3].map(() => (press('Escape'), stage.scene === menu))).toEqual([true, false, true]);
});

test.each(['pushScene', 'pushOverlay'])('focus goes back from a dialog that has waited out a %s', (push) => {
  const { stage } = inputStage();
  stage.runScene(new Scene());
  const opener = stage.scene.addChild(new Button({ text: 'Menu' }));
  setFocus(stage, opener);
  const ok = new Button({ text: 'OK' });
  const dialog = new Dialog({ content: ok });
  const after = (change) => (change(), stage.step(0), getFocus(stage));
  expect(after(() => dialog.open(stage.scene))).toBe(ok);
  expect(after(() => stage[push](new Scene()))).toBe(null);
  expect(after(() => stage.popScene())).toBe(ok);
  expect(after(() => dialog.close())).toBe(opener);
});
