/**
 * The keys of the top-level "frames" object of valid JSON, as written. Aseprite's tags count frames in this order,
 * and JSON.parse loses it: an object lists keys such as "10" numerically, and keeps one of two that are equal.
 */
export function frameKeysOf(json: string): string[] {
  let keys: string[] = [];
  let depth = 0;
  let inFrames = false;
  let stringStart = 0;
  let stringEnd = 0;
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === '"') {
      stringStart = at++;
      while (at < json.length && json[at] !== '"') at += json[at] === '\\' ? 2 : 1;
      stringEnd = at + 1;
    } else if (character === '{' || character === '[') {
      depth++;
    } else if (character === '}' || character === ']') {
      depth--;
    } else if (character === ':' && (depth === 1 || (depth === 2 && inFrames))) {
      const key = JSON.parse(json.slice(stringStart, stringEnd)) as string;
      if (depth === 2) keys.push(key);
      else if ((inFrames = key === 'frames')) keys = [];
    }
  }
  return keys;
}
