import { writeFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { SettingsFile } from '../../../grader/language-support.ts';
import { parseJsonObject, readJsonObject } from './node-packages.ts';

const RUNNER_KEYS = ['jest', 'mocha', 'ava', 'tap', 'tsd', 'babel'];

export const packageJson: SettingsFile = {
  name: 'package.json',
  restore(file, originalText) {
    const manifest = readJsonObject(file);
    const original = parseJsonObject(originalText ?? '') ?? {};
    if (!manifest || RUNNER_KEYS.every((key) => isDeepStrictEqual(manifest[key], original[key]))) return;
    for (const key of RUNNER_KEYS) manifest[key] = original[key];
    writeFileSync(file, `${JSON.stringify(manifest, null, 2)}\n`);
  },
};
