// On loopback a reviewer has the dashboard's key, and only gives a name. Anywhere else nothing is shown without a login.
import { Hono, type MiddlewareHandler } from 'hono';
import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import { z } from 'zod';
import { UsageError } from '../../core/domain/errors.ts';
import {
  findLoggedIn,
  findReviewer,
  logIn,
  LOGIN_SECONDS,
  logOut,
  reviewerCalled,
} from '../../prisma/store/reviewers.ts';
import type { Env, RequestContext } from '../context.ts';
import { formOf, queryOf, Text } from '../inputs.ts';
import { withQuery } from '../links.ts';
import { page } from '../parts/layout.tsx';

/** Only a path of this site is accepted, so that the login page is not an open redirect. */
const ReturnPath = z.object({
  then: z
    .string()
    .regex(/^\/(?:collections\/[!-~]*)?$/)
    .catch('/'),
});

const cookieOf = (c: RequestContext) => (c.var.access.needsLogin ? 'taskmill-login' : 'taskmill-reviewer');

export function loginLink(then: string): string {
  return withQuery('/login', { then });
}

export const recogniseReviewer: MiddlewareHandler<Env> = async (c, next) => {
  const { db, access } = c.var;
  const cookie = getCookie(c, cookieOf(c));
  const reviewer = cookie ? await (access.needsLogin ? findLoggedIn : findReviewer)(db, cookie) : undefined;
  c.set('reviewer', reviewer);
  if (reviewer ?? !access.needsLogin) return next();
  const { pathname, search } = new URL(c.req.url);
  return loginPage(c, c.req.method === 'GET' ? pathname + search : '/', { status: 401 });
};

export const loginPages = new Hono<Env>()
  .get('/login', (c) => loginPage(c, queryOf(c, ReturnPath).then))
  .post('/login', async (c) => {
    const { db, access } = c.var;
    const { then } = queryOf(c, ReturnPath);
    const { name, password } = await formOf(c, z.object({ name: Text, password: Text.default('') }));
    try {
      const value = access.needsLogin ? await logIn(db, name, password) : (await reviewerCalled(db, name)).name;
      if (!value)
        return await loginPage(c, then, { name, problem: 'That name and password do not match.', status: 401 });
      const secure = c.req.header('origin')?.startsWith('https:');
      setCookie(c, cookieOf(c), value, { httpOnly: true, sameSite: 'Lax', secure, maxAge: LOGIN_SECONDS });
      return c.redirect(then, 303);
    } catch (error) {
      if (error instanceof UsageError) return loginPage(c, then, { name, problem: error.message, status: 400 });
      throw error;
    }
  })
  .post('/logout', async (c) => {
    const token = deleteCookie(c, cookieOf(c));
    if (token) await logOut(c.var.db, token);
    return c.redirect('/', 303);
  });

function loginPage(
  c: RequestContext,
  then: string,
  { name, problem, status }: { name?: string; problem?: string; status?: 400 | 401 } = {},
) {
  const { needsLogin } = c.var.access;
  const title = needsLogin ? 'Log in' : 'Who is reviewing?';
  return page(
    c,
    { title, status },
    <form class="card narrow" method="post" action={loginLink(then)}>
      <h1>{title}</h1>
      <p class="dim">
        {needsLogin
          ? 'Whoever runs this dashboard gives each reviewer a password, with "taskmill reviewers --add".'
          : 'Your labels are kept under this name, and hidden from the second reviewer.'}
      </p>
      {problem && (
        <p class="note bad" role="alert">
          {problem}
        </p>
      )}
      <label>
        Name
        <input name="name" value={name} required autofocus autocomplete="username" maxlength={64} />
      </label>
      {needsLogin && (
        <label>
          Password
          <input name="password" type="password" required autocomplete="current-password" />
        </label>
      )}
      <button class="main">{needsLogin ? 'Log in' : 'Go on'}</button>
    </form>,
  );
}
