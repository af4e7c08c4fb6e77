// What the dashboard shows of the services around it: an HTTPS proxy, GitHub and models, each a local stand-in.
import { once } from 'node:events';
import { request } from 'node:http';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { afterAll, expect, inject, onTestFinished, test } from 'vitest';
import { issuePassword } from '../../prisma/store/reviewers.ts';
import { closedPort } from '../infra/scratch.ts';
import { openBrowser, press, sees, textOf, visit } from '../support/browser.ts';
import { makeCertificate } from '../support/company.ts';
import { startDashboard } from '../support/dashboard.ts';
import { useFolders } from '../support/folders.ts';
import { startGitHub } from '../support/github/server.ts';
import { LIBRARY, squash } from '../support/library.ts';
import { configFile, useModels } from '../support/model-endpoint.ts';
import { useDatabase } from '../support/services.ts';
import { syntheticCollection } from '../support/synthetic.ts';
import { collectFolders, taskmill, uniqueName } from '../support/taskmill.ts';

const db = await useDatabase();
const { newFolder, newRepository } = useFolders();
const { model } = await useModels({
  screener: () => ({ say: { reasoning: 'It says <b>what</b> is wrong.', verdict: 'clear', codes: ['A'], hints: [] } }),
});
const env = { TASKMILL_HOME: inject('home') };
const [browser, dashboard] = await Promise.all([openBrowser(), startDashboard(env)]);
afterAll(() => Promise.all([browser.close(), dashboard.stop()]));
const page = await visit(browser, dashboard.address);

test('behind an HTTPS proxy, whichever Host it sends, a reviewer logs in and changes things', async () => {
  const port = await closedPort();
  let keepsHost = true;
  const proxy = createServer(await makeCertificate(newFolder(), '127.0.0.1'), (incoming, outgoing) => {
    const headers = { ...incoming.headers, ...(!keepsHost && { host: `127.0.0.1:${port}` }) };
    const forwarded = request(
      { host: '127.0.0.1', port, method: incoming.method, path: incoming.url, headers },
      (reply) => reply.pipe(outgoing.writeHead(reply.statusCode!, reply.headers)),
    );
    incoming.pipe(forwarded).on('error', () => outgoing.destroy());
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  // Chromium takes any name under localhost for loopback.
  const url = `https://tasks.localhost:${(proxy.address() as AddressInfo).port}`;
  const reviewer = await issuePassword(db, uniqueName('remote'));
  const behind = await startDashboard(env, '--url', url, '--port', String(port));
  onTestFinished(async () => {
    await behind.stop();
  });
  expect(behind.address).toBe(`${url}/`);

  for (keepsHost of [true, false]) {
    const { name } = await syntheticCollection(db, uniqueName('proxied'), { repos: 1, each: 2 });
    const remote = await visit(browser, `${url}/collections/${name}/review`, { ignoreHTTPSErrors: true });
    await remote.getByLabel('Name').fill(reviewer.name);
    await remote.getByLabel('Password').fill(reviewer.password);
    await press(remote, 'Log in');
    await press(remote, 'Send 2 tasks to review');
    await press(remote, 'Label the next');
    await remote.locator('[name=summary]').fill('From afar');
    await sees(remote, 'Draft saved');
    expect(remote.url()).toContain(url);
    expect(await remote.context().cookies()).toMatchObject([{ name: 'taskmill-login', secure: true, httpOnly: true }]);
    await remote.context().close();
  }
});

test("GitHub's rate limit and a failed search are noted", async () => {
  const github = await startGitHub({ repositories: [] });
  onTestFinished(() => github.close());
  const name = uniqueName('notes');
  const collect = () =>
    taskmill(['collect', name, '--language', 'go', '--through', 'screen'], {
      GITHUB_API_URL: github.url,
      GITHUB_TOKEN: github.token,
    });

  github.failNext('primary-limit', { resource: 'search', seconds: 3000 });
  const waiting = collect();
  await page.goto(dashboard.url);
  await page
    .locator(`#collection-${name}`)
    .getByText(/Waiting \d+ min more for a rate limit/)
    .waitFor();
  waiting.kill('SIGINT');
  await waiting;

  github.failNext({ status: 401, body: { message: 'Bad credentials' } }, { resource: 'search', times: 100 });
  expect(await collect()).toMatchObject({ exitCode: 1 });
  await page.goto(`${dashboard.url}/collections/${name}`);
  expect(await textOf(page)).toMatch(
    /ended with errors[^]*Errored\s+1[^]*The search for go failed:.*refused GITHUB_TOKEN/,
  );
  expect(await textOf(page)).not.toContain('for a rate limit');
});

test("a model's cost is on the funnel, and its words are under the candidate's Models tab", async () => {
  const repository = await newRepository();
  await repository.commit('Start', LIBRARY);
  await squash(repository, 2);
  const name = uniqueName('models');
  const config = await configFile(newFolder(), { models: { screener: model('screener') } });
  await collectFolders(name, { 'example/lib': repository }, '--config', config, '--through', 'statement');

  await page.goto(`${dashboard.url}/collections/${name}`);
  expect(await page.getByRole('row', { name: 'screener' }).innerText()).toMatch(/screener\s+1\s+1,000\s+100\s+\D?1\b/);
  await page.goto(`${dashboard.url}/collections/${name}/candidates/example__lib-2`);
  await press(page, 'Models');
  expect(await textOf(page)).toMatch(/Statement: clear[^]*model-labelled by screener[^]*It says <b>what<\/b> is wrong/);
  await press(page, /^screener screener/);
  expect(await textOf(page, '#conversations .log')).toContain('==== step 1');
});
