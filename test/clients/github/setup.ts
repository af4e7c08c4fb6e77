import { onTestFinished } from 'vitest';
import { createGitHub } from '../../../clients/github/client.ts';
import { type RepositoryData, startGitHub } from '../../support/github/server.ts';

export const NAME = 'acme/widgets';

/** A stand-in that lasts for the current test, and a client of it. */
export async function setUp(repositories: RepositoryData[] = [{ name: NAME }]) {
  const server = await startGitHub({ repositories });
  onTestFinished(() => server.close());
  return { server, github: createGitHub({ token: server.token, apiUrl: server.url }) };
}

export function range(length: number): number[] {
  return Array.from({ length }, (_item, index) => index + 1);
}
