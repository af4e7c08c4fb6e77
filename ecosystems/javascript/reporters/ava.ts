// Preloaded into AVA's main process. AVA takes no reporters, so this listens to its workers, one for each file.
import type { ChildProcess } from 'node:child_process';
import type { EventEmitter } from 'node:events';
import { resolve } from 'node:path';
import { claimReport, emit, settings } from './events.ts';
import { intercept } from './intercept.ts';
import { statusAfterLoadError } from './load-errors.ts';

/** A worker's message as AVA 1 and later send it. */
interface Message {
  type: string;
  title?: string;
  skip?: boolean;
  todo?: boolean;
  err?: unknown;
}

interface LegacyMessage {
  name: string;
  data: { title?: string; type?: string; skip?: boolean; todo?: boolean; error?: unknown; exception?: unknown };
}

const FILE_FAILURES = ['hook-failed', 'process-exit', 'missing-ava-import', 'unhandled-rejection', 'internal-error'];

function fromLegacy(message: LegacyMessage): Message {
  const data = message.data;
  if (message.name === 'ava-uncaughtException') return { type: 'uncaught-exception', err: data.exception };
  if (message.name === 'ava-unhandledRejections') return { type: 'unhandled-rejection' };
  if (message.name !== 'ava-test') return { type: message.name };
  if (data.type !== 'test') return { type: data.error ? 'hook-failed' : 'hook-finished' };
  if (data.skip || data.todo) return { type: 'selected-test', title: data.title, skip: true };
  return { type: data.error ? 'test-failed' : 'test-passed', title: data.title };
}

function follow(worker: EventEmitter, file: string): void {
  const awaited = new Set<string | undefined>();
  let loaded = false;

  function onMessage(message: Message): void {
    const type = message.type;
    const titles = [String(message.title)];
    if (type === 'selected-test' || type === 'ava-stats') loaded = true;
    // Before AVA 1, tests are not announced one by one.
    if (type === 'ava-stats') awaited.add(undefined);
    else if (type === 'ava-results') awaited.delete(undefined);
    else if (type === 'selected-test') {
      if (message.skip || message.todo) emit({ type: 'test', file, titles, status: 'skip' });
      else awaited.add(message.title);
    } else if (type === 'test-passed' || type === 'test-failed') {
      awaited.delete(message.title);
      emit({ type: 'test', file, titles, status: type === 'test-passed' ? 'pass' : 'fail' });
    } else if (type === 'uncaught-exception') {
      emit({ type: 'problem', file, status: loaded ? 'failed' : statusAfterLoadError(message.err) });
    } else if (FILE_FAILURES.indexOf(type) !== -1) emit({ type: 'problem', file, status: 'failed' });
  }

  // Ahead of AVA's own listeners, as old versions change the message.
  intercept(worker, 'emit', (_, args, proceed) => {
    if (args[0] === 'message') {
      const message = Object(args[1]) as { ava?: Message | true };
      if (message.ava) onMessage(message.ava === true ? fromLegacy(message as LegacyMessage) : message.ava);
    } else if (args[0] === 'exit' && args[2] !== 'SIGKILL') {
      if (!loaded || awaited.size > 0) emit({ type: 'problem', file, status: 'failed' });
      emit({ type: 'finish', file });
    }
    return proceed();
  });
  emit({ type: 'start', file });
}

/** Before AVA 1, an error while loading is only printed, and no message comes at all. */
function followLegacy(worker: ChildProcess, file: string): void {
  let errorText = '';
  let isSilent = true;
  worker.stderr?.on('data', (chunk) => isSilent && (errorText += String(chunk)));
  worker.on('message', () => (isSilent = false));
  worker.on('close', (code) => {
    if (isSilent && code) emit({ type: 'problem', file, status: statusAfterLoadError({ message: errorText }) });
  });
  follow(worker, file);
}

/** Before AVA 1 a process learns its file from its first argument, and since then from a message. */
function followProcess(worker: ChildProcess, firstArgument: string | undefined): void {
  if (firstArgument?.startsWith('{')) {
    followLegacy(worker, resolve((JSON.parse(firstArgument) as { file: string }).file));
    return;
  }
  intercept(worker, 'send', (_, args, send) => {
    const options = (args[0] as { ava?: { options?: { file: string } } }).ava?.options;
    if (options) follow(worker, resolve(options.file));
    return send();
  });
}

/* eslint-disable @typescript-eslint/no-require-imports -- the modules themselves are changed, and old Nodes lack one */
function followThreads(): void {
  const threads = require('node:worker_threads') as typeof import('node:worker_threads');
  threads.Worker = class extends threads.Worker {
    constructor(script: string, options?: { workerData?: { options?: { file?: string } } }) {
      super(script, options);
      const file = options?.workerData?.options?.file;
      if (file) follow(this, file);
    }
  };
}

function install(): void {
  claimReport();
  intercept(require('node:child_process') as object, 'fork', (_, args, fork) => {
    const worker = fork() as ChildProcess;
    followProcess(worker, (args[1] as string[] | undefined)?.[0]);
    return worker;
  });
  if (parseInt(process.versions.node, 10) >= 12) followThreads();
  process.on('exit', () => emit({ type: 'end' }));
}

if (settings) install();
