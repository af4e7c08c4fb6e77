// Which file is running, for runners that take many files in turn. It also runs in browsers.
import type { Event } from '../../../core/grading/events.ts';

export class Progress {
  current: string | undefined;
  private readonly unfinished: Set<string>;
  private readonly emit: (event: Event) => void;

  constructor(emit: (event: Event) => void) {
    this.emit = emit;
    this.unfinished = new Set();
  }

  /** The file is reported at the end even if none of its tests runs. */
  expect(file: string): void {
    this.unfinished.add(file);
  }

  enter(file: string | undefined): void {
    if (file === this.current) return;
    if (this.current) this.finish(this.current);
    this.current = file;
    if (file) this.emit({ type: 'start', file });
  }

  /** Something failed outside all tests, and the file that is running takes the blame. */
  fail(): void {
    if (this.current) this.emit({ type: 'problem', file: this.current, status: 'failed' });
  }

  end(): void {
    this.enter(undefined);
    this.unfinished.forEach((file) => this.finish(file));
    this.emit({ type: 'end' });
  }

  private finish(file: string): void {
    this.unfinished.delete(file);
    this.emit({ type: 'finish', file });
  }
}
