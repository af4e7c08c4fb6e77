import { type RepositoryData, withDefaults } from './data.ts';
import { refusal, type Reply } from './reply.ts';

type Repository = ReturnType<typeof withDefaults>;
type Filter = (repository: Repository) => boolean;

const RESULT_CAP = 1000;
const DAY_MS = 86_400_000;
const ALIASES: Record<string, string> = { cpp: 'c++', fsharp: 'f#', csharp: 'c#' };

export function search(repositories: RepositoryData[], parameters: URLSearchParams, incomplete: boolean): Reply {
  const terms = [...(parameters.get('q')?.match(/(?:"[^"]*"|\S)+/g) ?? [])];
  const filters = terms.flatMap((term) => filterFor(term) ?? []);
  if (terms.length === 0 || filters.length < terms.length) return refusal(422, 'Validation Failed');
  if (!terms.some((term) => /^fork:(?:true|only)$/.test(term))) filters.push((repository) => !repository.fork);

  const size = Math.min(100, Number(parameters.get('per_page') ?? 30));
  const start = (Number(parameters.get('page') ?? 1) - 1) * size;
  if (start >= RESULT_CAP) return refusal(422, 'Only the first 1000 search results are available');

  const matches = repositories
    .map(withDefaults)
    .filter((repository, index) => filters.every((filter) => filter(repository)) && !(incomplete && index % 2 === 0));
  const sign = parameters.get('order') === 'asc' ? 1 : -1;
  if (parameters.get('sort') === 'stars') matches.sort((a, b) => sign * (a.stars - b.stars));
  const items = matches
    .slice(start, Math.min(start + size, RESULT_CAP))
    .map(({ id, name, stars }) => ({ id, full_name: name, stargazers_count: stars }));
  return { status: 200, body: { total_count: matches.length, incomplete_results: incomplete, items } };
}

function filterFor(term: string): Filter | undefined {
  const [, qualifier, value = ''] = /^(\w+):(.+)$/.exec(term.replaceAll('"', '')) ?? [];
  switch (qualifier) {
    case 'language':
      return ({ language }) => language?.toLowerCase() === (ALIASES[value] ?? value.toLowerCase());
    case 'fork':
      return ({ fork = false }) => value !== 'only' || fork;
    case 'archived':
      return ({ archived = false }) => String(archived) === value;
    case 'stars':
      return rangeFilter(
        value,
        ({ stars }) => stars,
        (text) => [Number(text), Number(text)],
      );
    case 'created':
      return rangeFilter(value, ({ createdAt }) => Date.parse(createdAt), timeSpan);
    default:
      return undefined;
  }
}

/** A date without a time stands for its whole day. */
function timeSpan(text: string): [number, number] {
  return [Date.parse(text), Date.parse(text) + (text.includes('T') ? 1000 : DAY_MS) - 1];
}

function rangeFilter(
  range: string,
  valueOf: (repository: Repository) => number,
  spanOf: (text: string) => [number, number],
): Filter | undefined {
  const [, operator = '', from = '', to = from] = /^([<>]=?)?(.*?)(?:\.\.(.*))?$/.exec(range) ?? [];
  let low = from === '*' ? -Infinity : spanOf(from)[0];
  let high = to === '*' ? Infinity : spanOf(to)[1];
  if (Number.isNaN(low) || Number.isNaN(high) || low > high) return undefined;
  if (operator.startsWith('>')) [low, high] = [operator === '>' ? high + 1 : low, Infinity];
  if (operator.startsWith('<')) [low, high] = [-Infinity, operator === '<' ? low - 1 : high];
  return (repository) => valueOf(repository) >= low && valueOf(repository) <= high;
}
