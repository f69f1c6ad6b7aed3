import { expect, test } from 'vitest';
import lock from '../../package-lock.json';
import manifest from '../../package.json';

test('the lock file names no registry, so it installs from any mirror', () => {
  const located = Object.entries(lock.packages).filter(([, entry]) => 'resolved' in entry);
  expect(located.map(([folder]) => folder)).toEqual([]);
});

test('the lock file is in step with package.json', () => {
  expect(lock.packages[''].devDependencies).toEqual(manifest.devDependencies);
});
