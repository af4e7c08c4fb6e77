import { readText, type Tree } from '../../util/tree.ts';

const PHRASES = {
  MIT: /permission is hereby granted, free of charge/,
  ISC: /permission to use, copy, modify, and(\/or)? distribute this software for any purpose.{0,30} granted, provided/,
  'Apache-2.0': /apache license,? version 2\.0/,
  'BSD-3-Clause': /redistribution and use in source and binary forms.*endorse or promote/,
  'BSD-2-Clause': /redistribution and use in source and binary forms/,
  'MPL-2.0': /mozilla public license,? (version|v\.) 2\.0/,
  'AGPL-3.0': /gnu affero general public license version 3/,
  'LGPL-3.0': /gnu lesser general public license version 3/,
  'LGPL-2.1': /gnu lesser general public license version 2\.1/,
  'GPL-3.0': /gnu general public license version 3/,
  'GPL-2.0': /gnu general public license version 2/,
  Unlicense: /free and unencumbered software released into the public domain/,
};

/** The SPDX id of a git folder's licence file. Like GitHub, it says NOASSERTION for a text that it does not know. */
export async function licenseOf(tree: Tree): Promise<string | null> {
  const path = tree.paths.find((name) => /^(licen[cs]e|copying|unlicense)([.-][\w.]+)?$/i.test(name));
  if (!path) return null;
  const text = ((await readText(tree, path)) ?? '').slice(0, 20_000).toLowerCase().replace(/\s+/g, ' ');
  // A project's own licence comes before those of what it bundles.
  const found = Object.entries(PHRASES)
    .map(([id, phrase]) => ({ id, at: text.search(phrase) }))
    .filter(({ at }) => at >= 0);
  return found.sort((a, b) => a.at - b.at)[0]?.id ?? 'NOASSERTION';
}
