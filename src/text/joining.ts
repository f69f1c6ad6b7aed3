// Arabic letters take their forms from their neighbours. Where a word is drawn in parts, an invisible joiner stands in
// for the letter on the other side of the cut.

// Each is a joiner and the Arabic letter mark, which keeps the joiner in one run with the letter. Firefox ends the
// run at the plain right-to-left mark.
export const JOIN_BEFORE = '\u061c\u200d';
export const JOIN_AFTER = '\u200d\u061c';

/** The letters that never join the next: Unicode's joining types R and U. */
const ENDS_A_JOIN =
  '[\u0621-\u0625\u0627\u0629\u062f-\u0632\u0648\u0671-\u0677\u0688-\u0699\u06c0\u06c3-\u06cb\u06cd\u06cf\u06d2\u06d3\u06d5\u06ee\u06ef' +
  '\u0759-\u075b\u076b\u076c\u0771\u0773\u0774\u0778\u0779\u0870-\u0882\u088e\u08aa-\u08ae\u08b1\u08b2\u08b9]';
/** A letter, the stroke that stretches a join, or a joiner. A lone hamza joins nothing. */
const JOINS = '(?!\u0621)(?:(?=\\p{Lo})\\p{sc=Arabic}|[\u0640\u200d])';
const JOIN = /* @__PURE__ */ new RegExp(`(?<=(?!${ENDS_A_JOIN})${JOINS}\\p{M}*)${JOINS}`, 'uy');

/** Whether the letter at an index is joined to the one before. */
export function joinsAt(text: string, index: number): boolean {
  JOIN.lastIndex = index;
  return JOIN.test(text);
}

/** Part of a text, with its letters in the forms that they have in the whole. */
export function joinedSlice(text: string, start: number, end: number): string {
  return (
    (joinsAt(text, start) ? JOIN_BEFORE : '') +
    text.slice(start, end) +
    (joinsAt(text, end) ? JOIN_AFTER : '')
  );
}
