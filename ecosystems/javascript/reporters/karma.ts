// Preloaded into whatever starts Karma. It changes the parsed configuration to one run in headless Chromium.
import type { EventEmitter } from 'node:events';
import Module from 'node:module';
import { join } from 'node:path';
import type { Event } from '../../../core/grading/events.ts';
import { claimReport, emit, isSelected, settings } from './events.ts';
import { intercept } from './intercept.ts';
import type { ClientSettings, KarmaSettings } from './karma-protocol.ts';
import { onModuleLoad } from './modules.ts';

interface Config {
  basePath: string;
  files: object[];
  plugins: unknown[];
  frameworks: string[];
  preprocessors: Record<string, string[]>;
  client: Record<string, object | undefined>;
}

interface Launcher {
  _tempDir: string;
}

/** Taken now, as a configuration may point it at a browser that was never downloaded. */
const CHROMIUM = process.env.CHROME_BIN;
const FLAGS = `--headless --no-sandbox --disable-gpu --disable-dev-shm-usage --no-first-run --remote-debugging-port=0
  --disable-background-timer-throttling --disable-renderer-backgrounding --disable-popup-blocking --window-size=1280,1024
  --disable-background-networking --disable-component-update --autoplay-policy=no-user-gesture-required`.split(/\s+/);
/** They choose browsers of their own, or split the run among several. */
const UNWANTED_FRAMEWORKS = ['detectBrowsers', 'parallel'];
/** The grader has its own limit. Karma's would make results depend on how busy the machine is. */
const PATIENCE_MS = 600_000;

function ChromiumLauncher(this: Launcher, decorate: (launcher: Launcher) => void): void {
  decorate(this);
  Object.assign(this, {
    name: 'Chromium',
    _getCommand: () => CHROMIUM,
    _getOptions: (url: string) => FLAGS.concat(`--user-data-dir=${this._tempDir}`, url),
  });
}
ChromiumLauncher.$inject = ['baseBrowserDecorator'];

function Reporter(this: object): void {
  Object.assign(this, {
    onSpecComplete: (_browser: unknown, result: { taskmill?: Event[] }) => result.taskmill?.forEach(emit),
  });
}
Reporter.$inject = [] as string[];

/** Where a bundle does not compile, no test loads. */
function failAll(testFiles: string[]): void {
  for (const file of testFiles.filter(isSelected).concat(process.cwd())) {
    emit({ type: 'problem', file, status: 'unloaded' });
    emit({ type: 'finish', file });
  }
  emit({ type: 'end' });
  process.exit(1);
}

function compileWatcher(testFiles: string[]): unknown {
  function watch(emitter: EventEmitter, fileList: object): void {
    // Angular's builder has an event of its own. Other preprocessors fail the list of files.
    emitter.on('compile_error', () => setImmediate(() => failAll(testFiles)));
    intercept(fileList, 'refresh', (_, _args, refresh) => {
      const files = refresh() as Promise<unknown>;
      files.then(undefined, (error: unknown) => {
        console.error(error);
        failAll(testFiles);
      });
      return files;
    });
  }
  return Object.assign(watch, { $inject: ['emitter', 'fileList'] });
}

function configure(config: Config, testFiles: string[]): Config {
  const cwd = process.cwd();
  const dropped = testFiles.concat(cwd).filter((file) => !isSelected(file));
  const taskmill: ClientSettings = {
    testFiles,
    // Which files a bundle holds is not known, so a narrowed run keeps it.
    dropped: dropped.filter((file) => file !== cwd || settings?.skip.indexOf(cwd) !== -1),
    folders: [config.basePath, cwd],
    fallback: cwd,
  };
  claimReport();
  const client = config.client;
  client.taskmill = taskmill;
  client.mocha = Object.assign({}, client.mocha, { bail: false });
  client.jasmine = Object.assign({}, client.jasmine, { random: false, failFast: undefined, stopOnSpecFailure: false });
  // Frameworks put their own files ahead of this one.
  config.files.unshift({ pattern: join(__dirname, 'karma-client.js'), included: true, served: true, watched: false });
  config.plugins.push({
    'launcher:taskmill': ['type', ChromiumLauncher],
    'reporter:taskmill': ['type', Reporter],
    'framework:taskmill': ['factory', compileWatcher(testFiles)],
  });
  for (const pattern of Object.keys(config.preprocessors)) {
    config.preprocessors[pattern] = (config.preprocessors[pattern] ?? []).filter((name) => name !== 'coverage');
  }
  return Object.assign(config, {
    browsers: ['taskmill'],
    reporters: ['dots', 'taskmill'],
    frameworks: config.frameworks.filter((name) => UNWANTED_FRAMEWORKS.indexOf(name) === -1).concat('taskmill'),
    hostname: 'localhost',
    singleRun: true,
    autoWatch: false,
    colors: false,
    captureTimeout: PATIENCE_MS,
    browserNoActivityTimeout: PATIENCE_MS,
    browserSocketTimeout: PATIENCE_MS,
    pingTimeout: PATIENCE_MS,
    browserDisconnectTolerance: 0,
  });
}

function install(testFiles: string[]): void {
  // Some launchers fail to load without their browser, and Karma then gives up.
  intercept(Module.prototype, 'require', (_, args, load) =>
    /karma-[\w-]+-launcher$/.test(String(args[0])) ? {} : load(),
  );
  onModuleLoad(/\/karma\/lib\/config\.js$/, (exports) =>
    intercept(exports, 'parseConfig', (_, _args, parse) => {
      const parsed = parse() as Config | Promise<Config>;
      return 'then' in parsed ? parsed.then((config) => configure(config, testFiles)) : configure(parsed, testFiles);
    }),
  );
}

if (settings) install((settings as KarmaSettings).testFiles);
