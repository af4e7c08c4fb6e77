import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { rootCertificates } from 'node:tls';
import type { Settings } from './settings.ts';

/** The authorities that this host trusts beyond the public ones, such as a TLS proxy's, as PEM in a stable order. */
export function extraCertificates(settings: Settings): string[] {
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
