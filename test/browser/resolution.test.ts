import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { Node, Stage } from 'zelkova2d';

afterEach(() => void vi.unstubAllGlobals());

const POLICIES = ['exactFit', 'noBorder', 'showAll', 'fixedWidth', 'fixedHeight'];

function mount(options, parentStyle = 'width:800px;height:300px', canvasStyle = '') {
  const parent = document.body.appendChild(document.createElement('div'));
  const canvas = parent.appendChild(document.createElement('canvas'));
  parent.style.cssText = parentStyle;
  canvas.style.cssText = canvasStyle;
  const stage = new Stage({ canvas, width: 400, height: 300, ...options });
  onTestFinished(() => {
    stage.dispose();
    canvas.remove();
    parent.remove();
  });
  const settle = async () => {
    for (let frame = 0; frame < 4; frame++) {
      await new Promise(requestAnimationFrame);
      stage.render();
    }
    return [canvas.width, canvas.height, canvas.offsetWidth, canvas.offsetHeight];
  };
  /** Presses this far from the canvas's outer top left corner, and returns the event. */
  const press = (right, down) => {
    const { left, top } = canvas.getBoundingClientRect();
    let seen;
    const stop = stage.root.on('pointerdown', (event) => (seen = event));
    canvas.dispatchEvent(new PointerEvent('pointerdown', { clientX: left + right, clientY: top + down }));
    stop();
    return seen;
  };
  return { stage, parent, canvas, settle, press };
}

test('a dense screen gets a dense backing store and the same hits, also after a change of ratio', async () => {
  // Before the first read, as WebKit's compiled code can go on using the real getter once it has seen it.
  vi.stubGlobal('devicePixelRatio', 1);
  const { stage, settle, press } = mount({});
  const node = Object.assign(new Node(), { name: 'node', x: 100, y: 100 });
  node.setContentSize(10, 10);
  stage.root.addChild(node);
  for (const ratio of [2, 1, 1.5]) {
    vi.stubGlobal('devicePixelRatio', ratio);
    expect(await settle()).toEqual([400 * ratio, 300 * ratio, 400, 300]);
    expect([99, 101, 109, 111].map((x) => press(x, 195).target.name)).toEqual(['', 'node', 'node', '']);
    expect(stage.hitTest(105, 105)).toBe(node);
  }
});

const POINTS = {
  exactFit: [150, 200],
  noBorder: [150, 175],
  showAll: [100, 200],
  fixedWidth: [150, 100],
  fixedHeight: [300, 200],
};

test.each(POLICIES)(
  '%s maps a pointer through a transform, a border and padding',
  async (resolutionPolicy) => {
    const { settle, press } = mount(
      { resolutionPolicy, pixelRatio: 2 },
      'width:830px;height:320px;transform:scale(0.5,2)',
      'border:5px solid;padding:10px 0 0 20px',
    );
    expect(await settle()).toEqual([1600, 600, 830, 320]);
    const { x, y } = press((25 + 300) * 0.5, (15 + 100) * 2);
    expect([x, y]).toEqual(POINTS[resolutionPolicy].map((value) => expect.closeTo(value, 2)));
  },
);

test('without a policy, a pointer is mapped through the size that CSS gives', () => {
  const { press } = mount({}, '', 'width:200px;height:600px;border:3px solid;padding:7px');
  expect(press(10 + 50, 10 + 200)).toMatchObject({ x: expect.closeTo(100), y: expect.closeTo(200) });
});

test('a resize of the parent is followed, and a hidden parent is waited out', async () => {
  const { stage, parent, settle } = mount({ resolutionPolicy: 'fixedHeight', pixelRatio: 1 });
  await settle();
  stage.onResize = vi.fn();
  Object.assign(parent.style, { width: '300px', height: '150px' });
  expect(await settle()).toEqual([300, 150, 300, 150]);
  parent.hidden = true;
  expect(await settle()).toEqual([300, 150, 0, 0]);
  expect([stage.width, stage.height]).toEqual([600, 300]);
  expect(stage.onResize).toHaveBeenCalledOnce();
});

test.each([
  ['width:200px', 200, 150],
  ['display:inline-block', 400, 300],
  ['display:flex;width:200px;height:100px', 200, 100],
  ['display:grid;width:200px;height:100px', 200, 100],
  ['width:200px;height:100px;padding:10px', 200, 100],
])('there is no feedback in a parent with %s', async (style, width, height) => {
  const { stage, settle } = mount({ resolutionPolicy: 'showAll', pixelRatio: 3 }, style);
  expect(await settle()).toEqual([width * 3, height * 3, width, height]);
  expect(stage.stats.skipped).toBe(true);
});

test('in the body it fills the window, until the policy is dropped', async () => {
  const { stage, parent, canvas, settle } = mount({ resolutionPolicy: 'showAll', pixelRatio: 1 });
  // The parent is wider than the window, so leaving it would bring scrollbars.
  parent.replaceWith(canvas);
  expect(await settle()).toEqual([innerWidth, innerHeight, innerWidth, innerHeight]);
  expect(canvas.getBoundingClientRect()).toMatchObject({ x: 0, y: 0 });
  stage.setDesignResolutionSize(100, 50);
  expect(await settle()).toEqual([100, 50, 100, 50]);
  expect(canvas.style.position).toBe('');
});

test('a canvas that is mounted again keeps its size, and loses the styles of an earlier policy', () => {
  const canvas = document.body.appendChild(Object.assign(document.createElement('canvas'), { width: 320 }));
  onTestFinished(() => canvas.remove());
  const widths = [undefined, undefined, 'showAll', undefined].map((resolutionPolicy) => {
    const stage = new Stage({ canvas, pixelRatio: 2, resolutionPolicy });
    stage.dispose();
    return stage.width;
  });
  expect([...widths, canvas.width, canvas.offsetWidth]).toEqual([320, 320, 320, 320, 640, 320]);
});

test.each([
  ['display:flex;flex-direction:column', 'flex:1'],
  ['display:grid;grid-template-rows:auto 1fr', ''],
])('a canvas takes only the room that is left in %s', async (layout, item) => {
  const { stage, parent, settle } = mount({}, item);
  const page = document.body.appendChild(document.createElement('div'));
  onTestFinished(() => page.remove());
  page.style.cssText = `width:600px;height:400px;${layout}`;
  page.appendChild(document.createElement('div')).style.cssText = 'height:60px;flex:none';
  page.append(parent);
  stage.setDesignResolutionSize(400, 300, 'showAll');
  expect((await settle()).slice(2)).toEqual([600, 340]);
  stage.setDesignResolutionSize(400, 300);
  expect(parent.style.minHeight).toBe('');
});

test('a canvas has exactly the device pixels that it covers, or else the nearest to its box', async () => {
  vi.stubGlobal('devicePixelRatio', 1);
  const { canvas, settle } = mount(
    { resolutionPolicy: 'showAll' },
    'position:absolute;left:0.3px;top:0.3px;width:401.3px;height:301.3px',
  );
  const { inlineSize } = await new Promise((resolve) => {
    new ResizeObserver(([entry], observer) => {
      observer.disconnect();
      resolve(entry.devicePixelContentBoxSize?.[0] ?? {});
    }).observe(canvas);
  });
  // WebKit does not report them.
  expect((await settle()).slice(0, 2)).toEqual(inlineSize ? [402, 302] : [401, 301]);
});
