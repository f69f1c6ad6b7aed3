// Custom properties, of every type that Tiled saves.
import { checkLimit, MAX_DEPTH } from '../formats/limits.js';
import { isFields, readFields, readList, readNumber, type Fields } from '../formats/sheet.js';
import { cssColor, Entry } from './entry.js';
import type { Described, MapProperties, MapProperty } from './map-data.js';
import { NO_PROPERTIES } from './tile-table.js';

/** Tiled 1.9 alone saved the class of tiles and objects as `class`. For layers, `type` means something else. */
export function readDescription(entry: Entry, classKey: 'type' | 'class'): Described {
  return {
    name: entry.text('name', ''),
    className: entry.text(classKey, '') || entry.text('class', ''),
    properties: readProperties(entry),
  };
}

export function readProperties(owner: Entry, depth = 0): MapProperties {
  if (!owner.has('properties')) return NO_PROPERTIES;
  const { properties } = owner.fields;
  // Before Tiled 1.2, JSON held them as one object.
  if (isFields(properties)) return readMembers(properties, depth);
  const entries = owner.list('properties', `${owner.what}'s property`);
  return Object.fromEntries(entries.map((entry) => [entry.text('name'), readValue(entry, depth + 1)]));
}

function readValue(entry: Entry, depth: number): MapProperty {
  checkLimit('levels of nesting', depth, MAX_DEPTH);
  const { value } = entry.fields;
  switch (entry.text('type', 'string')) {
    case 'int':
    case 'float':
    case 'object':
      return readNumber(entry.what, value ?? 0);
    case 'bool':
      return entry.flag('value');
    case 'color':
      return entry.color('value') ?? '';
    case 'class':
      return value == null ? readProperties(entry, depth) : readMembers(readFields(entry.what, value), depth);
    case 'list':
      return readItems(readList(entry.what, value ?? []), depth);
    default:
      return entry.text('value', '');
  }
}

function readItems(items: readonly unknown[], depth: number): MapProperty[] {
  return items.map((item) =>
    isFields(item) && 'type' in item
      ? readValue(new Entry('an item of a list', item), depth + 1)
      : readUntyped(item, depth + 1),
  );
}

function readMembers(members: Fields, depth: number): MapProperties {
  return Object.fromEntries(
    Object.entries(members).map(([name, value]) => [name, readUntyped(value, depth + 1)]),
  );
}

/** JSON saves the members of a class without their types, so a colour is known only by its form. */
function readUntyped(value: unknown, depth: number): MapProperty {
  checkLimit('levels of nesting', depth, MAX_DEPTH);
  if (Array.isArray(value)) return readItems(value, depth);
  if (isFields(value)) return readMembers(value, depth);
  if (typeof value === 'string' && value.startsWith('#')) return cssColor(value) ?? value;
  return (value ?? '') as MapProperty;
}
