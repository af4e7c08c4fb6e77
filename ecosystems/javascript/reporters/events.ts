import { openSync, readFileSync, writeSync } from 'node:fs';
import type { Event } from '../../../core/grading/events.ts';
import { type Settings, SETTINGS_VARIABLE } from '../../../grader/event-protocol.ts';

const settingsFile = process.env[SETTINGS_VARIABLE];

/** Undefined in a process that a test started and that inherited the hook. The hook must do nothing there. */
export const settings = settingsFile ? (JSON.parse(readFileSync(settingsFile, 'utf8')) as Settings) : undefined;

// Taken now, as tests may replace them.
const write = writeSync;
const stringify = JSON.stringify;
const descriptor = settings && openSync(settings.report, 'a');
let unwritten = '';

/** Keeps processes that the tests start from reporting too. */
export function claimReport(): void {
  delete process.env.TASKMILL_SETTINGS;
}

export function emit(event: Event): void {
  if (descriptor === undefined) return;
  unwritten += stringify(event) + '\n';
  try {
    write(descriptor, unwritten);
    unwritten = '';
  } catch {
    // A test has mocked the file system. The event goes out with the next one.
  }
}

export function isSelected(file: string): boolean {
  if (!settings || settings.skip.indexOf(file) !== -1) return false;
  return !settings.only || settings.only.some((path) => file === path || file.startsWith(path + '/'));
}
