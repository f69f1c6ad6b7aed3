// Argument checks, and how values read in their messages.
import { ZelkovaError, type ErrorCode } from './errors.js';

/** Whose argument it is: a node, which can describe itself, or the name of a class or function. */
export type Subject = string | { $describe(): string };

/** A page can load the library twice. Each copy has its own core, so one cannot use the other's objects. */
export const THIS_COPY: object = {};

/** Whether a node, action, texture or frame belongs to another copy. Each gives its own copy's token as `$copy`. */
export function isForeign(value: object): boolean {
  return '$copy' in value && value.$copy !== THIS_COPY;
}

/** Never runs the value's own code, which could throw. */
export function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 80 ? `${value.slice(0, 80)}…` : value);
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (value instanceof Promise) return 'a Promise (is an await missing?)';
  if (isForeign(value)) return 'from another copy of zelkova2d (is it installed or bundled twice?)';
  if ('$describe' in value) return 'a node';
  return Array.isArray(value) ? 'an array' : 'an object';
}

export function fail(code: ErrorCode, subject: Subject, problem: string): never {
  throw new ZelkovaError(code, `${typeof subject === 'string' ? subject : subject.$describe()}: ${problem}`);
}

export function reject(
  subject: Subject,
  what: string,
  expected: string,
  value: unknown,
  code: ErrorCode = 'INVALID_ARGUMENT',
): never {
  fail(code, subject, `${what} must be ${expected}, but is ${show(value)}.`);
}

export function finite(subject: Subject, what: string, value: unknown): number {
  if (!Number.isFinite(value)) reject(subject, what, 'a finite number', value, 'INVALID_NUMBER');
  return value as number;
}

export function positive(subject: Subject, what: string, value: unknown): number {
  if (finite(subject, what, value) <= 0) reject(subject, what, 'more than 0', value, 'INVALID_NUMBER');
  return value as number;
}

export function notNegative(subject: Subject, what: string, value: unknown): number {
  if (finite(subject, what, value) < 0) reject(subject, what, '0 or more', value, 'INVALID_NUMBER');
  return value as number;
}

export function isInt32(value: unknown): value is number {
  return typeof value === 'number' && (value | 0) === value;
}

export function wholeNumber(subject: Subject, what: string, value: unknown): number {
  if (isInt32(value) && value >= 0) return value;
  reject(subject, what, 'a whole number from 0 to 2^31 - 1', value, 'INVALID_NUMBER');
}

export function callable<T>(subject: Subject, what: string, value: T): T {
  if (typeof value !== 'function') reject(subject, what, 'a function', value);
  return value;
}

export function object<T>(subject: Subject, what: string, value: T): NonNullable<T> {
  if (typeof value !== 'object' || value === null) reject(subject, what, 'an object', value);
  return value;
}
