// Apple's XML property lists, in which cocos2d keeps sprite sheets and particle effects.
import { show } from '../../checks.js';
import { invalidFile } from './limits.js';
import type { XmlElement } from './xml.js';

export function refuseBinaryPlist(bytes: Uint8Array): void {
  if (String.fromCharCode(...bytes.subarray(0, 6)) === 'bplist')
    invalidFile('it is a binary plist. Convert it with `plutil -convert xml1`.');
}

/** The top dictionary. `wanted` says what the file should have been. */
export function topOf(root: XmlElement, wanted: string): XmlElement {
  const top = root.name === 'plist' ? root.children[0] : undefined;
  return top?.name === 'dict' ? top : invalidFile(`it is XML (${show(root.name)}), but not ${wanted}.`);
}

export function entriesOf({ children }: XmlElement): [string, XmlElement][] {
  const entries: [string, XmlElement][] = [];
  for (let index = 0; index < children.length; index += 2) {
    const key = children[index];
    const value = children[index + 1];
    if (key.name !== 'key') invalidFile(`a <dict> has ${show(key.name)} where a <key> belongs.`);
    if (!value || value.name === 'key') invalidFile(`the key ${show(key.text)} has no value.`);
    entries.push([key.text, value]);
  }
  return entries;
}

/** Numbers stay text, which the readers take. The XML reader's limit on nesting bounds the recursion. */
export function valueOf(element: XmlElement): unknown {
  const { name, children, text } = element;
  if (name === 'dict')
    return Object.fromEntries(entriesOf(element).map(([key, value]) => [key, valueOf(value)]));
  if (name === 'array') return children.map(valueOf);
  return name === 'true' || name === 'false' ? name : text;
}
