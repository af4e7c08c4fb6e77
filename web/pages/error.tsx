import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { RequestContext } from '../context.ts';
import { page } from '../parts/layout.tsx';

export function errorPage(c: RequestContext, status: ContentfulStatusCode, message: string) {
  const title = status === 404 ? 'Not found' : status >= 500 ? 'Something failed' : 'That cannot be done';
  return page(
    c,
    { title, status },
    <section class="card narrow">
      <h1>{title}</h1>
      <p role="alert">{message}</p>
      <a href="/">See the collections</a>
    </section>,
  );
}
