import { test } from 'vitest';
import { runTrace } from '../conformance/run-trace';
import traces from '../conformance/traces.json';

test.each(traces.cases)('$name', (trace) => runTrace(trace));
