// XML as a tree. The tokenizer, saxen, is downloaded on first use. It needs no DOM and does not recurse.
import { checkLimit, invalidFile, MAX_DEPTH, MAX_XML_ELEMENTS } from './limits.js';

export interface XmlElement {
  name: string;
  attributes: Record<string, string>;
  children: XmlElement[];
  /** The text directly inside it, untrimmed. */
  text: string;
}

const ENTITIES: Record<string, string> = { amp: '&', apos: "'", gt: '>', lt: '<', quot: '"' };

/** Resolves to the root element, or rejects with INVALID_FILE. */
export async function parseXml(text: string): Promise<XmlElement> {
  const { Parser } = await import('saxen');
  const top: XmlElement = { name: '', attributes: {}, children: [], text: '' };
  const open = [top];
  let count = 0;

  const refuse = (error: Error, where: () => { line: number }): never => {
    if (/^unclosed|end of file/.test(error.message))
      invalidFile(`its XML ends early, so it may be truncated (${error.message})`, error);
    invalidFile(`it is not valid XML (${error.message}, on line ${where().line + 1})`, error);
  };

  new Parser()
    .on('openTag', (name, readAttributes) => {
      checkLimit('levels of nesting', open.length, MAX_DEPTH);
      checkLimit('XML elements', ++count, MAX_XML_ELEMENTS);
      const attributes = readAttributes();
      for (const key in attributes) attributes[key] = expandReferences(attributes[key]);
      const element: XmlElement = { name, attributes, children: [], text: '' };
      open.at(-1)!.children.push(element);
      open.push(element);
    })
    .on('closeTag', () => open.pop())
    .on('text', (part) => (open.at(-1)!.text += expandReferences(part)))
    .on('cdata', (part) => (open.at(-1)!.text += part))
    .on('attention', (declaration) => {
      if (declaration.includes('<!ENTITY')) invalidFile('it declares XML entities, which are not supported');
    })
    .on('warn', refuse)
    .on('error', refuse)
    .parse(closeUpEqualsSigns(text));

  if (open.length > 1 || top.children.length === 0) invalidFile('its XML ends early, so it may be truncated');
  if (top.children.length > 1) invalidFile('it is not valid XML (it has several root elements)');
  return top.children[0];
}

/** XML allows `id = "1"`, and saxen does not. */
function closeUpEqualsSigns(text: string): string {
  if (!/\s=|=\s/.test(text)) return text;
  return text.replace(/<\w[^<>]*/g, (tag) =>
    tag.replace(/"[^"]*"?|'[^']*'?|(\s+)/g, (match, space: string | undefined, at: number) =>
      space && (tag[at - 1] === '=' || tag[at + space.length] === '=') ? '' : match,
    ),
  );
}

/** saxen's own decoder garbles characters above U+FFFF, such as emoji. */
function expandReferences(text: string): string {
  if (!text.includes('&')) return text;
  return text.replace(
    /&(?:(amp|apos|gt|lt|quot)|#(\d+|x[\da-fA-F]+));/g,
    (match, name?: string, digits?: string) => {
      if (name) return ENTITIES[name];
      const codePoint = Number(`0${digits}`);
      return codePoint <= 0x10ffff ? String.fromCodePoint(codePoint) : match;
    },
  );
}
