import { SetupError } from '../../core/domain/errors.ts';

export interface GitHubOptions {
  token: string | undefined;
  apiUrl: string | undefined;
  /** How long one request may take. */
  timeoutMs?: number;
  /** Certificate authorities as PEM, in place of Node's own. */
  authorities?: string[];
}

export interface Settings {
  token: string;
  apiUrl: URL;
}

const PUBLIC_API = 'https://api.github.com';
export const API_URL_HINT = `set it to ${PUBLIC_API}, or to https://HOST/api/v3 for GitHub Enterprise`;

/** Neither value is ever quoted back: a URL can hold a password, and people mix the two up. */
export function checkSettings(options: GitHubOptions): Settings {
  const address = options.apiUrl?.trim() ?? '';
  const apiUrl = URL.canParse(address || PUBLIC_API) ? new URL(address || PUBLIC_API) : undefined;
  if (!apiUrl || !/^https?:$/.test(apiUrl.protocol) || apiUrl.href !== apiUrl.origin + apiUrl.pathname) {
    throw new SetupError('github-error', `GITHUB_API_URL is not a plain http or https URL; ${API_URL_HINT}.`);
  }
  const token = options.token?.trim();
  if (!token)
    throw new SetupError(
      'github-error',
      'GITHUB_TOKEN is not set; create a token at https://github.com/settings/tokens.',
    );
  if (/[^!-~]/.test(token))
    throw new SetupError('github-error', 'GITHUB_TOKEN has a space or an odd character in it; copy it again.');
  return { token, apiUrl };
}

/** Git config that authenticates a fetch. It is empty for any host but the one that the token is for. */
export function gitConfig({ token, apiUrl }: Settings, cloneUrl: string): Record<string, string> {
  const origin = URL.canParse(cloneUrl) ? new URL(cloneUrl).origin : undefined;
  if (origin !== apiUrl.origin && origin !== apiUrl.origin.replace('://api.', '://')) return {};
  const credentials = Buffer.from(`x-access-token:${token}`).toString('base64');
  return { [`http.${origin}/.extraHeader`]: `Authorization: Basic ${credentials}` };
}
