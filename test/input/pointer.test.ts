import { describe, expect, test, vi } from 'vitest';
import { fadeTransition, Scene } from 'zelkova2d';
import { expectCode } from '../support/errors';
import { box, inputStage } from './support';

const DOWN = ['pointerdown'];
const HOVER = ['pointerover', 'pointerout'];
const scene = (name) => Object.assign(new Scene(), { name });

describe('who gets an event', () => {
  test('the topmost listener, through nodes that do not listen', () => {
    const { stage, listen, tap, heard } = inputStage();
    listen(box(stage.root, 'low'));
    listen(box(stage.root, 'high', 50));
    box(stage.root, 'decoration');
    tap(75, 10);
    tap(25, 10);
    expect(heard()).toBe('high:down high:up high:click low:down low:up low:click');
  });

  test('decoration does not block a button because the scene listens, but a listening cover does', () => {
    const { stage, listen, tap, heard } = inputStage();
    const level = listen(scene('scene'), DOWN);
    stage.runScene(level);
    stage.step(0);
    listen(box(level, 'button'), DOWN);
    const cover = box(level, 'cover');
    tap(10, 10);
    expect(heard()).toBe('button:down scene:down');
    listen(cover, DOWN);
    tap(10, 10);
    expect(heard()).toBe('cover:down scene:down');
  });

  test('a listener hides its own child that is drawn behind it', () => {
    const { stage, listen, tap, heard } = inputStage();
    const panel = listen(box(stage.root, 'panel'), DOWN);
    listen(box(panel, 'behind'), DOWN).localZOrder = -1;
    tap(10, 10);
    expect(heard()).toBe('panel:down');
  });

  test('the root gets what hits nothing', () => {
    const { stage, tap } = inputStage();
    const events = [];
    stage.root.on('click', (event) => events.push(event));
    tap(30, 40, { pointerId: 7, pointerType: 'pen' });
    expect(
      events.map(({ x, y, pointerId, pointerType, button }) => [x, y, pointerId, pointerType, button]),
    ).toEqual([[30, 40, 7, 'pen', 0]]);
    expect(events[0].target).toBe(stage.root);
  });

  test('wheel and pointer listeners do not block each other', () => {
    const { stage, listen, tap, heard } = inputStage();
    listen(box(stage.root, 'a'), DOWN);
    listen(box(stage.root, 'b'), ['wheel']);
    listen(box(stage.root, 'c', 50), DOWN);
    tap(10, 10);
    stage.input.sendWheel({ x: 60, y: 10, deltaY: 3 });
    expect(heard()).toBe('a:down b:wheel');
  });

  test('nodes that are hidden, paused, unpickable or outside the picture get nothing', () => {
    const { stage, listen, tap, heard } = inputStage();
    listen(box(stage.root, 'back', -50), DOWN);
    listen(box(stage.root, 'hidden')).visible = false;
    listen(box(stage.root, 'paused')).pause();
    listen(box(stage.root, 'unpickable')).pickable = false;
    tap(10, 10);
    tap(-10, 10);
    expect(heard()).toBe('back:down');
  });
});

describe('bubbling', () => {
  test('follows the path as it was, and names the target', () => {
    const { stage, send } = inputStage();
    const parent = box(stage.root, 'parent');
    const child = box(parent, 'child');
    box(child, 'icon');
    const seen = [];
    child.on('pointerdown', () => child.removeFromParent());
    parent.on('pointerdown', ({ target, currentTarget }) => seen.push(target.name, currentTarget.name));
    send('down', 10, 10);
    expect(seen).toEqual(['icon', 'parent']);
  });

  test("stopPropagation spares the node's own handlers", () => {
    const { stage, listen, send, heard } = inputStage();
    const child = box(listen(box(stage.root, 'parent')), 'child');
    child.on('pointerdown', (event) => event.stopPropagation());
    listen(child);
    send('down', 10, 10);
    expect(heard()).toBe('child:down');
  });

  test('a handler that throws stops no other, and the error comes out afterwards', () => {
    const { stage, listen, send, heard } = inputStage();
    const child = box(listen(box(stage.root, 'parent')), 'child');
    child.on('pointerdown', () => {
      throw new Error('oops');
    });
    listen(child);
    expect(() => send('down', 10, 10)).toThrow('oops');
    expect(heard()).toBe('child:down parent:down');
  });

  test('a handler removed in a dispatch is passed over, and one added waits for the next', () => {
    const { stage, listen, send, heard } = inputStage();
    const node = box(stage.root, 'node');
    node.on('pointerdown', () => {
      node.off('pointerdown');
      listen(node, DOWN);
    });
    listen(node, DOWN);
    send('down', 10, 10);
    expect(heard()).toBe('');
    send('down', 10, 10);
    expect(heard()).toBe('node:down');
  });

  test.each(['pointerover', 'pointerdown', 'pointermove', 'pointerup', 'click', 'pointerout'])(
    'a %s handler may destroy its node, or dispose of the stage',
    (type) => {
      for (const disposes of [false, true]) {
        const { stage, send } = inputStage();
        const node = box(stage.root, 'node');
        let calls = 0;
        node.on(type, () => (calls++, disposes ? stage.dispose() : node.destroy()));
        for (const phase of ['down', 'move', 'up', 'leave', 'down']) send(phase, 10, 10);
        expect(calls).toBe(1);
      }
    },
  );
});

describe('a press', () => {
  test('is captured, even off the stage and under a new parent', () => {
    const { stage, listen, send, heard } = inputStage();
    const card = listen(box(stage.root, 'card'), ['pointermove', 'pointerup', 'click']);
    const other = box(stage.root, 'other', 200);
    listen(box(stage.root, 'bystander', 100), ['pointermove', 'pointerup', 'pointerover']);
    send('down', 10, 10);
    card.removeFromParent();
    other.addChild(card);
    send('move', 150, 10);
    send('up', -500, 10);
    expect(heard()).toBe('card:move card:up');
  });

  test('clicks only with the main button, down and up on one listener', () => {
    const { stage, listen, send, tap, heard } = inputStage();
    const group = listen(box(stage.root, 'group', 0, 0, 0), ['click']);
    box(group, 'left');
    box(group, 'right', 100);
    listen(box(stage.root, 'other', 200), ['click']);
    tap(10, 10, { button: 2 });
    send('down', 10, 10);
    send('up', 210, 10);
    send('up', 10, 10);
    expect(heard()).toBe('');
    send('down', 10, 10);
    send('up', 110, 10);
    expect(heard()).toBe('group:click');
  });

  test('belongs to one finger', () => {
    const { stage, listen, send, heard } = inputStage();
    listen(box(stage.root, 'a'));
    listen(box(stage.root, 'b', 200));
    send('down', 10, 10, { pointerId: 1 });
    send('down', 210, 10, { pointerId: 2 });
    send('cancel', 10, 10, { pointerId: 1 });
    send('up', 210, 10, { pointerId: 2 });
    expect(heard()).toBe('a:down b:down a:cancel b:up b:click');
  });

  test('passes to the ancestor when its node leaves', () => {
    const { stage, listen, send, heard } = inputStage();
    const parent = listen(box(stage.root, 'parent'));
    const child = listen(box(parent, 'child'));
    send('down', 10, 10);
    child.removeFromParent();
    send('up', 10, 10);
    expect(heard()).toBe('child:down parent:down parent:up child:cancel');
  });

  test('is cancelled by a change of scene, and a transition lets none begin', () => {
    const { stage, listen, send, tap, heard } = inputStage();
    stage.runScene(listen(scene('old')));
    stage.step(0);
    send('down', 10, 10);
    stage.pushScene(listen(scene('new')), fadeTransition(1));
    stage.step(0.1);
    send('up', 10, 10);
    tap(10, 10);
    expect(heard()).toBe('old:down old:cancel');
    stage.step(1);
    stage.step(1);
    tap(10, 10);
    expect(heard()).toBe('new:down new:up new:click');
  });
});

describe('over and out', () => {
  test('moving between the children of a listener fires neither', () => {
    const { stage, listen, send, heard } = inputStage();
    const button = listen(box(stage.root, 'button'), HOVER);
    box(button, 'icon', 0, 0, 20);
    listen(box(button, 'badge', 80, 0, 20), HOVER);
    for (const x of [10, 50, 90, 50, 150, 50]) send('move', x, 10);
    send('leave', 50, 10);
    expect(heard()).toBe('button:over badge:over badge:out button:out button:over button:out');
  });

  test('a finger is over a node only while it is down', () => {
    const { stage, listen, tap, heard } = inputStage();
    listen(listen(box(stage.root, 'a'), HOVER));
    tap(10, 10, { pointerType: 'touch' });
    expect(heard()).toBe('a:over a:down a:up a:click a:out');
  });
});

test('bad input is refused', () => {
  const { input } = inputStage().stage;
  expectCode('INVALID_ARGUMENT', () => input.sendPointer(null));
  expectCode('INVALID_ARGUMENT', () => input.sendPointer({ type: 'pointerdown', x: 0, y: 0 }));
  expectCode('INVALID_NUMBER', () => input.sendPointer({ type: 'down', x: NaN, y: 0 }));
  expectCode('INVALID_NUMBER', () => input.sendWheel({ x: 0, y: 0, deltaY: '1' }));
  expectCode('INVALID_ARGUMENT', () => input.sendKey({ type: 'press', code: 'KeyW' }));
  for (const code of ['w', 'W', 'space', 32]) expectCode('INVALID_ARGUMENT', () => input.isKeyDown(code));
});

test('a dragged node stays hovered, and is not clicked by the drop', () => {
  const { stage, listen, heard } = inputStage();
  const card = listen(box(stage.root, 'card'), [...HOVER, 'click']);
  card.on('pointermove', ({ x, button }) => button === 0 && (card.x = x - 10));
  for (const [type, x] of [
    ['down', 10],
    ['move', 150],
    ['move', 20],
    ['move', 160],
    ['up', 160],
  ]) {
    stage.input.sendPointer({ type, x, y: 10 });
  }
  expect([heard(), card.x]).toEqual(['card:over', 150]);
});

test('a resting pointer lets go of a node that has left the stage, in the next step', () => {
  const { stage, listen, heard } = inputStage();
  const card = listen(box(stage.root, 'card'), HOVER);
  stage.input.sendPointer({ type: 'move', x: 10, y: 10 });
  card.removeFromParent();
  stage.step(0);
  expect(heard()).toBe('card:over card:out');
});

describe('the capture phase', () => {
  test('runs from the root down before bubbling, and can stop the event', () => {
    const { stage, send } = inputStage();
    const parent = box(stage.root, 'parent');
    const child = box(parent, 'child');
    const seen = [];
    for (const node of [child, parent]) {
      node.on('pointerdown', () => seen.push(node.name));
      node.on('pointerdown', () => seen.push(`${node.name}!`), { capture: true });
    }
    send('down', 10, 10);
    const stop = parent.on('pointerdown', (event) => event.stopPropagation(), { capture: true });
    send('down', 10, 10);
    expect(seen.splice(0).join(' ')).toBe('parent! child! child parent parent!');
    stop();
    parent.off('pointerdown');
    send('down', 10, 10);
    expect(seen.join(' ')).toBe('child! child');
  });

  test('lets an ancestor take a press: the child is cancelled at once, and nothing is clicked', () => {
    const { stage, listen, send, heard } = inputStage();
    const list = listen(box(stage.root, 'list'));
    listen(box(list, 'row'), ['pointermove', 'pointerup', 'pointercancel', 'pointerout', 'click']);
    send('down', 10, 10);
    list.on('pointermove', (event) => event.takePress(), { capture: true });
    send('move', 10, 40);
    expect(heard()).toBe('list:down row:cancel row:out');
    send('move', 10, 10);
    send('up', 10, 10);
    expect(heard()).toBe('list:up');
  });
});

test('each pointer reports its own movement', () => {
  const { stage, send } = inputStage();
  const moves = [];
  stage.root.on('pointermove', ({ deltaX, deltaY }) => moves.push([deltaX, deltaY]));
  send('move', 10, 10);
  send('down', 200, 200, { pointerId: 2, pointerType: 'touch' });
  send('move', 15, 8);
  send('move', 190, 230, { pointerId: 2 });
  expect(moves).toEqual([
    [0, 0],
    [5, -2],
    [-10, 30],
  ]);
});

test('each mouse button is reported, and the main one clicks when it lifts', () => {
  const { stage, send } = inputStage();
  const node = box(stage.root, 'node');
  const seen = [];
  for (const type of ['pointerdown', 'pointerup', 'pointercancel', 'click'])
    node.on(type, ({ button }) => seen.push(type + button));
  for (const [type, button] of [
    ['down', 0],
    ['down', 2],
    ['up', 0],
    ['up', 2],
  ])
    send(type, 10, 10, { button });
  expect(seen.join(' ')).toBe('pointerdown0 pointerdown2 pointerup0 click0 pointerup2');
});

describe('under a resting mouse', () => {
  test('hover follows the scene', () => {
    const { stage, listen, send, heard } = inputStage();
    const row = box(stage.root, 'row', 0, 0, 0);
    listen(box(row, 'a'), HOVER);
    listen(box(row, 'b', 100), HOVER);
    send('move', 50, 50);
    for (const x of [-100, -100, -300, 0]) {
      row.x = x;
      stage.step(0);
    }
    expect(heard()).toBe('a:over a:out b:over b:out a:over');
  });

  test('a still scene is not tested again, and a crowded one only every few frames', () => {
    const { stage, listen, send, heard } = inputStage();
    const node = listen(box(stage.root, 'a'), HOVER);
    const crowd = Array.from({ length: 5000 }, () => box(stage.root, '', 200, 200, 1));
    send('move', 50, 50);
    for (let i = 0; i < 20; i++) stage.step(0);
    const tests = vi.spyOn(stage, '$hitsAt');
    for (let i = 0; i < 20; i++) stage.step(0);
    expect(tests).not.toHaveBeenCalled();
    node.x = 300;
    for (let i = 0; i < 12; i++) {
      for (const member of crowd) member.x++;
      stage.step(0);
    }
    expect([heard(), tests.mock.calls.length]).toEqual(['a:over a:out', 2]);
  });

  test('the cursor is that of the node or its nearest ancestor, and stays through a drag', () => {
    const { stage, listen, send } = inputStage();
    const card = listen(box(stage.root, 'card'));
    box(card, 'icon', 0, 0, 20);
    box(stage.root, 'silent', 200).cursor = 'help';
    card.cursor = 'grab';
    const after = (type, x) => (send(type, x, 10), stage.input.cursor);
    expect([after('move', 210), after('move', 150), after('down', 10), after('move', 210)]).toEqual([
      'help',
      '',
      'grab',
      'grab',
    ]);
    card.cursor = 'grabbing';
    stage.step(0);
    expect([stage.input.cursor, after('up', 210), after('leave', 210)]).toEqual(['grabbing', 'help', '']);
  });
});
