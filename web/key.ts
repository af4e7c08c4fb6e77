// Every user of a machine can reach its loopback, so a dashboard without logins serves only those who have its key.
import { timingSafeEqual } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { sha256 } from '../core/util/hash.ts';

const ADVICE = 'Open the address that "taskmill ui" printed, with its key. The key is new each time that it starts.\n';

/** A browser sends the key once in the URL, and from then on in a cookie. A program sends it as a bearer token. */
export function requireKey(key: string): MiddlewareHandler {
  // timingSafeEqual needs inputs of equal length, so hashes are compared.
  const wanted = Buffer.from(sha256(key));
  const isKey = (given = '') => timingSafeEqual(Buffer.from(sha256(given)), wanted);

  return async (c, next) => {
    const url = new URL(c.req.url);
    // A host's ports share their cookies, so under one name two dashboards would replace each other's.
    const cookie = `taskmill-key-${url.port}`;
    if (isKey(c.req.query('key'))) {
      setCookie(c, cookie, key, { httpOnly: true, sameSite: 'Lax' });
      url.searchParams.delete('key');
      return c.redirect(url.href, 303);
    }
    const bearer = /^Bearer (.+)$/i.exec(c.req.header('authorization') ?? '')?.[1];
    if (isKey(bearer) || isKey(getCookie(c, cookie))) return next();
    return c.text(ADVICE, 401, { 'www-authenticate': 'Bearer' });
  };
}
