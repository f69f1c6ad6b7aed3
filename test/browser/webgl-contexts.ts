// Contexts that are lost, given up or not to be had.
import { expect, onTestFinished, test, vi } from 'vitest';
import * as z from 'zelkova2d';
import { webgl } from 'zelkova2d/webgl';
import { easelOn } from '../nodes/easel';
import { expectCode } from '../support/errors';
import { countDifferences, pixelsOf } from '../support/random-game';
import { createCanvas, createGlCanvas, onWebgl, onOwnCanvas } from './webgl-canvas';
import { dot, filled, fillWithEverything, setUp } from './webgl-easel';

const heard = (canvas, type) =>
  new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve)));
export function defineContextTests() {
  test('stages that were disposed of give up their contexts, and one that returns gets its own back', async () => {
    const live = setUp();
    const gone = Array.from({ length: 5 }, () => {
      const easel = setUp({}, onOwnCanvas());
      easel.stage.dispose();
      return easel;
    });
    expect([live, ...gone].map(({ gl }) => gl.isContextLost())).toEqual([
      false,
      true,
      true,
      true,
      false,
      false,
    ]);

    for (const { canvas, gl } of [gone[4], gone[0]]) {
      const { add, at } = setUp({}, { canvas, renderer: webgl({ software: true }) });
      add(dot(filled('lime', 2, 2), 20), 50, 50);
      if (gl === gone[0].gl) await heard(canvas, 'webglcontextrestored');
      expect(at(50, 50)).toBe('lime');
    }
  });

  test('a stage that is stopped shows its picture again when the context is restored', async () => {
    const { canvas, gl, pixels } = fillWithEverything(setUp({}, onOwnCanvas()));
    const before = pixels();
    const control = gl.getExtension('WEBGL_lose_context');
    control.loseContext();
    await heard(canvas, 'webglcontextlost');
    control.restoreContext();
    await heard(canvas, 'webglcontextrestored');
    expect(countDifferences(before, pixelsOf(canvas))).toBe(0);
  });

  test('flat values come from the first vertex, where the browser offers that', () => {
    const backEnd = onWebgl();
    const offer = { FIRST_VERTEX_CONVENTION_WEBGL: 0x8e4d, provokingVertexWEBGL: vi.fn() };
    const ask = vi.spyOn(backEnd.canvas.getContext('webgl2'), 'getExtension');
    ask.mockImplementation((name) => (name === 'WEBGL_provoking_vertex' ? offer : null));
    setUp({}, backEnd);
    ask.mockRestore();
    expect(offer.provokingVertexWEBGL.mock.calls).toEqual([[0x8e4d]]);
  });

  test('after two losses in a row, everything returns with the same pixels each time', async () => {
    const { canvas, gl, pixels, stage } = fillWithEverything(setUp({}, onOwnCanvas()));
    const before = pixels();
    const control = gl.getExtension('WEBGL_lose_context');
    for (const drawsMeanwhile of [true, false]) {
      control.loseContext();
      await heard(canvas, 'webglcontextlost');
      if (drawsMeanwhile) {
        stage.invalidate();
        stage.render();
      }
      control.restoreContext();
      await heard(canvas, 'webglcontextrestored');
      expect(pixels().every((value, i) => value === before[i])).toBe(true);
    }
    expect(before.filter(Boolean).length).toBeGreaterThan(4000);
    // The first is the loss itself.
    expect([gl.getError(), gl.getError()].at(-1)).toBe(gl.NO_ERROR);
  });

  function expectFallback(renderer, reason, canvas = createCanvas(1, 1)) {
    const { add, at, stage, stripes } = easelOn(createCanvas, { canvas, renderer });
    onTestFinished(() => stage.dispose());
    const texture = stripes(['lime']);
    renderer.upload(texture);
    add(new z.Sprite(texture), 50, 50);
    expect([stage.rendererName, renderer.fallbackReason, renderer.stats]).toEqual(['canvas', reason, null]);
    expect(at(50, 50)).toBe('lime');
  }

  /** Makes every new context give this name for its driver, and claim to be fast. */
  function nameDriver(name) {
    const { prototype } = WebGL2RenderingContext;
    const [ask, open] = [prototype.getParameter, HTMLCanvasElement.prototype.getContext];
    vi.spyOn(prototype, 'getParameter').mockImplementation(function (key) {
      const answer = ask.call(this, key);
      return typeof answer === 'string' ? name : answer;
    });
    vi.spyOn(HTMLCanvasElement.prototype, 'getContext').mockImplementation(function (kind) {
      return kind === 'webgl2' && !name ? null : open.call(this, kind);
    });
    onTestFinished(() => void vi.restoreAllMocks());
  }

  test('with a GPU it is used', () => {
    nameDriver('ANGLE (Apple, Apple M1, OpenGL 4.1)');
    const { stage, renderer } = setUp({}, { ...onWebgl(), renderer: webgl() });
    expect([stage.rendererName, renderer.fallbackReason]).toEqual(['webgl', null]);
  });

  test.each(['SwiftShader Device (Subzero)', 'llvmpipe (LLVM 15.0.6, 256 bits)'])(
    'on %s the same canvas is drawn to in 2D',
    (name) => {
      nameDriver(name);
      expectFallback(webgl(), 'software');
    },
  );

  test.each([false, true])('so it is without WebGL2 (software: %s)', (software) => {
    nameDriver(null);
    expectFallback(webgl({ software }), 'unavailable');
  });

  test('and if it has a 2D context already', () => {
    expectFallback(webgl({ software: true }), 'canvas', createCanvas(1, 1).getContext('2d').canvas);
  });

  test('shaders that the driver refuses give a clear error', () => {
    const canvas = createGlCanvas();
    const gl = canvas.getContext('webgl2');
    const setSource = gl.shaderSource.bind(gl);
    gl.shaderSource = (shader) => setSource(shader, 'nonsense');
    expectCode('WEBGL_FAILED', () => new z.Stage({ canvas, renderer: webgl({ software: true }) }));
  });

  test('it runs in a Worker', async () => {
    const worker = new Worker(new URL('./webgl-worker.ts', import.meta.url), { type: 'module' });
    onTestFinished(() => worker.terminate());
    const canvas = createCanvas(1, 1).transferControlToOffscreen();
    worker.postMessage(canvas, [canvas]);
    const { data } = await new Promise((resolve, reject) =>
      Object.assign(worker, { onmessage: resolve, onerror: reject }),
    );
    // WebKit on Linux has no WebGL2 in a Worker, and must fall back there.
    expect(data.name).toBe(data.hasWebgl2 ? 'webgl' : 'canvas');
    expect(data.row).toEqual([0, 255, 0, 255, 0, 0, 255, 255, 0, 0, 0, 0]);
  });
}
