import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ZelkovaError } from 'zelkova2d';
import { decodeText } from '../../src/assets/formats/text';
import { parseXml } from '../../src/assets/formats/xml';
import { expectRejection } from './loader-site';

const XML = `<?xml version="1.0"?><!DOCTYPE a><!-- c --><a x = "1 = 2" y='&#x1F600;&amp;lt;'><b/>t = &#233;<![CDATA[<&amp;>]]></a>`;

test('UTF-8 and both UTF-16s read alike after a byte-order mark', () => {
  const mark = '\uFEFF';
  const text = '{"勇者😀": 1}';
  const utf16 = () => Buffer.from(mark + text, 'utf16le');
  expect([Buffer.from(mark + text), utf16(), utf16().swap16()].map(decodeText)).toEqual([text, text, text]);
});

test('XML keeps its attributes, text and references', async () => {
  expect(await parseXml(XML)).toEqual({
    name: 'a',
    attributes: { x: '1 = 2', y: '😀&lt;' },
    children: [{ name: 'b', attributes: {}, children: [], text: '' }],
    text: 't = é<&amp;>',
  });
});

test('XML that is cut anywhere is refused', async () => {
  for (let length = 0; length < XML.length; length++)
    await expectRejection(parseXml(XML.slice(0, length)), 'INVALID_FILE');
});

test.each([
  ['undefined entity', '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'],
  ['line 2', '<a>\n</b>'],
  ['only one root', '<a/><a/>'],
  ['64 levels', '<a>'.repeat(1_000_000)],
  ['2,000,000 XML elements', `<a>${'<b/>'.repeat(2_000_000)}</a>`],
])('XML is refused: %s', (reason, text) => expectRejection(parseXml(text), 'INVALID_FILE', reason));

test('damaged XML gives a tree or a ZelkovaError', async () => {
  const piece = fc.constantFrom('', ...'<>/"\'&=;!? \0', '&#99999999999;', '<a', ']]>', ' __proto__="1"');
  const edits = fc.array(fc.tuple(fc.nat(XML.length), fc.nat(3), piece), { maxLength: 4 });
  const check = async (list) => {
    const text = list.reduce((all, [at, cut, put]) => all.slice(0, at) + put + all.slice(at + cut), XML);
    const result = await parseXml(text).catch((error) => error);
    return result instanceof ZelkovaError || Array.isArray(result.children);
  };
  await fc.assert(fc.asyncProperty(edits, check), { seed: 5, numRuns: 5000 });
});
