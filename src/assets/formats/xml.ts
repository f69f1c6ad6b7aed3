// XML as a tree. The parser, saxes, is downloaded on first use. It needs no DOM and does not recurse.
import { checkLimit, invalidFile, MAX_DEPTH, MAX_XML_ELEMENTS } from './limits.js';

export interface XmlElement {
  name: string;
  attributes: Record<string, string>;
  children: XmlElement[];
  /** The text directly inside it, untrimmed. */
  text: string;
}

/** Resolves to the root element, or rejects with INVALID_FILE. */
export async function parseXml(text: string): Promise<XmlElement> {
  const { SaxesParser } = await import('./saxes.js');
  const top: XmlElement = { name: '', attributes: {}, children: [], text: '' };
  const open = [top];
  let count = 0;

  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => {
    checkLimit('levels of nesting', open.length, MAX_DEPTH);
    checkLimit('XML elements', ++count, MAX_XML_ELEMENTS);
    const element: XmlElement = { name, attributes, children: [], text: '' };
    open.at(-1)!.children.push(element);
    open.push(element);
  });
  parser.on('closetag', () => open.pop());
  for (const kind of ['text', 'cdata'] as const) parser.on(kind, (part) => (open.at(-1)!.text += part));
  parser.on('error', (cause) => {
    const reason = cause.message.replace(/^\d+:\d+: |\.$/g, '');
    invalidFile(`it is not valid XML, or is truncated (${reason}, on line ${parser.line})`, cause);
  });
  parser.write(text).close();
  return top.children[0];
}
