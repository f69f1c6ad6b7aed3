import { expect } from 'vitest';
import { ZelkovaError } from 'zelkova2d';

/** Expects the call to throw a ZelkovaError with this code, and returns the error. */
export function expectCode(code: string, call: () => unknown) {
  let thrown;
  try {
    call();
  } catch (error) {
    thrown = error;
  }
  expect(thrown).toBeInstanceOf(ZelkovaError);
  expect(thrown.code, thrown.message).toBe(code);
  return thrown as ZelkovaError;
}
