import { z } from 'zod';
import { UsageError } from '../core/domain/errors.ts';
import {
  mirrorVariable,
  REGISTRIES,
  REGISTRY_NAMES,
  type Network,
  type Registry,
} from '../core/image/network/network.ts';

type Variables = Partial<Record<string, string>>;

/** A mirror that the host's own tools use counts too. */
const USUAL_VARIABLES: Partial<Record<Registry, string[]>> = {
  npm: ['npm_config_registry', 'NPM_CONFIG_REGISTRY'],
  pypi: ['UV_DEFAULT_INDEX', 'PIP_INDEX_URL'],
  go: ['GOPROXY'],
};

// It goes into other programs' settings, some of which have no way to quote.
const Address = z.url({ protocol: /^https?$/ }).regex(/^(?:[^\s"\\?#%]|%[2-7][\dA-F])+$/i);

function checked(name: string, value: string): string {
  // The message never repeats the value, which may hold a password.
  if (Address.safeParse(value).success) return new URL(value).href.replace(/\/+$/, '');
  throw new UsageError(
    `${name} must look like https://host/path or http://user:password@host:port. Percent-encode odd characters in a password.`,
  );
}

export function readNetwork(given: Variables): Network {
  function proxyIn(lower: string): string | undefined {
    const name = lower in given ? lower : lower.toUpperCase();
    const value = given[name];
    return value && checked(name, value.includes('://') ? value : `http://${value}`);
  }

  function mirrorOf(registry: Registry): string | undefined {
    const own = mirrorVariable(registry);
    const name = [own, ...(USUAL_VARIABLES[registry] ?? [])].find((each) => each in given);
    if (!name) return undefined;
    // GOPROXY is a list, in which "direct" and "off" are keywords.
    const value = name === 'GOPROXY' ? /https?:[^,|]+/.exec(given[name] ?? '')?.[0] : given[name];
    const url = value && checked(name, value);
    return url === REGISTRIES[registry].url ? undefined : url;
  }

  return {
    proxy: { http: proxyIn('http_proxy'), https: proxyIn('https_proxy'), exceptions: given.no_proxy ?? given.NO_PROXY },
    mirrors: Object.fromEntries(REGISTRY_NAMES.map((registry) => [registry, mirrorOf(registry)])),
  };
}
