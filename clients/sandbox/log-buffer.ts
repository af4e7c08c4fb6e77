import { Writable } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import type { LogSoFar } from './sandbox.ts';

const HEAD_BYTES = 64 * 1024;
const TAIL_BYTES = 192 * 1024;

/** Keeps the start and the end of any amount of output. */
export class LogBuffer extends Writable {
  #head = Buffer.alloc(0);
  #tail: Buffer[] = [];
  #tailBytes = 0;
  #lineCount = 0;
  totalBytes = 0;

  override _write(chunk: Buffer, _encoding: string, done: () => void): void {
    this.totalBytes += chunk.length;
    for (let at = chunk.indexOf('\n'); at >= 0; at = chunk.indexOf('\n', at + 1)) this.#lineCount++;
    const room = HEAD_BYTES - this.#head.length;
    if (room > 0) this.#head = Buffer.concat([this.#head, chunk.subarray(0, room)]);
    const rest = chunk.subarray(room);
    this.#tail.push(rest);
    this.#tailBytes += rest.length;
    if (this.#tailBytes > 2 * TAIL_BYTES) {
      this.#tail = [Buffer.concat(this.#tail).subarray(-TAIL_BYTES)];
      this.#tailBytes = TAIL_BYTES;
    }
    done();
  }

  text(): string {
    const tail = Buffer.concat(this.#tail).subarray(-TAIL_BYTES);
    const dropped = this.totalBytes - this.#head.length - tail.length;
    const gap = Buffer.from(dropped > 0 ? `\n[${dropped} bytes left out]\n` : '');
    return stripVTControlCharacters(Buffer.concat([this.#head, gap, tail]).toString());
  }

  /** An unfinished line is left out, as it may end in the first half of a secret. */
  soFar(): LogSoFar {
    const text = this.text();
    return { text: text.slice(0, text.lastIndexOf('\n') + 1), lineCount: this.#lineCount };
  }
}
