import { deflateSync, gzipSync } from 'node:zlib';
import { createCanvas } from '@napi-rs/canvas';
import { expect, onTestFinished, test } from 'vitest';
import { Loader, loadParticles, ParticleSystem, Stage } from 'zelkova2d';
import { easelOn } from '../nodes/easel';
import { blank, dataUrl, plistValue } from './atlas-fixtures';
import { expectRejection, png, serve } from './loader-site';

const FIRE = {
  maxParticles: 100,
  particleLifespan: 2,
  particleLifespanVariance: 0.5,
  duration: -1,
  emitterType: 0,
  blendFuncSource: 770,
  blendFuncDestination: 1,
  angle: 90,
  angleVariance: 10,
  speed: 60,
  speedVariance: -20,
  gravityy: -5,
  sourcePositionVariancex: 7,
  startParticleSize: 10,
  startParticleSizeVariance: 15,
  finishParticleSize: 4,
  startColorRed: 1,
  startColorVarianceRed: 0.5,
  startColorAlpha: 1,
  finishColorBlue: 1,
  rotationStart: 10,
  rotationEnd: 190,
  textureFileName: 'spark.png',
};

const plistOf = (changes) => `<plist>${plistValue({ ...FIRE, ...changes })}</plist>`;
const effectOf = (changes = {}, image = blank()) => loadParticles(dataUrl(plistOf(changes)), { image });

test('every value and its variance become a range', async () => {
  const blue = { r: 0, g: 0, b: 255 };
  expect((await effectOf()).options).toEqual({
    rate: 50,
    duration: Infinity,
    maxParticles: 126,
    lifetime: [1.5, 2.5],
    speed: [40, 80],
    angle: [80, 100],
    radialAcceleration: [0, 0],
    tangentialAcceleration: [0, 0],
    rotatesWithAngle: false,
    gravity: { x: 0, y: -5 },
    spawnArea: { width: 14, height: 0 },
    size: { start: [0, 25], end: [4, 4] },
    color: { start: [127.5, 255].map((r) => ({ r, g: 0, b: 0 })), end: [blue, blue] },
    opacity: { start: [255, 255], end: [0, 0] },
    rotation: [10, 10],
    spin: [90, 90],
  });
});

test.each([
  [{ finishParticleSize: -1 }, { size: { end: [0, 25] } }],
  [
    { radialAcceleration: -80, tangentialAccelVariance: 5 },
    { radialAcceleration: [-80, -80], tangentialAcceleration: [-5, 5] },
  ],
  [{ rotationIsDir: 1 }, { rotation: 0, rotatesWithAngle: true }],
  [{ yCoordFlipped: -1 }, { speed: [-40, -80], gravity: { y: 5 } }],
])('%o gives %o', async (changes, options) => {
  expect((await effectOf(changes)).options).toMatchObject(options);
});

test.each([
  ['a stream keeps about maxParticles alive', {}, 5, 100],
  ['so does one whose mean life is 0', { particleLifespan: 0 }, 5, 100],
  [
    'an explosion is born at once, less those with no life',
    { particleLifespan: 0, duration: 0.01 },
    1 / 60,
    50,
  ],
])('%s', async (_, changes, seconds, count) => {
  const stage = new Stage({ width: 100, height: 100 });
  const emitter = stage.root.addChild(new ParticleSystem(await effectOf(changes), { seed: 1 }));
  stage.step(seconds);
  expect(Math.abs(emitter.particleCount - count)).toBeLessThan(count / 8);
  expect(emitter.blendMode).toBe('add');
});

test.each([
  [{}, 20, 1],
  [{ minRadius: -1 }, 30, 1],
  [{ yCoordFlipped: -1 }, 20, -1],
])('in radius mode, with %o, a particle is where cocos2d puts it', async (changes, radius, flip) => {
  const { stage, add, stripes, painted } = easelOn(createCanvas);
  onTestFinished(() => stage.dispose());
  const circling = { emitterType: 1, maxRadius: 30, minRadius: 10, angle: 20, rotatePerSecond: 40 };
  const steady = { angleVariance: 0, particleLifespanVariance: 0, finishColorAlpha: 1 };
  const effect = await effectOf({ ...circling, ...steady, ...changes }, stripes(['white']));
  add(new ParticleSystem(effect, { rate: 0, size: 4 }), 50, 50).burst(1);
  stage.step(1);
  const { left, right, bottom, top } = painted();
  const [x, y] = [-Math.cos(Math.PI / 3) * radius, -Math.sin(Math.PI / 3) * radius * flip];
  expect(Math.hypot((left + right) / 2 - 50 - x, (bottom + top) / 2 - 50 - y)).toBeLessThan(1);
});

test('options given beside an effect win', async () => {
  const effect = await effectOf({ blendFuncSource: 1, blendFuncDestination: 771 });
  expect(new ParticleSystem(effect, { rate: 3 })).toMatchObject({ rate: 3, blendMode: 'normal' });
});

test('a picture is made square', async () => {
  expect((await effectOf({}, blank(4, 16))).texture).toMatchObject({ width: 16, height: 16 });
});

test('the image is the named file, or else the embedded copy', async () => {
  const embed = (pack, file = png(9, 9)) => plistOf({ textureImageData: pack(file).toString('base64') });
  const { url } = await serve({
    'both/fire.plist': embed(gzipSync),
    'both/spark.png': png(10, 10),
    'fire.plist': embed(deflateSync),
    'tiff.plist': embed(gzipSync, Buffer.from('MM\0*')),
    'cut.plist': embed((file) => gzipSync(file).subarray(0, 30)),
  });
  const widthOf = async (address) => (await new Loader().particles(address)).texture.width;
  const addresses = [url('both/fire.plist'), url('fire.plist'), dataUrl(embed(gzipSync))];
  expect(await Promise.all(addresses.map(widthOf))).toEqual([10, 9, 9]);
  await expectRejection(
    widthOf(url('tiff.plist')),
    'INVALID_FILE',
    url('tiff.plist'),
    'TIFF',
    '`image` option',
  );
  await expectRejection(widthOf(url('cut.plist')), 'INVALID_FILE', 'truncated');
});

test('an embedded TIFF is decoded, and a blend that nearly adds is played so', async () => {
  // Width, height, bits, compression, RGB, where the pixels are, samples, rows, bytes, and straight alpha.
  const tags = Object.entries({
    256: 2,
    257: 2,
    258: 8,
    259: 1,
    262: 2,
    273: 8,
    277: 4,
    278: 2,
    279: 16,
    338: 2,
  });
  const pixels = [255, 0, 0, 255, 0, 255, 0, 128, 0, 0, 255, 255, 0, 0, 0, 0];
  const words = [tags.length, ...tags.flatMap(([tag, value]) => [tag, 3, 1, 0, value, 0]), 0, 0];
  const tiff = Buffer.from([
    73,
    73,
    42,
    0,
    24,
    0,
    0,
    0,
    ...pixels,
    ...new Uint8Array(Uint16Array.from(words).buffer),
  ]);
  const file = plistOf({ textureImageData: gzipSync(tiff).toString('base64'), blendFuncSource: 771 });
  const { texture, blendMode } = await loadParticles(dataUrl(file));
  expect([[...texture.source.getContext('2d').getImageData(0, 0, 2, 2).data], blendMode]).toEqual([
    pixels,
    'add',
  ]);
});

test.each([
  { emitterType: 2 },
  { blendFuncSource: 776 },
  { speed: 'fast' },
  { maxParticles: 1e9 },
  { particleLifespan: 0, particleLifespanVariance: 0 },
])('%o is refused by name', async (changes) => {
  await expectRejection(effectOf(changes), 'INVALID_FILE', `"${Object.keys(changes)[0]}"`);
});
