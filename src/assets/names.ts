// Ordering names as people count, and finding the one that was meant.
import { fail, reject, show, type Subject } from '../checks.js';

/** Longer names are compared by their ends, which bounds the cost. */
const COMPARED_LENGTH = 48;

/** Sorts in place, with "walk2" before "walk10". The order is the same in every locale. */
export function sortNaturally(names: string[]): string[] {
  const keys = new Map(
    names.map((name) => [name, name.replace(/\d+/g, (digits) => digits.padStart(20, '0'))]),
  );
  return names.sort((a, b) => Number(keys.get(a)! > keys.get(b)!) - Number(keys.get(a)! < keys.get(b)!));
}

/** What the frames of one series share: "walk" for "walk_01.png", "walk/1", "walk (1).png" and "walk.png". */
export function seriesOf(frameName: string): string {
  const stem = frameName.replace(/\.[a-z]+$/i, '');
  return stem.replace(/[ _./#-]{0,3}\(?\d{1,20}\)?$/, '');
}

/** A number stands for its digits. */
export function checkName(subject: Subject, name: string | number): string {
  if (typeof name !== 'string' && typeof name !== 'number') reject(subject, 'the name', 'a string', name);
  return `${name}`;
}

/** Throws INVALID_NAME. `kind` is as in "there is no frame named". */
export function failUnknown(subject: Subject, kind: string, name: string, known: Iterable<string>): never {
  const nearest = nearestName(name, known);
  const advice = nearest === undefined ? 'It has none at all.' : `Did you mean ${show(nearest)}?`;
  fail('INVALID_NAME', subject, `there is no ${kind} ${show(name)}. ${advice}`);
}

/** The name that is fewest edits away. Case, folders and extensions, so often left out, count for little. */
function nearestName(wanted: string, names: Iterable<string>): string | undefined {
  const whole = comparable(wanted);
  const stem = stemOf(whole);
  let nearest: string | undefined;
  let least = Infinity;
  for (const name of names) {
    const candidate = comparable(name);
    const distance = Math.min(editDistance(whole, candidate), editDistance(stem, stemOf(candidate)) + 0.5);
    if (distance < least) [nearest, least] = [name, distance];
  }
  return nearest;
}

function comparable(name: string): string {
  return name.slice(-COMPARED_LENGTH).normalize().toLowerCase().replaceAll('\\', '/');
}

function stemOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1).replace(/\.[a-z]+$/, '');
}

function editDistance(a: string, b: string): number {
  const row: number[] = [];
  for (let j = 0; j <= b.length; j++) row.push(j);
  for (let i = 0; i < a.length; i++) {
    let diagonal = row[0];
    row[0] = i + 1;
    for (let j = 0; j < b.length; j++) {
      const above = row[j + 1];
      row[j + 1] = Math.min(above + 1, row[j] + 1, diagonal + Number(a[i] !== b[j]));
      diagonal = above;
    }
  }
  return row[b.length];
}
