import { describe, expect, test } from 'vitest';
import { Button, Camera, Node, panAndZoom, Scene, View } from 'zelkova2d';
import { box, inputStage } from '../input/support';
import { expectCode } from '../support/errors';

const near = ({ x, y }) => ({ x: expect.closeTo(x, 3), y: expect.closeTo(y, 3) });
const finger = (pointerId) => ({ pointerId, pointerType: 'touch' });

function setUp(options = {}) {
  const tools = inputStage();
  const scene = Object.assign(new Scene(), { name: 'scene' });
  const world = scene.addChild(new Node());
  const camera = world.addChild(new Camera(options));
  const ground = tools.listen(box(world, 'ground', 0, 0, 1000), ['click']);
  tools.stage.runScene(scene);
  camera.lookAt({ x: 500, y: 500 });
  tools.stage.step(0);
  const drag = (...xs) => {
    tools.send('down', xs[0], 100);
    for (const x of xs.slice(1)) tools.send('move', x, 100);
    tools.send('up', xs.at(-1), 100);
  };
  return { ...tools, scene, world, camera, ground, drag };
}

describe("a game's own panning", () => {
  test.each([
    ['with no frame between', {}, [100, 160]],
    ['against the bounds', { bounds: { x: 300, y: 350, width: 400, height: 300 } }, [100, 160]],
    ['that comes back', {}, [100, 160, 100]],
  ])('a drag %s is no click', (_, options, xs) => {
    for (const pan of [(camera, x) => (camera.x = x), (camera, x) => camera.lookAt({ x, y: 500 })]) {
      const { scene, camera, listen, drag, heard } = setUp(options);
      listen(scene, ['click']).on('pointermove', ({ deltaX }) => pan(camera, camera.x - deltaX));
      drag(...xs);
      expect(heard()).toBe('');
      drag(100, 104);
      expect(heard()).toBe('ground:click scene:click');
    }
  });

  test('a press that wanders while the game only aims is still a click', () => {
    const { scene, camera, drag, heard } = setUp();
    scene.on('pointermove', (event) => camera.fromStage(event));
    drag(100, 160);
    expect(heard()).toBe('ground:click');
  });
});

test.each([0, 37])('turned by %d, it keeps the spot under a drag, the wheel and a pinch', (rotation) => {
  const { stage, camera, drag, send, heard } = setUp({ zoom: 2 });
  camera.rotation = rotation;
  panAndZoom(camera, { minZoom: 1, maxZoom: 3 });
  const spot = camera.fromStage({ x: 100, y: 100 });
  drag(100, 105, 130, 160);
  expect([camera.toStage(spot), heard()]).toEqual([near({ x: 160, y: 100 }), '']);
  for (const [deltaY, zoom] of [
    [-1e6, 3],
    [1e6, 1],
  ]) {
    stage.input.sendWheel({ x: 160, y: 100, deltaY });
    expect([camera.toStage(spot), camera.zoom]).toEqual([near({ x: 160, y: 100 }), zoom]);
  }
  send('down', 160, 100, finger(1));
  send('down', 200, 100, finger(2));
  send('move', 240, 100, finger(2));
  send('up', 240, 100, finger(2));
  send('up', 160, 100, finger(1));
  expect([camera.toStage(spot), camera.zoom, heard()]).toEqual([near({ x: 160, y: 100 }), 2, '']);
  drag(100, 105);
  expect([camera.toStage(spot), heard()]).toEqual([near({ x: 160, y: 100 }), 'ground:click']);
});

test('it pans from empty space, but not from the HUD, under an overlay or once stopped', () => {
  const { stage, scene, camera, ground, listen, drag } = setUp();
  panAndZoom(camera);
  const stop = panAndZoom(camera);
  ground.removeFromParent();
  drag(100, 120);
  expect([camera.x, camera.children]).toEqual([480, []]);
  scene.addChild(new Button()).setPosition(100, 100);
  listen(box(scene, 'panel', 300, 50));
  drag(100, 120);
  drag(310, 330);
  stage.pushOverlay(new Scene());
  stage.step(0);
  drag(250, 270);
  stage.popScene();
  stage.step(0);
  stop();
  drag(250, 270);
  expect(camera.x).toBe(480);
});

test("a view's camera answers only inside its view, and the world's only outside", () => {
  const { stage, scene, world, camera, drag, heard } = setUp();
  const view = scene.addChild(new View(world, { width: 200, height: 300, zoom: 0.5 }));
  view.camera.lookAt({ x: 500, y: 500 });
  for (const each of [camera, view.camera]) panAndZoom(each);
  drag(100, 250);
  expect([view.camera.x, camera.x]).toEqual([200, 500]);
  drag(300, 150);
  stage.input.sendWheel({ x: 100, y: 150, deltaY: -1e4 });
  expect([view.camera.x, view.camera.zoom, camera.x, camera.zoom, heard()]).toEqual([200, 4, 650, 1, '']);
  drag(100, 102);
  expect(heard()).toBe('ground:click');
});

test('bad calls are refused', () => {
  expectCode('INVALID_ARGUMENT', () => panAndZoom(new Node()));
  expectCode('INVALID_ARGUMENT', () => panAndZoom(new Camera(), { zoom: 1 }));
  for (const minZoom of [0, 5, NaN])
    expectCode('INVALID_NUMBER', () => panAndZoom(new Camera(), { minZoom }));
});
