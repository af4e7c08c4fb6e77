import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { rootCertificates } from 'node:tls';
import type { Authorities } from '../core/image/network/build-files.ts';
import type { Settings } from './settings.ts';

const known = new WeakMap<Settings, Authorities>();

/** It reads some hundred files, so it does that once for a command. */
export function authoritiesOf(settings: Settings): Authorities {
  const found = known.get(settings) ?? { usual: rootCertificates, extra: extraCertificates(settings) };
  known.set(settings, found);
  return found;
}

/** A file of all that this host trusts, for programs that take just one. Undefined if their own list will do. */
export function authoritiesFile(settings: Settings): string | undefined {
  const { usual, extra } = authoritiesOf(settings);
  if (extra.length === 0) return undefined;
  const path = join(settings.home, 'authorities.pem');
  const bundle = [...usual, ...extra].join('\n');
  if (readIfPossible(path) === bundle) return path;
  mkdirSync(settings.home, { recursive: true, mode: 0o700 });
  writeFileSync(`${path}.${process.pid}`, bundle);
  renameSync(`${path}.${process.pid}`, path);
  return path;
}

/** The authorities that this host trusts beyond the public ones, such as a TLS proxy's, as PEM in a stable order. */
function extraCertificates(settings: Settings): string[] {
  const publicOnes = new Set(
    [...rootCertificates, ...filesUnder('/usr/share/ca-certificates/mozilla').map(readIfPossible)].flatMap(split),
  );
  const files = [...settings.certificateFiles, ...filesUnder('/usr/local/share/ca-certificates')];
  return [...new Set(files.map(readIfPossible).flatMap(split))].filter((pem) => !publicOnes.has(pem)).sort();
}

/** Lines are wrapped anew, so that equal certificates are equal strings. */
function split(bundle: string): string[] {
  return [...bundle.matchAll(/-----BEGIN CERTIFICATE-----([^-]+)-----END CERTIFICATE-----/g)].map(([, body = '']) => {
    const lines = body.replace(/\s/g, '').replace(/.{1,64}/g, '$&\n');
    return `-----BEGIN CERTIFICATE-----\n${lines}-----END CERTIFICATE-----\n`;
  });
}

function filesUnder(folder: string): string[] {
  try {
    const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
    return names.filter((name) => name.endsWith('.crt')).map((name) => join(folder, name));
  } catch {
    return [];
  }
}

function readIfPossible(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}
