// Who may reach the dashboard, and from where.
import { randomBytes } from 'node:crypto';
import { hostname, networkInterfaces } from 'node:os';
import type { MiddlewareHandler } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { secureHeaders } from 'hono/secure-headers';

export interface Access {
  needsLogin: boolean;
  /** The secret that admits a visitor where there are no logins. Each process makes its own, as another user may get the port next. */
  key: string | undefined;
  /** The names that a request's Host may have. Any port will do, as a tunnel changes it. */
  hostnames: Set<string>;
  /** Where users reach it, if that is not where it listens. */
  publicUrl: URL | undefined;
}

const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];

export function hostOf(address: string): string {
  return new URL(`http://${address.includes(':') ? `[${address.replace(/%.*/, '')}]` : address}`).hostname;
}

export function isLoopback(address: string): boolean {
  return /^127\.|^\[::1\]$/.test(hostOf(address));
}

export function isWildcard(address: string): boolean {
  return ['0.0.0.0', '[::]'].includes(hostOf(address));
}

/** `address` is the IP address that it listens on. */
export function accessFor(address: string, { login = false, url }: { login?: boolean; url?: URL }): Access {
  const interfaces = isWildcard(address) ? Object.values(networkInterfaces()).flatMap((each = []) => each) : [];
  const machine = isLoopback(address)
    ? []
    : [hostname().toLowerCase(), ...interfaces.map((each) => hostOf(each.address))];
  const needsLogin = login || url !== undefined || !isLoopback(address);
  return {
    needsLogin,
    key: needsLogin ? undefined : randomBytes(24).toString('base64url'),
    hostnames: new Set([...LOOPBACK_NAMES, hostOf(address), ...machine, ...(url ? [url.hostname] : [])]),
    publicUrl: url,
  };
}

/** Guards against DNS rebinding by checking Host, and against cross-site forms by checking Origin. */
export function refuseOtherSites({ hostnames, publicUrl }: Access): MiddlewareHandler {
  return async (c, next) => {
    const own = new URL(c.req.url);
    if (c.req.header('host')?.toLowerCase().replace(/:\d+$/, '') !== own.hostname || !hostnames.has(own.hostname)) {
      throw new HTTPException(421, {
        message: 'This is not the name of the dashboard. To use it, start "taskmill ui" with --url.',
      });
    }
    const origin = c.req.header('origin') ?? '';
    if (!['GET', 'HEAD'].includes(c.req.method) && origin !== own.origin && origin !== publicUrl?.origin) {
      throw new HTTPException(403, { message: "Only the dashboard's own pages may change anything." });
    }
    await next();
  };
}

const SELF = ["'self'"];

/** If untrusted text ever became markup, this policy would still let it run nothing and load nothing. */
export const securityHeaders = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: SELF,
    styleSrc: SELF,
    imgSrc: SELF,
    connectSrc: SELF,
    formAction: SELF,
    baseUri: ["'none'"],
    frameAncestors: ["'none'"],
  },
  // With no-referrer, browsers also leave a form's origin out.
  referrerPolicy: 'same-origin',
  strictTransportSecurity: false,
  xFrameOptions: 'DENY',
});
