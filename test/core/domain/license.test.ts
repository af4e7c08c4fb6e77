import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { licenseOf } from '../../../core/domain/repositories/license.ts';
import { treeOf } from '../../../core/util/tree.ts';
import { packageFile } from '../../../infra/package-files.ts';

const BSD = 'Redistribution and use in source and binary\nforms are permitted.';

test.each<[Record<string, string>, string | null]>([
  [{ LICENSE: readFileSync(packageFile('LICENSE'), 'utf8') }, 'Apache-2.0'],
  [{ 'license.md': `Permission is hereby granted, free of charge.\n\nBundled code: ${BSD}` }, 'MIT'],
  [{ COPYING: BSD }, 'BSD-2-Clause'],
  [{ COPYING: `${BSD} No name may be used to endorse or promote products.` }, 'BSD-3-Clause'],
  [{ LICENCE: 'All rights reserved.' }, 'NOASSERTION'],
  [{ 'vendor/LICENSE': BSD }, null],
])('licence %#', async (files, expected) => {
  expect(await licenseOf(treeOf(files))).toBe(expected);
});
