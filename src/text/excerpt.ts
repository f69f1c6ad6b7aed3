const LONGEST = 24;

/** What follows the kind of a node with no name in a message, so that it can be known by its text. */
export function excerptOf(text: string): string {
  const start = Array.from(text.slice(0, LONGEST * 2))
    .slice(0, LONGEST)
    .join('');
  return text && ` of ${JSON.stringify(start === text ? text : `${start}…`)}`;
}
