// What the Retry buttons do.
import { plural } from '../../core/util/text.ts';
import { requeueRetries } from '../../operations/collections/wake.ts';
import type { Selectors } from '../../prisma/store/selectors.ts';
import type { RequestContext } from '../context.ts';
import { number } from '../parts/basics.tsx';
import { redirectWith } from '../parts/layout.tsx';

/** Retrying a build also reopens the candidates that were given up with their repository, so the button says so. */
export function retryLabel(label: string, givenUp: number): string {
  return givenUp > 0 ? `${label}, and ${number(givenUp)} given up` : label;
}

export async function retry(c: RequestContext, selectors: Selectors, backTo: string): Promise<Response> {
  const { db, client, collection, runner } = c.var;
  const { length } = await requeueRetries(db, client, collection, selectors);
  if (length === 0) return redirectWith(c, 'Those have been reopened already.', backTo);
  await runner.run(collection.id);
  return redirectWith(c, `Reopened ${plural(length, 'candidate')}.`, backTo);
}
