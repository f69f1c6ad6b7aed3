// BMFont's text form: one record a line, as a tag and then key=value pairs.
import { addRecord, noRecords, type FontRecords } from './bmfont-records.js';
import { invalidFile } from './limits.js';

export const MAX_LINE_LENGTH = 1_000_000;

export function readTextRecords(text: string): FontRecords {
  const records = noRecords();
  let list: { tag: string; promised: number; found: number } | undefined;
  let previous = { tag: '', size: 0 };
  let lostFields = false;
  for (const [line] of text.matchAll(/\S[^\r\n]*/g)) {
    if (line.length > MAX_LINE_LENGTH)
      invalidFile(`a line has more than ${MAX_LINE_LENGTH} characters, which is the limit.`);
    const tag = /^\S+/.exec(line)![0];
    const fields = readFields(line);
    addRecord(records, tag, Object.fromEntries(fields));
    if (tag === 'chars' || tag === 'kernings')
      list = { tag, promised: Number(fields.get('count')), found: 0 };
    else if (list?.tag === `${tag}s` && fields.size) list.found++;
    fields.delete('letter');
    lostFields = tag === previous.tag && fields.size < previous.size;
    previous = { tag, size: fields.size };
  }
  // Counts are often wrong, so only that of the list that ends the file is held against it.
  if (list && list.found < list.promised) {
    invalidFile(
      `the file is cut short: it ends after ${list.found} of its ${list.promised} ${list.tag}. ` +
        `If some were removed on purpose, correct "${list.tag} count".`,
    );
  }
  if (lostFields && !/[\r\n]/.test(text.slice(text.trimEnd().length))) {
    invalidFile(`the file is cut short in the middle of its last "${previous.tag}" line.`);
  }
  return records;
}

/** The format has no escapes: `letter="""` is a quote, and a backslash in a path is a backslash. */
function readFields(line: string): Map<string, string> {
  const fields = new Map<string, string>();
  const keys = /\s(\w+)\s*=/g;
  const opening = /\s*"/y;
  const closing = /"(?=\s|$)/g;
  for (let key = keys.exec(line); key;) {
    const name = key[1]!;
    const start = (opening.lastIndex = keys.lastIndex);
    if (opening.test(line)) {
      closing.lastIndex = opening.lastIndex;
      const end = closing.exec(line)?.index;
      if (end === undefined) break;
      fields.set(name, line.slice(opening.lastIndex, end));
      keys.lastIndex = end;
      key = keys.exec(line);
    } else {
      // A bare value runs to the next key, so it may be empty, or hold spaces.
      key = keys.exec(line);
      fields.set(name, line.slice(start, key?.index).trim());
    }
  }
  return fields;
}
