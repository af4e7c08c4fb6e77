import { afterAll, expect, test } from 'vitest';
import { startCompany } from '../support/company.ts';
import { fetchingCollection } from '../support/fetching-collection.ts';
import { useFolders } from '../support/folders.ts';
import { docker, inImage } from '../support/services.ts';
import { list, succeed, uniqueName } from '../support/taskmill.ts';

const folders = useFolders();
const company = await startCompany(folders.newFolder());
afterAll(() => company.close());

test("a build uses a mirror with its login and the company's authority, and neither stays in the image or log", async () => {
  const name = uniqueName('mirror');
  await succeed(await fetchingCollection(name, folders), company.withMirror);
  expect(company.served.mirror).toContain('registry.npmjs.org');

  const image = (await list(name))[0]!.image!;
  const written = await inImage(
    image,
    `cat /opt/${name} /etc/ssl/certs/ca-certificates.crt; grep -r . /run /root /testbed`,
  );
  expect(written).toContain('GOPROXY=https://xxxx');
  const told = [written, await docker('inspect', image), await docker('history', '--no-trunc', image)];
  told.push(await succeed(['show', name, 'example__lib-2', '--log', 'build']));
  expect(company.secrets.filter((secret) => told.join().includes(secret))).toEqual([]);
});
