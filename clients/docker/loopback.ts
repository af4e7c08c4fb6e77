// Before version 26, Docker names ::1 as `localhost` but does not give a container that address, so servers fail to bind.
import { messageOf } from '../../core/domain/errors.ts';
import type { Engine } from './engine.ts';

const SETTING = 'net.ipv6.conf.all.disable_ipv6';
const withoutIpv6 = new WeakSet<Engine['docker']>();

/** The kernel's settings for a container with no network. */
export function loopbackSettings({ docker }: Pick<Engine, 'docker'>): Record<string, string> {
  return withoutIpv6.has(docker) ? {} : { [SETTING]: '0' };
}

/** A kernel that has no IPv6 refuses the setting, which shows only when a container starts. */
export async function withLoopback<T>({ docker }: Pick<Engine, 'docker'>, start: () => Promise<T>): Promise<T> {
  try {
    return await start();
  } catch (error) {
    if (!messageOf(error).includes('disable_ipv6')) throw error;
    withoutIpv6.add(docker);
    return start();
  }
}
