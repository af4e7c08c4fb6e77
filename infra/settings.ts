import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import { z } from 'zod';
import { UsageError } from '../core/domain/errors.ts';
import type { Network } from '../core/image/network/network.ts';
import { readNetwork } from './network-settings.ts';
import { readTemporalSettings, type TemporalSettings } from './temporal-settings.ts';

export interface Settings {
  /** The state folder, as an absolute path. */
  home: string;
  /** Programs and files that can be fetched again. All of a user's homes share it. */
  cache: string;
  databaseUrl?: string;
  temporal?: TemporalSettings;
  docker: { host?: string; context?: string; configFolder: string };
  /** Where the base image comes from: a copy of the official image under another name, or `bootstrap`. */
  baseImage?: string;
  githubToken?: string;
  githubApiUrl?: string;
  /** The variables that a config may name as a model's key. */
  apiKeys: Partial<Record<string, string>>;
  /** Files of certificate authorities that the host's programs are told to trust. */
  certificateFiles: string[];
  network: Network;
  /** For images, clones and logs together. */
  diskBudgetBytes?: number;
}

// No message repeats the value, which may hold a password.
const Variables = z.object({
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must look like postgresql://user:password@host:5432/database')
    // Prisma's migrations would honour it and the driver would not.
    .refine((url) => !/[?&]schema=(?!public(&|$))/.test(url), 'must not name a schema; give Taskmill its own database')
    .optional(),
  DOCKER_HOST: z
    .string()
    .regex(
      /^((unix|npipe|tcp|ssh|https?):\/\/.+|[\w.-]+:\d+)$/,
      'must look like unix:///var/run/docker.sock, tcp://host:2376 or ssh://user@host',
    )
    .optional(),
  GITHUB_API_URL: z.url({ protocol: /^https?$/, error: 'must be an http or https URL' }).optional(),
  GITHUB_TOKEN: z
    .string()
    .regex(/^[!-~]+$/, 'must be the token alone, with no spaces or line breaks')
    .optional(),
  TASKMILL_BASE_IMAGE: z
    .string()
    .regex(/^\w[\w.:/@-]*$/, 'must be the name of an image, or "bootstrap"')
    .optional(),
  TASKMILL_DISK_GB: z
    .string()
    .regex(/^\d+(\.\d+)? *(gb?)?$/i, 'must be a number of gigabytes, such as 200')
    .transform((text) => Number.parseFloat(text) * 2 ** 30)
    .optional(),
});

export function readSettings(env: NodeJS.ProcessEnv = process.env): Settings {
  const given: Partial<Record<string, string>> = {};
  for (const [name, value] of Object.entries(env)) if (value?.trim()) given[name] = value.trim();

  const { data, error } = Variables.safeParse(given);
  if (error) throw new UsageError(error.issues.map((issue) => `${issue.path.join()} ${issue.message}.`).join(' '));

  const userHome = given.HOME ?? homedir();
  const userFolder = (chosen: string | undefined, usual: string) =>
    join(chosen && isAbsolute(chosen) ? chosen : join(userHome, usual), 'taskmill');

  return {
    home: resolve(
      given.TASKMILL_HOME?.replace(/^~(?=\/|$)/, () => userHome) ?? userFolder(given.XDG_STATE_HOME, '.local/state'),
    ),
    cache: userFolder(given.XDG_CACHE_HOME, '.cache'),
    databaseUrl: data.DATABASE_URL,
    temporal: readTemporalSettings(given),
    docker: {
      host: data.DOCKER_HOST,
      context: given.DOCKER_CONTEXT,
      configFolder: given.DOCKER_CONFIG ?? join(userHome, '.docker'),
    },
    baseImage: data.TASKMILL_BASE_IMAGE,
    githubToken: data.GITHUB_TOKEN,
    githubApiUrl: data.GITHUB_API_URL?.replace(/\/+$/, ''),
    apiKeys: Object.fromEntries(Object.entries(given).filter(([name]) => name.endsWith('_API_KEY'))),
    certificateFiles: [given.NODE_EXTRA_CA_CERTS, given.SSL_CERT_FILE].filter((file) => file !== undefined),
    network: readNetwork(given),
    diskBudgetBytes: data.TASKMILL_DISK_GB,
  };
}
