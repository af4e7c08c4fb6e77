// The small pieces that every page uses.
import type { Child, PropsWithChildren } from 'hono/jsx';
import type { Slice } from '../../prisma/store/listing.ts';
import type { RequestContext } from '../context.ts';
import { withQuery } from '../links.ts';

export const number = (value: number) => value.toLocaleString('en-US');

/** Never rounds to 0% or 100%. */
export function percent(share: number | null): string {
  if (share === null || Number.isNaN(share)) return '–';
  if (share > 0 && share < 0.01) return '<1%';
  return `${share < 1 ? Math.min(99, Math.round(share * 100)) : 100}%`;
}

/** A figure that links to what it counts. A saved report has no links. */
export function Count({ value, href, name }: { value: number; href: string | undefined; name?: string }) {
  const Tag = href ? 'a' : 'span';
  return (
    <Tag class={value === 0 ? 'count zero' : 'count'} href={href} data-figure={name}>
      {number(value)}
    </Tag>
  );
}

export function Badge({ kind, children }: PropsWithChildren<{ kind: string }>) {
  return <span class={`badge ${kind}`}>{children ?? kind.replaceAll('-', ' ')}</span>;
}

export function Stat({ label, children }: PropsWithChildren<{ label: string }>) {
  return (
    <div class="stat">
      <dt>{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}

export function Card({ title, tools, id, children }: PropsWithChildren<{ title: Child; tools?: Child; id?: string }>) {
  return (
    <section class="card" id={id} tabindex={id ? -1 : undefined}>
      <header>
        <h2>{title}</h2>
        {tools}
      </header>
      {children}
    </section>
  );
}

export function Empty({ title, children }: PropsWithChildren<{ title: string }>) {
  return (
    <div class="empty">
      <strong>{title}</strong>
      {children && <p>{children}</p>}
    </div>
  );
}

/**
 * A heading that starts with # marks a column of numbers. On a narrow screen, a table that `stacks` puts a row's cells
 * below its heading, each with its `data-label`.
 */
export function Table({ heads, stacks, children }: PropsWithChildren<{ heads: string[]; stacks?: boolean }>) {
  return (
    <div class={stacks ? 'scrolls stacks' : 'scrolls'}>
      <table>
        <thead>
          <tr>
            {heads.map((head) => (
              <th scope="col" class={head.startsWith('#') ? 'figure' : undefined}>
                {head.replace(/^#/, '')}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

/** A button that changes something. */
export function Action({ to, isMain, children }: PropsWithChildren<{ to: string; isMain?: boolean }>) {
  return (
    <form method="post" action={to} class="action">
      <button class={isMain ? 'main' : undefined}>{children}</button>
    </form>
  );
}

interface SelectProps {
  label: string;
  name: string;
  value?: string;
  options: { value: string; label: string }[];
}

/** A filter's menu. Its first option is "any". */
export function Select({ label, name, value = '', options }: SelectProps) {
  return (
    <label>
      {label}
      <select name={name}>
        {[{ value: '', label: 'any' }, ...options].map((option) => (
          <option value={option.value} selected={option.value === value}>
            {option.label}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Time({ at }: { at: Date }) {
  return <time datetime={at.toISOString()}>{at.toISOString().slice(0, 16).replace('T', ' ')} UTC</time>;
}

export function sliceOf(page: number, size: number): Slice {
  return { skip: (page - 1) * size, take: size };
}

export function Pager({ c, slice: { skip, take }, total }: { c: RequestContext; slice: Slice; total: number }) {
  if (skip === 0 && total <= take) return <></>;
  const page = skip / take + 1;
  const last = Math.max(1, Math.ceil(total / take));
  const to = (wanted: number) => withQuery(new URL(c.req.url).pathname, { ...c.req.queries(), page: wanted });
  return (
    <nav class="pager" aria-label="Pages">
      {page > 1 && (
        <a class="button" rel="prev" data-key="p [" href={to(Math.min(page - 1, last))}>
          Previous
        </a>
      )}
      <span>
        Page {number(page)} of {number(last)}
      </span>
      {page < last && (
        <a class="button" rel="next" data-key="n ]" href={to(page + 1)}>
          Next
        </a>
      )}
    </nav>
  );
}
