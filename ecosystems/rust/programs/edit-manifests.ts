// Takes what cannot be had out of a workspace's manifests.
//   edit-manifests DROPPED_CRATES MANIFEST…
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { parse, stringify } from 'smol-toml';
import { withReachableDependencies } from '../reachable.ts';

const [dropped = '', ...paths] = process.argv.slice(2);
for (const path of paths.filter((each) => existsSync(each))) {
  const manifest = parse(readFileSync(path, 'utf8'));
  const text = stringify(withReachableDependencies(manifest, dropped.split(',')));
  if (text !== stringify(manifest)) writeFileSync(path, text);
}
