import { createCanvas } from '@napi-rs/canvas';
import { encode } from 'fast-png';
import { expect, onTestFinished, test } from 'vitest';
import * as z from 'zelkova2d';
import { Spine } from 'zelkova2d/spine';
import { easelOn } from '../nodes/easel';
import { ATLAS, dataUrl, load, PAGES, skeletonJson } from './skeleton';

async function refusal(loading, code = 'INVALID_FILE') {
  const error = await loading.catch((thrown) => thrown);
  expect(error).toBeInstanceOf(z.ZelkovaError);
  expect(error.code, error.message).toBe(code);
  return error.message;
}

/** A binary skeleton of one bone at (3, 4), whose hash starts as JSON does. */
function binary(version) {
  const text = (value) => [value.length + 1, ...new TextEncoder().encode(value)];
  const floats = (...values) =>
    values.flatMap((value) => [...new Uint8Array(Float32Array.of(value).buffer)].toReversed());
  const header = [...new TextEncoder().encode('{"a":123'), ...text(version), ...floats(0, 0, 0, 0, 100), 0];
  const bone = [...text('root'), ...floats(0, 3, 4, 1, 1, 0, 0), 0, ...floats(0), 0];
  // No strings, one bone, and then no slots, constraints, default skin, skins, events or animations.
  return Uint8Array.from([...header, 0, 1, ...bone, 0, 0, 0, 0, 0, 0]);
}

test('reads binary data, at a scale', async () => {
  const { worldX, worldY } = new Spine(await load({ scale: 2 }, binary('4.3.75-beta'))).skeleton.bones[0]
    .appliedPose;
  expect([worldX, worldY]).toEqual([6, 8]);
});

test.each([
  ['4.2.43', binary('4.2.43')],
  ['3.8.99', `\x1c${'h'.repeat(27)}\x073.8.99`],
  ['4.30.1', JSON.stringify({ ...skeletonJson(), skeleton: { spine: '4.30.1' } })],
])('refuses data of Spine %s, naming both versions', async (version, file) => {
  expect(await refusal(load({}, file))).toContain(`Spine "${version}", but this runtime reads Spine 4.3`);
});

test('refuses a binary file that is cut anywhere', async () => {
  const whole = binary('4.3.01');
  for (let length = 0; length < whole.length; length += 7) await refusal(load({}, whole.slice(0, length)));
});

test.each([
  [(json, { arm }) => (arm.arm.triangles[4] = 6), 'attachment "arm" uses vertex 6, but there are only 6'],
  [(json, { arm }) => arm.arm.triangles.pop(), 'a triangle that is cut short'],
  [(json, { arm }) => (arm.arm.vertices[1] = 9), 'uses bone 9'],
  [(json, { arm }) => arm.arm.vertices.splice(-5), 'has 5 vertices, but should have 6'],
  [(json, { bar }) => delete bar.bar.width, 'attachment "bar" has NaN'],
  [(json, { bar }) => (bar.bar.path = 'gone'), 'Region not found in atlas: gone'],
  [(json) => (json.bones[1].x = 'left'), 'bone "elbow" has NaN'],
  [(json) => (json.animations.reach.bones.elbow.translate[1].x = 'far'), 'animation "reach" has NaN'],
  [(json) => delete json.bones, 'not a Spine skeleton'],
])('refuses a damaged skeleton %#', async (damage, cause) => {
  const json = skeletonJson();
  damage(json, json.skins[0].attachments);
  expect(await refusal(load({}, JSON.stringify(json)))).toContain(cause);
});

test.each([
  ['', 'no regions'],
  [ATLAS.slice(0, -7), '"bounds: 9, 1" should have four numbers'],
  [ATLAS.slice(0, -19), 'region "straight veil" has no proper bounds'],
  [ATLAS.replace('size: 16, 8\n', ''), 'image "two.png" has no size'],
  [ATLAS.replace('33, 1', '43, 1'), 'region "veil" lies outside'],
])('refuses a damaged atlas %#', async (atlas, cause) => {
  expect(await refusal(load({}, undefined, atlas))).toContain(cause);
});

test('names an image that fails, and an option that it does not know', async () => {
  const image = (name) => dataUrl(PAGES[name].slice(0, name === 'one.png' ? 60 : undefined));
  expect(await refusal(load({ image }), 'LOAD_FAILED')).toContain('truncated');
  expect(await refusal(load({ scael: 2 }), 'INVALID_ARGUMENT')).toContain('scael');
});

test("counts in a loader's progress, which reaches 1 only at the end", async () => {
  const seen = [];
  await load({ loader: new z.Loader({ onProgress: (progress) => seen.push(progress) }) });
  expect(seen.length).toBeGreaterThan(4);
  expect(seen).toEqual(seen.toSorted());
  expect(seen.indexOf(1)).toBe(seen.length - 1);
});

test('aborts by its signal, or with its loader', async () => {
  const [controller, loader] = [new AbortController(), new z.Loader()];
  const loads = [load({ signal: controller.signal }), load({ loader })];
  controller.abort();
  loader.clear();
  await Promise.all(loads.map((loading) => refusal(loading, 'ABORTED')));
});

test("a sprite of a premultiplied page shows the page's own numbers, however faint", async () => {
  const data = new Uint8Array(400).map((_, i) => [i >> 3, i >> 4, 0, i >> 2][i % 4] + 1);
  const image = dataUrl(encode({ width: 100, height: 1, data }));
  const atlas = await z.loadAtlas(dataUrl('a.png\nsize: 100, 1\npma: true\nramp\nbounds: 0, 0, 100, 1\n'), {
    image,
  });
  const { add, pixels, stage } = easelOn(createCanvas, { background: 'black' });
  onTestFinished(() => stage.dispose());
  add(new z.Sprite(atlas.getFrame('ramp')), 50, 99.5);
  expect(pixels().slice(0, 400).join()).toBe(data.map((byte, i) => (i % 4 === 3 ? 255 : byte)).join());
});
