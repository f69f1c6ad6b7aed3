import { expect, test } from 'vitest';
import { validateCore } from '../../src/core/diagnostics';
import { runTrace } from './run-trace';
import traces from './traces.json';

test('the recording is complete', () => {
  expect(traces.cases).toHaveLength(92);
});

test.each(traces.cases)('$name', (trace) => {
  runTrace(trace);
  validateCore();
});

test('the runner fails on a wrong answer and on an unknown op', () => {
  expect(() => runTrace({ name: 'wrong', ops: [['expectDrawOrder', []]] })).toThrow('got [0]');
  expect(() => runTrace({ name: 'unknown', ops: [['expectMiracle', 0]] })).toThrow('expectMiracle');
});
