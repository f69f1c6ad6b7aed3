// Catches misspelt options, which would otherwise leave a default in place without a word.
import { fail, object, reject, show, type Subject } from './checks.js';

/** Checks that the options are an object with no key but the known ones, and returns them. */
export function checkKeys<T extends object>(
  subject: Subject,
  what: string,
  options: T,
  known: readonly string[],
): T {
  if (Array.isArray(options)) reject(subject, what, 'an object', options);
  const stranger = Object.keys(object(subject, what, options)).find((key) => !known.includes(key));
  if (stranger === undefined) return options;
  fail(
    'INVALID_ARGUMENT',
    subject,
    `${what} cannot have ${show(stranger)}. Choose from ${known.join(', ')}.`,
  );
}
